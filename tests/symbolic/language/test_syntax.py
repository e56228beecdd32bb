import re

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from symbolic import InputError, evaluate, expression, to_latex, to_text


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("2s/(2s+d)", "2*s/(2*s + d)"),
        ("2β p − λ×γ", "2*beta*p - lambda*gamma"),
        ("(a+b)(a-b)c", "(a + b)*(a - b)*c"),
        ("2|x - |y|| + β_{1} + d_{eff}", "2*abs(x - abs(y)) + beta_1 + d_eff"),
        ("x²y + n^(α)β", "x^2*y + n^alpha*beta"),
        ("0 < x, x < 1, y < 1", "0 < x < 1 and y < 1"),
        ("x = 1", "x == 1"),
        ("\ufeff 0 ≤ x\t≠ 1\r\n", "0 <= x and x != 1"),
        ("x**2 + x⁻¹ + √x", "x^2 + x^(-1) + sqrt(x)"),
        ("n^{1/2} * [a + |b|]", "n^(1/2)*(a + abs(b))"),
        ("Min(a, b) > 0 AND NOT c > 0", "min(a, b) > 0 and not (c > 0)"),
        ("1/p < x <= 1/2", "1/p < x <= 1/2"),
        ("(a < b and c < d) or a > 0 ⇔ b > 0", "a < b and c < d or a > 0 iff b > 0"),
        ("a ≲ b <= c ≍ d, n → ∞, h -> 0+", "a <~ b <= c ~= d and n -> inf and h -> 0"),
        ("a = b + O(c) - 1", "a - (b - 1) = O(c)"),
        ("a >= b - O(c)", "b - a <~ c"),
        ("a <= b = O(c) = o(d)", "a <= b and b = O(c) and c = o(d)"),
        ("a >= Omega(b)", "a >~ b"),
        ("a = 1 - Omega(b)", "1 - a >~ b"),
        ("a = 1 - Theta(b)", "1 - a ~= b"),
        ("log2(n) + sum(sum*j, j, 1, oo)", "log(n)/log(2) + sum(sum*j, j, 1, inf)"),
        ("ℓ + l + ϑ + θ + x'_t", "ell + l + vartheta + theta + x_prime_t"),
        ("0 < x < y, a < 0", "0 < x < y and a < 0"),
        ("x > 0, (y > 0 implies z > 0)", "x > 0 and (y > 0 implies z > 0)"),
        ("a - (b - c) + -d/(e*f)", "a - (b - c) + (-d/(e*f))"),
        ("(a^b)^c + a^b^c", "(a^b)^c + a^(b^c)"),
    ],
)
def test_spellings(typed, clean):
    assert to_text(typed) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d/2s", "write d/(2*s) or (d/2)*s"),
        ("1 + n^2s", "write n^(2*s) or (n^2)*s"),
        ("1/(a+1)(b+1)", "ambiguous"),
        ("n^αβ", "write n^(alpha*beta) or (n^alpha)*beta"),
        ("Δt", "write Δ*t, or one name such as Δ_t"),
        ("0 < x, y < 1", "give x and y a chain each"),
        ("s > 0, 2 >= p, q >= 1", "give p and q a chain each"),
        ("s, d > 0", "a condition of its own"),
        ("a != b != c", "ambiguous"),
        ("x + * 2", "column 5"),
        ("(x + 1", "column 7"),
        ("", "found the end"),
        ("x > 0,5", "works on conditions"),
        ("s(1 + x)", "for a product write s*("),
        ("sin x", "expected an operator"),
        ("-M <= x, y <= M", "give x and y a chain each"),
        ("a < |x|, |y| < b", "give abs(x) and abs(y) a chain each"),
        (
            "x > 0, y > 0 implies z > 0",
            "'x > 0 and y > 0 implies z > 0' or 'x > 0 and (y > 0 implies z > 0)'",
        ),
        ("x > 0 iff y > 0, z > 0", "ambiguous"),
        ("max(1,000, x)", "without commas"),
        ("ϕ - φ", "one variable or two"),
        ("O(n) = a", "on the right"),
        ("a >= O(n)", "on the right"),
        ("O(n)", "on the right"),
        ("2*n <~ n + O(1)", "hides a constant already"),
        ("n/2 >~ n - O(1)", "hides a constant already"),
        ("n -> 1", "n -> inf or h -> 0"),
        ("sum(a_j, j, 1, n)", "a_j is one variable"),
        ("sum(j, 1, n)", "sum(term, variable, from, to)"),
        ("x => 1", "write >= or implies"),
        ("p < inf", "variables are finite"),
        ("min(x)", "two or more"),
        ("root(x^2 + 1, 1)", "no real root"),
        ("__import__('os')", "column 1"),
        ("x > 0 and 50% > 0", "'%' is not part of the syntax"),
        ("β₁ + beta_1", "beta1 and beta_1 print alike"),
        ("9^9^9^9", "too large"),
        ("((x^100)^100)^100", "too large"),
        ("1e999999999", "at most 2000 digits"),
        ("(" * 500 + "x" + ")" * 500, "nested more than"),
        ("x" + "+x" * 500, "operations in a row"),
        ("x" * 5000, "the limit is 4000"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        expression(text)


@pytest.mark.parametrize(
    "text", ["beta", "gamma", "lambda", "E", "I", "N", "S", "O", "o", "Theta", "sum", "floor", "log2"]
)
def test_names_are_plain_variables(text):
    assert expression(text) == sympy.Symbol(text)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("eps + epsilon", r"\varepsilon + \varepsilon"),
        ("2*3*(1/2)", r"2 \cdot 3 \cdot \frac{1}{2}"),
        ("(a/b)^2 - (c - d)", r"\left(\frac{a}{b}\right)^{2} - \left(c - d\right)"),
        ("(-x)^2*(-y)", r"\left(-x\right)^{2} \left(-y\right)"),
        ("a/(b*c)*d", r"\frac{a}{b c} d"),
    ],
)
def test_latex(text, latex):
    assert to_latex(text) == latex


def test_evaluate_is_exact():
    assert evaluate("sqrt(x) + 0.1", {"x": "1/4"}) == sympy.Rational(3, 5)
    assert evaluate("x^2 == 2", {"x": "sqrt(2)"}) is True
    assert evaluate("sqrt(10^80 + 1) > 10^40", {}) is True
    for text, message in [("x/x", "divides by zero"), ("x + y", "no value is given for y")]:
        with pytest.raises(InputError, match=message):
            evaluate(text, {"x": "0"})


PIECES = [*"xy2()+-*/^<=,| .", "0.5", "min(", "sqrt(", " and ", "not ", "β", "²", "√", "1e3", "root("]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_refused_or_printed_back_faithfully(text):
    try:
        clean = to_text(text)
    except InputError:
        return
    assert to_text(clean) == clean
    assert to_latex(clean) == to_latex(text)


@pytest.mark.parametrize(
    "text", ["1 - (x*p-1)/(p-2)", "-2*x^(-1/3)/sqrt(p)", "max(x, p)^(x/2) - abs(x - 3)", "2^(-x)"]
)
def test_round_trip_through_sympy(text):
    point = {"x": "8", "p": "9"}
    assert evaluate(to_text(expression(text)), point) == evaluate(text, point)
