"""Choices that the search passes over though the user may mean them. An answer stands only if none is better.

The search takes every tuned variable and every logarithm as positive. But a whole k with k >= 0 may be 0, an x
with -1 <= x may be negative, and 1 + log(1/h) stays positive some way past h = 1.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from symbolic.algebra.exact import constant
from symbolic.balancing.guessing import evaluated
from symbolic.balancing.powers.constraints import floors, summands
from symbolic.balancing.setting import Setting, UnprovedError
from symbolic.calculus.sums import has_sums
from symbolic.language.printing import text_of
from symbolic.language.tree import ZERO, Node, every, is_asymptotic, name, operands, signed_sum
from symbolic.tuning import Question


def require_none_better(setting: Setting, question: Question, order: Node) -> None:
    """Raises `UnprovedError` unless the sum is proved to be at least of this order at all such choices."""
    for beyond, floor in setting.set_aside.items():
        if not setting.proves(Node("<~", order, floor), beyond):
            raise _may_do_better(beyond)
    tuned = list(map(name, setting.tuned))
    for values in product(*([x, *_not_positive(setting, question.total, x)] for x in tuned)):
        point = {x: value for x, value in zip(tuned, values, strict=True) if value != x}
        if point and not _is_no_better(setting, question, point, order):
            raise _may_do_better(every(*(Node("==" if point[x] == ZERO else "<", x, ZERO) for x in point)))


def _not_positive(setting: Setting, total: Node, x: Node) -> Iterator[Node]:
    """0, if x is let be 0 and the sum does not follow it smoothly down; and -x, if it is let be negative."""
    lows = [low for low in floors(setting, x) if _reaches_zero(setting, low)]
    is_rounded = any(part.op == "ceil" and x.text in part.names for part in total.walk())
    if lows and (is_rounded or x.text in setting.integers):
        yield ZERO
    if any(constant(low) != 0 for low in lows):
        yield Node("neg", x)


def _reaches_zero(setting: Setting, low: Node) -> bool:
    """Whether the lower bound is 0, or has a minus sign that may take it below."""
    if (value := constant(low)) is not None:
        return value <= 0
    return low.op in ("neg", "-") and not setting.is_positive(low)


def _is_no_better(setting: Setting, question: Question, point: dict[Node, Node], order: Node) -> bool:
    """Whether that is proved with these values in the place of some variables, or no such choice is meant.

    None is where a term would be negative or undefined. A whole variable's added k >= 1 holds of -k, not of 0.
    """
    counts = {c for c in setting.bounds if c.args[0] in point} - set(_typed(question))
    bounds = [c.replace(point) for c in setting.bounds if c not in counts]
    bounds += [c for c in counts if point[c.args[0]] != ZERO]
    there, total = replace(setting, bounds=tuple(bounds), implied=()), question.total.replace(point)
    posed = [*there.hypotheses(every(total, *bounds)), *bounds]
    if not has_sums(total):
        posed.append(setting.solver.facts.defined(total, generous=True))
        posed += [Node(">=", term, ZERO) for term in operands("+", total)]
        total = signed_sum(summands(evaluated(setting, total)))
    is_empty = setting.solver.never(*(c for c in posed if not is_asymptotic(c)))
    return is_empty or there.proves(Node("<~", order, total), *bounds)


def _typed(question: Question) -> list[Node]:
    return operands("and", every(*question.scope.assumptions))


def _may_do_better(condition: Node) -> UnprovedError:
    return UnprovedError(f"A choice with {text_of(condition)} may do better; assume that there is none.")
