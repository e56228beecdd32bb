"""What is known in a balance, and how a side question is put to the solver or to `estimating`.

A variable is *tuned* if we choose it, *varying* if the order must show how the sum depends on it, and
*fixed* otherwise. Constants may depend on the fixed ones only. Tuned and varying ones are positive.
"""

import dataclasses
from dataclasses import dataclass, replace
from math import lcm

from symbolic.algebra.exact import constant
from symbolic.algebra.rational import Field, Ratio
from symbolic.deciding.inquiry import Inquiry
from symbolic.language.printing import math, text_of
from symbolic.language.scope import tree_of
from symbolic.language.tree import (
    BINDERS,
    ZERO,
    InputError,
    Node,
    every,
    is_asymptotic,
    name,
    operands,
)
from symbolic.results import Query
from symbolic.smt.solver import Solver

_SECONDS = 2.0  # of the solver's work for one estimate, so that a hard one leaves time for the next guess
_BRIEF = 0.2
_MOST_NESTS = 3  # Each minimum or maximum multiplies the cases.
_HIGHEST_ROOT = 3  # within them. Telling higher ones apart can stall the solver.


class UnreadableError(InputError):
    """The problem cannot be read in this setting. If it can in no other, the user is told why."""


class UnprovedError(Exception):
    """No answer was proved in this setting. The message is the reason, as a sentence."""


