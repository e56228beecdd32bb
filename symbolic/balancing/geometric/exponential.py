"""Tunes a level y > 0 whose terms are of the form A*y^a*exp(c*y), as in exp(-c*J) + J/n.

If each term only rises or only falls, the least order is again the highest crossing of a rising term with
a falling one. Two terms cross where y^a*exp(c*y) = r, and Lambert's function solves that: y is
(a/c)*W((c/a)*z) with z = r^(1/a). For all z > 0, W(z) lies between log(1 + z)/2 and log(1 + z). So y is of
the order of log(1 + z), and exp(c*y) is r/y^a.
"""

from dataclasses import dataclass, replace
from itertools import product

from symbolic.algebra.exact import constant
from symbolic.algebra.rational import Ratio
from symbolic.balancing.geometric.cover import Optimum
from symbolic.balancing.powers import growth
from symbolic.balancing.powers.constraints import Limit
from symbolic.balancing.powers.monomials import UNIT, Monomial, Terms, atom, factors
from symbolic.balancing.powers.reading import Reader
from symbolic.balancing.powers.writing import chosen, exp_of, log_of, logarithm, written, written_exponent
from symbolic.balancing.setting import UnprovedError
from symbolic.language.tree import ONE, Node, number


@dataclass(frozen=True)
class Level:
    """A tuned variable exp(y), which stands in the terms both as it is and by its logarithm."""

    scale: Node
    limits: list[Limit]  # all the constraints on it

    @property
    def bases(self) -> tuple[Node, Node]:
        """y and exp(y)."""
        return Node("log", self.scale), self.scale

    def optimum(self, reader: Reader, terms: Terms) -> Optimum:
        """The least order of terms that hold no other tuned variable."""
        field, setting = reader.field, reader.setting
        slopes = {
            term: set[int]().union(
                *(setting.signs(k) for k in term.holding(self.scale.names).powers.values())
            )
            - {0}
            for term in terms
        }
        rising, falling = ([term for term in terms if slopes[term] == {side}] for side in (1, -1))
        if not (rising and falling) or {1, -1} in slopes.values():
            raise UnprovedError(f"The terms do not simply rise and fall with {self.scale.text}.")
        crossings = {pair: self._crossing(reader, *pair) for pair in product(rising, falling)}
        order = [term.without(*self.bases) for term in terms if not slopes[term]]
        steps = []
        for (up, down), (_, height) in crossings.items():
            order.append(height)
            shown = [setting.math(written(field, x)) for x in (up, down, height)]
            steps.append(
                "As {} rises and {} falls, one of them is at least {}, the order at which they cross.".format(
                    *shown
                )
            )
        y = chosen("max", [chosen("min", [crossings[up, down][0] for up in rising]) for down in falling])
        # At y = 0, the terms without a factor y still have a value.
        order += [term.without(*self.bases) for term in rising if self._power(reader, term, 0) is None]
        for limit in sorted(self.limits, key=lambda limit: not limit.upper):
            if not limit.upper and setting.proves(Node("<=", limit.value, ONE)):
                continue
            edge = log_of(limit.value)
            there = dict(zip(self.bases, map(reader.monomial, (edge, limit.value)), strict=True))
            order += [term.at(there) for term in (falling if limit.upper else rising)]
            if not setting.proves(limit.on(y, edge)):
                y = Node("min" if limit.upper else "max", edge, y)
        if any(limit.value != ONE for limit in self.limits):
            steps.append(
                "The falling terms are at least their values at an upper bound, and the rising at a lower."
            )
        return Optimum(reader.leading(order), {self.scale: atom(field, Node("exp", y))}, steps=tuple(steps))

    def orders(self, reader: Reader, tuning: dict[Node, Monomial], rows: Terms) -> dict[Node, Monomial]:
        """The orders of y and exp(y) at the tuning, as far as the rows need them."""
        (power,) = tuning[self.scale].powers
        values = zip(self.bases, (power.args[0], power), strict=True)
        return {base: reader.monomial(x) for base, x in values if any(base in row.powers for row in rows)}

    def shown(self, reader: Reader, optimum: Optimum) -> Optimum:
        """With exp(y) as a power, unless it is y that the user tunes. Its constants matter only near 1."""
        setting, choice = reader.setting, optimum.tuning[self.scale]
        if self.scale.text not in setting.levels:
            y = next(iter(choice.powers)).args[0]
            power = exp_of(reader.field, y)
            choice = factors(reader.field, power, ())
            if setting.readily_proves(Node("<~", ONE, y)):
                plain = reader.monomial(power)
                if self._keeps_from_one(reader, plain):
                    return replace(optimum, tuning=optimum.tuning | {self.scale: plain})
        return replace(optimum, tuning=optimum.tuning | {self.scale: choice}, exact=frozenset([self.scale]))

    def _keeps_from_one(self, reader: Reader, choice: Monomial) -> bool:
        """Whether the allowed value nearest to the choice does, so that its logarithm is not small."""
        if any((constant(limit.value) or 0) > 1 for limit in self.limits if not limit.upper):
            return True
        return reader.setting.readily_proves(Node("<~", ONE, Node("log", written(reader.field, choice))))

    def _power(self, reader: Reader, term: Monomial, which: int) -> Ratio | None:
        k = term.powers.get(self.bases[which])
        return None if k is None or reader.setting.signs(k) == {0} else k

    def _crossing(self, reader: Reader, up: Monomial, down: Monomial) -> tuple[Node, Monomial]:
        """A y at which both terms are of the order at which they cross, and that order."""
        field, one = reader.field, reader.field.number(1)
        a, c = (self._power(reader, up / down, which) for which in (0, 1))
        ratio = (down / up).without(*self.bases)
        z = ratio if a is None else ratio ** (one / a)
        if c is None:
            return written(field, z), up.without(self.scale).at({self.bases[0]: z})
        large = _is_large(reader, z)

        def log(x: Monomial, shift: int) -> Monomial:
            if large:
                return logarithm(field, x)
            return atom(field, Node("log", Node("+", number(shift), written(field, x))))

        y = UNIT if a is None else reader.monomial(written(field, log(z, 1)))
        height = up.at({self.bases[0]: y, self.scale: (z / y) ** ((a or one) / c)})
        slope, inside = (a or one) / c, z
        # Against a power of y, it is enough that the exponential is on the safe side of the crossing.
        if a is not None and self._power(reader, down, 1) is None:
            slope /= field.number(2)
        elif a is not None and self._power(reader, up, 1) is not None:
            inside = z / log(z, 2)
        return written(field, log(inside, 1) * factors(field, written_exponent(field, slope), ())), height


def _is_large(reader: Reader, z: Monomial) -> bool:
    """Whether log(z) may stand for log(1 + z)."""
    setting = reader.setting
    if setting.growing is not None and setting.eventual:
        return growth.directions(setting, z) == {1}
    node = written(reader.field, z)
    return setting.proves(
        Node(">", node, ONE) if setting.growing is not None else Node(">=", node, number(2))
    )
