"""The assumptions on the tuned variables, as products of powers that must stay bounded.

A constraint such as eta*L <= 1 is linear in the logarithms. A choice that meets several of these up to
constant factors is within a constant factor of one that meets them exactly, if any does (Hoffman's bound).
So their constants do not matter. That fails for a sum, as in a + b <= n + 1 with a >= n. Each of its terms
gets a `MARGIN`: a choice that leaves room for any constant meets the constraint itself.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from symbolic.algebra.exact import constant
from symbolic.balancing.powers.growth import MARGIN
from symbolic.balancing.powers.monomials import Monomial, atom, factors
from symbolic.balancing.powers.reading import Reader
from symbolic.balancing.powers.writing import written
from symbolic.balancing.setting import Setting, UnreadableError
from symbolic.language.printing import text_of
from symbolic.language.tree import MIRRORED, ONE, ZERO, InputError, Node, name, operands, signed_sum


@dataclass(frozen=True)
class Limit:
    """An exact bound on one base, in which no tuned variable occurs."""

    base: Node
    upper: bool
    value: Node
    strict: bool

    def on(self, base: Node, value: Node) -> Node:
        """The same kind of bound, as a condition on something else."""
        return Node("<" if self.strict else "<=", *((base, value) if self.upper else (value, base)))


@dataclass
class Constraints:
    """The bounds of a setting, sorted by what can be done with them."""

    rows: list[Monomial] = field(default_factory=list)  # each is at most a constant
    limits: list[Limit] = field(default_factory=list)  # those that bound one variable, exactly as typed
    others: list[Node] = field(default_factory=list)  # those that the rows do not stand for


def constraints(reader: Reader) -> Constraints:
    """Reads the bounds of the reader's setting."""
    setting, found = reader.setting, Constraints(limits=limits(reader.setting))
    for bound in setting.bounds:
        parts = list(inequalities(setting, bound))
        rows = [_rows(reader, part) for part in parts]
        found.rows += [row for some in rows for row in some or ()]
        loose = any(MARGIN in row.powers for some in rows for row in some or ())
        if None in rows or (loose and bound.op == "=="):
            found.others.append(bound)
    if setting.growing is not None:
        # A condition such as d >= log(n) is a row too: it shows that n cannot grow.
        parts = [part for condition in setting.ranges for part in inequalities(setting, condition)]
        lasting = [
            x for x in parts if not (x.args[-1:] == (setting.growing,) and setting.is_fixed(x.args[0]))
        ]
        found.rows += [row for part in lasting for row in _rows(reader, part) or ()]
    found.rows = list(dict.fromkeys(found.rows))
    return found


def inequalities(setting: Setting, condition: Node) -> Iterator[Node]:
    """Conditions that together say the same: where possible, `a <= b` with no minus sign on a tuned term."""
    op = condition.op
    if op in (">", ">=", ">~"):
        yield from inequalities(setting, Node(op.replace(">", "<"), *condition.args[::-1]))
    elif op in ("==", "~="):
        for sides in (condition.args, condition.args[::-1]):
            yield from inequalities(setting, Node("<=" if op == "==" else "<~", *sides))
    elif op not in ("<", "<="):
        yield condition
    elif condition.args[0].op == "max":
        for part in condition.args[0].args:
            yield from inequalities(setting, Node(op, part, condition.args[1]))
    elif condition.args[1].op == "min":
        for part in condition.args[1].args:
            yield from inequalities(setting, Node(op, condition.args[0], part))
    else:
        moved = _rearranged(setting, condition) if setting.is_tuned(condition) else condition
        found = limit(setting, moved)
        if found is not None and found.base.op == "log":
            yield from inequalities(setting, found.on(found.base.args[0], Node("exp", found.value)))
            if found.upper:  # log(h - 1) <= n also says that h > 1, and so does 1/log(h) >= 1/n.
                positive = found.base.args[0] if found.base in moved.args else found.base
                yield from inequalities(setting, Node("<", ZERO, positive))
        elif not _is_idle(setting, moved):
            yield moved


def solved_bounds(setting: Setting) -> list[Node]:
    """All the bounds, as `inequalities` puts them."""
    return [part for bound in setting.bounds for part in inequalities(setting, bound)]


