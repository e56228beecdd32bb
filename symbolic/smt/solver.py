"""Asks z3 whether conditions can hold together.

z3 is limited by its own count of steps, never by a clock, so its answers are the same on any machine under
any load. A "second" here is a fixed number of steps, which takes about that long. Where z3 stalls without
counting, the try is ended after so much processor time, and the next strategy has its turn.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import count

import z3

from symbolic.algebra.exact import Number
from symbolic.algebra.rational import Field
from symbolic.language.sympy_bridge import root, to_sympy
from symbolic.language.tree import ZERO, Node, every, name, negation, operands, relation
from symbolic.results import Query
from symbolic.smt import contexts
from symbolic.smt.axioms import ROUNDINGS, Facts
from symbolic.smt.encoding import Encoder, Problem, literal
from symbolic.smt.watchdog import checked

STEPS_PER_SECOND = 4_000_000  # z3 takes from 0.3 to 16 million, depending on the problem
FIRST_TRY = 0.05  # seconds; each later round gives every strategy twice as long
BRIEF = 0.5  # seconds, for a question that only makes an answer simpler
STALL = 2.0  # seconds of processor time that any one try may take
SLOWEST = 20  # times its steps' seconds, which a longer try may take
_MANY_FACTS = 30  # With more, most facts are idle and linear, and nlsat is no longer the best first try.
Strategies = Iterator[tuple[z3.Solver, float]]


@dataclass(frozen=True)
class Reply:
    """What z3 said to one problem."""

    answer: str  # "sat", "unsat" or "unknown"
    problem: Problem
    model: z3.ModelRef | None

    def __bool__(self) -> bool:
        """Whether the conditions are ruled out, which for a negated claim means that it is proved."""
        return self.answer == "unsat"

    @property
    def queries(self) -> tuple[Query, ...]:
        """The problem with its answer, for another solver to confirm; none if there is no answer."""
        if self.answer == "unknown":
            return ()
        return (Query(self.problem.smtlib, "sat" if self.answer == "sat" else "unsat"),)


def try_for(solver: z3.Solver, seconds: float) -> str:
    """One try of z3: "sat", "unsat", or "unknown" after so many seconds' steps or a stall."""
    solver.set(rlimit=min(int(seconds * STEPS_PER_SECOND), 2**32 - 1))
    return checked(solver, max(STALL, SLOWEST * seconds))


def _steps(solver: z3.Solver) -> int:
    """z3's count, which runs on through all the queries of a context."""
    return int(getattr(solver.statistics(), "rlimit_count", 0))


def linear_first(context: z3.Context, *, thorough: bool, seed: int = 0) -> z3.Solver:
    """z3's general solver, which takes each product for an unknown as long as it can.

    Only if `thorough` does it also use Gröbner bases and Horner forms, which mostly cost more than they save.
    """
    solver = z3.SimpleSolver(context)
    solver.set("random_seed", seed, "arith.nl.grobner", thorough, "arith.nl.horner", thorough)
    return solver


def _bare_nlsat(context: z3.Context) -> z3.Solver:
    return z3.Then("simplify", "tseitin-cnf", "nlsat", ctx=context).solver()


