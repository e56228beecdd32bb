"""The least order in any varying parameters, by removing the tuned variables one at a time.

Some terms rise with x and some fall. No x keeps a rising and a falling one below the value at which they
cross, and some x keeps all below the highest such crossing. So the terms in x may be replaced by their
crossings, which are geometric means: D^2/(eta*T) and eta*sigma^2 give D*sigma/sqrt(T). A constraint pairs
off in the same way: eta*L <= 1 and D^2/(eta*T) give L*D^2/T. When no tuned variable is left, what remains
is the order. This is Fourier and Motzkin's elimination, in the logarithms.
"""

from dataclasses import dataclass, replace
from itertools import product

from symbolic.algebra.exact import Point
from symbolic.algebra.rational import Ratio
from symbolic.balancing.geometric.cover import Cover, Optimum, Piece, Sign
from symbolic.balancing.geometric.exponential import Level
from symbolic.balancing.powers.growth import MARGIN
from symbolic.balancing.powers.monomials import UNIT, Monomial, Order, Terms
from symbolic.balancing.powers.reading import Reader
from symbolic.balancing.powers.writing import chosen, written, written_sum
from symbolic.balancing.setting import Setting, UnprovedError
from symbolic.language.tree import Node, name, relation


@dataclass(frozen=True)
class _Row:
    value: Monomial
    is_term: bool  # if not, it is a constraint
    weights: dict[int, Ratio]  # of the first rows, whose geometric mean it is


@dataclass(frozen=True)
class _Stage:
    """The rows that held a variable when it was removed."""

    x: Node
    rising: list[_Row]
    falling: list[_Row]


class Elimination:
    """The least of several sums under constraints. A `level`, if there is one, is tuned last."""

    def __init__(
        self, setting: Setting, order: Order, constraints: Terms, level: Level | None = None
    ) -> None:
        self.cover, self.setting, self.field = Cover(setting), setting, setting.field
        self.order, self.constraints, self.level = order, constraints, level

    def pieces(self) -> list[Piece]:
        """Regimes that cover the fixed parameters. In each, every exponent that matters keeps its sign."""
        return self.cover.pieces(self._piece)

    def _piece(self, point: Point) -> Piece:
        signs: list[Sign] = []

        def slope(monomial: Monomial, base: Node) -> int:
            if base not in monomial.powers:
                return 0
            found = self.cover.sign(monomial.powers[base], point)
            signs.append((monomial.powers[base], relation({found})))
            return found

        runs = []
        for terms in self.order:
            first = [*terms, *self.constraints]
            rows = [_Row(row, i < len(terms), {i: self.field.number(1)}) for i, row in enumerate(first)]
            stages: list[_Stage] = []
            for x in map(name, self.setting.tuned):
                if self.level is None or x != self.level.scale:
                    by_slope = {
                        side: [row for row in rows if slope(row.value, x) == side] for side in (-1, 0, 1)
                    }
                    stages.append(_Stage(x, by_slope[1], by_slope[-1]))
                    flat = [replace(row, value=row.value.without(x)) for row in by_slope[0]]
                    rows = flat + self._crossings(stages[-1], len(stages))
            for row, base in product(rows, self.level.bases if self.level else ()):
                slope(row.value, base)
            runs.append((first, stages, rows))
        piece = self.cover.regime(signs, point)
        if any(MARGIN in row.value.powers for _, _, rows in runs for row in rows if not row.is_term):
            raise UnprovedError("The constraints were not shown to leave room for a choice.")
        if not all(any(row.is_term for row in rows) for _, _, rows in runs):
            return piece
        reader = Reader(self.setting.within(*piece.when))
        return replace(piece, optima=_least(reader, [self._optimum(reader, *run) for run in runs]))

    def _crossings(self, stage: _Stage, removed: int) -> list[_Row]:
        found = {}
        for up, down in product(stage.rising, stage.falling):
            # Chernikov's rule: a mean of more rows than this is a mean of other means.
            if len(support := frozenset(up.weights | down.weights)) > removed + 1:
                continue
            u, v = -down.value.powers[stage.x], up.value.powers[stage.x]
            total = u + v if up.is_term == down.is_term else u if up.is_term else v
            u, v, zero = u / total, v / total, self.field.number(0)
            weights = {
                i: u * up.weights.get(i, zero) + v * down.weights.get(i, zero) for i in sorted(support)
            }
            row = _Row(up.value**u * down.value**v, up.is_term or down.is_term, weights)
            found[support, row.value] = row
        return list(found.values())

    def _optimum(self, reader: Reader, first: Terms, stages: list[_Stage], rows: list[_Row]) -> Optimum:
        left = {row.value.without(MARGIN): row for row in reversed(rows) if row.is_term}
        terms = list(reversed(left))
        optimum = self.level.optimum(reader, terms) if self.level else Optimum(reader.leading(terms), {})
        used = [term for term in terms if len(left[term].weights) > 1] if self.level else optimum.order
        means = [[(first[i], weight) for i, weight in left[term].weights.items()] for term in used]
        tuning = dict(optimum.tuning)
        for stage in reversed(stages):
            held = [row.value for row in stage.rising + stage.falling]
            known = tuning | (self.level.orders(reader, tuning, held) if self.level else {})
            tuning[stage.x] = _choice(reader, stage, known, optimum.order)
        optimum = replace(optimum, tuning=tuning, means=means)
        return self.level.shown(reader, optimum) if self.level else optimum


