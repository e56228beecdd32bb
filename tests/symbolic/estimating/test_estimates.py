"""Estimates with known answers, the traps between a formula and its order, and the evidence for each verdict."""

import contextlib
import io
import subprocess
import sys
from pathlib import Path

import mpmath
import pytest

from symbolic import InputError, check
from symbolic.estimating.problem import prove
from symbolic.language.scope import tree_of

# True, but beyond the method.
UNDECIDED = {"sum(2^i*(n/2^i)*log(n/2^i), i, 0, log2(n)) <~ n*log(n)^2"}


def rows(file):
    lines = Path(__file__).with_name(file).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def decided(row, **options):
    claim, assume, vary, integer = [*row.split(" | "), "-", "-", "-"][:4]
    lists = [
        [] if text == "-" else text.split(gap) for text, gap in ((assume, ";"), (vary, " "), (integer, " "))
    ]
    return check(claim, assume=lists[0], vary=lists[1] or None, integer=lists[2], **options)


def run(script):
    with mpmath.workprec(53), contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script, {})
    return output.getvalue()


@pytest.mark.parametrize("row", rows("estimates.txt") + rows("more_estimates.txt"))
def test_estimates_from_the_literature(row):
    verdict, problem = row.split(" | ", 1)
    if problem.split(" | ")[0] in UNDECIDED:
        assert decided(problem, timeout=1).verdict in (verdict, "undecided")
    else:
        assert decided(problem, explain=False).verdict == verdict


@pytest.mark.parametrize("row", rows("traps.txt"))
def test_traps(row, confirm):
    verdict, problem = row.split(" | ", 1)
    found = decided(problem)
    assert found.verdict == verdict
    assert found.steps
    if verdict == "proved" and found.queries:
        confirm(found)
    if verdict == "refuted":
        assert "while the assumptions hold" in run(found.script)


def test_a_proof_names_its_constant_and_its_weights():
    found = decided("h^s + 1/sqrt(n*h) >~ n^(-s/(2*s + 1)) | n >= 1; h > 0; s > 0 | n h")
    assert found.constant_depends_on == ("s",)
    assert r"weights $\frac{1}{2 s + 1}$ and $\frac{2 s}{2 s + 1}$" in found.steps[0]


def test_a_proof_lists_its_cases():
    found = decided("sum(j^a, j, 1, n) <~ (1 + n^(a + 1))*log(n) | n >= 2 | n")
    assert found
    assert sum(step.startswith("Case") for step in found.steps) > 1


def test_a_script_runs_alone_and_fails_on_a_true_claim(tmp_path):
    found = decided("n*log(n) <~ n | n >= 2")
    assert found.path == {"n": "u"}
    (tmp_path / "replay.py").write_text(found.script)
    done = subprocess.run([sys.executable, "-I", "replay.py"], cwd=tmp_path, capture_output=True, text=True)
    assert "no constant bounds it" in done.stdout
    with pytest.raises(SystemExit, match="not confirmed"):
        run(found.script.replace("ratio(n * log(n), n)", "ratio(n, n)"))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("d <~ 1 | n >= 2; d == log(n) | n", "d is not fixed"),
        ("n^eps <~ 1 | n >= 2; eps*log(n) == 1 | n", "eps is not fixed"),
        ("log(n) = o(n) | n >= 2", "needs a limit"),
        ("x <~ y or y <~ x | x > 0; y > 0", "one at a time"),
        ("not (x <~ 1) | x > 0", "cannot stand under"),
    ],
)
def test_what_has_no_clear_meaning_is_refused(row, message):
    with pytest.raises(InputError, match=message):
        decided(row)


@pytest.mark.parametrize("row", ["n^2 <~ n | n >= 1; n <~ sqrt(n)", "n^2 <~ n | n >= 2; log(n) <= d | n"])
def test_hypotheses_that_bound_a_variable_are_pointed_out(row):
    found = decided(row)
    assert found
    assert "proves no rate in n" in found.notes[0]


def test_the_quick_call_tells_its_failures_apart():
    def outcome(claim, seconds=10):
        return prove(tree_of(claim), [tree_of("n > 0")], None, seconds=seconds).outcome

    assert outcome("sqrt(n) <~ n + 1") == "proved"
    assert outcome("sqrt(n) <~ n") == "countermodel"
    assert outcome("sqrt(n) <~ n + 1", seconds=1e-9) == "unknown"
    assert outcome("sqrt(n - 1) <~ n") == "unsupported"