class Solver:
    """One problem's solver, with the time that is left for it."""

    def __init__(self, names: frozenset[str], integers: frozenset[str], timeout: float) -> None:
        self.seconds_left = timeout
        self.names, self.integers = sorted(names), integers
        self.field = Field(names)
        self.facts = Facts(self.field, integers)
        self.encoder = Encoder(self.field, self.facts)
        self._replies: dict[Node, Reply] = {}

    @cached_property
    def context(self) -> z3.Context:
        """z3's state, which many problems never need."""
        return contexts.context()

    def ask(self, *conditions: Node, seconds: float | None = None) -> Reply:
        """By default spends up to half the time that is left, which leaves some to look for a witness."""
        key = every(*conditions)
        if key not in self._replies or (self._replies[key].answer == "unknown" and seconds is None):
            seconds = min(seconds or self.seconds_left, self.seconds_left / 2)
            parts = operands("and", key)
            # Most claims about integers hold for all reals, and then any solver can confirm them.
            integers = key.names & self.integers
            whole = bool(integers) or any(part.op in ROUNDINGS for part in key.walk())
            reply = self.solve(self.encoder.problem(parts, None), seconds / (2 if whole else 1))
            if whole and reply.answer != "unsat":
                rounded = self._with_whole_model(reply)
                reply = (
                    self.solve(self.encoder.problem(parts, integers), seconds / 2)
                    if rounded is None
                    else rounded
                )
            self._replies[key] = reply
        return self._replies[key]

    def _with_whole_model(self, reply: Reply) -> Reply | None:
        """The model over the reals, rounded up where it must be whole, which is far quicker than a new search."""
        if reply.model is None:
            return None
        whole = (
            g
            for g in self.field.generators
            if g.op in ROUNDINGS or (g.op == "name" and g.text in self.integers)
        )
        values = {s: reply.model[z3.Real(s, self.context).decl()] for s in map(self.encoder.symbol, whole)}
        if any(z3.is_algebraic_value(x) for x in values.values()):
            return None
        exact = {symbol: Fraction(x.as_string()) for symbol, x in values.items() if x is not None}
        if all(x.denominator == 1 for x in exact.values()):
            return reply
        pins = "".join(f"(assert (= {symbol} {literal(math.ceil(x))}))\n" for symbol, x in exact.items())
        smtlib = reply.problem.smtlib.replace("(check-sat)", f"{pins}(check-sat)")
        pinned = self.solve(replace(reply.problem, smtlib=smtlib), FIRST_TRY)
        return pinned if pinned.answer == "sat" else None

    def never(self, *conditions: Node) -> bool:
        """Whether it is quickly proved that the conditions cannot all hold."""
        return self.ask(*conditions, seconds=BRIEF).answer == "unsat"

    def implies(self, given: Node, conclusion: Node) -> bool:
        """Whether the conclusion is quickly proved, at the points where it is defined."""
        return self.never(given, negation(conclusion))

    def signs(self, given: Node, x: Node) -> set[int]:
        """The signs that x may take."""
        if (fixed := self.field.ratio(x).constant()) is not None:
            return {(fixed > 0) - (fixed < 0)}
        for side, otherwise in ((1, "<="), (-1, ">=")):
            if self.never(given, Node(otherwise, x, ZERO)):
                return {side}
        return {side for side in (-1, 0, 1) if not self.never(given, Node(relation({side}), x, ZERO))}

    def solve(self, problem: Problem, seconds: float, strategies: Strategies | None = None) -> Reply:
        """Runs z3 on a problem that is already in SMT-LIB, with each strategy in turn for its own seconds."""
        reserve = self.seconds_left - seconds
        for solver, allowance in strategies or self._strategies(problem):
            allowance = min(allowance, self.seconds_left - reserve)
            if allowance * STEPS_PER_SECOND < 1:
                break
            solver.from_string(problem.smtlib)
            before = _steps(solver)
            answer = try_for(solver, allowance)
            spent = (_steps(solver) - before) % 2**32 / STEPS_PER_SECOND
            # A strategy that gives up at once is charged in full, or it would be tried without end.
            self.seconds_left -= allowance if answer == "unknown" else spent
            if answer != "unknown":
                return Reply(answer, problem, solver.model() if answer == "sat" else None)
        return Reply("unknown", problem, None)

    def _strategies(self, problem: Problem) -> Strategies:
        """The order of the variables decides whether nlsat takes a millisecond or a day, so several are tried."""
        context = self.context
        if problem.whole:
            yield linear_first(context, thorough=True), FIRST_TRY
        else:
            first = [partial(_bare_nlsat, context), partial(linear_first, context, thorough=False)]
            for make in reversed(first) if problem.smtlib.count("(assert") > _MANY_FACTS else first:
                yield make(), FIRST_TRY
        for seed in count():
            allowance = FIRST_TRY * 2 ** (seed // 2)
            if seed > 0 and seed % 2 == 0:
                yield linear_first(context, thorough=True), allowance
            tactic = z3.With(z3.Tactic("qfnra-nlsat", context), seed=seed, shuffle_vars=seed > 0)
            yield tactic.solver(), allowance

    def point(self, reply: Reply) -> dict[str, Number]:
        """The exact values of the variables in the model of a reply that is "sat"."""
        assert reply.model is not None
        values, point = {symbol.name(): reply.model[symbol] for symbol in reply.model.decls()}, {}
        for text in self.names:
            x = values.get(self.encoder.symbol(name(text)), z3.IntVal(0, self.context))
            if z3.is_algebraic_value(x):
                exact = to_sympy(root(x.index(), [c.as_long() for c in x.poly()]))
                point[text] = Fraction(exact.p, exact.q) if exact.is_Rational else exact
            else:
                point[text] = Fraction(x.as_string())
        return point
