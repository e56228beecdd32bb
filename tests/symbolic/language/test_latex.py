import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbolic import InputError, balance, check, compare, expression, to_text
from symbolic.language.latex.readings import draft_readings, parse_latex
from symbolic.language.parser import parse
from symbolic.language.printing import latex_of, text_of
from symbolic.language.scope import Scope
from symbolic.language.tree import INFINITY, PI, Node, name, number

READ = r"""
\tfrac{3}{4}\sqrt{KT\ln K}                      | 3/4*sqrt(K*T*log(K))
\frac12x + \sqrt2y + n^\frac13 + \sqrt[3]{m}    | 1/2*x + sqrt(2)*y + n^(1/3) + m^(1/3)
\log^2 n\log\log n + \log_2 d                   | log(n)^2*log(log(n)) + log(d)/log(2)
\log n^2 + \log(n)^2 + \log{n} \cdot m          | log(n^2) + log(n)^2 + log(n)*m
\log\log k/\log k                               | log(log(k))/log(k)
d\log(n) + Ll                                   | d*log(n) + L*l
xe^{-x} + \mathrm{e}^2                          | x*e^(-x) + e^2
\min\big\{a,\, b\big\}\max{(a, b, 1)}           | min(a, b)*max(a, b, 1)
\Bigl[a + b\Bigr]^2 \left|c\right| \lvert d\rvert | (a + b)^2*abs(c)*abs(d)
n(n+1)/2 + \eta\,(1 - \beta)                    | n*(n + 1)/2 + eta*(1 - beta)
(x - 1)_+ + \lceil n/2 \rceil - \lfloor x\rfloor | max(x - 1, 0) + ceil(n/2) - floor(x)
{1}/{2} + {a \over b} + 10{,}000                | 1/2 + a/b + 10000
n^{-(\frac{\beta}{d} \wedge \frac12)}           | n^(-min(beta/d, 1/2))
T^{2/3}(\log T)^{1/3} + n(\log n)^2             | T^(2/3)*log(T)^(1/3) + n*log(n)^2
\Delta n + \frac{\log n}{\Delta}                | Delta*n + log(n)/Delta
n^{-1}(1 + x) \le n                             | n^(-1)*(1 + x) <= n
a \wedge b \le c \wedge x > 0                   | min(a, b) <= c and x > 0
0 < x \wedge x < y                              | 0 < x < y
x = a \vee x = b                                | x == a or x == b
x > 0 \wedge y > 0 \land a \le b \land c \le d  | x > 0 and y > 0 and a <= b and c <= d
(\sum_{j=1}^n j) \wedge h                       | min(sum(j, j, 1, n), h)
\eta \le \frac1L \wedge 1; 1 \le p < \infty     | eta <= min(1/L, 1), 1 <= p
\sum_{t \in [T]} t \in \mathcal{O}(T^2)         | sum(t, t, 1, T) = O(T^2)
a &\le b \\ &\quad - c \le d                    | a <= b - c <= d
\underbrace{a}_{\text{bias}} + b                | a + b
\sum_{j=1}^\infty \frac{1}{1 + \lambda j^b} + 1 | sum(1/(1 + lambda*j^b), j, 1, inf) + 1
\sum_{k \ge m} q^k + \sum_{1 \le i \le n} i     | sum(q^k, k, m, inf) + sum(i, i, 1, n)
\sum_{j > x} j^{-2}                             | sum(j^(-2), j, floor(x) + 1, inf)
\int_a^1 \sqrt{d \log(1/u)} du                  | integral(sqrt(d*log(1/u)), u, a, 1)
\int_0^1 2 d x \, dx                           | integral(2*d*x, x, 0, 1)
\int_1^n \frac{dx}{x}                           | integral(1/x, x, 1, n)
\int_0^1\!\int_0^y xy \,\mathrm{d}x\,dy         | integral(integral(x*y, x, 0, y), y, 0, 1)
a \lesssim b \leq c \asymp d                    | a <~ b <= c ~= d
R = \mathcal{O}\left(\sqrt T\right)             | R = O(sqrt(T))
a \le b + O(h^2)                                | a - b <~ h^2
a = (1 + o(1)) b                                | a - b = o(abs(b))
n \to \infty, \quad h \to 0^+                   | n -> inf and h -> 0
\delta \in (0, 1], p \in [2, \infty)            | 0 < delta <= 1 and 2 <= p
x, y \in [-1, 1]                                | -1 <= x <= 1 and -1 <= y <= 1
a, b > 0 \text{ and } q \in \{1, 2\}            | a > 0 and b > 0 and (q == 1 or q == 2)
\begin{align} a &\overset{(i)}{\le} b \label{x} \\ &= c. \end{align} | a <= b == c
a &= b & c &= d                                 | a == b and c == d
β ≤ \sqrt{x}                                    | beta <= sqrt(x)
"""
NAMES = r"""
\hat\theta_n        | theta_hat_n
\widehat{\theta_n}  | theta_hat_n
\bar x'             | x_bar_prime
\beta^{{}^{\prime}} | beta'
w^\star_t           | w_t^*
\lambda_*           | lambda_sub_star
f_{\hat\theta}      | f_sub_hat_theta
\eta_{t+1}          | eta_{t+1}
N_{i,j}             | N_i_j
x^{(i)}             | x_sup_i
d_{\mathrm{eff}}    | d_eff
\lambda_{\max}      | lambda_max
{\cal X}            | X_cal
\text{gap}          | gap
\ell                | ℓ
\varepsilon         | eps
\vartheta           | ϑ
"""
REFUSED = r"""
a/2n                    | it may be a/(2*n) or a/2*n
\log 1/\delta           | it may be log(1)/delta or log(1/delta)
\log 2n                 | it may be log(2)*n or log(2*n)
2\frac{1}{3}            | it may be 2*(1/3) or 2 + 1/3
1e-3                    | it may be 1e-3 or 1*e - 3
\Delta t                | it may be Delta*t or Delta_t
gap                     | it may be g*a*p or gap
[x]                     | it may be x or floor(x)
x^{(t+1)}               | it may be x_sup_t_plus_1 or x^(t + 1)
c(1 + x)                | or the product c \cdot (1 + x)
f^{-1}(y)               | may be a function
\Phi^{-1}(1 - \delta)   | may be a function
a &\le b \\ -c &\le d   | may go on across the break
a \le b - \\ - c        | may go on across the break
a \wedge b \vee c       | ambiguous
0 < \sum_{j \ge 1} 1/j < \infty | variables are finite
x^23                    | TeX takes only the 2
n^1.5                   | TeX takes only the 1
n^(1/2)                 | put braces round it all
d_eff                   | write _{eff}
1 000                   | two numbers
log(n)                  | product of letters
{a + b}c                | braces do not show
(a + b) \le 2{a + b}    | braces do not show
(a + b) \le {a + b}^2   | braces do not show
(a + b) \ge a + b \wedge c | ambiguous
\frac{d}{dx} x          | derivative
\epsilon < \varepsilon  | one variable or two
n \in \mathbb{N}        | \mathbb{Z}_{>0} without 0
a \ll b                 | much smaller
a \approx b             | no exact meaning
X \overset{d}{=} Y      | \overset{d}{=}
a + b \wedge c          | ambiguous
a \le a \vee b \le a + b | write \max
0 \le 1 \wedge x \le x  | write \min
2\sum_{j=1}^n j \wedge h | put brackets round each operand
x \uparrow 0            | taken from above
R = \tilde O(\sqrt T)   | hides factors
n^{o(1)} > 1            | on the right
\regret \le T           | \regret is not a macro
\mathbb{E} X            | cannot be looked into
||w||^2                 | cannot be looked into
\|w\|^2                 | cannot be looked into
x > 1 \text{ for } y > 0 | 'for'
\sum_{j=1}^n a_j        | a_j is one variable
\sum_{t'=1}^n a_{t'}    | a_t_prime is one variable
\sum_{j_1=1}^n a_{j_1}  | is one variable
\sum_{k=1}^n a_{ijk}    | a_ijk is one variable
\sum_{\ell=1}^n a_{k\ell} | a_kell is one variable
\sum_{j=1}^n j + j^2    | j stands outside its sum
\sum_j j                | write a sum as
p \in [1, \infty]       | variables are finite
\frac{a}{b              | expected '}'
"""


