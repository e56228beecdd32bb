"""An answer is about the choices that the assumptions allow: all of them, and no others."""

import pytest

from symbolic import balance, check


def solved(terms, over, assume, **options):
    return balance(terms, over=[over], assume=[assume], timeout=60, **options)


@pytest.mark.parametrize(
    ("terms", "over", "assume", "whens"),
    [
        ("g^a*n + 1/g", "g", "1 <= g <= 2^a", [("a >= 0",)]),
        ("h^s + 1/(n*h)", "h", "s >= 0, h^s <= 1/2", [("s > 0",)]),
        ("h^a + h + 1/(n*h) + g/n", "h, g", "a > 0, 4 <= g <= 2^a", [("a >= 1",)]),
        ("h^a + h + 1/(n*h) + g/n", "h, g", "a > 0, 2 <= g <= 2^a", [("a >= 1",)]),
    ],
)
def test_a_regime_that_leaves_no_choice_is_not_listed(terms, over, assume, whens):
    assert [regime.when for regime in solved(terms, over, f"n >= 1, {assume}").regimes] == whens


@pytest.mark.parametrize(
    ("terms", "over", "assume", "rate"),
    [
        ("h^a + 1/(n*h) + g/n", "h, g", "1 <= g <= 2^a", "-a/(a + 1)"),
        ("h^a + h + 1/(n*h) + g/n", "h, g", "a > 0, 2 <= g <= 2^a", "-1/2"),
        ("h^s + h + 1/(n*h) + k/n + j/n", "h, k, j", "s > 0, k*j <= s, k >= 1, j >= 1", "-1/2"),
        ("log(s)*h + 1/(n*h)", "h", "s > 0", "-min(s, 1)/2"),
    ],
)
def test_a_claim_is_judged_only_where_a_choice_is_left(terms, over, assume, rate):
    assume = f"n >= 1, {assume}"
    assert solved(terms, over, assume, rate=rate)
    assert solved(terms, over, assume, order=f"n^({rate})")
    assert solved(terms, over, assume, rate=f"{rate} + 1/10").claimed.verdict == "refuted"


@pytest.mark.parametrize(
    ("terms", "over", "assume", "vary", "rate"),
    [
        ("h + T^a/h", "h", "T > 1, T^a <= 2, a >= 0", "T", "0"),
        ("h + n/h + n^2 + g", "h, g", "n > 0, n*h*g <= 1, h >= 1, g >= 1", "n", "2"),
    ],
)
def test_a_variable_that_the_constraints_keep_from_growing_has_no_rate(terms, over, assume, vary, rate):
    assert solved(terms, over, assume, vary=[vary], rate=rate).claimed.verdict == "undecided"


@pytest.mark.parametrize("bound", ["log(h - 1) <= 1", "log(log(h)) <= 1", "1/log(h) >= 1/n"])
def test_a_cap_on_a_logarithm_keeps_its_domain(bound):
    assert solved("n*h + 1/h", "h", f"n >= 2, {bound}", order="n")


@pytest.mark.parametrize(
    ("terms", "bound", "integer"),
    [
        ("n^x + n^(-1 - x)", "-1 <= x <= 1", []),
        ("n*exp(x) + exp(-x)", "x >= -n", []),
        ("n*exp(x) + exp(-x)", "x >= 1 - n", []),
        ("n*x + 1", "x > -1", ["x"]),
        ("n*x + 1", "x + 1 >= 1", ["x"]),
        ("n*2^x + 2^(-x)", "x >= -n", ["x"]),
    ],
)
def test_a_range_that_reaches_below_zero_is_not_cut_short(terms, bound, integer):
    assert solved(terms, "x", f"n >= 2, {bound}", integer=integer).status == "undecided"


@pytest.mark.parametrize(
    ("terms", "order"), [("n^x + n^(1/2 - x)", "n^(1/4)"), ("x^2 + 1/(n*x)", "n^(-2/3)")]
)
def test_negative_choices_that_are_no_better_or_make_a_term_negative_do_not_matter(terms, order):
    assert solved(terms, "x", "n >= 2, -1 <= x <= 1", order=order)


@pytest.mark.parametrize(
    ("terms", "bound"),
    [
        ("exp(-1/x) + exp(1/x)/T", "x > 0"),
        ("exp(-x) + exp(x)/T", "x >= 1"),
        ("exp(-x*K) + exp(x*K)/T", "0 < x <= 1"),
    ],
)
def test_a_level_stays_positive_where_its_exponential_is_near_one(terms, bound):
    vary = [text for text in "TK" if text in terms]
    assume = [f"{text} > 0" for text in vary]
    (regime,) = solved(terms, "x", bound, vary=vary).regimes
    assert check(bound, assume=assume, define=regime.tuning)


def test_a_level_stays_positive_at_the_edge_of_its_regime():
    (regime,) = solved("exp(-1/x) + exp(1/x)/n^a", "x", "n >= 2, a >= 0").regimes
    assert check("x > 0", assume=["n >= 2, a >= 0"], define=regime.tuning)


@pytest.mark.parametrize("claim", [{"order": "n"}, {"order": "1"}, {"rate": "1"}, {"rate": "0"}])
def test_choices_that_are_left_out_are_part_of_each_verdict(claim):
    found = solved("n + n*log(h)", "h", "n >= 1, h >= 1/exp(1)", **claim)
    assert found.provided == ("log(h) > 0",)
    assert all("provided that log(h) > 0" in answer.reason for answer in (found, found.claimed))