def _choice(reader: Reader, stage: _Stage, known: dict[Node, Monomial], order: Terms) -> Monomial:
    """The highest crossing of a falling term with the rising ones, brought within the constraints."""

    def solved(row: Monomial) -> Monomial:
        return row.without(MARGIN).solved_for(stage.x).at(known)

    rising, falling = ([row.value for row in rows if row.is_term] for rows in (stage.rising, stage.falling))
    upper, lower = (
        [solved(row.value) for row in rows if not row.is_term] for rows in (stage.rising, stage.falling)
    )
    if rising and falling:
        best = reader.largest([reader.least([solved(up / down) for up in rising]) for down in falling])
    elif rising:
        best = (
            reader.largest(lower)
            if lower
            else reader.least([solved(x / reader.largest(order)) for x in rising])
        )
    elif falling:
        best = (
            reader.least(upper)
            if upper
            else reader.largest([solved(x / reader.largest(order)) for x in falling])
        )
    else:
        best = UNIT
    return _plainer(reader, reader.largest([*lower, reader.least([*upper, best])]))


def _plainer(reader: Reader, choice: Monomial) -> Monomial:
    """The same order with fewer cases: min(1, max(r, r^2)) is min(1, r)."""
    node = written(reader.field, choice)
    nests = [part for part in node.walk() if part.op in ("min", "max")]
    for nest in reversed(nests if len(nests) > 1 else []):
        for arg in nest.args:
            shorter = node.replace({nest: chosen(nest.op, (other for other in nest.args if other != arg))})
            if reader.setting.readily_proves(Node("~=", shorter, node)):
                return _plainer(reader, reader.monomial(shorter))
    return choice


def _least(reader: Reader, optima: list[Optimum]) -> tuple[Optimum, ...]:
    """The best of the alternatives. If that depends on the varying variables, each says where it is."""
    kept = list(optima)
    for optimum in optima:
        others = [other for other in kept if other is not optimum]
        if any(all(reader.below(term, optimum.order) for term in other.order) for other in others):
            kept = others
    means = [mean for optimum in optima for mean in optimum.means]
    orders = [written_sum(reader.field, optimum.order) for optimum in kept]
    return tuple(
        replace(optimum, means=means, where=tuple(Node("<=", own, other) for other in orders if other != own))
        for optimum, own in zip(kept, orders, strict=True)
    )
