"""What the authors' side adds to the kernel: sentences, verdicts, controls and trials."""

from dataclasses import replace

import pytest
from flint import fmpq

from symbolic import InputError
from symbolic.inference.trials import Model
from verify.evidence import Source
from verify.inferences import BOUND, Notation, PowerIn, Theory, by_cases, follows, quantity, when

NOTATION = Notation(
    {"real": "n h s"},
    fixed="s",
    quantities=[
        quantity("risk(n, h)", "real", "R_{<n>}", "the risk"),
        quantity("square(h)", "real", "Q(<h>)", "the square"),
    ],
)
MODEL = Model({"square": lambda h: h * h}, {"real": [fmpq(1, 2), fmpq(1), fmpq(3)]})
THEORY = Theory(NOTATION, lambda: MODEL)
RANGE = ["n >= 1", "s > 0"]


def fact(part, id="fact"):
    return THEORY.fact(id, "A fact", "{only}.", Source("a book"), at="1", parts={"only": part})


SPLIT = fact(when(*RANGE, "h > 0", then="risk(n, h) <~ h^s + 1/(n*h)"), "split")


def lemma(
    proof, shown="risk(n, h) <~ n^(-s/(s + 1))", given=RANGE, sentence="If {given} and {h}, then {claim}."
):
    def write():
        return proof

    write.__doc__ = sentence
    numbers = {"rate": PowerIn(BOUND), "tuning": PowerIn("h")}
    tuning = {"h": "n^(-1/(s + 1))"}
    return THEORY.lemma("rate", "A rate", at="2", given=given, tuning=tuning, shown=shown, numbers=numbers)(
        write
    )


def outcomes(claim):
    return [claim.check(control).outcome for control in claim.controls]


def test_all_that_is_shown_comes_from_the_formulas():
    rate = lemma(follows(SPLIT, why="By [[split]], {claim}."))
    assert rate.statement == (
        r"If $n \ge 1$ and $s > 0$ and $h = n^{-\frac{1}{s + 1}}$, then $R_{n} \le C n^{-\frac{s}{s + 1}}$. "
        "The constant $C > 0$ depends only on $s$."
    )
    assert rate.proof == [r"By [[split]], $R_{n} \lesssim n^{-\frac{s}{s + 1}}$."]
    assert (rate.uses, rate.given) == (["split"], RANGE)
    assert rate.numbers == {"rate": "-s/(s + 1)", "tuning": "-1/(s + 1)"}
    assert (rate.check().outcome, outcomes(rate)) == ("holds", ["gap", "gap"])


def test_a_proof_with_no_words_names_its_premises():
    assert lemma(follows(SPLIT)).proof == ["This follows from [[split]]."]


def test_an_argument_that_a_layout_hides_is_shown_if_it_is_unusual():
    assert "[h = 2 h]" in lemma(follows(), shown="risk(n, 2*h) <~ n^s").statement


@pytest.mark.parametrize(
    "sentence",
    [
        "If {given}, then {claim}.",
        "If {h}, then {claim}.",
        r"If {given} and {h}, then {claim}, and so $R \le C/n$.",
        "If {given} and {h}, then {claim}, which is `1/n`.",
        "If {given} and {h}, then {claim}, which is below C log n.",
        "If {given} and {h}, then {claim} and {more}.",
    ],
)
def test_a_sentence_neither_drops_nor_adds_a_formula(sentence):
    with pytest.raises(InputError):
        lemma(follows(SPLIT), sentence=sentence)


def test_a_gap_comes_with_values_and_refutes_nothing():
    evidence = lemma(follows(SPLIT), shown="risk(n, h) <~ n^(-s)").check()
    assert evidence.outcome == "gap"
    assert not evidence.refutes
    assert {"n", "s", "risk(n, h)"} <= evidence.witness.keys()


def test_hypotheses_that_cannot_be_met_prove_nothing():
    assert lemma(follows(), given=[*RANGE, "s < 0"]).check().obstacle == "vacuous"
    empty_case = by_cases({"s > 0": follows(SPLIT), "s < 0": follows()})
    assert lemma(empty_case).check().obstacle == "vacuous"


def test_an_idle_premise_and_a_slack_conclusion_are_not_caught():
    idle = fact("square(h) >= 0", "idle")
    assert outcomes(lemma(follows(SPLIT, idle))) == ["gap", "holds", "gap"]
    assert outcomes(lemma(follows(SPLIT), shown="risk(n, h) <~ n^1")) == ["gap", "holds"]


def test_a_false_premise_that_bounds_n_is_exposed_by_the_stronger_conclusion():
    absurd = fact(when(*RANGE, then="n <~ n^(s/(s + 1))"), "absurd")
    too_good = lemma(follows(SPLIT, absurd), shown="risk(n, h) <~ n^(-5)")
    assert too_good.check().outcome == "holds"
    assert outcomes(too_good)[-1] == "holds"


