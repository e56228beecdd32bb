"""Decides an estimate: is it defined, is there a proof or a path against it, and can the assumptions be met?"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from symbolic.algebra.exact import TooHardError
from symbolic.calculus.sums import Setting as Calculus
from symbolic.calculus.sums import has_sums, unused
from symbolic.deciding.inquiry import Inquiry
from symbolic.estimating import cautions, explain
from symbolic.estimating.cases import Case, cases
from symbolic.estimating.proving.setting import Attempt
from symbolic.estimating.refuting.findings import Finder
from symbolic.estimating.statements import at_a_point, goals_and_assumptions, refuse_ties
from symbolic.estimating.tactics import QUICK, SLOW, Tactic, by_expansion, chained, mirrored
from symbolic.language.printing import in_words, math, text_of
from symbolic.language.scope import Scope
from symbolic.language.tree import BINDERS, FALSE, TRUE, InputError, Node, every, is_asymptotic, number
from symbolic.limits import TIMEOUT
from symbolic.results import Decision, Query
from symbolic.smt.solver import BRIEF, Solver


def prove(
    claim: Node,
    assumptions: Sequence[Node],
    varying: frozenset[str] | None,
    integers: frozenset[str] = frozenset(),
    seconds: float = TIMEOUT,
) -> Attempt:
    """Tries to prove the claim defined and true. It seeks no path, and assumptions that clash imply anything."""
    try:
        return _Problem(claim, assumptions, varying, integers, seconds).attempt()
    except TooHardError:
        return Attempt("unsupported", "The formulas are too large.")


def decide_estimate(
    claim: Node,
    assumptions: Sequence[Node],
    varying: frozenset[str] | None,
    integers: frozenset[str] = frozenset(),
    seconds: float = TIMEOUT,
    *,
    explain: bool = True,
) -> Decision:
    """The verdict on an estimate. With `varying` None, every variable varies."""
    *_, last = _Problem(claim, assumptions, varying, integers, seconds).decisions(explain)
    return last


def decide(scope: Scope, explained: bool, timeout: float) -> Iterator[Decision]:
    """The verdict, and then the verdict with its explanation, for which there may be no time."""
    return _Problem(scope.subject[0], scope.assumptions, scope.varying, scope.integers, timeout).decisions(
        explained
    )


@dataclass(frozen=True)
class _Failure:
    case: Case
    attempt: Attempt
    need: Node | None = None  # a condition for the goal to be defined, which was not proved
    goal: tuple[Node, Node] | None = None  # as the case has it, and as it was typed


class _Problem:
    def __init__(
        self,
        claim: Node,
        assumptions: Sequence[Node],
        varying: frozenset[str] | None,
        integers: frozenset[str],
        seconds: float,
    ) -> None:
        self.goals, self.assumed = goals_and_assumptions(claim, assumptions)
        names = claim.names.union(*(c.names for c in self.assumed))
        self.limits = [part for c in self.assumed for part in c.walk() if part.op in ("->", "o")]
        tending = [c.args[0].names for c in self.limits if c.op == "->"]
        self.varying = (names if varying is None else names & frozenset(varying)).union(*tending)
        self.exponents = (self.varying & cautions.exponents(self.goals)) - every(*self.limits).names
        self.unlisted = varying is None
        self.fixed = tuple(sorted(names - self.varying))
        refuse_ties(self.assumed, self.varying)
        self.solver = Solver(names, names & frozenset(integers), seconds)  # an index is never among them
        self.reasons: dict[tuple[tuple[Node, ...], Node], str] = {}  # of the goals that a tactic proved

    @cached_property
    def cases(self) -> list[Case]:
        return list(cases(self.solver, self.goals, self.assumed, self.varying))

    @cached_property
    def _shares_a_constant(self) -> bool:
        """Whether the cases do. A negative bound wants a small one and a positive bound a large one."""
        return any(c.names & self.varying for case in self.cases for c in case.when)

    def attempt(self) -> Attempt:
        for failure in self._failures():
            return failure.attempt
        return Attempt("proved", queries=self._queries())

    def _queries(self) -> tuple[Query, ...]:
        return tuple(dict.fromkeys(query for case in self.cases for query in case.setting.queries))

    def _failures(self) -> Iterator[_Failure]:
        """Tries to prove each goal in each case."""
        quick = QUICK if self._shares_a_constant else (*QUICK, chained)
        for case in self.cases:
            if case.divergent is not None or case.obstacle:
                yield _Failure(
                    case, Attempt("unsupported", case.obstacle or "A sum or an integral diverges.")
                )
                continue
            for goal, typed in zip(case.goals, self.goals, strict=True):
                need = case.setting.doubtful_need(goal)
                if need is None:
                    attempt = case.setting.attempt(goal)
                elif not need.names <= set(self.solver.names):
                    attempt = Attempt(
                        "unsupported", "The orders of its sums do not show that it has a value."
                    )
                else:
                    attempt = Attempt("unsupported", f"It needs {text_of(need)}, which was not proved.")
                if not attempt and not self._rescued(case, goal, quick if need is None else [by_expansion]):
                    yield _Failure(case, attempt, need, (goal, typed))

    def _rescued(self, case: Case, goal: Node, tactics: Sequence[Tactic]) -> bool:
        step = next(filter(None, (tactic(case.setting, goal) for tactic in tactics)), None)
        if step is not None:
            self.reasons[case.when, goal] = step
        return step is not None

    def decisions(self, explained: bool) -> Iterator[Decision]:
        try:
            decision = self._verdict()
        except TooHardError:
            decision = Decision(verdict="undecided", reason="The formulas are too large.")
        decision = replace(decision, constant_depends_on=self.fixed)
        if decision:
            notes = cautions.bounded(self.cases, self.goals, self.assumed, self.varying)
            held = cautions.held(self.cases, self.assumed, self.varying)
            decision = replace(decision, notes=(*notes, *held))
        elif decision.verdict == "refuted" and self.unlisted:
            decision = replace(decision, notes=tuple(cautions.moved(decision, self.exponents, self.varying)))
        yield decision
        if decision and explained:
            steps = [step for case in self.cases for step in explain.proof(case, self.reasons)]
            yield replace(decision, steps=tuple(steps))
        for restated in (self._with_fixed_exponents, partial(self._with_integrals, explained)):
            with suppress(TooHardError, InputError):
                if decision.verdict == "undecided" and (second := restated()) is not None:
                    yield second
                    return

    def _restated(self, claim: Node, more: list[Node], varying: frozenset[str], explained: bool) -> Decision:
        integers, seconds = self.solver.integers, self.solver.seconds_left / 2
        return decide_estimate(claim, [*self.assumed, *more], varying, integers, seconds, explain=explained)

    def _with_fixed_exponents(self) -> Decision | None:
        """No rule sums j^a while a varies. But a path that holds a still is a path, and a proof is worth knowing."""
        if not (exponents := self.exponents) or self.attempt().outcome != "unsupported":
            return None
        found = self._restated(every(*self.goals), [], self.varying - exponents, explained=False)
        if found.verdict in ("refuted", "undefined"):
            return replace(found, constant_depends_on=self.fixed)
        if not found or self.varying == exponents:
            return None
        names = in_words(sorted(exponents))
        reason = (
            f"It holds if the constant may depend on {names}. To ask that, list only the others in --vary."
        )
        return Decision(verdict="undecided", reason=reason, constant_depends_on=self.fixed)

    def _with_integrals(self, explained: bool) -> Decision | None:
        """The order of a sum loses its constant, which an integral keeps: sum(1/j, j, 1, n) = log(n) + O(1)."""
        claim = every(*self.goals)
        sums = list(dict.fromkeys(part for part in claim.walk() if part.op in BINDERS))
        if [part.op for part in sums] != ["sum"]:
            return None
        calculus = Calculus(self._exact.given, self.solver.integers, [])
        share = unused("theta", frozenset(self.solver.names))
        form, bound = calculus.integrated(sums[0], share), Node("<=", Node("abs", share), number(2))
        found = self._restated(claim.replace({sums[0]: form}), [bound], self.varying | share.names, explained)
        if not found:
            return None  # A path is no refutation, as it chooses the share.
        step = f"As its terms are monotone, {math(Node('==', sums[0], form))} with {math(bound)}."
        return replace(found, steps=(step, *found.steps), queries=calculus.proof().queries + found.queries)

    def _verdict(self) -> Decision:
        # A claim that is undefined somewhere is not called false elsewhere.
        failures = sorted(self._failures(), key=lambda failure: not (failure.need or failure.case.divergent))
        for failure in failures:
            if (finding := self._finding(failure)) is not None:
                return replace(finding, queries=failure.attempt.queries)
        slow = SLOW if self._shares_a_constant else (mirrored, *SLOW)
        left = (f for f in failures if f.need or not f.goal or not self._rescued(f.case, f.goal[0], slow))
        stuck = next(left, None)
        queries = self._queries()
        if (empty := self._emptiness(certain=stuck is None)) is not None:
            return empty
        if stuck is not None:
            return _undecided(stuck.attempt)
        return Decision(verdict="proved", reason=self._meaning(), queries=queries)

    def _finding(self, failure: _Failure) -> Decision | None:
        case, need, finder = failure.case, failure.need, Finder(failure.case, self.assumed)
        if case.divergent is not None:
            return finder.divergence(case.divergent)
        if need is not None and (pole := self._pole(case, finder, need)) is not None:
            return pole
        return None if failure.goal is None else finder.refutation(*failure.goal)

    def _pole(self, case: Case, finder: Finder, need: Node) -> Decision | None:
        """Where the claim has no value: at a single point, from the exact prover, or else along a path."""
        if self._is_pointwise and not case.orders:
            plain = [Node("<=", *goal.args) if is_asymptotic(goal) else goal for goal in self.goals]
            if (found := self._exact.settle(every(*plain))).verdict == "undefined":
                return found
        return finder.pole(need)

    @property
    def _is_pointwise(self) -> bool:
        """Whether a point that the exact prover finds meets all the assumptions."""
        return not self.limits and not any(map(has_sums, self.assumed))

    @cached_property
    def _exact(self) -> Inquiry:
        return Inquiry(self.solver, [at_a_point(c) for c in self.assumed if not has_sums(c)])

    def _emptiness(self, certain: bool) -> Decision | None:
        """Why nothing meets the assumptions. With `certain`, a doubt about that is reported too."""
        finders = [Finder(case, self.assumed) for case in self.cases]
        if any(finder.search.plain_path() for finder in finders):
            return None
        attempts = [case.setting.attempt(FALSE) for case in self.cases]
        if not all(attempts) and any(finder.any_path() for finder in finders):
            return None
        if self._is_pointwise and (met := self._exact.settle(TRUE)).verdict != "undecided":
            return None if met else met
        proofs = attempts if all(attempts) else [self._exact.follows(FALSE, seconds=BRIEF / 5)]
        if all(proofs):
            reason = "The assumptions cannot be met: no sequence of points satisfies them all."
            step = f"Nothing satisfies {in_words([math(c) for c in self.assumed])}."
            queries = tuple(query for proof in proofs for query in proof.queries)
            return Decision(verdict="vacuous", reason=reason, steps=(step,), queries=queries)
        reason = "It follows from the assumptions, but no point that meets them was found or ruled out."
        return Decision(verdict="undecided", reason=reason) if certain else None

    def _meaning(self) -> str:
        how = " up to a constant" if any(goal.op == "<~" for goal in self.goals) else ""
        where = ", eventually" if self.limits else " at every point that meets the assumptions"
        if any(c.op == "<~" for c in self.assumed):
            where += ", given the constants of the hypotheses"
        return f"It holds{how}{where}."


def _undecided(attempt: Attempt) -> Decision:
    if attempt.outcome == "unknown":
        return Decision(
            verdict="undecided",
            reason="No path against it was found, and z3 ran out of time.",
            cut_short="time",
        )
    reason = "The orders of magnitude do not prove it, but no path along which it fails was confirmed."
    return Decision(verdict="undecided", reason=attempt.reason or reason)
