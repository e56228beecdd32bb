"""Each way in which a proof about estimates goes wrong is rejected, and its honest neighbour is accepted."""

from dataclasses import replace

import pytest

from symbolic import InputError
from symbolic.inference import obligations, rules
from symbolic.inference.obligations import NotProvedError
from symbolic.inference.statements import Quantity, Vocabulary, statement

WORDS = Vocabulary(
    dict.fromkeys(["s", "beta", "eps", "q", "tau", "X", "y", "past"], "real")
    | dict.fromkeys(["d", "n", "j", "J"], "integer")
    | {"f": "function"},
    {
        "R": Quantity(("n",), "real"),
        "D": Quantity(("n", "tau"), "nonnegative"),
        "a": Quantity(("j",), "nonnegative"),
        "kappa": Quantity(("s",), "positive"),
        "approximant": Quantity(("f", "J"), "function"),
        "size": Quantity(("f",), "nonnegative"),
        "guess": Quantity(("past",), "real"),
        "smooth": Quantity(("f",), "truth"),
    },
)
read = WORDS.read


def stated(shown, *given, fixed="", words=WORDS):
    return statement(words, map(read, given), [read(shown)], fixed.split())


def assumed(*arguments, **options):
    return rules.assume(arguments[0], stated(*arguments, **options))


def at(proof, **terms):
    return rules.instantiate(proof, {key: read(text) for key, text in terms.items()}, WORDS)


def rejected(rule, *arguments, match=None):
    with pytest.raises(NotProvedError, match=match) as caught:
        rule(*arguments)
    return caught.value.definite


def test_a_proof_lists_what_was_assumed():
    first, second = assumed("R(n) <= D(n, 1)"), assumed("D(n, tau) <~ n/tau", "tau > 0", "n >= 1")
    proof = rules.decide(stated("R(n) <~ n", "n >= 1"), [first, at(second, tau="1")])
    assert proof.assumed == {"R(n) <= D(n, 1)", "D(n, tau) <~ n/tau"}
    assert proof.queries


def test_only_a_rule_makes_a_proof():
    with pytest.raises(TypeError):
        rules.Proof(stated("0 == 1"), frozenset(), (), object())
    with pytest.raises((TypeError, ValueError)):
        replace(assumed("n == n"), statement=stated("0 == 1"))


def test_a_constant_may_not_depend_on_the_index():
    assert rejected(rules.decide, stated("j*a(j) <~ a(j)", "1 <= j <= n"), [])
    with_fixed_index = rules.decide(stated("j*kappa(s) <~ kappa(s)", "1 <= j <= n", fixed="j s"), [])
    assert rejected(rules.add_up, with_fixed_index, "j", match="free of j")


@pytest.mark.parametrize("extra", ["a(j) <= 1", "j <= 5", "2*j <= n"])
def test_nothing_but_its_range_is_assumed_of_an_index(extra):
    assert rejected(rules.add_up, assumed("a(j) <= 1", "1 <= j <= n", extra), "j", match="must be a range")


def test_sums_are_linear():
    total = rules.add_up(assumed("a(j) <= 2*R(j)/tau + X", "0 <= j <= n", "tau > 0"), "j")
    claim = "sum(a(j), j, 0, n) <= 2*sum(R(j), j, 0, n)/tau + {}*X"
    assert rules.decide(stated(claim.format("(n + 1)"), "n >= 0", "tau > 0"), [total])
    assert rejected(rules.decide, stated(claim.format("n"), "n >= 0", "tau > 0"), [total])


def test_a_reversed_range_is_an_obligation():
    total = rules.add_up(assumed("a(j) <= 1", "1 <= j <= n"), "j")
    assert rules.decide(stated("sum(a(j), j, 1, n) <= n", "n >= 0"), [total])
    assert rejected(rules.decide, stated("sum(a(j), j, 1, n) <= n"), [total], match="hypothesis")


def test_an_empty_range_proves_nothing_strict_or_undefined():
    assert rejected(rules.add_up, assumed("a(j) < 1", "1 <= j <= n"), "j")
    empty = assumed("a(j)/X <= 0", "1 <= j <= 0")
    assert rejected(rules.decide, stated("X != 0"), [rules.add_up(empty, "j")], match="hypothesis")


def test_a_series_that_may_diverge_is_refused():
    assert rejected(rules.add_up, assumed("a(j) <= 1", "1 <= j"), "j", match="last term")
    for text in ("sum(a(j), j, 1, inf) <= 1", "sum(a(j), j, 1, X) <= 1", "integral(guess(y), y, 0, 1) <= 1"):
        with pytest.raises(InputError, match="finite range"):
            stated(text)


def test_a_sum_of_plain_numbers_is_left_to_the_prover():
    with pytest.raises(InputError):
        rules.last_term(read("sum(1/j, j, 0, n)"), WORDS)