def test_a_fact_is_tried_by_its_own_formula():
    assert "3 small instances" in fact("square(h) >= 2*h - 1").check().summary
    false = fact("square(h) >= h").check()
    assert (false.outcome, false.witness) == ("undecided", {"h": "1/2"})
    assert fact(when("h > 5", then="square(h) < 0")).check().outcome == "undecided"
    assert fact(when("h <= 1", then="h <~ square(h)", constant="3/2")).check().outcome == "undecided"


def test_a_wider_notation_uses_the_claims_of_the_narrower():
    @Theory(NOTATION.extended({"real": "m"})).lemma(
        "m", "Renamed", at="3", given=["m >= 1"], shown="risk(m, 1) <~ 1"
    )
    def renamed():
        """If {given}, then {claim}."""
        return follows(SPLIT(n="m", h="1", s="1"))

    assert renamed.check().outcome == "holds"
    with pytest.raises(InputError, match="twice"):
        _ = NOTATION.extended({"integer": "n"}).vocabulary


def test_a_theorem_is_worded_by_the_quantity_that_it_bounds():
    worded = Theory(
        replace(NOTATION, wordings={"risk": "With <n> points and <tuning>, the risk is {claim}."})
    )
    stated = {"at": "2", "given": RANGE, "tuning": {"h": "1/n"}, "proof": follows(SPLIT)}
    assert worded.theorem("rate", "A rate", shown="risk(n, h) <~ 1", **stated).statement.startswith(
        r"Let $n \ge 1$ and $s > 0$. With $n$ points and $h = \frac{1}{n}$, the risk is $R_{n} \le C$."
    )
    with pytest.raises(InputError, match="about any h"):
        worded.theorem("rate", "A rate", shown="risk(n, 1) <~ 1", **stated)
    with pytest.raises(InputError, match="no words"):
        worded.theorem("rate", "A rate", shown="square(h) <~ 1", **stated)


def test_nothing_in_print_has_two_readings():
    either = lemma(follows(SPLIT), given=["n >= 1", "s > 1 or s > 0"]).statement
    assert either.startswith(r"If $n \ge 1$ and ($s > 1 \;\text{or}\; s > 0$) and")
    with pytest.raises(InputError, match="both large and small"):
        lemma(follows(SPLIT), shown=["risk(n, h) <~ n", "risk(n, h) >~ 1/n"])
    with pytest.raises(InputError, match="C is declared twice"):
        _ = NOTATION.extended({"real": "C"}).vocabulary


def plain(given, shown, *facts, theory=THEORY):
    @theory.lemma("plain", "A lemma", at="4", given=given, shown=shown)
    def claim():
        """If {given}, then {claim}."""
        return follows(*map(fact, facts))

    return claim


def test_a_sentence_states_what_the_notation_assumes():
    theory = Theory(Notation({"real": "s", "positive": "h", "natural": "m"}, throughout=["s > 1"]))
    claim = plain(["h < 1"], "s*h + m > h", theory=theory)
    assert claim.check().outcome == "holds"
    assert claim.statement.endswith(r"Throughout, $s > 1$, $h > 0$ and $m \ge 0$.")
    assert claim.given == ["s > 1", "h > 0", "m >= 0", "h < 1"]


def test_a_sentence_claims_no_more_of_its_constants_than_is_proved():
    inherited = plain(["square(h) <~ 1"], "square(h) + 1 <~ 1")
    assert inherited.statement.endswith("depends only on the constants of the hypotheses.")
    # If the square is -n, the second needs C <= 1, and the first needs C >= 2.
    assert "constant of its own" in plain(["n >= 1"], ["2*n <~ n", "square(n) <~ -n"]).statement


def test_a_theorem_about_any_object_may_not_choose_one():
    quantities = [quantity("loss(x)", "real", "L", ""), quantity("best(n)", "inputs", "b", "")]
    wordings = {"loss": "On any inputs, the loss is {claim}."}
    theory = Theory(Notation({"real": "n", "inputs": "x"}, quantities=quantities, wordings=wordings))
    with pytest.raises(InputError, match="about any x"):
        theory.theorem("t", "T", at="5", let={"x": "best(n)"}, shown="loss(x) <~ 1", proof=follows())


@pytest.mark.parametrize("given", [["n >= 1", "1 <~ -n"], ["n >= 0", "exp(n) < 1 + n + n^2/2 + n^3/6"]])
def test_the_model_of_the_hypotheses_is_a_real_one(given):
    assert plain(given, "n >= 0").check().outcome == "undecided"


def test_premises_that_clash_away_from_the_conclusion_are_not_caught():
    conditional = when("square(h) == 7", then="risk(n, h) <= 0")
    claim = plain(["n >= 1"], "risk(n, h) <= 0", "square(h) <= 0", "square(h) >= 1", conditional)
    assert outcomes(claim)[-1] == "holds"


def test_the_values_of_a_gap_fit_all_that_is_known():
    assert plain(["h > 0"], "square(h) > 0", "1 <~ square(h)").check().outcome == "undecided"
    assert plain(["h == n"], "square(h) == square(n)").check().outcome == "undecided"
    values = plain(["h >= n"], "square(h) <= 1", "square(n) <= 1").check().witness
    assert values.keys() == {"h", "n", "square(h)", "square(n)"}
    assert values["h"] != values["n"]