def rows(table):
    return [tuple(part.strip() for part in line.rsplit(" | ", 1)) for line in table.strip().splitlines()]


@pytest.mark.parametrize(("latex", "plain"), rows(READ))
def test_formulas(latex, plain):
    assert to_text(f"${latex}$") == to_text(plain)


@pytest.mark.parametrize(("latex", "plain"), rows(NAMES))
def test_a_name_has_a_plain_spelling_that_reads_back(latex, plain):
    variable = parse_latex(latex)
    assert variable.op == "name"
    assert variable == parse(plain) == parse(variable.text) == parse_latex(latex_of(variable))


def test_names_that_print_differently_stay_apart():
    names = r"x x' x'' x^* x_* \hat{x} \hat{x}_t x_{\hat{t}} x_{t'} x_t' x_{i,j} x_{ij} x_{i_j} x^{(i)} x_i \mathbf{x}"
    names += r" x_{a_{i+1}} x_{a_i+1} X \phi \varphi \theta \vartheta l \ell"
    assert len({parse_latex(text) for text in names.split()}) == len(names.split())


@pytest.mark.parametrize(("latex", "message"), rows(REFUSED))
def test_refusals(latex, message):
    with pytest.raises(InputError, match=re.escape(message)):
        expression(f"${latex}$")


