"""A marked display means what it prints: its arrows, conditions, words and columns."""

import pytest

HOLDER = r"R_n \le n^{1-\beta/d+\epsilon}"


def verdicts(found):
    return " ".join(claim["verdict"] for claim in found["claims"])


def marked(display, clauses=""):
    return f"% verify: {clauses}\n\\begin{{align}} {display} \\end{{align}}\n"


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        # Arrows.
        (r"x^2 > 1 \quad\implies\quad x > 1", "refuted"),
        (r"x^2 > 1 \quad\iff\quad x > 1", "proved refuted"),
        (r"x > 1 \iff x^3 > 1 \iff x^2 > 1", "proved refuted proved"),
        (r"x > 1 \iff x^3 > 1 \iff x^5 > 1", "proved proved proved"),
        (r"x > 1 \implies x^2 > 1 \quad\text{and}\quad x^3 > 1", "proved proved"),
        (r"x > 1 \implies x \in (0, 1)", "error"),
        # Conditions that are read.
        (r"x^2 \ge x,\ x \ge 1", "proved"),
        (r"x^2 \ge x && x \ge 1", "proved"),
        (r"x^2 \ge x \\ \text{for } x \ge 1, y > 0", "proved"),
        (r"x^2 \ge x \quad \text{(for $x \ge 1$)}", "proved"),
        (r"x^2 \ge x \quad (\text{with } x \ge 1)", "proved"),
        (r"x^2 \le xy \quad (0 < x \le y)", "proved"),
        (r"n^2 \ge 5n \quad \text{as } n \to \infty", "proved"),
        (r"x^2 &\ge x \text{ if } x \ge 0 \\ &\ge 1 \text{ if } x \ge 1", "refuted proved"),
        # Words that may rule out a counterexample.
        (r"n^2 \ge n \quad \text{for integers } n", "undecided"),
        (r"n^2 \ge 4n \text{ for even } n > 2", "undecided"),
        (r"n^2 \ge n, \quad n = 1, 2, \dots", "undecided"),
        (r"x^2 \ge x \text{ unless } 0 < x < 1", "undecided"),
        (r"x^2 \ge 1 \text{ or } x^2 < 1", "undecided undecided"),
        (r"\exists x: x^2 < x", "undecided"),
        (r"5 = 2 \quad (\text{mod } 3)", "undecided"),
        (r"x^2 \ge x \quad \text{since } x \ge 1", "undecided undecided"),
        (r"\text{Re } z^2 \ge 0", "error"),
        # Words that may not.
        (r"x^2 \ge x \quad \text{for all } x", "refuted"),
        (r"x^2 \ge x \quad \text{(by Jensen)}", "refuted"),
        (r"\text{Hence } x^2 \ge x \text{ as desired}", "refuted"),
        (r"x \le xy + 1 \le 2", "refuted refuted"),
        # Remarks.
        (r"x^2 \ge x \tag{for $x \ge 1$}", "proved"),
        (r"x^2 \ge x \tag{for $x \ge 0$}", "refuted"),
        (r"xy \ge 1 \tag*{(if $x \ge 1$ and $y \ge 1$)}", "proved"),
        (r"x^2 &\ge x \tag{$x \ge 1$} \\ x^3 &\ge x", "proved refuted"),
        (r"x^2 \overset{x \ge 1}{\ge} x", "proved"),
        (r"x^2 \ge x \tag{since $x \ge 1$}", "undecided"),
        (r"x^2 \ge x \quad \text{(since $x \ge 1$)}", "undecided"),
        (r"x^2 &\ge x \tag{by (3) with $x = 1$} \\ &\ge 2x", "undecided refuted"),
        (r"x^2 &\ge x \\ &+ 0 \tag{as $x > 1$}", "undecided"),
        (r"n^2 \ge n \tag{for natural $n$}", "undecided"),
        (r"x^2 \ge x \tag{on $[1, \infty)$}", "undecided"),
        (r"n^2 \ge n \tag{$n$ is whole}", "undecided"),
        (r"2x^2 \le x^2 \tag{$2x^2 \le x^2$}", "undecided"),
        (r"x^2 \ge x \tag{by Lemma~\ref{if}, for all $x$}", "refuted"),
        (r"x^2 \ge x \tag{$\star$}", "refuted"),
        (r"x^2 &\ge x \intertext{and if $x \ge 1$, then} x^3 &\ge x", "refuted proved"),
        (r"x^2 &\ge x \\ \shortintertext{For $x \ge 0$ we have} x^3 &\ge x", "refuted refuted"),
        (r"x^2 &\ge x \\ \intertext{for $x \ge 1$. Also} x^3 &\ge x", "undecided undecided"),
        (r"\intertext{If $x > 1$} x^2 &> x \\ \intertext{and so} x^3 &> x", "proved undecided"),
        (r"x^2 &\ge x \\ \intertext{and by convexity} x^3 &\ge x", "refuted refuted"),
        # A reason over a relation defines nothing.
        (r"E \overset{\eqref{eq:def}}{\le} x", "undecided"),
        (r"E \overset{\mathrm{def}}{=} x", "argued"),
        # Rows and columns.
        (r"& 0 \le x^2 \\ & -x^2 \le 0", "proved proved"),
        (r"& 0 = x^2 \\ & \quad -x^2 \le 1", "proved proved"),
        (r"0 &= x - \\ &- x", "proved"),
        (r"2 \ge 1,000", "error"),
        (r"2x &= x + x & 3y &= y + 2y \\ &= x \cdot 2 & &= y \cdot 4", "proved proved proved refuted"),
        (r"2x &= x + x &&= x \cdot 2", "proved proved"),
    ],
)
def test_a_marked_display(scanned, display, expected):
    assert verdicts(scanned(marked(display))) == expected


