"""An answer must hold as it is printed: its tuning with its constants, and its verdict with its conditions."""

import pytest

from symbolic import InputError, balance, check


def solved(terms, over, assume, **options):
    return balance(terms, over=[over], assume=[assume], timeout=60, **options)


@pytest.mark.parametrize(
    ("terms", "over", "assume", "bounds", "vary"),
    [
        # An exact choice is not swapped for a bound of the same order.
        ("n*(n - k) + k", "k", "n >= 1", "n/2 <= k <= n", "n"),
        ("n*(1 - x) + x", "x", "n >= 1", "1/2 <= x <= 1", "n"),
        ("n*log(x)^2 + 1", "x", "n >= 1", "1/2 <= x <= 2", "n"),
        # A constant matters in an exponent, and under a logarithm near 1.
        ("exp(-eta*T) + T/n", "T, eta", "n >= 2", "eta <= 1/4", "n"),
        ("1/log(x) + x + n", "x", "n >= 1", "x > 1", "n"),
        ("n/log(1/h) + n/h", "h", "n >= 1", "h < 1", "n"),
        # A bound that is met up to a constant on one scale may be missed by far on another.
        ("1/log(N) + log(N)/n", "N", "n >= 4", "N <= sqrt(n)", "n"),
        ("1/log(N) + n*log(N)", "N", "n >= 4", "N >= n^2", "n"),
        ("exp(-eta*T) + exp(eta*T)/T", "eta", "T >= 1", "eta <= 1/T^2", "T"),
    ],
)
def test_the_tuning_is_allowed_and_reaches_the_order(terms, over, assume, bounds, vary):
    (regime,) = solved(terms, over, f"{assume}, {bounds}", vary=[vary]).regimes
    assert check(bounds, assume=[assume], define={x: regime.tuning[x] for x in regime.tuning if x in bounds})
    assert check(f"{terms} <~ {regime.order}", assume=[assume], define=regime.tuning)


def test_a_choice_that_shares_an_exponent_is_not_rounded_alone():
    found = solved("exp(-a*b) + b/n + a/n", "b, a", "n >= 2", integer=["a"])
    assert any("keep the value of exp(a*b)" in note for note in found.notes)


def test_the_root_of_a_square_keeps_its_sign_in_an_exponent():
    (regime,) = solved("h*exp(sqrt((T - K)^2)) + 1/h", "h", "true", vary=["T", "K"]).regimes
    assert check(f"{regime.order} >= 1")


@pytest.mark.parametrize(
    ("terms", "assume", "provided"),
    [
        ("(C - 1)*h + 1/(n*h)", "n >= 1", ("C > 0", "C - 1 > 0")),
        ("log(1/delta)*h + 1/(n*h)", "n >= 1, delta > 0", ("log(1/delta) > 0",)),
        ("h + 1/(n*h)", "n >= 1, h <= c", ("c > 0",)),
        ("2^d*log(1/delta)*h + 1/(n*h)", "n >= 1, 0 < delta < 1", ()),
    ],
)
def test_what_is_taken_as_positive_is_part_of_each_verdict(terms, assume, provided):
    found = solved(terms, "h", assume, order="1/sqrt(n)")
    assert found.provided == provided
    for answer in (found, found.claimed, solved(terms, "h", assume, rate="-1/2").claimed):
        assert answer
        assert ("provided" in answer.reason) == bool(provided)
        assert all(condition in answer.reason for condition in provided)


def test_a_claimed_order_says_what_it_needs():
    claimed = solved("h + log(n + 1)/h", "h", "n >= 1", order="K*sqrt(log(n))").claimed
    assert claimed.reason == "The claimed order is the true one for large n, provided that K > 0."


@pytest.mark.parametrize(
    ("terms", "over", "assume", "rate"),
    [
        ("log(s)*h^s + h + 1/(n*h)", "h", "s > 0", "-1/2"),
        ("log(s)*n*h^(s - 1) + 1/h", "h", "s > 0", "1/s"),
        ("h^s + h + 1/(n*h) + k/n", "h, k", "s > 0, 1 <= k <= s", "-1/2"),
        ("rho^k/(1 - rho) + k/n", "k", "n >= 2", "-1"),
    ],
)
def test_no_regime_lies_where_the_problem_is_not_posed(terms, over, assume, rate):
    found = solved(terms, over, assume, rate=rate)
    assert found
    assert len(found.regimes) == 1


def test_a_factor_that_is_positive_in_one_regime_is_not_called_positive():
    found = solved("n^s*exp(-J) + J*n + h^(s - 1) + 1/h + h", "J, h", "n -> inf, s > 0")
    assert (found.status, found.notes) == ("solved", ())


def test_a_factor_with_a_pole_is_refused():
    with pytest.raises(InputError, match="not positive at s = 1"):
        solved("(1/(s - 1))^2*h + 1/(n*h)", "h", "s > 0")


@pytest.mark.parametrize(("assume", "verdict"), [("s >= 0", "undefined"), ("s > 0", "proved")])
def test_a_pole_in_a_claimed_exponent_is_not_cancelled(assume, verdict):
    assert solved("h^s + 1/(n*h)", "h", assume, order="n^(-1/(1 + 1/s))").claimed.verdict == verdict


@pytest.mark.parametrize(
    ("terms", "assume", "rate"), [("min(T, 1/h) + h*T", "T > 0", "1/2"), ("h + T/h", "1 <= T <= 5", "0")]
)
def test_a_bounded_range_refutes_no_rate(terms, assume, rate):
    assert solved(terms, "h", assume, vary=["T"], rate=rate).claimed.verdict == "undecided"


def test_a_name_follows_its_index():
    assert solved("h + d_n/(n*h)", "h", "n >= 1", order="1/sqrt(n)").claimed.verdict == "refuted"
    assert solved("h_n + d_in/(n*h_n)", "h_n", "n >= 1", order="1/sqrt(n)")
    with pytest.raises(InputError, match="how lambda_k depends on k"):
        solved("k/n + lambda_k", "k", "k >= 1")