def test_the_usual_path_needs_no_sympy():
    program = """
import sys
from symbolic.estimating.problem import decide_estimate
from symbolic.language.scope import tree_of
for claim in ("log(2*n) <~ sqrt(n)", "sum(1/j, j, 1, n) <~ 1"):
    decide_estimate(tree_of(claim), [tree_of("n >= 2")], None)
sys.exit("sympy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    ("problem", "wrong"),
    [
        # An exponential puts the weight where the logarithm vanishes.
        ("sum(2^j*log(n/j), j, 1, n) >~ 2^n | n >= 2 | - | n", "proved"),
        ("sum(2^j*log(n/j), j, 1, n) <~ 2^n/n | n >= 2 | - | n", "refuted"),
        ("integral(exp(-n*x)*log(x), x, 1, inf) >~ exp(-n)/n | n >= 1", "proved"),
        # At n = 2, each term has a logarithm that vanishes.
        ("sum(log(j)*log(n/j), j, 1, n) >~ 1 | n >= 2 | - | n", "proved"),
        # A vanishing logarithm stands deep in a denominator.
        ("integral(1/min(log(x), 2*log(x)), x, 1 + h, 3) <~ 1 | 0 < h < 1/4", "proved"),
        # Each side of n = 1 has a constant, but no constant serves both.
        ("integral(x, x, 1, n) <~ n - 1 | 1/2 <= n <= 2", "proved"),
        ("sum(1, j, 1, n) + 2*n - 1 <~ 2*n - 1 | n > 0", "proved"),
        ("sum(n, j, 1, m) + n*(2*floor(m) - 1) <~ n*(2*floor(m) - 1) | n -> inf; m > 0", "proved"),
        # A sum gives way to its larger term, but not inside a logarithm.
        (
            "integral(exp(-r*x)*log(a + x)/(a + x), x, 1, inf) <~ log(a)*exp(-r)/(a*r) | r >= 1; a > 1",
            "proved",
        ),
        # The pole breaks an assumption whose sum has no known order.
        ("1/x <~ 1 | x >= sum(j^j, j, 1, n); n >= 1", "undefined"),
        # A power is below an exponential only if its exponent is not negative, and it is in no denominator.
        ("(1 - x)^n <~ exp(-n*x) | 0 <= x <= 1/2; n <= 0", "proved"),
        ("1 - (1 - x)^n <~ 1 - exp(-n*x) | 0 < x <= 1; 0 < n <= 1", "proved"),
        ("1/(1 - x)^n <~ exp(n*x) | 0 <= x < 1; n >= 0", "proved"),
        # A negative number has a power at a whole exponent.
        ("(-1)^(n*(n + 1)/2) <~ 1 | n >= 1 | - | n", "undefined"),
        ("x^k <~ 1 | -1 <= x <= 1; k == 2 or k == 4", "undefined"),
        # An integral over an empty range cannot diverge.
        ("integral(1/x, x, 0, max(0, 1 - n)) <~ 1 | n >= 1", "undefined"),
    ],
)
def test_a_rule_is_not_used_beyond_its_reach(problem, wrong):
    assert decided(problem, explain=False).verdict != wrong


@pytest.mark.parametrize(
    ("problem", "verdict"),
    [
        # The fixed coefficient of a logarithm may be 0.
        ("a*log(n) > 1 | n -> inf; a >= 0 | n", "refuted"),
        ("a*log(n) > 1 | n -> inf; a > 0 | n", "proved"),
        ("(s - 1)*log(n) - 1 >~ log(n) | n -> inf; s >= 1 | n", "refuted"),
        ("log(n) <~ abs(a*log(n) - 1) + 1 | n >= 1; a != 0 | n", "proved"),
        # The integrand changes regime at 1/n, which has no value where the range is empty.
        ("integral(min(1, n*x), x, 0, n) >~ 1 | n >= 0 | - | n", "refuted"),
        ("integral(min(1, n*x), x, 0, n) ~= n | n >= 0 | - | n", "proved"),
        ("integral(min(1, (n - 1)*x), x, 1, n) >~ 1 | n >= 1 | - | n", "refuted"),
        ("integral(1/(1 + h*x), x, 0, h)/h <~ 1 | h >= 0", "undefined"),
    ],
)
def test_no_boundary_value_is_lost(problem, verdict):
    assert decided(problem, explain=False).verdict == verdict


def test_an_exponent_that_was_left_to_vary_is_pointed_out():
    assert decided("log(n) <~ n^eps | n >= 1; eps > 0").notes == (
        "The path moves eps, which --vary n would keep fixed.",
    )
    assert "may depend on a" in decided("sum(t^(-a), t, 1, T) <~ T^(1 - a) | T >= 1; 0 < a < 1").reason
    assert decided("integral(x^(-p), x, 0, 1) <~ 1 | 0 < p <= 1").verdict == "undefined"


def test_one_branch_of_an_assumption_is_enough_for_a_path():
    assert decided("x >~ 1 | x == 0 or log(x) >= 0").witness == {"x": "0"}