def test_the_tag_of_an_equation_is_for_all_its_rows(scanned):
    rows = r"\begin{aligned} x^2 &\ge x \\ x^3 &\ge x \end{aligned} \tag{$x \ge 1$}"
    assert verdicts(scanned(f"% verify\n\\[ {rows} \\]")) == "proved proved"


@pytest.mark.parametrize(
    ("before", "verdict"),
    [
        ("% verify\n\\begin{numcases}{f =} 1 & a \\\\ 2 & b \\end{numcases}", "error"),
        ("\\begin{numcases}{f =} 1 & a % verify\n\\end{numcases}", "error"),
        ("\\begin{numcases}{f =} 1 & a \\end{numcases} % verify", "error"),
        ("% verify\n\\unknown{2 \\le 1}", "error"),
        ("% verify: assume x > 0\n% verify: vary x\nWe have $2 \\le 1$, and so", "error"),
        ("% verify\nFor $x > 0$ we have \\(2 < 1\\). Also", "error"),
        ("% verify\nFor $x > 0$, $2 < 1$. Also", "error"),
        ("% verify\nLet $f$ be $L$-smooth, and its steps satisfy $h < 1/L$. Then", "proved"),
        ("We have $2 < 1$. % verify", "error"),
        ("% verify: cite thm4\nThe regret is $O(n)$. Also", "error"),
        ("% verify: cite thm4\nIts order is $n$.\n\nAlso", "error"),
        ("We have $2 < 1$.\n% verify", "proved"),
        ("As $2 < 1$, we get % verify", "proved"),
        ("For $x > 0$, % verify", "proved"),
        (
            "% verify\n\\begin{lemma}[name=A] Let $x > 0$ and $y = 2$. For all integers $n > 1$, $f$ has",
            "proved",
        ),
        ("\\[ 2 < 3 \\]\n% verify\n\n\\begin{subequations}", "proved"),
    ],
)
def test_a_mark_does_not_pass_a_formula_that_is_not_read(scanned, before, verdict):
    assert verdicts(scanned(before + "\n\\[ 1 < 2 \\]")) == verdict


def test_only_a_whole_left_side_is_taken_out_of_its_o(scanned):
    displays = [r"O\left(n\right) - \left(n\right) = O(1)", "O(n) = O(n^2)", "O(n^2) = O(n)"]
    found = scanned("".join(marked(display, "assume n >= 1; vary n") for display in displays))
    assert verdicts(found) == "error proved refuted"