@pytest.mark.parametrize(
    "text",
    [
        "{" * 900 + "x" + "}" * 900,
        r"\hat" * 900 + " x",
        r"\log" * 900 + " x",
        r"\sqrt" * 700 + " x",
        "x " * 1500,
        "(" * 900,
        r"\sum_{j=1}^n" * 300,
        "x^{" * 900,
        r"\frac{" * 600,
        r"\int_0^1" * 400,
        "-" * 900,
        r"\alpha" * 900,
    ],
    ids=lambda text: text[:12],
)
def test_input_past_the_limits_is_refused(text):
    with pytest.raises(InputError):
        parse_latex(text)


def test_latex_and_plain_text_mix():
    decision = check(
        r"\hat\sigma^2 \le g",
        assume=["0 < sigma_hat <= x'", r"$x' \in (0, 1)$"],
        define={"g": r"\frac{x' + 1}{2}"},
    )
    assert decision.verdict == "proved"
    assert decision.read_as == ("sigma_hat^2 <= g", "0 < x_prime < 1", "g = (x_prime + 1)/2")
    assert compare(r"\tau^2", "1", variable=r"$\tau$", assume=[r"\tau > 0"]).below == "tau < 1"
    assert balance(r"\frac{1}{\eta} + \eta n", over=[r"\eta"]).regimes[0].rate == expression("1/2")


def test_a_variable_of_the_problem_multiplies_its_bracket():
    assert check(r"$d(p - 2) > 0$", assume=["d >= 1", "p > 2"]).verdict == "proved"
    with pytest.raises(InputError, match="may be a function"):
        check(r"$d(p - 2) > 0$", assume=["p > 2"])


def test_whole_numbers_and_lists_of_names():
    assert check("k^2 >= k", assume=[r"k \in \mathbb{Z}"]).verdict == "proved"
    scope = Scope([r"w_{i,j} + \eta + n"], [], [], None, vary=[r"$w_{i,j}, \eta$"])
    assert scope.varying == {"w_i_j", "eta"}


def test_declared_quantities_are_calls():
    quantities = frozenset({"regret"})
    tree = parse("regret(s, n^t) <~ n", quantities)
    assert parse_latex(latex_of(tree), quantities) == tree


def binary(op, parts):
    return st.builds(lambda a, b: Node(op, a, b), parts, parts)


def compound(parts):
    bound = st.builds(
        lambda op, body, high: Node(op, Node("*", name("j"), body), name("j"), number(1), high),
        st.sampled_from(["sum", "integral"]),
        parts,
        parts | st.just(INFINITY),
    )
    unary = st.builds(Node, st.sampled_from(["neg", "sqrt", "abs", "log", "exp", "floor", "ceil"]), parts)
    return st.one_of(unary, bound, *(binary(op, parts) for op in [*"+-**//^", "min", "max"]))


SPELT = [
    "x",
    "d",
    "n",
    "O",
    "Delta",
    "eps",
    "gain",
    "beta_1",
    "d_eff",
    "x_hat_t_plus_1",
    "y_prime",
    "w_star",
    "a_b_c_1",
]
LEAVES = st.sampled_from([*map(name, SPELT), number(2), number(10), Node("number", text="0.5")])
EXPRESSIONS = st.recursive(LEAVES, compound, max_leaves=9)
RELATIONS = st.builds(
    Node, st.sampled_from(["<", ">=", "==", "<~", "~=", "O", "o"]), EXPRESSIONS, EXPRESSIONS
)
CONDITIONS = st.builds(Node, st.sampled_from(["and", "or", "implies"]), RELATIONS, RELATIONS)