def test_induction():
    goal = stated("a(n) <= a(0) + n", "0 <= n")
    base, step = rules.base_and_step(goal, "n")
    growth = assumed("a(n) <= a(n - 1) + 1", "n >= 1")
    proofs = rules.decide(base, []), rules.decide(step, [growth])
    assert rules.induction(goal, "n", *proofs).assumed == growth.assumed
    assert rejected(rules.induction, goal, "n", proofs[0], proofs[0])
    assert rejected(rules.induction, stated("a(n) <= a(0) + n", "-1 <= n"), "n", *proofs)


def test_no_induction_on_an_estimate_or_on_the_reals():
    assert rejected(rules.base_and_step, stated("a(n) <~ 1", "0 <= n"), "n", match="exact")
    assert rejected(rules.base_and_step, stated("guess(X) <= 1", "0 <= X"), "X", match="integers")


def test_a_fixed_name_may_not_receive_a_varying_term():
    slack = assumed("R(n) <~ n^eps", "eps > 0", "n >= 2", fixed="eps")
    assert rules.decide(stated("R(n) <~ n^(s/2)", "s > 0", "n >= 2", fixed="s"), [at(slack, eps="s/2")])
    lossless = stated("R(n) <~ n^(1/log(n))", "n >= 2")
    assert rejected(rules.decide, lossless, [at(slack, eps="1/log(n)")], match="depends on n")
    assert rejected(
        rules.decide, stated("R(n) <~ n^eps", "eps > 0", "n >= 2"), [slack], match="depends on eps"
    )


def test_what_is_not_declared_is_an_error():
    with pytest.raises(InputError, match="regret is not declared"):
        stated("regret <~ log(n)", "n >= 2")


def test_a_quantity_is_fixed_only_if_all_its_arguments_are():
    assert rules.decide(stated("kappa(s) <~ 1", fixed="s"), [])
    assert rejected(rules.decide, stated("R(n) <~ log(n)", "n >= 2"), [])
    assert rejected(rules.decide, stated("kappa(s + 1/n) <~ 1", "n >= 2", fixed="s"), [])


def test_no_argument_is_hidden():
    bound = assumed("D(n, tau) <= n/tau", "tau > 0")
    assert rejected(rules.decide, stated("D(n, 1) <= 1", "n >= 1"), [at(bound, tau="n")])
    with pytest.raises(InputError, match="should be D"):
        stated("D(n) <= 1")


def test_a_name_that_quantities_may_hide_is_never_replaced():
    words = replace(WORDS, throughout=(read("d >= 1"),))
    with pytest.raises(InputError):
        rules.instantiate(assumed("R(n) <= d", words=words), {"d": read("1")}, words)
    with pytest.raises(InputError, match="another vocabulary"):
        rules.decide(stated("R(n) <= d"), [assumed("R(n) <= d", words=words)])


def test_substitution_does_not_capture_an_index():
    constant = assumed("sum(a(n), j, 1, 2) == 2*a(n)")
    with pytest.raises(InputError):  # the index is renamed, and the new name is not declared
        at(constant, n="j")


def test_sorts_are_kept():
    for terms in ({"n": "1/2"}, {"n": "X"}, {"f": "n"}, {"n": "approximant(f, 1)"}):
        with pytest.raises(InputError, match="sort"):
            at(assumed("size(f) <= n"), **terms)
    with pytest.raises(InputError, match="sort"):
        stated("f + 1 >= f")


def test_hypotheses_are_obligations():
    series = assumed("R(n) <~ n^(s - beta)", "s > beta", "n >= 2", fixed="s beta")
    goal = stated("R(n) <~ 1", "s == beta", "n >= 2", fixed="s beta")
    assert rejected(rules.decide, goal, [series], match="s > beta")
    assert rejected(
        rules.decide, stated("size(f) <= 1"), [assumed("size(f) <= 1", "smooth(f)")], match="smooth"
    )


def test_an_estimate_meets_no_exact_hypothesis():
    premises = [assumed("1 <~ kappa(X)"), assumed("R(n) <= 0", "kappa(X) >= 1")]
    assert rejected(rules.decide, stated("R(n) <= 0"), premises)


def test_premises_may_not_vouch_for_each_other():
    premises = [assumed("R(n) <= 0", "a(n) <= 0"), assumed("a(n) <= 0", "R(n) <= 0")]
    assert rejected(rules.decide, stated("R(n) <= 0"), premises)


def test_one_witness_serves_all_its_bounds():
    small = assumed("size(approximant(f, J)) <= 1/J", "J >= 1")
    assert rejected(rules.decide, stated("size(approximant(f, 1)) <= 1/2"), [at(small, J="2")])
    assert rejected(rules.decide, stated("size(approximant(f, J)) <~ 1", fixed="f"), [])


def test_a_forecast_may_not_see_its_label():
    assert rules.decide(stated("(1 - guess(past))^2 + (-1 - guess(past))^2 >= 2"), [])
    assert rejected(rules.decide, stated("(1 - guess(1))^2 + (-1 - guess(-1))^2 >= 2"), [])


