"""The proof of a balance in words: the choice that reaches the order, and the means that bound it below."""

from collections.abc import Collection, Iterator

from symbolic.balancing.geometric.cover import Mean, Optimum, Piece
from symbolic.balancing.powers.growth import MARGIN
from symbolic.balancing.powers.monomials import Monomial, multiplied
from symbolic.balancing.powers.writing import written, written_exponent, written_sum
from symbolic.balancing.setting import Setting
from symbolic.language.printing import in_words, text_of
from symbolic.language.tree import Node


def proof(setting: Setting, pieces: list[Piece]) -> Iterator[str]:
    """A few sentences for each regime."""
    for piece in pieces:
        if not piece.optima:
            where = f"Where {_listed(setting, piece.when)}, the" if piece.when else "The"
            yield f"{where} tuned variables can be moved without end so that every term falls."
        for optimum in piece.optima:
            yield from _reached(setting, [*piece.when, *optimum.where], optimum)
            yield from (_mean(setting, mean) for mean in optimum.means)
            yield from optimum.steps
        if piece.unique is False:
            yield "The choice is not unique: other exponents keep every term within that power too."


def proviso(conditions: Collection[Node]) -> str:
    """The clause that says what a verdict takes for granted, if anything."""
    return f", provided that {in_words([text_of(c) for c in conditions])}" if conditions else ""


def _reached(setting: Setting, when: list[Node], optimum: Optimum) -> Iterator[str]:
    take = f"Where {_listed(setting, when)}, take" if when else "Take"
    choice = _listed(
        setting, [Node("==", x, written(setting.field, value)) for x, value in optimum.tuning.items()]
    )
    order = setting.math(written_sum(setting.field, optimum.order))
    yield f"{take} {choice}. Then, up to constants, no term exceeds {order}. No choice does better."


def _mean(setting: Setting, mean: Mean) -> str:
    field = setting.field

    def shown(monomial: Monomial) -> str:
        return setting.math(written(field, monomial.without(MARGIN)))

    value = shown(multiplied(row**weight for row, weight in mean))
    if len(mean) == 1:
        return f"Up to a constant, {value} is one of the terms."
    weights = in_words(
        [f"{setting.math(written_exponent(field, weight))} on {shown(row)}" for row, weight in mean]
    )
    return (
        f"Each term is at most the sum, and each constraint at most a constant. So the sum is at least a constant "
        f"times their geometric mean with the weight {weights}, which is {value}."
    )


def _listed(setting: Setting, conditions: list[Node]) -> str:
    return in_words([setting.math(condition) for condition in conditions])
