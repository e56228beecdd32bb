import re
import tomllib

import pytest
import sympy

from symbolic import InputError, balance, check, evaluate, expression, to_text
from symbolic.algebra.exact import TooHardError, value
from symbolic.language.names.slips import Shared
from symbolic.language.parser import parse
from symbolic.language.printing import text_of
from symbolic.language.scope import Scope
from symbolic.language.tree import Node, name, number


def read(claim, assume=(), integer=(), define=None, **more):
    return Scope([claim], assume, integer, define, **more)


@pytest.mark.parametrize("claim", ["pi > 3", "1 + x <= e^x", "2 < e < 3"])
def test_e_and_pi_are_the_constants(claim):
    decision = check(claim)
    assert decision.verdict == "proved"
    assert "is read as the constant" in decision.notes[0]


@pytest.mark.parametrize(
    "context",
    [
        {"assume": ["0 < e < 1"]},
        {"assume": ["abs(e) <= x"]},
        {"assume": ["e == 1/x"]},
        {"integer": ["e"]},
        {"vary": ["e"]},
        {"tuned": ["e"]},
    ],
)
def test_e_is_a_variable_where_the_problem_says_so(context):
    scope = read("e^x > x", **context)
    assert "e" in scope.names
    assert "read as a variable" in scope.notes[0]


def test_a_sympy_symbol_is_never_a_constant():
    assert check(sympy.Symbol("e") > 0).verdict == "refuted"
    assert check(sympy.E * sympy.Symbol("x") ** 2 + sympy.pi > 3)


def test_a_definition_is_shown_with_its_name_and_without_its_comment():
    assert read("g > 0", define={"g": "\\frac{1}{n} % bias\n + 1"}).read_as == ("g = 1/n + 1",)


@pytest.mark.parametrize(
    ("claim", "context", "message"),
    [
        ("sum(eta, t, 1, T) <~ sqrt(T)", {"assume": ["eta == 1/sqrt(t)"]}, "does not make eta depend"),
        ("a_{n+1} <= a_n", {"define": {"a_n": "1/n"}}, "does not apply to a_n_plus_1"),
        (r"\sqrt{alpha} \ge 0", {}, "ambiguous"),
        (r"x^2 \le x if x \le 1", {}, "the word 'if'"),
    ],
)
def test_a_name_that_would_be_free_by_mistake_is_refused(claim, context, message):
    with pytest.raises(InputError, match=message):
        read(claim, **context)


def test_names_that_only_look_so_are_read():
    assert read("sum(k/n^2, n, 1, inf) <~ k", ["k <= n"]).names == {"k", "n"}
    assert read("a_{n+1} <= a_n", ["a_{n+1} == 0"], define={"a_n": "a_0/n"}).names == {
        "a_0",
        "a_n_plus_1",
        "n",
    }


def test_a_form_that_is_easily_meant_otherwise_gets_a_note():
    assert read("2e-1 > 4").notes == ("2e-1 is read as a decimal number, not as 2*e - 1.",)
    assert "the exponent is -1" in read("n^-1/2 <= 1").notes[0]
    assert read("1e-1 + 2e-10 + n^2/2 + n^(-1)/2 > 0").notes == ()


def test_a_constant_that_a_hypothesis_treats_as_a_quantity_is_pointed_out():
    for hypothesis in ("R <~ 1/sqrt(n)", "0 <= R <= 1/sqrt(n)"):
        (note,) = check("R <~ 1/n", assume=["n >= 1", hypothesis], vary=["n"]).notes
        assert note.startswith("R is taken as a constant")
    assert check("d <~ n", assume=["1 <= d <= n"], vary=["n"]).notes == ()


def test_a_raised_name_takes_no_second_superscript():
    assert check("(x^*)^2 >= 0").latex == r"{x^{*}}^{2} \ge 0"


def test_e_beside_other_variables():
    assert read("log(n) >= 1", ["n >= e"]).names == {"n"}
    assert read("e > 0 implies e^2 > 0").names == {"e"}
    assert text_of(read("e + pi", define={"e": "2"}).subject[0]) == "2 + pi"
    assert evaluate("e + 1", {"e": "2"}) == 3


@pytest.mark.parametrize(
    ("claim", "assume", "product"),
    [
        ("2xy <= x^2 + y^2", [], "x*y"),
        ("sqrt(1/(nh)) > 0", ["n > 0", "h > 0"], "n*h"),
        ("lnt <= t", [], "log(t)"),
        ("nlogn >= n", [], "n*log(n)"),
        ("a + b + c >= 3", ["abc == 1"], "a*b*c"),
        ("etaT >= eta + T", [], "eta*T"),
        ("xe^x >= x", [], "x*e"),
        ("log2n <= n", [], "log2(n)"),
        ("x/y > 0", ["xy > 0"], "x*y"),
        ("1/(nh) <= 1", ["n > 0, h > 0, nh >= 1"], "n*h"),
        ("x1y1 <= x1^2 + y1^2", [], "x1*y1"),
    ],
)
def test_names_that_run_together_are_refused(claim, assume, product):
    with pytest.raises(InputError, match=re.escape(f"write {product}, or, for one variable")):
        read(claim, assume)


@pytest.mark.parametrize(
    ("claim", "assume", "note"),
    [
        ("dt + d + t > 0", ["dt > 0", "d >= 1", "t > 0"], "dt is read as one variable, not as d*t."),
        ("nn >= n", [], "nn is read as one variable, not as n*n."),
        ("se^2 >= s", [], "se is read as one variable, not as s*e."),
        ("lnt <= 1", [], "lnt is read as one variable, not as ln(t)."),
        ("sqrt2 > 1", [], "sqrt2 is read as one variable, not as sqrt(2)."),
        ("n > 0", ["n >= d, s > 0"], "n >= d and s > 0 are read as two separate conditions."),
        ("K > 0", ["K <= T, delta < 1"], "K <= T and delta < 1 are read as two separate conditions."),
    ],
)
def test_what_has_one_plausible_reading_is_read_so_with_a_note(claim, assume, note):
    assert read(claim, assume).notes == (note,)


