"""The scan command, from a draft to its messages, JSON and report."""

import json
from pathlib import Path

import pytest

from symbolic import evaluate

EXAMPLE = Path(__file__).parents[4] / "examples" / "draft" / "main.tex"
CITED = "\n\\begin{thebibliography}{9}\\bibitem{k} arXiv:2102.03594\\end{thebibliography}"


def verdicts(found):
    return [(claim["line"], claim["verdict"]) for claim in found["claims"]]


def test_the_example_has_its_four_faults_and_a_report(command, tmp_path):
    done = command("scan", str(EXAMPLE), "--out", str(tmp_path))
    assert done.code == 1
    assert done.out.count(": error: ") == 3
    assert done.out.count(": warning: ") == 1
    assert "M/2" in done.out  # the radius in the repair of Lemma 25
    page = (tmp_path / "index.html").read_text("utf-8")
    assert "This step looks wrong" in page
    assert "eq:variance" in page
    assert "verified" not in done.out
    assert json.loads((tmp_path / "scan.json").read_text())["links"]["total"] == 9


def test_a_place_that_does_not_exist_is_an_error(scanned):
    found = scanned("\\cite[Theorem 7]{k}\n\\cite[Eq. (7) in Appendix A]{k}\n\\cite{k}" + CITED)
    assert [(c["line"], c["place"], c["id"], c["verdict"]) for c in found["citations"]] == [
        (1, "Theorem 7", None, "error"),
        (2, "Eq. (7)", None, None),
        (3, None, None, None),
    ]
    assert found["code"] == 2


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (r"\cite[Proposition 11, Appendix B]{k}", ["Proposition 11"]),
        (r"\cite[Proposition 11 and Appendix B]{k}", ["Proposition 11", "Appendix B"]),
        (r"\cite[Proposition 11]{k}, but not \cite[Appendix B]{k}", ["Proposition 11", "Appendix B"]),
    ],
)
def test_a_section_is_passed_over_only_as_an_address(scanned, text, places):
    assert [citation["place"] for citation in scanned(text + CITED)["citations"]] == places


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (r"x > 0,\ y > 2 \implies xy^2 \ge 4x", ["proved"]),
        (r"x^2 > 1 \iff x > 1", ["proved", "refuted"]),
        (r"x^2 > 4 \impliedby x > 2", ["proved"]),
        (r"& x \in (0, 1) \\ \Rightarrow & x^2 < x \\ \Rightarrow & x^2 > 1", ["proved", "refuted"]),
        (r"x > 2 \implies x^2 > 4, \quad y < 0 \implies y^3 < 0", ["proved", "proved"]),
        (r"x^2 \ge x, \qquad x \ge 1.", ["proved"]),
        (r"x^2 \le x \quad (x \in [0, 1])", ["proved"]),
        (r"\forall x, y \ge 1: \quad xy \ge x", ["proved"]),
        (r"\text{if } x > 1 \text{ then } x^2 > 1", ["proved"]),
        (r"x^2 \ge x \quad \text{for all sufficiently large } x", ["undecided"]),
        (r"0 \le x^2 \qquad -x^2 \le 0", ["proved", "proved"]),
    ],
)
def test_a_printed_hypothesis_is_assumed_and_not_claimed(scanned, display, expected):
    found = scanned(f"% verify\n\\begin{{align}} {display} \\end{{align}}")
    assert [verdict for _, verdict in verdicts(found)] == expected


def test_the_hypothesis_of_an_arrow_is_no_suspect(scanned):
    assert not scanned(r"\[ e^x \le 1 + x \implies x = 0 \]")["suspects"]


def test_one_bad_link_or_mark_costs_no_other(scanned, tmp_path):
    found = scanned(
        r"""% verify: assume x > 0
        \begin{align} \frac{x}{1+x} &< x \\
        &\le \unknown{<b>} \$ \\
        x^2 &\ge x \end{align}
        % verify: asume x > 0
        \[ x > 0 \]
        % verify: uses eq:none
        \[ x^2 \ge 0 \]
        % verify this later
        \[ x < 0 \]
        % verify""",
        *("--out", "report"),
    )
    assert verdicts(found) == [
        (2, "proved"),
        (3, "error"),
        (4, "refuted"),
        (5, "error"),
        (8, "error"),
        (11, "error"),
    ]
    assert found["code"] == 2
    assert "&lt;b&gt;" in (tmp_path / "report" / "index.html").read_text("utf-8")


def test_what_the_prover_cannot_look_into_is_never_refuted(scanned):
    found = scanned(
        r"""% verify
        \[ \|x + y\| \le \|x\| + \|y\|, \quad R = 2n, \quad 2\|x\| f(y) \le \|x\|^2 + f(y)^2, \quad \|x\| \ge 0 \]"""
    )
    assert [verdict for _, verdict in verdicts(found)] == ["undecided", "undecided", "proved", "proved"]
    assert found["code"] == 3


