"""Covers the values of the fixed parameters with regimes, in each of which one proof holds.

Take l^(2*r) + l^2 + 1/(n*l). Which of the first two terms matters depends on r, and there are infinitely
many r. But a proof found at one value of r relies only on a few signs, and holds wherever they do:

1. Ask z3 for parameters that meet the assumptions and lie in no regime yet. Say it gives r = 3.
2. Solve the problem at that point, in exact numbers. Here l^2 is balanced against 1/(n*l).
3. Redo that solution with r symbolic, and collect the signs that it needs: its *certificate*. Here
   l^(2*r) must not exceed l^2, which it does not while (2*r - 2)/3 >= 0.
4. Simplify the certificate to the regime's `when`, here r >= 1, and go back to step 1.

It ends when z3 proves that nothing is left, as it must, since there are only so many patterns of signs.
Then regimes that the others cover are dropped, and neighbours with the same answer are joined. Last, z3
proves afresh that each `when` implies its certificate, and that the `when`s leave nothing out. So a fault
in the simplifying could lose an answer, but not make one wrong.

Steps 2 and 3 are the business of `simplex` or `elimination`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations

from symbolic.algebra.exact import Point, TooHardError, sign, value
from symbolic.algebra.rational import Ratio
from symbolic.balancing.powers.monomials import Monomial, Terms
from symbolic.balancing.setting import Setting
from symbolic.deciding.witness import find, holds
from symbolic.language.tree import TRUE, ZERO, Node, every, operands, some
from symbolic.smt.simplifying import merged, pruned, sign_condition, untangled

Sign = tuple[Ratio, str]  # a quantity, and how it compares with zero
Mean = list[tuple[Monomial, Ratio]]  # terms and constraints, each with its weight in a geometric mean


@dataclass(frozen=True)
class Optimum:
    """The least order, a tuning that reaches it, and why none does better."""

    order: Terms
    tuning: dict[Node, Monomial]
    means: list[Mean] = field(default_factory=list)  # those that bound the sum from below
    steps: tuple[str, ...] = ()  # in prose, the part of the proof that is not a mean
    where: tuple[Node, ...] = ()  # a condition on the varying variables, if a minimum in the sum needs one
    exact: frozenset[Node] = frozenset()  # the variables whose choice is allowed as it is, constants and all


@dataclass(frozen=True)
class Piece:
    """One regime. It has no optimum if the sum can be made as small as we please there."""

    when: list[Node]
    certificate: Node = TRUE
    optima: tuple[Optimum, ...] = ()
    unique: bool | None = None  # whether no other exponents of n are as good; None if that was not asked


class Cover:
    """The regimes of one setting."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.solver, self.given = setting, setting.solver, setting.given

    def pieces(self, solved_at: Callable[[Point], Piece]) -> list[Piece]:
        """Regimes that cover the assumptions, from a method that gives the regime of any one point."""
        found: list[Piece] = []
        while (point := self._uncovered(found)) is not None:
            found.append(solved_at(point))
            if not value(every(*found[-1].when), point):
                raise TooHardError
        found = self._tidied(found)
        doubts = [every(*piece.when, Node("not", piece.certificate)) for piece in found]
        replies = [self.solver.ask(self.given, doubt) for doubt in (*doubts, outside(found))]
        if any(reply.answer != "unsat" for reply in replies):
            raise TooHardError
        self.setting.queries.extend(query for reply in replies for query in reply.queries)
        return found

    def sign(self, x: Ratio, point: Point) -> int:
        """The sign of x at the point."""
        return sign(value(self.solver.field.tree(x), point))

    def conditions(self, signs: Iterable[Sign]) -> list[Node]:
        """The signs as plain conditions, without those that the assumptions settle."""
        found = (sign_condition(self.solver, self.given, x, op) for x, op in signs)
        return [condition for condition in found if condition != TRUE]

    def regime(self, signs: Sequence[Sign], point: Point) -> Piece:
        """The regime round the point in which the signs hold, as yet without an optimum."""
        tree = self.solver.field.tree
        certificate = every(*(Node(op, tree(x), ZERO) for x, op in signs if x.constant() is None))
        when = pruned(self.solver, self.given, self.conditions(signs))
        if any(c.args and c.args[0].op in ("*", "^") and c.args[1] == ZERO for c in when):
            # a*(a + 1) > 0 holds on two separate ranges. The one with the point in it is plainer.
            parts = operands("or", untangled(self.solver, self.given, every(*when)))
            when = next((operands("and", part) for part in parts if value(part, point)), when)
        return Piece(when, certificate)

    def _uncovered(self, pieces: Sequence[Piece]) -> Point | None:
        rest = every(self.given, outside(pieces))
        reply = self.solver.ask(rest)
        if reply.answer == "unsat":
            return None
        if reply.answer == "sat" and reply.problem.faithful:
            point = self.solver.point(reply)
            if all(isinstance(x, Fraction) for x in point.values()):
                return point
        if (simple := find(self.solver, reply, rest, rest, holds(rest))) is None:
            raise TooHardError
        return simple

    def _tidied(self, pieces: list[Piece]) -> list[Piece]:
        # The narrowest regimes, and those with less to say, are the first to go.
        for piece in sorted(pieces, key=lambda piece: (bool(piece.unique), -len(piece.when))):
            others = [other for other in pieces if other is not piece]
            if others and self.solver.never(self.given, *piece.when, outside(others)):
                pieces = others
        while joined := next(self._joins(pieces), None):
            pieces = joined
        return pieces

    def _joins(self, pieces: list[Piece]) -> Iterator[list[Piece]]:
        for a, b in combinations(pieces, 2):
            if (
                _answer(a) == _answer(b)
                and (when := merged(self.solver, self.given, a.when, b.when)) is not None
            ):
                union = replace(a, when=when, certificate=some(a.certificate, b.certificate))
                yield [union if piece is a else piece for piece in pieces if piece is not b]


def outside(pieces: Sequence[Piece]) -> Node:
    """The condition that none of the regimes holds."""
    return Node("not", some(*(every(*piece.when) for piece in pieces)))


def _answer(piece: Piece) -> object:
    """Means of different terms are different proofs, and a regime shows one that holds throughout it."""
    return piece.unique, [
        (x.order, x.tuning, x.steps, x.where, [[row for row, _ in mean] for mean in x.means])
        for x in piece.optima
    ]
