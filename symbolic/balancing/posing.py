"""From the user's question to the settings in which an answer is sought."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace

from symbolic.algebra.exact import Point, constant
from symbolic.balancing.geometric.cover import Piece, outside
from symbolic.balancing.powers.constraints import Constraints, inequalities, limits, room
from symbolic.balancing.powers.monomials import Order
from symbolic.balancing.setting import Setting, UnprovedError
from symbolic.deciding.findings import located, spelt
from symbolic.deciding.inquiry import Inquiry, obstacle
from symbolic.language.printing import in_words, text_of
from symbolic.language.tree import (
    INFINITY,
    ONE,
    SIGNS,
    InputError,
    Node,
    every,
    fold,
    has_free_exponent,
    is_asymptotic,
    name,
    number,
    operands,
)
from symbolic.results import Status
from symbolic.smt.solver import Solver
from symbolic.tuning import Balance, Question

_SECONDS_TO_BOUND = 0.5
_PLAIN = ("name", "*", "/", "sqrt", "and", *SIGNS)


def as_typed(question: Question, timeout: float) -> Setting:
    """The assumptions, sorted by the variables that they hold."""
    scope, varying, tuned = question.scope, question.varying, tuple(question.scope.tuned)
    fixed = scope.names.difference(varying, tuned)
    typed = operands("and", every(*scope.assumptions))
    counts = [Node(">=", name(text), _least(name(text), typed)) for text in tuned if text in scope.integers]
    conditions = operands("and", every(*scope.assumptions, *counts))
    bounds = tuple(c for c in conditions if not c.names.isdisjoint(tuned))
    ranges = tuple(c for c in conditions if c not in bounds and not c.names <= fixed)
    for c in conditions:
        if c.op == "->" and c not in ranges:
            raise InputError(
                f"cannot use {text_of(c)}: only a varying variable has a limit, unless it is tuned"
            )
        if c.op == "==" and c in ranges and c.names & fixed:
            alone = [side.text for side in c.args if side.op == "name" and side.text in fixed]
            if alone or len(c.names & varying) == 1:
                raise _not_fixed(c, min(alone or c.names & fixed))
    solver = Solver(fixed, scope.integers & fixed, timeout)
    given = Inquiry(solver, [c for c in conditions if c.names <= fixed and not is_asymptotic(c)]).given
    exponents = fold("+", _exponents([question.total, *ranges, *bounds], fixed))
    # The log(c) of h >= log(c) may well be negative, and the bound then leaves every choice open.
    meant_positive = [question.total, *(_larger_side(c) if c in bounds else c for c in conditions)]
    logarithms = frozenset(part for x in meant_positive for part in x.walk() if part.op == "log")
    return Setting(solver, varying, tuned, scope.integers, given, ranges, bounds, exponents.names, logarithms)


def _larger_side(condition: Node) -> Node:
    if condition.op in ("<", "<=", "<~"):
        return condition.args[1]
    return condition.args[0] if condition.op in (">", ">=", ">~") else condition


def obstructed(typed: Setting, total: Node) -> Balance | None:
    """The answer, if the assumptions cannot be met or an exponent has a pole."""
    conditions = [c for c in (*typed.ranges, *typed.bounds) if not is_asymptotic(c)]
    parts = fixed_in_exponents(typed, [total, *conditions])
    posed = Inquiry(typed.solver, operands("and", typed.given)).settle(parts)
    if posed.verdict != "proved":
        return Balance(**obstacle(posed))
    typed.queries.extend(posed.queries)
    if conditions and typed.is_empty():
        moving = in_words(sorted(every(*conditions).names & typed.moving))
        return Balance(
            status="vacuous", reason=f"Nothing meets {text_of(every(*conditions))} with {moving} positive."
        )
    for c in (c for c in typed.ranges if c.op == "->"):
        is_alone = len(typed.varying) == 1 and c.args[1] == INFINITY  # That is left to `cannot_grow`.
        others = [other for other in (*typed.ranges, *typed.bounds) if other != c and other.names & c.names]
        if others and not is_alone and _is_bounded(typed, c.args[0]):
            return Balance(status="vacuous", reason=f"The other assumptions rule out {text_of(c)}.")
    return None


def readings(typed: Setting, explicit: bool) -> Iterator[Setting]:
    """The settings to try in turn: for all values that are allowed, and failing that, for large n.

    In each of the two, a variable that alone grows is first read by its logarithms, which gives the plainest
    answer. `explicit` says that the user named what varies, so that a range such as n <= 1 is meant.
    """
    if len(typed.varying) != 1:
        yield _general(typed)
        return
    n = name(*typed.varying)
    grows = Node("->", n, INFINITY)
    parts = [part for c in typed.ranges for part in inequalities(typed, c)]
    floors = [
        constant(part.args[0]) if part.op in ("<", "<=") and part.args[1] == n else None for part in parts
    ]
    only_floors = None not in floors
    floor = max((x for x in floors if x and only_floors), default=0)
    if floor > 0:
        yield replace(typed, growing=n, ranges=(Node(">=", n, number(floor)),))
    range_is_meant = n.text != "n" or typed.eventual or (explicit and every(*typed.ranges).names == {"n"})
    if grows not in typed.ranges and (range_is_meant or floor > 1):
        yield _general(typed)
    if grows in typed.ranges or not range_is_meant or (n.text == "n" and only_floors):
        large = replace(typed, ranges=tuple(dict.fromkeys([*typed.ranges, grows])))
        yield replace(large, growing=n)
        yield _general(large)


def cannot_grow(setting: Setting, total: Node) -> bool:
    """Whether the variable that is read as growing is proved bounded, as with 2*n <= h <= n + 10.

    A problem in products of powers alone is left to the programme in exponents, which is quicker.
    """
    n, *others = map(name, setting.varying)
    if others or (setting.growing is None and Node("->", n, INFINITY) not in setting.ranges):
        return False
    conditions = [c for c in (*setting.ranges, *setting.bounds) if n.text in c.names and c.op != "->"]
    if all(c.op in (">", ">=") and c.args[0] == n and setting.is_fixed(c.args[1]) for c in conditions):
        return False

    def is_plain(part: Node) -> bool:
        return part.op in _PLAIN or (part.op == "^" and setting.is_fixed(part.args[1]))

    parts = [part for part in every(*conditions, *setting.bounds).walk() if not setting.is_fixed(part)]
    parts += [part for part in total.walk() if setting.is_tuned(part) and part.op != "+"]
    return not (setting.growing is not None and all(map(is_plain, parts))) and _is_bounded(setting, n)


def _is_bounded(setting: Setting, x: Node) -> bool:
    return setting.proves(Node("~=", x, ONE), *setting.bounds, seconds=_SECONDS_TO_BOUND)


def refuse_clash(setting: Setting) -> None:
    """What was taken as positive must agree with the assumptions that also hold a moving variable."""
    mixed = every(*setting.ranges, *setting.bounds).names
    if any(c.names & mixed for c in setting.taken) and setting.is_empty():
        raise InputError(f"the factors need {text_of(every(*setting.taken))}, which the assumptions rule out")


def without_choice(typed: Setting, point: Point) -> Balance:
    """The answer when, with these parameters, the assumptions fail once n is large."""
    (n,) = typed.varying
    for condition in typed.ranges:
        caps = [part.args[1] for part in inequalities(typed, condition) if part.op in ("<", "<=", "<~")]
        if fixed := [cap.text for cap in caps if cap.op == "name" and typed.is_fixed(cap)]:
            raise _not_fixed(condition, fixed[0])
    conditions = every(*typed.ranges, *typed.bounds)
    reason = f"For large {n} nothing meets {text_of(conditions)}{located(point)}."
    # With other values of the parameters the bounds may well be met.
    status: Status = "vacuous" if conditions.names <= typed.moving else "undefined"
    return Balance(status=status, reason=reason, witness=spelt(point))


def _general(setting: Setting) -> Setting:
    """With what the bounds imply for the varying variables."""
    return replace(setting, implied=tuple(room(limits(setting))))


def where_posed(setting: Setting, order: Order, found: Constraints) -> Setting:
    """Without the fixed values that make a factor negative or leave no choice, if they bear on an exponent.

    Otherwise a regime could be found among them, and make the sum unbounded or a claimed rate wrong.
    """
    rows = (row for rows in (*order, found.rows) for row in rows)
    powers = (k for row in rows for k in row.powers.values() if k.constant() is None)
    steering = fold("+", map(setting.field.tree, powers)).names
    gaps = (c for c in room(found.limits) if c.names and setting.is_fixed(c))
    needs = [*setting.taken, *(c for c in gaps if not any(map(has_free_exponent, c.walk())))]
    if steering.isdisjoint(every(*needs).names) or setting.solver.never(setting.given, *needs):
        return setting
    return setting.within(*needs)


def with_a_choice(setting: Setting, pieces: list[Piece]) -> list[Piece]:
    """Without the regimes that leave no choice beyond the others, as a <= 0 beside a >= 0 with 1 <= g <= 2^a."""
    kept = pieces
    for piece in pieces:
        if setting.tied & every(*piece.when).names:
            others = [other for other in kept if other is not piece]
            if setting.within(*piece.when, outside(others)).is_empty():
                kept = others
    if not kept:
        raise UnprovedError("The constraints were not shown to leave room for a choice.")
    return kept


def _least(k: Node, conditions: Iterable[Node]) -> Node:
    """Where a whole variable starts: at 1, or at 2 with k > 1, which keeps log(k) away from 0."""
    pairs = (c.args if c.op == "<" else c.args[::-1] for c in conditions if c.op in ("<", ">"))
    floors = [constant(low) or 0 for low, high in pairs if high == k]
    return number(max([0, *floors]) // 1 + 1)


def _exponents(nodes: list[Node], fixed: Set[str]) -> list[Node]:
    parts = (part for node in nodes for part in node.walk())
    return [part.args[-1] for part in parts if part.op in ("^", "exp") and not part.names <= fixed]


def fixed_in_exponents(setting: Setting, nodes: list[Node]) -> Node:
    """A formula in the fixed variables that has a pole wherever they give an exponent in the nodes one."""
    exponents = _exponents(nodes, set(setting.solver.names))
    return fold("+", (part for exponent in exponents for part in _fixed_parts(setting, exponent)))


def _fixed_parts(setting: Setting, exponent: Node) -> Iterator[Node]:
    """The parts of an exponent that must be defined whatever the tuning."""
    if exponent.names <= set(setting.solver.names):
        yield exponent
        return
    if exponent.op == "/" and exponent.args[1].names <= set(setting.solver.names):
        yield Node("/", ONE, exponent.args[1])
    yield from (part for arg in exponent.args for part in _fixed_parts(setting, arg))


def _not_fixed(condition: Node, text: str) -> InputError:
    advice = f"to let {text} grow, define it, or add it to the varying variables with --vary"
    return InputError(f"cannot use {text_of(condition)}, as {text} stays fixed; {advice}")
