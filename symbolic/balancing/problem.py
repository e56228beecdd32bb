"""The job behind `balance`: tries each way to read the problem, and gathers the answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from symbolic.algebra.exact import TooHardError
from symbolic.balancing import posing
from symbolic.balancing.answers.claims import claimed_order, claimed_rate
from symbolic.balancing.answers.prose import proof, proviso
from symbolic.balancing.answers.regimes import notes, regime
from symbolic.balancing.geometric.cover import Piece
from symbolic.balancing.geometric.programme import by_duality
from symbolic.balancing.geometric.simplex import InfeasibleError
from symbolic.balancing.guessing import by_guessing
from symbolic.balancing.outskirts import require_none_better
from symbolic.balancing.powers.closed_forms import upright, without_sums
from symbolic.balancing.powers.constraints import constraints
from symbolic.balancing.powers.reading import Reader
from symbolic.balancing.powers.scales import Scale, in_scales
from symbolic.balancing.powers.writing import written_sum
from symbolic.balancing.setting import Setting, UnprovedError, UnreadableError
from symbolic.balancing.squeezing import between, contraction, squeezed
from symbolic.language.printing import text_of
from symbolic.language.tree import (
    TRUE,
    Node,
    every,
    some,
)
from symbolic.results import Decision
from symbolic.smt.simplifying import untangled
from symbolic.tuning import Balance, Question


def solve(question: Question, timeout: float) -> Iterator[Balance]:
    """The answer, and then the answer with the verdict on what was claimed, for which there may be no time."""
    with suppress(TooHardError):
        typed, failures = posing.as_typed(question, timeout), []
        if (obstructed := posing.obstructed(typed, question.total)) is not None:
            yield obstructed
            return
        for setting in posing.readings(typed, explicit=question.scope.varying is not None):
            try:
                yield from _answers(question, typed, setting)
            except (UnreadableError, UnprovedError) as error:
                failures.append(error)
            except InfeasibleError as error:
                yield posing.without_choice(typed, error.point)
                return
            else:
                return
        unproved = [error for error in failures if isinstance(error, UnprovedError)]
        if not unproved:
            raise failures[-1]
        yield Balance(status="undecided", reason=str(unproved[0]))


def _answers(question: Question, typed: Setting, setting: Setting) -> Iterator[Balance]:
    # What an earlier reading noted is no part of this answer.
    setting = replace(setting, constants={}, taken={}, restricted={}, set_aside={})
    setting = replace(setting, queries=list(typed.queries))
    if posing.cannot_grow(setting, question.total):
        raise InfeasibleError({})
    total = upright(setting, without_sums(setting, question.total))
    if (power := contraction(setting, total)) is None:
        scaled, scales, pieces = _optimum(setting, total)
    else:
        (scaled, scales, above), (_, _, below) = (_optimum(setting, side) for side in between(total, power))
        pieces = squeezed(setting, power, above, below)
    posing.refuse_clash(setting)
    setting = replace(setting, given=scaled.given)
    pieces = posing.with_a_choice(setting, pieces)
    cases = [(piece, optimum) for piece in pieces for optimum in piece.optima]
    for piece, optimum in cases:
        order = written_sum(setting.field, optimum.order)
        require_none_better(setting.within(*piece.when, *optimum.where), question, order)
    as_typed = upright(setting, question.total)
    found = replace(
        _outcome(setting, pieces, len(cases)),
        provided=tuple(map(text_of, setting.provided)),
        notes=tuple(notes(setting, typed, scales)),
        steps=tuple(proof(scaled, pieces)),
        regimes=tuple(regime(setting, as_typed, scales, *case) for case in cases),
        queries=tuple(dict.fromkeys(setting.queries)),
        constant_depends_on=tuple(setting.solver.names),
    )
    yield found
    decisions = []
    for (piece, optimum), answer in zip(cases, found.regimes, strict=True):
        when = [*piece.when, *optimum.where]
        if question.order is not None and found.status == "solved":
            decisions.append(claimed_order(setting.within(*when), typed, question.order, optimum.order, when))
        if question.rate is not None and found.status == "solved":
            decisions.append(claimed_rate(setting.within(*when), question.rate, answer.rate, optimum.where))
    if decisions:
        yield replace(found, claimed=_gravest(decisions))


def _optimum(setting: Setting, total: Node) -> tuple[Setting, list[Scale], list[Piece]]:
    """The regimes, after the setting and the changes of variables in which they are stated."""
    scaled, total, scales = in_scales(setting, total)
    reader = Reader(scaled)
    order, bounds = reader.of(total), constraints(reader)
    scaled = posing.where_posed(scaled, order, bounds)
    try:
        return scaled, scales, by_duality(scaled, order, bounds)
    except (UnprovedError, UnreadableError):
        return scaled, scales, by_guessing(scaled, total)


def _outcome(setting: Setting, pieces: list[Piece], count: int) -> Balance:
    provided = proviso(setting.provided)
    endless = [every(*piece.when) for piece in pieces if not piece.optima]
    if not endless:
        where = f" in each of {count} regimes" if count > 1 else ""
        return Balance(status="solved", reason=f"The rate is proved optimal{where}{provided}.")
    region = text_of(untangled(setting.solver, setting.given, some(*endless)) if count else TRUE)
    where = f" where {region}" if count else ""
    reason = f"There is no best choice{where}{provided}: the sum can be made as small as we please."
    return Balance(status="unbounded", reason=reason, unbounded=region)


def _gravest(decisions: list[Decision]) -> Decision:
    # A regime, or a case of a minimum, that turns out to be empty has no say.
    decisions = [decision for decision in decisions if decision.verdict != "vacuous"] or decisions
    if failures := [decision for decision in decisions if decision.verdict != "proved"]:
        return min(failures, key=lambda decision: decision.verdict == "undecided")
    reason = " ".join(dict.fromkeys(decision.reason for decision in decisions))
    steps = tuple(step for decision in decisions for step in decision.steps)
    queries = tuple(query for decision in decisions for query in decision.queries)
    return replace(decisions[0], reason=reason, steps=steps, queries=queries)