def test_a_printed_condition_is_assumed_and_binds_those_who_use_it(scanned):
    found = scanned(
        r"""% verify
        \begin{equation} \frac{x}{1+x} \le x \quad \text{for } x > 0 \label{a} \end{equation}
        % verify: assume x > -1; uses a
        \[ \frac{x}{1+x} \le x + 1 \]"""
    )
    assert verdicts(found) == [(2, "proved"), (4, "gap")]


def test_uses_follows_labels_and_hypotheses(scanned):
    found = scanned(
        r"""\newcommand{\eps}{\varepsilon}
        % verify: assume $0 < \eps < 1$; source Lemma 3; see also Lemma 4
        \begin{equation} E \le \eps^2 \label{eq:a} \end{equation}
        % verify: assume 0 < eps < 1/2
        % verify: uses \eqref{eq:a}
        \[ E \le \eps/2 \]
        % verify: assume eps > 0; uses eq:a
        \begin{equation} E \le \eps^2 + 1 \label{eq:b} \end{equation}
        % verify: assume eps > 0; uses eq:b
        \[ E \le \eps^2 + 2 \]"""
    )
    assert verdicts(found) == [(3, "imported"), (6, "derived"), (8, "gap"), (10, "open")]
    assert evaluate("eps >= 1", found["claims"][2]["witness"])


def test_a_mark_asks_whether_a_theorem_gives_a_bound(scanned):
    found = scanned(
        r"""% verify: cite Theorem 6; at p=inf
        \[ R_n(f) = O(n^{1-\beta/d+\epsilon}), \quad n \ge 2 \]
        % verify: cite thm6; bound $n^{1-\beta/d+\epsilon}$; at p=4"""
    )
    assert verdicts(found) == [(2, "proved"), (3, "refuted")]


@pytest.mark.parametrize(
    "step",
    [
        r"S = \frac{1}{k} - \frac{1}{k+1} = \frac{1}{(k+1)^2}",
        r"y = u - \gamma (u - v) = (1 - \gamma) u - \gamma v",
        r"q = \frac{\log m}{a\sqrt{\log m} + 1} = \frac{\sqrt{\log m}}{a + 1}",
        r"(1 + a)^m \|v\| \ge e^{am} \|v\|",
        r"T = \sum_{k=1}^{m} k = \frac{m(m-1)}{2}",
        r"c = \frac12 + \frac13 = \frac25",
    ],
)
def test_a_slip_is_a_warning_with_values(scanned, step):
    found = scanned(f"\n\\[ {step} \\]")
    assert [suspect["line"] for suspect in found["suspects"]] == [2]
    assert found["code"] == 0


def test_a_suspects_values_make_it_false(scanned):
    (suspect,) = scanned(r"\[ y = (a + b)^2 = a^2 + b^2 \]")["suspects"]
    assert not evaluate("(a + b)^2 == a^2 + b^2", suspect["witness"])


def test_what_may_be_right_raises_no_alarm(scanned):
    steps = [
        r"x^2 = x + 1",
        r"y = x^2 \le x",
        r"y = \sqrt{(1 - x)^2} = 1 - x",
        r"y = 3/2\log(n) = \frac{3\log n}{2}",
        r"v = p q + p^2 = p (q + p) = p q^0",
        r"v = p - p^2 + q = p q + q",
        r"y = x / V(x) = e^{V(x)} + x - x",
        r"2 f(x) \le f(x)",
        r"|w + 1| < |w - 1|",
        r"y = (g H)(k H) = g k H",
        r"y = e g = g",
        r"y = 1000/7 = 143",
        r"y = 1/3 = 0.33",
        r"y = 2^k \{(3/2)^k\} \le 2^k",
        r"y = \sum_{k=1}^m k = \frac{m(m+1)}{2}",
        r"2n \lesssim n",
    ]
    assert scanned("\n".join(f"\\[ {step} \\]" for step in steps))["suspects"] == []


def test_an_unmarked_link_is_proved_only_for_all_signs(scanned):
    found = scanned(
        r"\[ 2ab \le a^2 + b^2, \quad a \le a + b, \quad \frac{a}{ab} = \frac1b, \quad \|x\| \ge 0, \quad f(x) \ge 0 \]"
    )
    assert found["links"] == {"total": 5, "proved": 3, "suspect": 0, "unchecked": 2}


def test_annotations_keep_a_drafts_text_from_becoming_a_command(command, draft):
    draft("", {"a,b.tex": "\\input{100\\%\x1b}"})
    done = command("scan", "a,b.tex", "--format", "github", "--out", "report")
    assert done.out.splitlines()[0].startswith(
        "::warning file=a%2Cb.tex,line=1,title=kaar-verify::100\\%25\\x1b was"
    )
    assert done.code == 0
