"""Whether a theorem gives the bound that is quoted from it."""

import pytest

from symbolic import InputError, evaluate
from verify.paper.misquotes import judge

HOLDER = r"$n^{1-\beta/d+\varepsilon}\log n$"
BALL = "d=1, beta=0.4, p=4"


@pytest.mark.parametrize(
    ("id", "bound", "at", "holds_when"),
    [
        ("thm6", HOLDER, "", "p == inf or beta == d/2"),
        ("thm6", HOLDER, "p=inf", "true"),
        ("thm6", HOLDER, "p=4, d=1, beta=0.4", "false"),
        ("thm6", "n", "p=1", "false"),
        ("thm6", r"n^{1-\frac{\beta p-d}{d(p-2)}+\epsilon/100}", "", "true"),
        ("thm6", r"R_n(f) \le C n^{1-\frac{\beta p-d}{d(p-2)}}\log(n+1)", "", "false"),
        ("thm4", "O(sqrt(n))", "", "true"),
        ("thm4", r"\tilde{O}(n^{\frac{d}{2\beta+d}})", "", "false"),
        ("thm4", "n^(d/(2*beta + d) - eps)", "", "false"),
        ("thm4", r"R = \mathcal{O}\!\left(n^{1/2}(\log n)^2\right)", "", "true"),
        ("thm4", r"C(d, \beta) n^{\frac{d}{2\beta+d} + o(1)}", "", "true"),
        ("thm4", r"\frac1n R_n \le n^{-\frac{2\beta}{2\beta+d}+\epsilon}", "", "true"),
        ("thm4", "n*R <= n", "", "false"),
        ("thm4", "-n", "", None),
        ("thm4", "R >= sqrt(n)", "", "false"),
        ("thm3", "(n/tau)^(d/(2*s) + eps) + 1", "", "true"),
        ("thm3", "(n/tau)^(d/(2*s) + eps)", "", "false"),
        ("thm3", "(n/tau)^(d/(2*s)) + 1", "", "s == floor(s)"),
        ("thm9", "sqrt(n)", "", "beta <= d/2"),
        ("thm9", "n^(d/(2*beta + d) - eps)*log(n)", "", "true"),
        ("sharp.thm6", HOLDER, "", "true"),
        # What is set stays set: at eps = 1/10 the power is 9/10, and at s = 7/10 it is 25/39.
        ("thm6", "n^0.75", f"{BALL}, eps=0.1", "false"),
        ("thm6", "n^(0.7 + eps)", f"{BALL}, eps=0.1", "false"),
        ("thm6", "n^(0.9 + o(1))", f"{BALL}, eps=0.1", "true"),
        ("sharp.thm6", "n^0.64", f"{BALL}, s=0.7", "false"),
        ("sharp.thm6", "n^0.65", f"{BALL}, s=0.7", "true"),
        ("thm3", "(n/tau)^(d/(2*s) + eps)", "tau=1", "true"),
        ("thm4", "1", "n=100", "false"),
        # A radius shrinks, where n grows.
        ("lemma24.sharp", "1", "", None),
        ("ewa.entropy", "eta^(-d/beta - 1)", "", "true"),
        # Left sides and chains.
        ("thm4", "R_n(F)/n <= n^(-2*beta/(2*beta + d) + eps)", "", "true"),
        ("thm4", "n*R_n(f) <= n", "", "false"),
        ("thm4", "R_n >= 2*n = n + n", "", "false"),
        ("thm4", r"R_n \overset{(a)}{\le} \sum_{t=1}^n t^{-1/2} \asymp \sqrt{n}", "", "true"),
        ("table3.1.online-upper", "R_n/n <= 1/n", "", "false"),
        ("table3.1.online-lower", "R_n/n >= n^(-2*beta/(2*beta + d))", "", "true"),
        # A claim with a bound on each side.
        ("remark8", "Omega(n^(1 - beta/d))", "", "true"),
        ("exact.exponent", "O(n*log(n))", "", "true"),
        # An o(1) has no sign, and as a factor it is no constant.
        ("thm9", "n^(1 - beta/d + o(1))", "", "true"),
        ("thm9", "(1 - o(1))*n^(1 - beta/d)", "", "true"),
        ("thm4", "R/n <= 1/n^(2*beta/(2*beta + d) + o(1))", "", "true"),
        ("thm4", r"R/n \le n^{-(2\beta/(2\beta + d) + o(1))}", "", "true"),
        ("thm4", "R/n = o(1)", "", "true"),
        ("intro.smooth", "o(1)*n^(d/(2*beta + d))*log(n)", "", "false"),
        # Only large n count, and a lower bound may vanish.
        ("thm4", "sqrt(n)*log(C*n)", "", "true"),
        ("thm9", "log(d)*n^(1 - beta/d)", "", "true"),
        # An iterated logarithm only breaks a tie.
        ("thm4", "n*log(log(n))", "", "true"),
        ("thm4", "n^(d/(2*beta + d))*log(log(n))", "", "false"),
        ("intro.smooth", "n^(d/(2*beta + d))*log(n)*sqrt(log(1 + log(n)))", "", "true"),
        ("intro.smooth", "n^(d/(2*beta + d))*log(n)/log(log(n))", "", "false"),
        ("thm9", "n^(1 - beta/d)/log(log(n))", "", "true"),
        ("thm9", "n^(1 - beta/d)*log(log(n))", "d=1, beta=0.4", "false"),
    ],
)
def test_where_a_theorem_gives_a_bound(id, bound, at, holds_when):
    found = judge(id, bound, at)
    assert found.holds_when == holds_when
    assert found.verdict == ("proved" if holds_when == "true" else "refuted")


@pytest.mark.parametrize(
    ("id", "bound"), [("thm4", "n*log(log(log(n)))"), ("thm4", "sqrt(n) + log(d)"), ("thm6", "p/(p - 2)*n")]
)
def test_a_bound_that_is_given_is_not_refuted_at_an_edge(id, bound):
    assert judge(id, bound).verdict != "refuted"


def test_a_yes_claims_no_constant():
    assert "up to a constant" in judge("thm4", "R_n <= sqrt(n)/1000").reason


def test_the_values_show_that_the_theorems_exponent_is_larger():
    witness = judge("thm6", HOLDER).witness
    assert evaluate("d/p < beta <= d/2 and (beta*p - d)/(d*(p - 2)) < beta/d", witness)


@pytest.mark.parametrize(
    ("id", "bound", "message"),
    [
        ("thm4", "sqrt(T)", "thm4 has no T"),
        ("lemma25", "n", "no formal bound"),
        ("thm4", "R^2 <= n", "the left side must"),
        ("thm4", "R = Theta(n)", "one expression"),
        ("thm9", "R_n >= n, n >= 2", "no condition beside it"),
        ("thm4", "R_n <= 1 for d = 1", "no condition beside it"),
        ("thm4", "R_n >= O(n)", "both up and down"),
        ("thm4", "R_n != n", "give the bound after"),
        ("thm4", r"\sup_f \frac{R_n(f)}{n} \le n^{-1/2}", "the left side must"),
        ("thm9", "p >= 2", "the left side must"),
        ("rivals.minimax", "sqrt(n)", "several bounds"),
        ("table3.1.online-upper", "R_n <= n^(-1/2)", "no left side"),
    ],
)
def test_what_cannot_be_compared_is_refused(id, bound, message):
    with pytest.raises(InputError, match=message):
        judge(id, bound)
