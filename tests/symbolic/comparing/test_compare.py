import pytest

from symbolic import InputError, check, compare, to_text

ROUGH = "p > 2, 1/p < x <= 1/2"


@pytest.mark.parametrize(
    ("a", "b", "assume", "below", "thresholds"),
    [
        (
            "1/(1+x)",
            "1 - (x*p-1)/(p-2)",
            ROUGH,
            "x < (sqrt(4*p + 1) - 1)/(2*p)",
            ["(sqrt(4*p + 1) - 1)/(2*p)"],
        ),
        ("1 - (x*p-1)/(p-2)", "1 - 1/p", ROUGH, "x > 2*(p - 1)/p^2", ["2*(p - 1)/p^2"]),
        ("x", "x^2", "true", "x < 0 or x > 1", ["0", "1"]),
        ("x", "x + 1", "true", "true", []),
        ("min(x, 1)", "x", "true", "x > 1", ["1"]),
        ("min(3/(2-x), 15/(3+5*x))", "30/13", "1/2 <= x <= 1", "x != 7/10", ["7/10"]),
        ("abs(x - 1)", "1/2", "true", "1/2 < x < 3/2", ["1/2", "3/2"]),
        ("abs(x - 1)", "a", "a > 0", "1 - a < x < a + 1", ["a + 1", "1 - a"]),
        ("sqrt(x + a)", "x", "a > 0, x > 0", "x > (sqrt(4*a + 1) + 1)/2", ["(sqrt(4*a + 1) + 1)/2"]),
        ("x^2", "c", "x >= 0", "x < sqrt(max(c, 0))", ["-sqrt(c)", "sqrt(c)"]),
        ("x^3", "c", "c > 0", "x < c^(1/3)", ["c^(1/3)"]),
        ("x^5", "x + 1", "true", "x < root(x^5 - x - 1, 1)", ["root(x^5 - x - 1, 1)"]),
        ("n^x", "n^(1 - x)", "n > 1", "x < 1/2", ["1/2"]),
        ("a*x", "b", "true", "a*x < b", ["b/a"]),
    ],
)
def test_closed_form(a, b, assume, below, thresholds, confirm):
    found = compare(a, b, variable="x", assume=[assume], timeout=60)
    assert (found.status, found.below, found.undefined) == ("solved", below, "false")
    for op, condition in [("<", found.below), ("==", found.equal), (">", found.above)]:
        assert check(f"({condition}) iff {a} {op} {b}", assume=[assume]).verdict == "proved"
    for x, expected in zip(found.thresholds, thresholds, strict=True):
        assert check(f"{to_text(x)} == {expected}", assume=["p > 0, a > 0, c > 0"]).verdict == "proved"
    confirm(found)


def test_a_pole_belongs_to_no_side():
    found = compare("1/x", "1", variable="x")
    assert (found.below, found.above, found.undefined, found.thresholds) == (
        "x < 0 or x > 1",
        "0 < x < 1",
        "x == 0",
        (1,),
    )


def test_says_when_it_could_not_solve_for_the_variable():
    assert "not all could be solved for x" in compare("x^5 + a*x", "1", variable="x", assume=["a > 0"]).reason


def test_a_coefficient_that_may_vanish_is_taken_case_by_case(confirm):
    cases = compare("a*x", "b", variable="x").cases
    below = {when: case.below for when, case in cases.items()}
    assert below == {"a < 0": "x > b/a", "a == 0": "b > 0", "a > 0": "x < b/a"}
    for case in cases.values():
        confirm(case)


def test_problems_that_cannot_be_posed():
    assert compare("x", "1", variable="x", assume=["x > 1", "x < 0"]).status == "vacuous"
    assert compare("x^a", "x", variable="x").status == "undefined"
    with pytest.raises(InputError, match="occur in one of the two"):
        compare("x", "1", variable="y")


def test_a_pole_inside_a_minimum():
    assert compare("y + x", "y/min(y, x)", variable="x", assume=["x >= 1"]).undefined == "y == 0"


def test_a_root_that_is_not_always_real():
    found = compare("x", "sqrt(x + y)", variable="x")
    assert check(f"({found.below}) iff x < sqrt(x + y)", assume=["x + y >= 0"]).verdict == "proved"


@pytest.mark.parametrize("other", ["exp(x)/3", "x^5 + a"])
def test_a_condition_with_the_variable_on_both_sides_is_not_called_solved_for_it(other):
    assert "not all could be solved" in compare("x", other, variable="x").reason


def test_the_index_of_a_sum_is_not_taken_for_a_parameter():
    assert compare("sum(1/j^x, j, 1, inf)", "0", variable="x", assume=["x > 0"]).status == "undecided"