def regrouped(node):
    """The tree up to what no print shows: how sums and products are grouped, and which factor has the minus."""
    if node.op in ("+", "-"):
        return ("+", *terms(node, 1))
    if node.op in ("*", "/", "neg"):
        sign, parts = factors(node, 1)
        return ("*", sign, *parts)
    return (node.op, node.text, *map(regrouped, node.args))


def terms(node, sign):
    if node.op not in ("+", "-"):
        return [(sign, regrouped(node))]
    return terms(node.args[0], sign) + terms(node.args[1], sign if node.op == "+" else -sign)


def factors(node, power):
    if node.op == "neg":
        sign, parts = factors(node.args[0], power)
        return -sign, parts
    if node.op not in ("*", "/"):
        return 1, [(power, regrouped(node))]
    left, right = factors(node.args[0], power), factors(node.args[1], power if node.op == "*" else -power)
    return left[0] * right[0], left[1] + right[1]


@settings(max_examples=400)
@given(EXPRESSIONS | RELATIONS | CONDITIONS)
def test_what_is_printed_reads_back(tree):
    assert regrouped(parse_latex(latex_of(tree))) == regrouped(tree)
    assert regrouped(parse(text_of(tree))) == regrouped(tree)


def test_pi_reads_back_as_the_constant():
    assert Scope([latex_of(Node("*", PI, Node("+", PI, PI)))], [], [], None).subject[0].names == set()


MACROS = r"\frac \log \hat \sum \int \| \left \in \mathbb \text \max \, \\ \le"
PIECES = [*"xde12{}()[]^_|+-/=,.'!$& ", *MACROS.split()]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        tree = parse_latex(text)
        assert tree in [reading.tree for reading in draft_readings(text)]
    with suppress(InputError):
        draft_readings(text)


def shown(text):
    """Each reading, with an opaque name shown as its LaTeX in angle brackets, and + if it is not negative."""
    texts = []
    for reading in draft_readings(text):
        plain = text_of(reading.tree)
        for key, part in reading.opaque.items():
            plain = plain.replace(key, f"<{part.latex}>" + ("+" if part.nonnegative else ""))
        texts.append(plain)
    return texts


@pytest.mark.parametrize(
    ("latex", "readings"),
    [
        (r"\|x - x^*\|^2_2 \le 2 f(x)", [r"<\|x - x^*\|_2>+^2 <= 2*<f(x)>"]),
        (r"\mathbb{E}[X] - \Pr(A)", [r"<\mathbb{E}[X]> - <\Pr(A)>+"]),
        (r"\mathbb{E}(X - Y)^2 + 1", [r"<\mathbb{E}(X - Y)^2> + 1"]),
        (r"\sum_{i=1}^n -a_i b + c", [r"<\sum_{i=1}^n -a_i b> + c"]),
        (r"\sum_{i=1}^n f(i)", [r"<\sum_{i=1}^n f(i)>"]),
        (r"\max_{w} \langle w, g \rangle / 2 - 1", [r"<\max_{w} \langle w, g \rangle / 2> - 1"]),
        (r"x^\top A y - 1", [r"<x^\top A y> - 1"]),
        ("c(1 + x)", ["c*(1 + x)", "<c(1 + x)>"]),
        ("t(t + 1) - P(a + b > c)", ["t*(t + 1) - <P(a + b > c)>"]),
        ("x^k + x^{k+1}", ["x^k + x^(k + 1)", "<x^k> + <x^{k+1}>"]),
        ("a/2n + b/2m", ["a/(2*n) + b/(2*m)", "a/2*n + b/(2*m)", "a/(2*n) + b/2*m", "a/2*n + b/2*m"]),
        (r"a \ll x^{(i)}", ["a <~ x_sup_i"]),
    ],
)
def test_a_draft_has_every_reading_and_opaque_names(latex, readings):
    assert shown(latex) == readings


def test_nested_bars_are_read_once():
    assert len(draft_readings("|" * 45 + "x" + "|" * 45)) == 1


def test_an_opaque_name_depends_on_the_formula_and_not_on_its_layout():
    same = [r"\|x_{t}\|_2", r"\left\| x_t \right\|_{2}", r"\lVert x_t \rVert_2"]
    assert len({draft_readings(text)[0].tree for text in same}) == 1
    assert draft_readings(r"\|x_t\|_1")[0].tree != draft_readings(same[0])[0].tree


@pytest.mark.parametrize("latex", [r"a \otimes b", r"\sum_i a_i \preceq b", " + ".join(["a/2n"] * 6)])
def test_a_draft_does_not_pass_over_what_it_cannot_read(latex):
    with pytest.raises(InputError):
        draft_readings(latex)
