"""Balances a sum that duality does not reach, such as h^s + sqrt(log(1/h)/(n*h)): guess, then prove.

A logarithm changes slowly. So freeze it at 1 and balance what is left; freeze it at that choice, here as
log(n), and balance again. Where it is near 0, log(u) is frozen as u - 1 instead. A choice at the very edge
of its range, or where a logarithm vanishes, is tried too.

Nothing rests on how a guess was found. It is an answer only once both directions are proved: the choice
reaches the order, and for every allowed choice the sum is at least that order.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice, product

from symbolic.algebra.exact import TooHardError
from symbolic.balancing.geometric.cover import Optimum, Piece
from symbolic.balancing.geometric.programme import by_duality, tuned_bases
from symbolic.balancing.geometric.simplex import InfeasibleError
from symbolic.balancing.powers.closed_forms import closed_forms
from symbolic.balancing.powers.constraints import constraints, limits, summands, with_positive
from symbolic.balancing.powers.monomials import UNIT, Monomial, atom, factors
from symbolic.balancing.powers.reading import Reader
from symbolic.balancing.powers.writing import written, written_sum
from symbolic.balancing.setting import Setting, UnprovedError, UnreadableError
from symbolic.language.printing import text_of
from symbolic.language.tree import (
    BINDERS,
    ONE,
    ZERO,
    InputError,
    Node,
    has_free_exponent,
    name,
    number,
    signed_sum,
)

StandIns = dict[Node, Node]

_ROUNDS = 2  # of freezing the logarithms at the last choice
_MOST_GUESSES = 12  # of each kind
_SLOW = number(Fraction(1, 11))  # A small power of u shows which way log(u) pulls.
_MULTIPLES = (Fraction(1), Fraction(1, 2), Fraction(1, 4), Fraction(2), Fraction(1, 16))


def by_guessing(setting: Setting, total: Node) -> list[Piece]:
    """The regimes of a proved optimum."""
    total = _without_roots(Reader(setting), total)
    for base in tuned_bases(setting, Reader(setting).of(total)):
        setting = (with_positive(setting, total, base) if base.op == "log" else None) or setting
    reader = Reader(setting)
    hard = constraints(reader).others
    bases = tuned_bases(setting, reader.of(total))
    bases += [part for bound in hard for part in bound.walk() if part.op == "log" and setting.is_tuned(part)]
    guesser = _Guesser(total, hard)
    for first in islice(product(*(_stand_ins(reader, base) for base in bases)), _MOST_GUESSES):
        if pieces := guesser.fixed_point(setting, dict(zip(bases, first, strict=True)), []):
            return pieces
    for point in islice(_edges(reader, bases), _MOST_GUESSES):
        if pieces := guesser.at_edge(reader, point):
            return pieces
    culprit = [*bases, *hard, *setting.bounds, total][0].replace(setting.meanings)
    if setting.meanings and not culprit.is_condition:  # Undoing a change of variables leaves much to cancel.
        culprit = min(culprit, setting.field.factored(setting.field.ratio(culprit)), key=lambda x: x.size)
    raise UnprovedError(f"No guess was proved in both directions; the difficulty lies in {text_of(culprit)}.")


class _Guesser:
    def __init__(self, total: Node, hard: list[Node]) -> None:
        self.total = total
        self.hard = (
            hard  # the bounds that duality cannot use. With any, a choice must meet all bounds exactly.
        )

    def fixed_point(self, setting: Setting, frozen: StandIns, earlier: list[Optimum]) -> list[Piece]:
        """Proved regimes that cover the setting, or none. The `earlier` guesses led to these stand-ins."""
        found = []
        for piece in self._frozen_balance(setting, frozen):
            if len(piece.optima) != 1:
                return []
            inner, (guess,) = setting.within(*piece.when), piece.optima
            pieces = next(filter(None, self._attempts(inner, guess, frozen, earlier)), None)
            if pieces is None:
                return []
            found += [replace(part, when=piece.when + part.when) for part in pieces]
        return found

    def _frozen_balance(self, setting: Setting, frozen: StandIns) -> list[Piece]:
        # The other bounds stay as they are, since the proof relies on the guess meeting them.
        setting = replace(
            setting, bounds=tuple(x.replace(frozen) if x in self.hard else x for x in setting.bounds)
        )
        with suppress(InputError, UnprovedError, InfeasibleError):
            reader = Reader(setting)
            order = reader.of(self.total.replace(frozen))
            return by_duality(setting, order, replace(constraints(reader), others=[]))
        return []

    def _attempts(
        self, setting: Setting, guess: Optimum, frozen: StandIns, earlier: list[Optimum]
    ) -> Iterator[list[Piece]]:
        """The guess itself and the next one. The very first is seldom right, so it is tried last."""
        if earlier:
            yield self._proved(setting, guess)
        # With the logarithm frozen, many choices may be as good, and only the last one really is.
        if earlier and earlier[-1].tuning != guess.tuning:
            yield self._proved(setting, replace(guess, tuning=earlier[-1].tuning))
        if len(earlier) < _ROUNDS and (again := _refrozen(Reader(setting), frozen, guess.tuning)) != frozen:
            yield self.fixed_point(setting, again, [*earlier, guess])
        if not earlier:
            yield self._proved(setting, guess)

    def at_edge(self, reader: Reader, point: dict[Node, Node]) -> list[Piece]:
        """The order at this exact choice, if it is allowed and no other does better."""
        setting, field = reader.setting, reader.field
        if not _is_allowed(setting, point):
            return []
        with suppress(InputError, TooHardError):
            terms = summands(evaluated(setting, self.total.replace(point)))
            order, *others = reader.of(signed_sum(terms))
            tuning = {x: atom(field, value) for x, value in point.items()}
            guess = Optimum(reader.leading(order), tuning, exact=frozenset(point))
            return [] if others else self._unbeaten(setting, guess)
        return []

    def _proved(self, setting: Setting, guess: Optimum) -> list[Piece]:
        field = setting.field
        reached = Node("<~", self.total, written_sum(field, guess.order))
        if not self.hard:
            # Some allowed choice is of the order of the guess, as `constraints` explains.
            near = [Node("~=", x, written(field, value)) for x, value in guess.tuning.items()]
            if setting.proves(reached, *near):
                return self._unbeaten(setting, replace(guess, exact=frozenset()))
        for multiple in _MULTIPLES if self.hard else _MULTIPLES[1:2]:
            tuning = {x: value * factors(field, number(multiple), ()) for x, value in guess.tuning.items()}
            point = {x: written(field, value) for x, value in tuning.items()}
            if _is_allowed(setting, point) and setting.proves(reached.replace(point)):
                return self._unbeaten(setting, replace(guess, tuning=tuning, exact=frozenset(point)))
        return []

    def _by_sides(self, setting: Setting, guess: Optimum, floor: Node) -> bool:
        """Exponentials are compared exactly, which is easier on each side of the choice."""
        if len(guess.tuning) > 1 or not any(map(has_free_exponent, floor.args[0].walk())):
            return False
        ((x, value),) = guess.tuning.items()
        return all(setting.proves(floor, Node(op, x, written(setting.field, value))) for op in ("<=", ">="))

    def _unbeaten(self, setting: Setting, guess: Optimum) -> list[Piece]:
        floor = Node("<~", written_sum(setting.field, guess.order), self.total)
        if not (setting.proves(floor) or self._by_sides(setting, guess, floor)):
            return []
        step = f"That choice was guessed, then proved to reach the order. Also {setting.math(floor)} for every choice."
        return [Piece([], optima=(replace(guess, means=[], steps=(step,)),))]


def _without_roots(reader: Reader, total: Node) -> Node:
    """log(sqrt(1 + u)), however it is spelt, as log(1 + u)/2."""
    for base in tuned_bases(reader.setting, reader.of(total)):
        excess = reader.excess(*base.args) if base.op == "log" and reader.rootless(*base.args) else None
        if excess is not None and reader.setting.is_positive(*base.args):
            total = total.replace({base: Node("/", Node("log", Node("+", ONE, excess)), number(2))})
    return total


def _stand_ins(reader: Reader, base: Node) -> list[Node]:
    """What to put in the place of a base at first."""
    if base.op in ("-", "floor"):
        return [base.args[0]]
    if base.op in BINDERS:
        return closed_forms(reader.setting, base)
    if base.op != "log":
        return [ONE]
    excess = reader.excess(*base.args)
    return [ONE, *([] if excess is None else [excess]), Node("^", *base.args, _SLOW)]


def _refrozen(reader: Reader, frozen: StandIns, tuning: dict[Node, Monomial]) -> StandIns:
    """The logarithms that stand frozen, now at the tuning."""
    point = {x: written(reader.field, value) for x, value in tuning.items()}

    def at(node: Node) -> Node:
        if node.op == "log" and reader.setting.is_tuned(node):
            return _logarithm(reader, reader.monomial(at(node.args[0])))
        return point.get(node, Node(node.op, *map(at, node.args), text=node.text))

    again = dict(frozen)
    for base, stand_in in frozen.items():
        if base.op == "log" and (not reader.setting.is_tuned(stand_in) or _SLOW in stand_in.args):
            with suppress(UnreadableError):
                again[base] = at(base)
    return again


def _logarithm(reader: Reader, inside: Monomial) -> Node:
    """The plainest formula of the order of log(2 + inside)."""
    setting, field = reader.setting, reader.field
    if setting.growing is not None:
        return written(field, reader.monomial(Node("log", Node("+", number(2), written(field, inside)))))
    if reader.below(inside, [UNIT]):
        return ONE
    whole = Node("log", Node("+", number(2), written(field, inside)))
    cores = [_core(setting, case) for case in _cases(setting, inside) if case.powers]
    cores += [
        x for text in sorted(whole.names & setting.varying) for x in (name(text), Node("/", ONE, name(text)))
    ]
    forms = [Node("log", x) for core in dict.fromkeys(cores) for x in (core, Node("+", number(2), core))]
    plain = (x for x in sorted(forms, key=lambda x: x.size) if setting.readily_proves(Node("~=", x, whole)))
    return next(plain, whole)


def _cases(setting: Setting, monomial: Monomial) -> Iterator[Monomial]:
    """What the product may come to, by the branches of its minima and maxima, and without its logarithms."""
    for base in monomial.powers:
        if base.op in ("min", "max", "log"):
            for arg in base.args if base.op != "log" else [ONE]:
                value = factors(setting.field, arg, setting.moving).holding(setting.varying)
                yield from _cases(setting, monomial.at({base: value}))
            return
    yield monomial


def _core(setting: Setting, monomial: Monomial) -> Node:
    """Its plainest positive power, which has a logarithm of the same order: n/d for sqrt(n/d)."""
    field = setting.field
    roots = (monomial ** (field.number(max(setting.signs(k))) / k) for k in monomial.powers.values())
    return min((written(field, root) for root in roots), key=lambda x: x.size)


def _edges(reader: Reader, bases: list[Node]) -> Iterator[dict[Node, Node]]:
    """Exact choices: a bound, where a logarithm is 0 or log(2), where two exponents meet, or 1."""
    setting, field = reader.setting, reader.field
    values: dict[Node, list[Node]] = {name(text): [] for text in setting.tuned}
    insides = [part for base in bases if base.op == "log" for part in (base.args[0], *base.args[0].args)]
    exponents = [base.args[-1] for base in bases if base.op in ("exp", "^")]
    halves = [Node("/", base.args[0], number(2)) for base in bases if base.op == "log"]
    for node in insides + [Node("/", *pair) for pair in combinations(exponents, 2)] + halves:
        power = factors(field, node, setting.moving)
        tuned = list(power.holding(setting.tuned).powers)
        if len(tuned) == 1 and tuned[0] in values:
            values[tuned[0]].append(written(field, power.solved_for(tuned[0])))
    for limit in limits(setting):
        values[limit.base].append(limit.value)
    for point in product(*(dict.fromkeys([*some, ONE]) for some in values.values())):
        yield dict(zip(values, point, strict=True))


def _is_allowed(setting: Setting, point: dict[Node, Node]) -> bool:
    for x, value in point.items():
        polynomial = all(part.op in ("+", "-", "*", "name") or part.text.isdigit() for part in value.walk())
        if x.text in setting.integers and not (
            x.text.isidentifier() and polynomial and value.names <= setting.integers
        ):
            return False
    conditions = [*(Node(">", x, ZERO) for x in point), *setting.bounds]
    return all(setting.proves(condition.replace(point)) for condition in conditions)


def evaluated(setting: Setting, node: Node) -> Node:
    """The node with its constant parts worked out, so that a term with log(n/n) is seen to vanish."""
    node = Node(node.op, *(evaluated(setting, arg) for arg in node.args), text=node.text)
    value = setting.field.ratio(node).constant()
    return node if value is None else number(value)