@pytest.mark.parametrize(
    "listed",
    ["a <= x, y <= b", "0 <= x^2, y^2 <= 1", "c < eps, delta < 1", "a < w_1, w_2 < b", "0 < s, T <= M"],
)
def test_a_comma_that_may_list_variables_is_refused(listed):
    with pytest.raises(InputError, match="a chain each"):
        read(listed)


def test_no_variables_are_listed_between_bounds_that_leave_no_room():
    assert read("K > 0", ["2 <= K, delta < 1"]).notes == ()


def test_honest_long_names_are_kept():
    assert read("gain*lr + eta + eps >= a + t + e_1 + s + p").notes == ()
    assert read("sd >= s + d", define={"sd": "2"}).names == {"s", "d"}
    assert read(r"\mathrm{sd} \ge s + d").names == {"sd", "s", "d"}
    assert read("dt < t").notes == ("dt is read as one variable, not as d*t.",)


@pytest.mark.parametrize(
    ("context", "message"),
    [
        ({"integer": ["N"]}, "N is named in integer, but the problem does not use it; did you mean n?"),
        (
            {"define": {"gian": "1"}},
            "gian is named in define, but the problem does not use it; did you mean gain?",
        ),
        ({"vary": ["T"]}, "T is named in vary, but the problem does not use it; it uses gain, n"),
    ],
)
def test_a_misspelt_declaration_is_refused(context, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read("gain <= n", **context)


def test_shared_declarations_need_not_be_used():
    scope = read("x <~ 1", integer=[Shared("k, m")], define={Shared("g"): "1"}, vary=[Shared("n")])
    assert (scope.names, scope.varying) == ({"x"}, set())


def test_what_varies():
    assert read("a <~ n").varying is None
    assert read("R_n <~ C*n*h", vary=["n"], tuned=["h"]).varying == {"n", "h", "R_n"}
    assert read("a <= n", ["n -> inf"]).asymptotic
    assert not read("a <= n").asymptotic


@pytest.mark.parametrize("macro", ["nu", "rho", "tau", "theta", "beta", "frac"])
def test_a_backslash_lost_to_toml_is_named(macro):
    claim = tomllib.loads(f'claim = "1 + \\{macro} > 0"')["claim"]
    with pytest.raises(InputError, match=rf"backslash of \\{macro} .* single quotes"):
        check(claim)


def test_sympy_symbols_keep_their_assumptions():
    x, k = sympy.Symbol("x", positive=True), sympy.Symbol("k", integer=True)
    assert check("g > 0", define={"g": x + k**2 - k}).verdict == "proved"
    assert check("g > 0", define={"g": sympy.Symbol("x")}).verdict == "refuted"


@pytest.mark.parametrize("assumed", [{}, {"real": True}, {"positive": True}])
def test_a_result_takes_any_symbol_of_its_name(assumed):
    rate = balance("h^s + 1/(n*h)", over=["h"], assume=["s > 0"]).regimes[0].rate
    assert rate.subs(sympy.Symbol("s", **assumed), 1) == sympy.Rational(-1, 2)


def test_a_result_works_with_plain_symbols():
    x = sympy.Symbol("x")
    assert expression("x^3 + x").diff(x) - 3 * x**2 == 1


def test_an_index_is_neither_free_nor_captured():
    total = parse("sum(a*j, j, 1, n)")
    assert total.names == {"a", "n"}
    assert total.replace({name("j"): number(5)}) == total
    assert value(total.replace({name("a"): name("j")}), {"j": 10, "n": value(number(3), {})}) == 60


def test_exact_values_of_the_newer_forms():
    assert evaluate("sum(j^2, j, 1/2, 3) + floor(log2(8)) + ceil(pi) + floor(-1/2)", {}) == 20
    assert evaluate("root(x^2 - 1e2, 2)", {}) == 10
    assert to_text(expression("integral(x, x, 0, inf)")) == "integral(x, x, 0, inf)"
    for text in ["a <~ a", "sum(j, j, 1, inf)"]:
        with pytest.raises(TooHardError):
            value(parse(text), {"a": 1})


def test_an_unknown_operator_is_a_bug():
    with pytest.raises(NotImplementedError):
        value(Node("xor", number(1), number(1)), {})


def test_a_definition_may_not_hide_the_index_of_a_sum():
    with pytest.raises(InputError, match="the definition of eta holds t"):
        check("sum(eta, t, 1, 4) <= 3", define={"eta": "1/root_t", "root_t": "sqrt(t)"})
    assert check("sum(eta, t, 1, 4) == 4*eta", assume=["T > 0"], define={"eta": "1/sqrt(T)"})


def test_an_index_is_not_run_together_with_a_name():
    with pytest.raises(InputError, match="tx is ambiguous"):
        check("sum(tx, t, 1, n) <~ n", assume=["n >= 1", "x > 0"], vary=["n"])


def test_roots_are_ranked_by_size_whatever_their_multiplicity():
    least = "root(x^5 - 5*x^4 - 4*x^3 + 20*x^2 + 4*x - 20, 1)"  # of (x^2 - 2)^2*(x - 5)
    assert check(f"exp({least}) > 2").verdict == "refuted"
    assert check(f"exp({least}) < 1/4")


def test_a_name_varies_with_an_index_that_tends_to_a_limit():
    assert check("R_n*h <~ h", assume=["n -> inf", "h > 0"], vary=["h"]).verdict == "refuted"
