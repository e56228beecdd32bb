"""Lemmas on trust, and claims that use them: in `check_file` and in the command."""

import json
from pathlib import Path

import pytest

from symbolic import check_file, evaluate

RIDGE = Path(__file__).parents[3] / "examples" / "ridge.toml"
TUNED = 'assume = "tau == n^(1/(2*s + 1))"'

# Each case: the top of a file, and for each entry its id, its verdict, its claim and its other keys.
CASES = {
    "a rate from two lemmas": (
        'vary = ["n", "tau", "R", "D"]\nassume = ["n >= 2", "s > 1/2", "tau > 0"]',
        ("a", "imported", "D <~ (n/tau)^(1/(2*s))", 'source = "A book"'),
        ("b", "argued", r"R \lesssim \tau + D \log n", 'proof = "Easy."'),
        ("assumed", "derived", "R <~ n^(1/(2*s + 1))*log(n)", 'uses = ["a", "b"]', TUNED),
        (
            "defined",
            "derived",
            "R <~ n^(1/(2*s + 1))*log(n)",
            'uses = ["a", "b"]',
            'define.tau = "n^(1/(2*s + 1))"',
        ),
        ("dropped", "gap", "R <~ n", 'uses = "b"', 'proof = "Words close no gap."', TUNED),
        ("above", "open", "R <~ n^2", 'uses = "dropped"', TUNED),
    ),
    "one lemma for each regime": (
        'vary = "n"\nassume = ["n >= 2", "s > 0"]',
        ("smooth", "argued", "R <~ 1/n", 'proof = "Clear."', 'assume = "s > 1"'),
        ("rough", "argued", "R <~ n^(-s)", 'proof = "Clear."', 'assume = "s <= 1"'),
        ("rougher", "argued", "R <~ n^(-s)", 'proof = "Clear."', 'assume = "s < 1"'),
        ("both", "derived", "R <~ n^(-min(s, 1))", 'uses = ["smooth", "rough"]'),
        ("too fast", "gap", "R <~ 1/n", 'uses = ["smooth", "rough"]'),
        ("a point left out", "gap", "R <~ n^(-min(s, 1))", 'uses = ["smooth", "rougher"]'),
    ),
    "premises in any order, sums and rounding": (
        'vary = "n, k"\nassume = "n >= 2"',
        ("a", "argued", "D <= 1/n", 'proof = "Clear."', 'assume = "S <= 1"'),
        ("b", "argued", "S <= 1", 'proof = "Clear."', 'assume = "U <= 1"'),
        ("c", "argued", "U <= 1", 'proof = "Clear."'),
        ("chain", "derived", "D <= 1/n", 'uses = ["a", "b", "c"]'),
        ("sum", "argued", "H <= sum(1/j, j, 1, n)", 'proof = "Clear."'),
        ("harmonic", "derived", "H <~ log(n)", 'uses = "sum"'),
        ("bins", "argued", "R <~ k/n + 1/k", 'proof = "Clear."', 'assume = "k >= 1"', 'integer = "k"'),
        ("rounded", "derived", "R <~ 1/sqrt(n)", 'uses = "bins"', 'assume = "k == ceil(sqrt(n))"'),
    ),
    "what nothing bounds is no constant": (
        'vary = "n"\nassume = "n >= 2"',
        ("split", "argued", "R <= A + B", 'proof = "Clear."'),
        ("shift", "argued", "S <= A + C", 'proof = "Clear."'),
        ("first", "argued", "A <~ 1/n", 'proof = "Clear."'),
        ("second forgotten", "gap", "R <~ 1", 'uses = ["split", "first"]'),
        ("a constant", "derived", "S <~ 1", 'uses = ["shift", "first"]'),
        ("stable", "argued", "E <~ 1", 'proof = "Clear."', 'assume = "W <~ 1"'),
        ("not shown to be", "gap", "E <~ 1", 'uses = "stable"', 'assume = "W >= 0"'),
    ),
    "a constant that stands alone on the right": (
        'vary = "n"\nassume = ["n >= 2", "M > 0", "Q > 0", "q > 0", "V > 0", "U > 0", "B > 0", "R > 0"]',
        ("a", "argued", "n*Q >= M", 'proof = "Clear."'),
        ("from below", "derived", "Q >~ 1/n", 'uses = "a"'),
        ("too large", "gap", "Q >~ 1", 'uses = "a"'),
        ("b", "argued", "n*q <= M", 'proof = "Clear."'),
        ("from above", "derived", "q <~ 1/n", 'uses = "b"'),
        ("c", "argued", "n*V >= M", 'proof = "Clear."'),
        ("d", "argued", "S >= V", 'proof = "Clear."'),
        ("through another", "derived", "S >~ 1/n", 'uses = ["c", "d"]'),
        ("no further", "gap", "S >~ 1", 'uses = ["c", "d"]'),
        ("e", "argued", "n*W <= C", 'proof = "Clear."'),
        ("unsigned", "derived", "W <= C/n and max(W, 0) <~ 1/n", 'uses = "e"'),
        ("f", "argued", "B*n <= R", 'proof = "Clear."'),
        ("a quantity there", "derived", "R >~ n", 'uses = "f"'),
    ),
    "a false lemma": (
        'assume = ["n >= 2", "s > 0", "tau > 0"]',
        ("both sides", "refuted", "n <~ log(n)", 'source = "A book"'),
        ("one side", "refuted", "n/tau <~ 1", 'proof = "Clear."'),
        ("exact", "refuted", "R <= n and 2*s/(2*s + 1) > 1/2", 'proof = "Clear."'),
        ("sign only", "refuted", "tau^s <~ sqrt(tau)", 'proof = "Clear."'),
        ("impossible", "vacuous", "0 <= R <= 1 - n", 'proof = "Clear."'),
        ("declared", "argued", "n/tau <~ 1", 'proof = "By its choice."', 'quantities = "tau"'),
        ("self-bounding", "argued", "R <= R/2 + 1/n", 'proof = "Clear."'),
        ("above", "open", "n <~ 1", 'uses = "both sides"'),
    ),
    "a name that is fixed in the lemma": (
        'assume = ["n >= 2", "eps > 0"]',
        ("a", "imported", "R <~ n^eps", 'source = "A book"', 'vary = "n"'),
        ("fixed", "derived", "R <~ n^(2*eps)", 'uses = "a"', 'vary = "n"'),
        ("varies", "gap", "R <~ n^eps", 'uses = "a"'),
        ("tuned", "gap", "R <~ 1", 'uses = "a"', 'vary = "n, eps"', 'assume = "eps == 1/log(n)"'),
        ("defined", "gap", "R <~ 1", 'uses = "a"', 'vary = "n"', 'define.eps = "1/log(n)"'),
        ("tied", "error", "R <~ 1", 'uses = "a"', 'vary = "n"', 'assume = "eps == 1/log(n)"'),
        ("b", "argued", "M <= n", 'proof = "Clear."', 'vary = "n"'),
        ("c", "argued", "S <~ M", 'proof = "Clear."', 'vary = "n"'),
        ("bounded", "gap", "S <~ n", 'uses = ["b", "c"]', 'vary = "n, M"'),
        ("no constant", "gap", "Q <~ log(n)", 'uses = "a"', 'vary = "n"'),
    ),
    "integers": (
        'assume = "k > 0"',
        ("a", "proved", "k >= 1", 'integer = "k"'),
        ("real", "gap", "2*k >= 2", 'uses = "a"'),
        ("whole", "proved", "2*k >= 2", 'uses = "a"', 'integer = "k"'),
    ),
    "what a theorem owes to its own premises": (
        'assume = "n >= 2"',
        ("a", "argued", "R <= C*n", 'proof = "Clear."', 'vary = "n"'),
        ("linear", "derived", "R <~ n", 'uses = "a"', 'vary = "n"'),
        ("square", "derived", "R <~ n^2", 'uses = "linear"', 'vary = "n"'),
        ("uniform", "gap", "R/C <~ n/C", 'uses = "linear"', 'vary = "n, C"', 'assume = "C > 0"'),
        ("higher up", "gap", "R/C <~ n^2/C", 'uses = "square"', 'vary = "n, C"', 'assume = "C > 0"'),
        ("b", "argued", "V <= 1 + k - floor(k)", 'proof = "Clear."'),
        ("whole", "derived", "V <= 1", 'uses = "b"', 'integer = "k"'),
        ("still whole", "derived", "V <= 2", 'uses = "whole"', 'integer = "k"'),
        ("real", "gap", "V <= 1", 'uses = "whole"'),
    ),
    "an integer that is also the variable of an integral": (
        'integer = "t"\nassume = "0 < h < 2"',
        ("a", "argued", "Y <~ integral(sqrt(1 + t), t, 0, h)", 'proof = "Clear."'),
        ("right", "derived", "Y <~ h", 'uses = "a"'),
        ("too small", "gap", "Y <~ h^(3/2)", 'uses = "a"'),
    ),
    "a lemma that holds only in a limit": (
        'assume = "n >= 2"',
        ("unsaid", "error", "R = o(1/n)", 'proof = "Clear."'),
        ("everywhere", "open", "R <= 1/n", 'uses = "unsaid"'),
        ("said", "argued", "R = o(1/n)", 'proof = "Clear."', 'assume = "n -> inf"'),
        ("eventually", "derived", "R <= 1/n", 'uses = "said"', 'assume = "n -> inf"'),
        ("too soon", "gap", "R <= 1/n", 'uses = "said"'),
    ),
    "what is taken as fixed, and cannot be": (
        'vary = "n"\nassume = "n >= 2"',
        ("a", "argued", "S <= K_n/n", 'proof = "Clear."'),
        ("indexed", "gap", "S <~ 1/n", 'uses = "a"'),
        ("b", "argued", "U <= log(1/delta)/n", 'proof = "Clear."', 'assume = "0 < delta < 1"'),
        ("fixed", "derived", "U <~ 1/n", 'uses = "b"', 'assume = "0 < delta < 1, n -> inf"'),
        ("squeezed", "vacuous", "U <~ 1/n", 'uses = "b"', 'assume = "0 < delta <= 1/n, n -> inf"'),
    ),
    "premises that contradict each other": (
        'assume = "n >= 2"',
        ("a", "argued", "D <= 1", 'proof = "1"'),
        ("b", "argued", "D >= 2", 'proof = "2"'),
        ("c", "argued", "D >~ n", 'proof = "3"'),
        ("at a point", "vacuous", "R <= 0", 'uses = ["a", "b"]'),
        ("in the limit", "vacuous", "D <~ 1/n", 'uses = ["a", "c"]'),
    ),
    "one quantity at two values of a parameter": (
        'assume = ["n >= 2", "tau > 0"]',
        ("a", "argued", "R <= tau*D", 'proof = "1"'),
        ("b", "argued", "D <= n/tau", 'proof = "2"'),
        ("a1", "derived", "R <= D", 'uses = "a"', 'define.tau = "1"'),
        ("b1", "derived", "D <= 1", 'uses = "b"', 'define.tau = "n"'),
        ("b2", "derived", "D <= 1", 'uses = "b"', 'assume = "tau == n"'),
        ("both defined", "gap", "R <= 1", 'uses = ["a1", "b1"]'),
        ("one assumed", "gap", "R <= 1", 'uses = ["a1", "b2"]', 'assume = "tau == n"'),
    ),
    "a limit that follows from another": (
        'assume = ["n >= 2", "h > 0"]',
        ("a", "argued", "R <~ h^4 + 1/(n*h)", 'proof = "Clear."', 'assume = "n -> inf, h -> 0"'),
        ("assumed", "derived", "R <~ n^(-4/5)", 'uses = "a"', 'assume = "n -> inf, h == n^(-1/5)"'),
        ("defined", "derived", "R <~ 1", 'uses = "a"', 'assume = "n -> inf"', 'define.h = "1/log(n)"'),
        ("constant", "gap", "R <~ 1", 'uses = "a"', 'assume = "n -> inf, h == 1/2"'),
        ("no limit", "gap", "R <~ 1", 'uses = "a"', 'assume = "h == n^(-1/5)"'),
    ),
    "a small-o hypothesis under a limit in another variable": (
        'assume = ["n -> inf", "h > 0"]',
        ("a", "argued", "R <~ h", 'proof = "Clear."', 'assume = "h = o(1)"'),
        ("met", "derived", "R <~ 1", 'uses = "a"', 'assume = "h == 1/n"'),
        ("not met", "gap", "R <~ h", 'uses = "a"'),
    ),
    "points that a definition or a lemma leaves out": (
        'vary = "n"\nassume = ["n >= 1", "s >= 1"]\ninteger = "k"',
        ("a", "argued", "R <= k/n + 1/k", 'proof = "Clear."', 'assume = "k >= 1"'),
        ("squares only", "gap", "R <= 2/sqrt(n)", 'uses = "a"', 'define.k = "sqrt(n)"'),
        (
            "dyadic",
            "derived",
            "R <= 2^J + 1",
            'uses = "a"',
            'define.k = "2^J"',
            'integer = "J"',
            'assume = "J >= 0"',
        ),
        ("b", "argued", "S <= 1/tau", 'proof = "Clear."', 'assume = "tau > 0"'),
        ("pole", "undefined", "S <~ 1", 'uses = "b"', 'define.tau = "n^(1/(s - 1))"'),
        ("no pole", "derived", "S <~ 1/n", 'uses = "b"', 'define = { tau = "w^(1/s)", w = "n^s" }'),
        ("c", "argued", "s < 3 implies U <~ n/((s - 1)*n^2)", 'proof = "Clear."'),
        ("at 1", "gap", "U <~ 1/n", 'uses = "c"', 'assume = "s < 2"'),
        ("above 1", "derived", "U <~ 1/n", 'uses = "c"', 'assume = "1 < s < 2"'),
    ),
    "a quantity that is not a whole side, or has a range": (
        'vary = "T"\nassume = ["T >= 2", "0 <= err <= 1"]',
        ("a", "argued", "R/T <~ 1/sqrt(T)", 'proof = "Clear."'),
        ("average", "gap", "R/T <~ 1/T", 'uses = "a"'),
        ("b", "argued", "(m - mu)^2 <~ 1/T", 'proof = "Clear."'),
        ("square", "gap", "(m - mu)^2 <~ 1/T^2", 'uses = "b"'),
        ("c", "argued", "err <= 1/sqrt(T)", 'proof = "Clear."'),
        ("ranged", "gap", "err^2 <~ 1/T^2", 'uses = "c"'),
        ("right", "derived", "err^2 <~ 1/T", 'uses = "c"'),
        ("d", "argued", "Q/T <= G", 'proof = "Clear."', 'assume = "G > 0"'),
        ("linear", "derived", "Q <~ T", 'uses = "d"', 'assume = "G > 0"'),
        ("uses forgotten", "undecided", "R <~ log(T)"),
        ("algebra", "proved", "R <~ T", 'assume = "R/T <~ 1/sqrt(T)"'),
        ("both", "derived", "R <~ T^2", 'uses = ["a", "algebra"]'),
    ),
    "a name that varies by its index, or in a lemma only": (
        'assume = ["n >= 2", "d >= 1", "A >= 0"]\nvary = "d"',
        ("a", "argued", "S <= d*K_n/n", 'proof = "Clear."'),
        ("indexed", "gap", "S <~ d/n", 'uses = "a"', 'assume = "n -> inf"'),
        ("b", "argued", "R <= A", 'proof = "Clear."'),
        ("c", "argued", "A <= 1/sqrt(n)", 'proof = "Clear."', 'vary = "n, A"'),
        ("too fast", "gap", "R <~ 1/n", 'uses = ["b", "c"]', 'vary = "n"'),
        ("d", "argued", "V <= sum(eta, t, 1, n)", 'proof = "Clear."'),
        ("summed", "error", "V <~ sqrt(n)", 'uses = "d"', 'define.eta = "1/sqrt(t)"'),
    ),
    "what a hypothesis on a quantity says of the parameters": (
        'assume = ["n >= 1", "d >= 1", "eps > 0"]',
        ("a", "argued", "err >= d/n", 'proof = "Clear."'),
        ("samples", "derived", "n >= d/eps", 'uses = "a"', 'assume = "err <= eps"'),
        ("b", "argued", "G <= 1/n", 'proof = "Clear."'),
        ("stops", "derived", "n <= 10", 'uses = "b"', 'assume = "G >= 1/10"'),
        ("c", "imported", "d/eps <~ n", 'source = "A book"', 'assume = "err <= eps"', 'quantities = "err"'),
    ),
    "regimes that overlap, or cover only what a premise leaves": (
        'vary = "n"\nassume = ["n >= 2", "s > 0"]',
        ("a", "argued", "R <~ 1/n", 'proof = "Clear."', 'assume = "s >= 1"'),
        ("b", "argued", "R <~ n^(-s)", 'proof = "Clear."', 'assume = "s <= 2"'),
        ("true", "undecided", "R <~ n^(-min(s, max(1, 3 - s)))", 'uses = ["a", "b"]'),
        ("false", "gap", "R <~ n^(-s)", 'uses = ["a", "b"]'),
        ("c", "argued", "S <= 1", 'proof = "Clear."', 'assume = "0 <= D <= 1"'),
        ("d", "argued", "S <= 2", 'proof = "Clear."', 'assume = "D >= 1"'),
        ("e", "argued", "D >= 0", 'proof = "Clear."'),
        ("covered", "undecided", "S <= 2", 'uses = ["c", "d", "e"]'),
    ),
    "uses that lead nowhere": (
        "",
        ("a", "error", "1 > 0", 'uses = "b"'),
        ("b", "error", "1 > 0", 'uses = "a"'),
        ("c", "open", "1 > 0", 'uses = "a"'),
        ("d", "error", "1 > 0", 'uses = "nothing"'),
        ("e", "error", "1 >", 'source = "A book"'),
        ("f", "open", "1 > 0", 'uses = "e"'),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_verdicts(case, command, tmp_path):
    top, *entries = CASES[case]
    tables = [
        "\n".join(["[[claim]]", f"id = '{id}'", f"claim = '{claim}'", *keys])
        for id, _, claim, *keys in entries
    ]
    (tmp_path / "claims.toml").write_text("\n".join([top, *tables]))
    found = json.loads(command("check", str(tmp_path / "claims.toml"), "--json").out)["claims"]
    assert {claim["id"]: claim["verdict"] for claim in found} == {id: verdict for id, verdict, *_ in entries}


def test_a_variable_that_a_fixed_name_keeps_bounded_is_pointed_out(tmp_path):
    (tmp_path / "claims.toml").write_text(
        'vary = "n"\nassume = ["n >= 2", "eps > 0"]\n'
        '[[claim]]\nid = "a"\nclaim = "R <~ n^eps"\nproof = "Clear."\n'
        '[[claim]]\nid = "b"\nclaim = "R <~ 1/n"\nuses = "a"\nassume = "eps*log(n) <= 1"\n'
    )
    entry = check_file(tmp_path / "claims.toml").entries[1]
    assert entry.verdict == "derived"
    assert "between two constants" in " ".join(entry.decision.notes)


def test_a_gap_that_a_sign_may_close_says_so(tmp_path):
    (tmp_path / "claims.toml").write_text(
        'assume = "n >= 2"\n[[claim]]\nid = "a"\nclaim = "R <= sum(1/j, j, 1, n)"\nproof = "Clear."\n'
        '[[claim]]\nclaim = "R = O(n)"\nuses = "a"\n'
        '[[claim]]\nclaim = "R = O(1)"\nuses = "a"\nassume = "R >= 0"\n'
    )
    _, unsigned, signed = check_file(tmp_path / "claims.toml").entries
    assert unsigned.verdict == signed.verdict == "gap"
    assert "assume R >= 0" in " ".join(unsigned.all_notes)
    assert "absolute" not in " ".join(signed.all_notes)


def test_a_definition_that_is_a_hypothesis_is_read_with_its_entry(tmp_path):
    (tmp_path / "claims.toml").write_text(
        'assume = ["n >= 1", "h > 0"]\n[[claim]]\nid = "a"\nclaim = "R <= tau"\nproof = "Clear."\n'
        "[[claim]]\nclaim = 'R <= n*h'\nuses = 'a'\ndefine = { tau = '$nw$', w = 'h' }\n"
        "[[claim]]\nclaim = 'R <= n*h'\nuses = 'a'\ndefine.tau = 'nh'\n"
    )
    _, latex, plain = check_file(tmp_path / "claims.toml").entries
    assert (latex.verdict, latex.decision.read_as, latex.notes) == ("derived", ("tau = n*w",), ())
    assert "nh is ambiguous" in plain.reason


def test_the_example_has_one_gap_in_python_and_in_its_report(command, tmp_path):
    entries = {entry.id: entry for entry in check_file(RIDGE).entries}
    assert entries["rate"].verdict == "derived"
    assert entries["rate"].on_trust == ("split", "source", "capacity", "noise")
    assert entries["rate-when-smoother"].verdict == "gap"
    assert evaluate("r > 1", {"r": entries["rate-when-smoother"].decision.witness["r"]})

    assert command("check", str(RIDGE), "--out", str(tmp_path)).code == 1
    reported = json.loads((tmp_path / "check.json").read_text())["claims"]
    assert [claim["verdict"] for claim in reported] == [entry.verdict for entry in entries.values()]
    page = (tmp_path / "index.html").read_text("utf-8")
    assert 'id="part:proofs"' in page
    assert "Left on trust" in page