@pytest.mark.parametrize(
    ("shown", "given"),
    [
        ("2*n - n <~ 1", "n >= 1"),
        ("n <~ (s - beta)*n", "n >= 1 and s >= beta"),
        ("1 <~ D(n, tau)", "n >= 1"),
        ("R(n)^2 <~ n^2", "n >= 1 and R(n) <= n"),
        ("2^J <~ 1", "J >= 0"),
        ("1 <~ log(n)", "n >= 1"),
        ("q/q == 1", "0 <= q <= 1/2"),
        ("n^(1/q) >~ 1", "n >= 1 and 0 <= q <= 1/2"),
    ],
)
def test_signs_zeros_exponents_logarithms_and_poles(shown, given):
    with pytest.raises(NotProvedError):
        rules.decide(stated(shown, given, fixed="s beta q"), [])


def test_a_term_that_is_put_in_must_be_defined():
    square = at(rules.decide(stated("X^2 >= 0"), []), X="1/q")
    assert rejected(rules.decide, stated("q != 0"), [square], match="hypothesis")


def test_cases_cover_every_point():
    goal = stated("R(n) <= abs(X)")
    above, below = (assumed("R(n) <= abs(X)", case) for case in ("X > 0", "X < 0"))
    assert rejected(rules.cases, goal, [above, below])
    assert rejected(rules.cases, goal, [])
    assert rules.cases(goal, [above, below, assumed("R(n) <= abs(X)", "X == 0")])
    assert rejected(rules.cases, goal, [above, assumed("R(n) <= 1", "X <= 0")], match="another conclusion")


def test_the_constants_of_cases_are_joined_only_under_a_bound_that_is_not_negative():
    # With R(1) = 2 and R(-1) = -1/2, one case needs C >= 2 and the other C <= 1/2.
    proofs = [assumed("R(n) <~ n", case) for case in ("n >= 0", "n <= 0")]
    assert rejected(rules.cases, stated("R(n) <~ n"), proofs, match="sign")


def test_a_case_may_not_fix_what_varies():
    proofs = [assumed("R(n) <~ 1", case, fixed="n") for case in ("n >= 0", "n <= 0")]
    assert rejected(rules.cases, stated("R(n) <~ 1"), proofs, match="depends on n")


def test_unknown_is_neither_a_proof_nor_a_countermodel(monkeypatch):
    monkeypatch.setattr(obligations, "SECONDS", 1e-9)
    obligations._answer.cache_clear()
    assert not rejected(rules.decide, stated("X^4 + y^4 >= X^3*y + X*y^3"), [], match="not decided")
    obligations._answer.cache_clear()


def test_quantities_whose_names_end_in_digits_stay_apart():
    words = Vocabulary({"n": "integer"}, dict.fromkeys(["a", "a1"], Quantity(("n",), "real")))
    terms = ["a(n)", "a1(n)", *(f"a({k})" for k in range(10))]
    claim = words.read(f"0*({' + '.join(terms)}) + a1(n) == a(9)")
    assert rejected(rules.decide, statement(words, [], [claim]), [])


def test_a_name_for_a_truth_is_not_proved_by_being_skipped():
    words = Vocabulary({"wish": "truth"})
    assert rejected(rules.decide, statement(words, [], [words.read("wish")]), [])


def test_an_index_has_no_sign_but_that_of_its_range():
    words = Vocabulary({"j": "natural"})
    signed = rules.decide(statement(words, [words.read("-5 <= j <= 0")], [words.read("j >= 0")]), [])
    assert rejected(rules.add_up, signed, "j")


def test_a_quantity_does_not_give_an_undefined_sum_a_value():
    never = assumed("n < 0", "sum(1/j, j, 0, n) == sum(1/j, j, 0, n)")
    with pytest.raises(InputError, match="plain sum"):
        at(never, n="floor(size(f))")


def test_a_name_that_tends_to_a_limit_is_not_fixed():
    assert rejected(rules.decide, stated("eps*kappa(eps) <= 1", "eps -> 0", fixed="eps"), [])
    assert rules.decide(stated("eps*kappa(s) <= 1", "eps -> 0", fixed="eps s"), [])
    for_each_eps = assumed("D(n, eps) <~ n", "n >= 1", fixed="eps")
    goal = stated("eps*D(n, eps) <= n", "eps -> 0", "n >= 1", fixed="eps")
    assert rejected(rules.decide, goal, [for_each_eps], match="depends on eps")


def test_what_holds_in_a_limit_is_not_taken_to_hold_everywhere():
    everywhere, eventually = (stated("1 <~ n - a(n)", given) for given in ("n >= 1", "n -> inf"))
    assert rejected(rules.decide, everywhere, [assumed("a(n) = o(n)", "n >= 1")], match="limit")
    assert rules.decide(eventually, [assumed("a(n) = o(n)", "n -> inf")])


def test_all_that_is_assumed_throughout_is_known():
    words = replace(WORDS, throughout=(read("s > d"), read("d >= 1")))
    assert rules.decide(stated("s > 1", words=words), [])