@dataclass(frozen=True)
class Setting:
    """The variables by their roles, and the assumptions by the variables that they hold."""

    solver: Solver
    varying: frozenset[str]
    tuned: tuple[str, ...]
    integers: frozenset[str]
    given: Node  # on the fixed variables alone
    ranges: tuple[Node, ...]  # on the varying ones, with no tuned one
    bounds: tuple[Node, ...]  # on the tuned ones
    in_exponents: frozenset[str]  # the variables that occur in an exponent
    logarithms: frozenset[Node]  # those that were typed where they have to be positive
    # If one variable alone varies, and is not bounded above: everything is read in it and its logarithms.
    growing: Node | None = None
    implied: tuple[Node, ...] = ()  # what the bounds say of the varying variables: 1 <= k <= n gives 1 <= n
    meanings: dict[Node, Node] = dataclasses.field(default_factory=dict)  # of the variables from `scales`
    constants: dict[Node, None] = dataclasses.field(default_factory=dict)  # fixed factors that were left out
    taken: dict[Node, None] = dataclasses.field(
        default_factory=dict
    )  # what had to be assumed for them to be positive
    levels: frozenset[str] = frozenset()  # those of them that stand for an exponential
    restricted: dict[Node, None] = dataclasses.field(
        default_factory=dict
    )  # bounds added to keep logarithms positive
    # Choices that those bounds cut off though the sum may be positive there, each with a lower bound on it.
    set_aside: dict[Node, Node] = dataclasses.field(default_factory=dict)
    queries: list[Query] = dataclasses.field(default_factory=list)

    @property
    def field(self) -> Field:
        """The rational functions in which exponents are worked out."""
        return self.solver.field

    @property
    def moving(self) -> frozenset[str]:
        """The variables that are not fixed."""
        return self.varying.union(self.tuned)

    @property
    def eventual(self) -> bool:
        """Whether an answer need hold only beyond some threshold."""
        return any(condition.op == "->" for condition in self.ranges)

    @property
    def provided(self) -> list[Node]:
        """What an answer needs beyond the assumptions."""
        return [*self.taken, *self.restricted]

    @property
    def tied(self) -> frozenset[str]:
        """The fixed variables on which more is known than `given` says, as a is by 1 <= g <= 2^a."""
        return every(*self.provided, *self.ranges, *self.bounds).names - self.moving

    def is_fixed(self, node: Node) -> bool:
        """Whether a constant may depend on it."""
        return node.names.isdisjoint(self.moving)

    def is_tuned(self, node: Node) -> bool:
        """Whether a tuned variable occurs in it."""
        return not node.names.isdisjoint(self.tuned)

    def within(self, *conditions: Node) -> "Setting":
        """The same problem, in one regime. A factor that is found positive there need not be so elsewhere."""
        fixed = [condition for condition in conditions if self.is_fixed(condition)]
        others = [condition for condition in conditions if condition not in fixed]
        constants = dict(self.constants) if fixed else self.constants
        return replace(
            self, given=every(self.given, *fixed), ranges=(*self.ranges, *others), constants=constants
        )

    def math(self, node: Node) -> str:
        """The node as it stands in prose, in the variables as they were typed."""
        return math(node.replace(self.meanings))

    def signs(self, x: Ratio) -> set[int]:
        """The signs that an exponent may take."""
        return self.solver.signs(self.given, self.field.tree(x)) if x else {0}

    def hypotheses(self, claim: Node) -> list[Node]:
        """What may be assumed for the claim. The bounds come in only if it is about a tuned variable."""
        known = [
            self.given,
            *self.taken,
            *self.ranges,
            *(self.bounds if self.is_tuned(claim) else self.implied),
        ]
        present = every(claim, *known).names & self.moving
        return operands("and", every(*known, *(Node(">", name(text), ZERO) for text in sorted(present))))

    def is_empty(self) -> bool:
        """Whether it is quickly proved that nothing meets the assumptions."""
        hypotheses = self.hypotheses(name(self.tuned[0]))
        solver = self.solver
        if self.integers & every(*self.bounds).names:
            solver = Solver(every(*hypotheses).names, self.integers, _SECONDS)
        return solver.never(*(c for c in hypotheses if not is_asymptotic(c)))

    def proves(self, claim: Node, *also: Node, seconds: float = _SECONDS) -> bool:
        """Whether the estimate or inequality is proved, and defined, for all that the setting allows."""
        hypotheses = [*self.hypotheses(every(claim, *also)), *also]
        exact = [c for c in hypotheses if not is_asymptotic(c)]
        if not (is_asymptotic(claim) or any(part.op in BINDERS for part in claim.walk())):
            if Inquiry(self.solver, exact).follows(claim):
                return True
            if exact == hypotheses or self.is_fixed(claim):
                return False
        from symbolic.estimating.problem import prove

        try:
            attempt = prove(claim, hypotheses, self.moving, self.integers - set(self.tuned), seconds)
        except InputError:  # It refuses a bound such as h == c, which ties a fixed variable to a tuned one.
            return False
        if attempt:
            self.queries.extend(attempt.queries)
        return bool(attempt)

    def readily_proves(self, estimate: Node, *also: Node) -> bool:
        """The same for an estimate that would only make an answer shorter, and so is worth little work."""
        nests = {part for part in estimate.walk() if part.op in ("min", "max")}
        exponents = (constant(part.args[1]) for nest in nests for part in nest.walk() if part.op == "^")
        degree = lcm(*(k.denominator for k in exponents if k is not None))
        is_plain = len(nests) <= _MOST_NESTS and degree <= _HIGHEST_ROOT
        return is_plain and self.proves(estimate, *also, seconds=_BRIEF)

    def is_positive(self, node: Node) -> bool:
        """Whether that is proved."""
        return self._looks_positive(node) or self.proves(Node(">", node, ZERO))

    def _looks_positive(self, node: Node) -> bool:
        """Whether it is built from positive parts in a way that keeps it so."""
        if node.op == "log":
            parts = operands("+", node.args[0])
            return (
                len(parts) > 1
                and any((constant(x) or 0) >= 1 for x in parts)
                and self._looks_positive(*node.args)
            )
        if node.op in ("+", "*", "/", "sqrt", "min", "max") and not self.is_fixed(node):
            return all(map(self.is_positive if node.op in ("*", "/") else self._looks_positive, node.args))
        if node.op == "^" and self.is_fixed(node.args[1]) and not self.is_fixed(node):
            return self.is_positive(node.args[0])
        if node.op == "name" and not self.is_fixed(node):
            return True
        return (constant(node) or 0) > 0 or node in self.constants

    def leave_out(self, factor: Node) -> None:
        """Notes a fixed factor, which must be positive.

        A letter that is in no assumption and no exponent, such as C, is taken as positive, and so is a logarithm
        that was typed, if the assumptions do not settle its sign. What they expressly let be zero, such as sigma
        with sigma >= 0 or log(K) with K >= 1, is refused. So is what clashes with a factor that was taken earlier.
        """
        if factor in self.constants or (constant(factor) or 0) > 0:
            return
        positive = Node(">", factor, ZERO)
        free = factor.names - self.given.names - self.in_exponents
        if free and factor.args and Inquiry(self.solver, [self.given]).follows(positive):
            free = frozenset()  # 2^d asks nothing of d.
        taken = [*self.taken, *(Node(">", name(text), ZERO) for text in sorted(free))]
        known = Inquiry(self.solver, [self.given, *taken])
        if not known.follows(positive):
            for log in (part for part in factor.walk() if part.op == "log" and part.names):
                above = Node(">", log, ZERO)
                # One that comes from a choice, as log(c) from x >= c, was never called positive.
                if log not in self.logarithms and not known.follows(above):
                    raise UnreadableError(f"the order depends on the sign of {text_of(log)}; assume one")
                if not (known.follows(Node(">=", log, ZERO)) or self.solver.never(self.given, *taken, above)):
                    taken.append(above)
            self._refuse_unless_it_can_be(positive, Inquiry(self.solver, [self.given, *taken]), free)
            taken.append(positive)
        self.constants[factor] = None
        self.taken.update(dict.fromkeys(taken))

    def _refuse_unless_it_can_be(self, positive: Node, inquiry: Inquiry, free: frozenset[str]) -> None:
        """Of 1 - rho or C - s it is enough that the free letters can make it positive."""
        decision = inquiry.settle(positive, positive)
        if decision.verdict in ("proved", "undecided"):
            return
        place = {text: x for text, x in decision.witness.items() if text in positive.names - free}
        pins = (Node("==", name(text), tree_of(x)) for text, x in place.items())
        if self.solver.never(inquiry.given, *pins, self.solver.facts.defined(positive), positive):
            at = ", ".join(f"{text} = {x}" for text, x in place.items())
            raise InputError(
                f"the factor {text_of(positive.args[0])} is not positive" + (f" at {at}" if at else "")
            )