def limits(setting: Setting) -> list[Limit]:
    """Those that bound one variable each."""
    found = (limit(setting, part) for part in solved_bounds(setting))
    return [x for x in found if x is not None and x.base.op == "name"]


def floors(setting: Setting, x: Node) -> list[Node]:
    """The lower bounds on x as they were typed, even one such as -1 <= x that every positive x meets."""
    turned = (Node(MIRRORED[c.op], *c.args[::-1]) if c.op in (">", ">=") else c for c in setting.bounds)
    sides = (_rearranged(setting, c).args for c in turned if c.op in ("<", "<="))
    return [low for low, high in sides if high == x and not setting.is_tuned(low)]


def room(found: list[Limit]) -> list[Node]:
    """What it takes for the limits to leave a choice: 1 <= k <= n gives 1 <= n."""
    return [
        Node("<" if low.strict or high.strict else "<=", low.value, high.value)
        for low, high in product(found, found)
        if low.base == high.base and high.upper > low.upper
    ]


def limit(setting: Setting, inequality: Node) -> Limit | None:
    """The inequality solved for the one base in it that holds a tuned variable: 2*eta*L <= 1 for eta."""
    if inequality.op not in ("<", "<="):
        return None
    strict = inequality.op == "<"
    for upper, (side, other) in ((True, inequality.args), (False, inequality.args[::-1])):
        if side.op in ("name", "log") and setting.is_tuned(side) and not setting.is_tuned(other):
            return Limit(side, upper, other, strict)
    quotient = factors(setting.field, Node("/", *inequality.args), setting.moving)
    tuned = quotient.holding(setting.tuned).powers
    if len(tuned) != 1:
        return None
    ((base, power),) = tuned.items()
    signs = setting.signs(power)
    # A factor that the sides share cancels in the quotient, but turns the inequality round if it is negative.
    parts = (part for side in inequality.args for part in factors(setting.field, side, setting.moving).powers)
    if signs not in ({1}, {-1}) or not all(_is_positive(setting, part) for part in parts):
        return None
    return Limit(base, signs == {1}, written(setting.field, quotient.solved_for(base)), strict)


def _is_positive(setting: Setting, base: Node) -> bool:
    if (
        base.op == "name"
        and setting.is_fixed(base)
        and base.text not in setting.given.names | setting.in_exponents
    ):
        setting.leave_out(base)
    return setting.is_positive(base)


def summands(node: Node, negative: bool = False) -> list[tuple[bool, Node]]:
    """The terms of a sum, each after whether it is subtracted."""
    if node.op in ("+", "-"):
        return summands(node.args[0], negative) + summands(node.args[1], negative != (node.op == "-"))
    if node.op == "neg":
        return summands(node.args[0], not negative)
    if node.op in ("*", "/") and len(first := summands(node.args[0])) == 1 and first[0][0]:  # as in -2*h
        return [(not negative, Node(node.op, first[0][1], node.args[1]))]
    return [] if node == ZERO else [(negative, node)]


def _rearranged(setting: Setting, inequality: Node) -> Node:
    """k + 1 <= n as k <= n - 1, and 0 <= 1 - eta*L as eta*L <= 1."""
    terms = summands(Node("-", *inequality.args))
    low = [(False, term) for negative, term in terms if setting.is_tuned(term) and not negative]
    high = [(False, term) for negative, term in terms if setting.is_tuned(term) and negative]
    for negative, term in terms:
        if setting.is_tuned(term):
            continue
        if any(setting.is_tuned(x) for _, x in high) and not (
            negative and any(setting.is_tuned(x) for _, x in low)
        ):
            low.append((negative, term))
        else:
            high.append((not negative, term))
    return Node(inequality.op, *(signed_sum(sorted(side, key=lambda term: term[0])) for side in (low, high)))


def _is_idle(setting: Setting, inequality: Node) -> bool:
    """Whether it holds because tuned and varying variables are positive, as 0 < h does."""
    low, high = inequality.args
    floor = constant(low)
    if floor is None or floor > 0:
        return False
    # The inequality itself is among the hypotheses for a base of its own kind, so only the others can be proved.
    return all(
        _is_positive(setting, base)
        if setting.is_fixed(base) or (setting.is_tuned(high) and not setting.is_tuned(base))
        else base.op == "name"
        for base in factors(setting.field, high, setting.moving).powers
    )


