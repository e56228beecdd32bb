"""The two routes that need no solver, set against the prover."""

from random import Random

import pytest

from symbolic.estimating.problem import prove
from symbolic.inference.countermodels.search import countermodel
from symbolic.inference.obligations import Posed, _inquiry, _not_plain
from symbolic.language.parser import parse


def posed(claim, *assumptions, varying="", integers=""):
    return Posed(parse(claim), tuple(map(parse, assumptions)), frozenset(varying), frozenset(integers))


def formula(random, depth):
    if not depth:
        return random.choice(["x", "x", "y", "a", "0", "1", "2", "1/2"])
    shapes = (
        "{}+{} {}-{} {}*{} {}/{} {}^a {}^2 sqrt({}) log({}) abs({}) min({},{}) max({},{}) floor({}) ceil({})"
    )
    parts = (f"({formula(random, random.randrange(depth))})" for _ in range(2))
    return random.choice(shapes.split()).format(*parts)


def random_problems(relations, count):
    random = Random(0)
    ranges = [["x >= 1", "x > 0", "x >= 0", "x < 0"], ["y >= x", "y > 1", "y == x^2"], ["a > 0", "a <= -1"]]
    for _ in range(count):
        left = formula(random, 2)
        right = random.choice([left, "0", formula(random, 2)])
        yield posed(f"{left} {random.choice(relations)} {right}", *map(random.choice, ranges), varying="xy")


@pytest.mark.parametrize(
    "problem",
    [
        posed("x + 1/1000 <= y", "x <= y"),
        posed("r <~ n^a*n^(-1/1000)", "r <~ n^a", "n >= 2", "r >= 0", varying="rn"),
        posed("n*log(n) <~ n", "n >= 2", varying="n", integers="n"),
        posed("0 < 0", "n >= 2", "0 < a < 1", "t == n^a", varying="nt", integers="n"),
        posed("n^(a/b) <= m", "m <= n^(a/b)", "m >= 1", "a > b", "b > 0", "n >= 1", varying="abmn"),
        posed("r <~ n^(a/b)*n^(-1/1000)", "r <~ n^(a/b)", "s == b", "b > a", "a > 0", "n >= 2", varying="rn"),
    ],
)
def test_values_are_found(problem):
    assert countermodel(*problem)


@pytest.mark.parametrize(
    "problem",
    [
        posed("a*n <~ n", "n >= 1", varying="n"),
        posed("n^(a/3)*n^(2*a/3) <~ n^a", "n >= 1", varying="n"),
        posed("sqrt(x)^2 == x", "x > 0"),
        posed("(x + 1) - x >~ 1", "x >= 1", varying="x"),
        posed("floor(x) <= x", "x > 0", varying="x"),
        posed("n >= 1", "n > 0", varying="n", integers="n"),
        posed("m == floor(m)", "m == x + 1/2", varying="mx", integers="m"),
        posed("0 < 0", "x < 0", "y == sqrt(x)"),
        posed("0 < 0", "x == 0", "y == 1/x"),
        posed("0 < 0", "1 < 0", "x > 0"),
    ],
)
def test_no_values_are_found_against_what_follows(problem):
    assert countermodel(*problem) is None


def test_the_prover_proves_nothing_that_values_break():
    broken = [p for p in random_problems(["<=", "<", "==", "<~", ">~"], 200) if countermodel(*p)]
    assert len(broken) > 50
    for problem in broken:
        assert not (_inquiry(problem).follows(problem.claim) if problem.is_exact else prove(*problem, 1))


def test_the_prover_confirms_what_the_rules_of_signs_show():
    shown = 0
    for problem in random_problems(["<=", "<", "==", ">", ">=", "!="], 400):
        inquiry = _inquiry(problem)
        if not _not_plain(problem, inquiry.solver.facts.defined):
            assert inquiry.follows(problem.claim), problem
            shown += 1
    assert shown > 50


@pytest.mark.parametrize(
    "claim", ["1/x == 1/x", "x^a >= 0", "log(x)^2 >= 0", "sum(j, j, 1, inf) == sum(j, j, 1, inf)"]
)
def test_the_rules_of_signs_show_nothing_that_may_be_undefined(claim):
    problem = posed(claim, "x >= 0")
    assert _not_plain(problem, _inquiry(problem).solver.facts.defined) == [problem.claim]
