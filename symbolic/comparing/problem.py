"""Compares two exponents: where, in closed form, the first is below, equal to and above the second."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from symbolic.algebra.exact import TooHardError, value
from symbolic.algebra.rational import Ratio
from symbolic.comparing.crossings import critical_factors, roots
from symbolic.deciding.explain import MAX_LISTED
from symbolic.deciding.inquiry import Inquiry, obstacle
from symbolic.language.printing import in_words, math, text_of
from symbolic.language.scope import Scope
from symbolic.language.tree import (
    FALSE,
    SIGNS,
    TRUE,
    ZERO,
    Node,
    cases,
    every,
    fold,
    has_free_exponent,
    name,
    relation,
)
from symbolic.results import Comparison, Query
from symbolic.smt.encoding import MAX_CASES
from symbolic.smt.simplifying import Gap, describe, gap_of, isolate, sides
from symbolic.smt.solver import Solver

_PROVED = "Each condition is proved to hold exactly where its comparison does"
_OUTCOMES = ("The first is smaller", "The two are equal", "The first is larger", "One of them is undefined")


def solve(scope: Scope, variable: str, timeout: float) -> Iterator[Comparison]:
    """The thresholds are trees in place of SymPy expressions, so that this process need not import SymPy."""
    solver, difference = Solver(scope.names, scope.integers, timeout), Node("-", *scope.subject)
    with suppress(TooHardError):
        inquiry = Inquiry(solver, scope.assumptions)
        # Poles are cut out of the answer, but where a symbolic power is defined cannot be said exactly.
        powers = (part for part in difference.walk() if has_free_exponent(part) and part.names <= scope.names)
        posed = inquiry.settle(fold("+", powers))
        if posed.verdict != "proved":
            yield Comparison(**obstacle(posed))
            return
        contest = _Contest(solver, inquiry.given, difference, name(variable))
        yield (result := contest.result())
        by_case = {}
        for case in contest.splits():
            # Putting in a == 0 shows that a*x < b then turns on b alone.
            put = difference.replace({case.args[0]: case.args[1]}) if case.op == "==" else difference
            by_case[text_of(case)] = _Contest(
                solver, every(inquiry.given, case), put, name(variable)
            ).result()
        if by_case and all(found.reason == f"{_PROVED}." for found in by_case.values()):
            reason = f"{_PROVED}. It is solved for {variable} case by case."
            yield replace(result, reason=reason, cases=by_case)


class _Contest:
    def __init__(self, solver: Solver, given: Node, difference: Node, variable: Node) -> None:
        self.solver, self.field, self.given, self.variable = solver, solver.field, given, variable
        self.sides: Gap = (difference.args[0], difference.args[1])
        pieces = islice(cases(difference), MAX_CASES)
        self.pieces = [(guard, piece) for guard, piece in pieces if not solver.never(given, guard)]
        defined = solver.facts.defined(difference)
        self.targets = [every(defined, Node(op, *self.sides)) for op in ("<", "==", ">")]
        self.targets.append(Node("not", defined))

        gaps, borders = [], []
        for guard, piece in self.pieces:
            gaps.append(self.field.ratio(piece))
            if any(map(has_free_exponent, piece.walk())):
                gaps.append(self.field.logarithm(self.field.ratio(Node("/", *piece.args))))
            limits = every(solver.facts.defined(piece), guard)
            borders += [self.field.ratio(Node("-", *c.args)) for c in limits.walk() if c.op in SIGNS]
        self.crossings = self._roots(gaps)
        self.critical = self.crossings | self._roots(borders)
        self.implicit = False  # whether the result has a condition that is not solved for the variable

    def result(self) -> Comparison:
        gaps, queries = self._gaps(), list[Query]()
        conditions = [describe(self.solver, self.given, target, gaps) for target in self.targets]
        for found, target in zip(conditions, self.targets, strict=True):
            right = every(self.solver.facts.defined(found), Node("iff", found, target))
            reply = self.solver.ask(self.given, Node("not", right))
            if reply.answer != "unsat":
                return Comparison(status="undecided", reason="No closed form could be found and proved.")
            queries += reply.queries
        parts, x = set(every(*conditions).walk()), self.variable
        holding = ([side for side in c.args if x.text in side.names] for c in parts if c.op in SIGNS)
        self.implicit = any(sides not in ([], [x]) for sides in holding)
        below, equal, above, undefined = map(text_of, conditions)
        thresholds = self._thresholds(parts)
        return Comparison(
            status="solved",
            reason=_PROVED + (f", though not all could be solved for {x.text}." if self.implicit else "."),
            below=below,
            equal=equal,
            above=above,
            undefined=undefined,
            thresholds=thresholds,
            steps=tuple(self._steps(thresholds, conditions)),
            queries=tuple(queries),
        )

    def splits(self) -> list[Node]:
        """The signs of a in a*x < b. If a may be zero, no one condition on x can hold b/a and stay defined."""
        for lead in self._leads() if self.implicit else ():
            if len(signs := self.solver.signs(self.given, lead)) > 1 and 0 in signs:
                return [isolate(self.solver, self.given, lead, relation({side})) for side in sorted(signs)]
        return []

    def _leads(self) -> list[Node]:
        """The leading coefficients of the factors that have roots."""
        solvable = filter(self.critical.get, self.critical)
        return [self.field.tree(self.field.coefficients(factor, self.variable)[-1]) for factor in solvable]

    def _roots(self, quantities: Iterable[Ratio]) -> dict[Node, list[Node]]:
        factors = [f for x in quantities for f in critical_factors(self.field, x, self.variable.text)]
        return {factor: roots(self.field, factor, self.variable) for factor in dict.fromkeys(factors)}

    def _gaps(self) -> list[Gap]:
        """What the conditions may compare, the plainest first: parameters, the variable, then polynomials."""
        solver, given, field = self.solver, self.given, self.field
        free = [factor for factor in self.critical if self.variable.text not in factor.names]
        bounds = _ascending([x for found in self.critical.values() for x in found])
        free += self._leads()
        # A root that is real for some parameters only is made real for all, and its radicand is compared too.
        radicands = [r.args[0] for x in (*bounds, *self.critical) for r in x.walk() if r.op == "sqrt"]
        unsure = [u for u in dict.fromkeys(radicands) if -1 in solver.signs(given, u)]
        real = {Node("sqrt", u): Node("sqrt", Node("max", u, ZERO)) for u in unsure}
        gaps = [gap_of(solver, given, polynomial) for polynomial in dict.fromkeys(free + unsure)]
        gaps += [(self.variable, x) for x in bounds]
        gaps += [sides(field, factor) for factor in self.critical if factor not in free]
        gaps = [(left.replace(real), right.replace(real)) for left, right in gaps]
        useful = [
            gap
            for gap in dict.fromkeys(gaps)
            if solver.implies(given, solver.facts.defined(Node("-", *gap)))
            and len(solver.signs(given, Node("-", *gap))) > 1
        ]
        return [*useful, self.sides]

    def _thresholds(self, used: set[Node]) -> tuple[Node, ...]:
        # Where the two agree on a whole piece, a point of equality need not be a crossing.
        flat = not all(self.field.ratio(piece) for _, piece in self.pieces)
        candidates = [
            x
            for factor, found in self.critical.items()
            for x in found
            if x in used or (factor in self.crossings and not flat)
        ]
        meeting = every(self.given, self.targets[1])
        return tuple(
            x
            for x in _ascending(candidates)
            if not self.solver.never(meeting, self.solver.facts.defined(x), Node("==", self.variable, x))
        )

    def _steps(self, thresholds: tuple[Node, ...], conditions: list[Node]) -> Iterator[str]:
        for guard, piece in self.pieces[:MAX_LISTED]:
            where = f"Where {math(guard)}, the" if guard != TRUE else "The"
            yield f"{where} first minus the second is {math(self.field.factored(self.field.ratio(piece)))}."
        if thresholds:
            yield f"They can meet at {in_words([math(Node('==', self.variable, x)) for x in thresholds])}."
        for outcome, condition in zip(_OUTCOMES, conditions, strict=True):
            if condition != FALSE:
                yield f"{outcome} {'throughout' if condition == TRUE else f'exactly when {math(condition)}'}."


def _ascending(roots: list[Node]) -> list[Node]:
    """Numbers in order, then the rest as they came."""

    def place(x: Node) -> float:
        with suppress(ArithmeticError, KeyError):
            return float(value(x, {}, rough=True))
        return float("inf")

    return sorted(dict.fromkeys(roots), key=place)