def _is_power(setting: Setting, node: Node) -> bool:
    """Whether the tuned variables occur in it only as powers."""
    return all(
        base.op == "name"
        for base in factors(setting.field, node, setting.moving).holding(setting.tuned).powers
    )


def _rows(reader: Reader, inequality: Node) -> list[Monomial] | None:
    setting = reader.setting
    if inequality.op == "!=":
        # Taking a surface out of a convex set leaves points as near to any choice as we please.
        return [] if all(_is_power(setting, side) for side in inequality.args) else None
    if inequality.op not in ("<", "<=", "<~") or not _is_power(setting, inequality.args[1]):
        return None
    if any(x is not None and x <= 0 for x in map(constant, inequality.args)):
        return None
    quotient = Node("/", *inequality.args)
    try:
        (terms, *others) = reader.of(quotient)
    except UnreadableError:
        if setting.growing is not None:
            raise
        return None
    tuned = [base for term in terms for base in term.holding(setting.tuned).powers]
    if others or any(base.op != "name" for base in tuned):
        return None
    if _is_power(setting, quotient) or inequality.op == "<~":
        return terms
    # A sum is read with the help of the bounds themselves only if it holds a difference.
    if any(part.op in ("-", "floor") and setting.is_tuned(part) for part in quotient.walk()):
        return None
    return [term * atom(setting.field, MARGIN) for term in terms]


def with_positive(setting: Setting, total: Node, logarithm: Node) -> Setting | None:
    """The setting in which a tuned logarithm is not negative; None if the sum is meant where it is, too.

    A term such as log(1/h)/n is meant for h < 1, whether or not that is assumed. But max(1, log(1/h)) and
    log(h)^2 are positive for every h, so no choice may be left out for their sake. And 1 + log(1/h) stays
    positive some way past h = 1: those choices are only set aside, and must later be proved no better.
    """
    if setting.proves(Node(">=", *logarithm.args, ONE)):
        return setting
    terms = operands("+", total)
    if not any(_has_sign_of(setting, term, logarithm) for term in terms):
        return None
    narrower = replace(setting, bounds=(*setting.bounds, Node(">", *logarithm.args, ONE)))
    if narrower.is_empty():
        raise InputError(
            f"{text_of(logarithm)} is not positive for any allowed choice; give a sum of positive terms"
        )
    setting.restricted[Node(">", logarithm, ZERO).replace(setting.meanings)] = None
    if all(_is_shifted(setting, term, logarithm) for term in terms if _has_sign_of(setting, term, logarithm)):
        others = signed_sum([(False, term) for term in terms if logarithm not in term.walk()])
        beyond = Node("<=", *logarithm.args, ONE)
        setting.set_aside[beyond.replace(setting.meanings)] = others.replace(setting.meanings)
    return narrower


def _is_shifted(setting: Setting, term: Node, logarithm: Node) -> bool:
    """Whether the logarithm stands in a factor such as 1 + log(1/h), with nothing else in it that is tuned."""
    return any(
        base.op == "+" and logarithm in base.walk() and not setting.is_tuned(base.replace({logarithm: ONE}))
        for base in factors(setting.field, term, setting.moving).powers
    )


def _has_sign_of(setting: Setting, node: Node, logarithm: Node) -> bool:
    """Whether the node may turn negative, or lose its value, as the logarithm turns negative."""
    if node == logarithm:
        return True
    if node.op == "^":
        k = constant(node.args[1])
        return (k is None or k % 2 != 0) and _has_sign_of(setting, node.args[0], logarithm)
    if node.op not in ("+", "*", "/", "sqrt"):
        return False
    if not any(_has_sign_of(setting, arg, logarithm) for arg in node.args):
        return False
    return not (setting.is_positive(node) or setting.proves(Node(">=", node, ZERO)))


def can_be_rounded(setting: Setting, rows: list[Monomial]) -> bool:
    """Whether each whole variable can be rounded one way without breaking a bound that it shares."""
    shared = [row for row in rows if len(row.holding(setting.tuned).powers) > 1 and MARGIN not in row.powers]
    for x in map(name, setting.integers.intersection(setting.tuned)):
        if {1, -1} <= set[int]().union(*(setting.signs(row.powers[x]) for row in shared if x in row.powers)):
            return False
    return True