@pytest.mark.parametrize(
    ("lemma", "theorem", "expected"),
    [
        (r"E \le x^2, \qquad x \ge 1", r"E \le x^3", "gap"),
        (r"E \le 1/x \text{ for large } x", r"E \le 2/x", "undecided"),
        (r"E \le 1/x \text{ for large } x", r"E \le 2/x \text{ for large } x", "derived"),
        (r"E \le 1/x", r"E \le 1/10 \text{ for large } x", "undecided"),
        (r"x^2 \ge x \text{ for large } x", r"x^2 + 1 > x \text{ for large } x", "derived"),
        (r"E \le 1 \tag{since $K$ is bounded}", r"E \le 2", "derived"),
        (r"E \le x^2 \tag{for $x \ge 1$}", r"E \le x^3", "gap"),
        (r"E \le 1/x", r"E \le 1 \tag{since $x \ge 1$}", "undecided"),
        (r"E \le 1 \text{ or } E \le 5", r"E \le 2", "undecided"),
        (r"E \le C/x \text{ for some } C > 0", r"xE \le C", "derived"),
        (r"f(x) \le 1 \text{ for all } x \in \mathcal{X}", r"f(x) \le 2", "derived"),
    ],
)
def test_an_unmarked_lemma_keeps_its_condition(scanned, lemma, theorem, expected):
    found = scanned(f"\\[ {lemma} \\label{{a}} \\]\n" + marked(theorem, "assume x > 0; uses a"))
    assert found["claims"][-1]["verdict"] == expected


@pytest.mark.parametrize("words", [r"\tag{since $K$ is bounded}", r"\text{ for some } C > 0"])
def test_words_beside_a_lemma_leave_its_constant_fixed(scanned, words):
    theorem = marked(r"E \lesssim 1/n", "assume n >= 1, C > 0; vary n; uses a")
    assert verdicts(scanned(f"\\[ E \\le C/n {words} \\label{{a}} \\]\n{theorem}")) == "argued derived"


def test_an_unmarked_lemma_is_not_refuted_where_nobody_uses_it(scanned):
    users = [marked(r"x^2 + 1 \ge x", f"assume {low} < x; uses a") for low in (1, 2)]
    assert verdicts(scanned("\\[ x^2 \\ge x \\label{a} \\]\n" + "".join(users))) == "argued derived derived"


@pytest.mark.parametrize(
    ("text", "line", "verdict"),
    [
        ("\\[ x^2 \\le x \\] % verify: assume x >= 2\n\\[ x^3 \\ge x \\]", 1, "refuted"),
        ("\\[ x^2 \\le x \\] % so\n% verify: assume x >= 2\n\\[ x^3 \\ge x \\]", 3, "proved"),
        ("% verify\n\\begin{empheq}[box=\\fbox]{align} 2 < 1 \\end{empheq}\n\\[ 1 < 2 \\]", 2, "refuted"),
        ("% verify: assume x > 0,\n% y > 0\n\\[ xy > 0 \\]", 1, "error"),
        ("\\def\\a{2}\\begingroup\\def\\a{1}\\endgroup\n% verify\n\\[ \\a < 2 \\]", 3, "refuted"),
        ("\\def\\a{2}{\\gdef\\a{1}}\n% verify\n\\[ \\a < 2 \\]", 3, "proved"),
    ],
)
def test_a_mark_finds_its_display_and_its_macros(scanned, text, line, verdict):
    assert [(claim["line"], claim["verdict"]) for claim in scanned(text)["claims"]] == [(line, verdict)]


@pytest.mark.parametrize(
    ("id", "display", "verdict", "code"),
    [
        ("thm4", r"R_n \ge 2n = n + n", "refuted", 1),
        ("thm6", HOLDER + r" \quad \text{for } p = \infty", "undecided", 3),
        ("thm6", HOLDER + r" \quad \text{for } d/p < \beta \le d/2, \epsilon > 0", "refuted", 1),
        ("thm6", HOLDER + r" \quad \text{for large } n", "refuted", 1),
        ("thm9", r"\beta \le d/2 \implies R_n \ge \sqrt{n}", "undecided", 3),
        ("s51.holder-lower", r"E \ge 1/n", "proved", 3),
    ],
)
def test_a_quoted_display(scanned, id, display, verdict, code):
    found = scanned(marked(display, f"cite {id}"))
    assert (verdicts(found), found["code"]) == (verdict, code)


def test_a_quote_in_a_comment_may_take_several_lines(scanned):
    lines = ["cite thm6", f"bound ${HOLDER}$", "at p=inf", "assume x > 0"]
    found = scanned("".join(f"% verify: {line}\n" for line in lines) + r"\[ 2x > x \]")
    assert verdicts(found) == "proved proved"
