"""Compares a theorem's bound with a quoted one, and finds the parameters where the quote is right.

A theorem that holds for every eps > 0 may be used with any eps. So it gives each power of n that is strictly
above its own at eps = 0, whatever the logarithms are, and none that is not. Its other hypotheses on eps
must let eps be as small as one likes.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from symbolic.algebra.exact import TooHardError
from symbolic.deciding.inquiry import Inquiry
from symbolic.estimating.problem import decide_estimate
from symbolic.inference.statements import names_in
from symbolic.language.tree import FALSE, ONE, SIGNS, ZERO, Node, cases, every, name, some
from symbolic.results import Decision
from symbolic.smt.simplifying import describe, gap_of
from symbolic.smt.solver import Solver
from verify.drafts.quoting.growth import Term, terms
from verify.drafts.quoting.reading import EPS


@dataclass(frozen=True, kw_only=True)
class Quote:
    """Two bounds on one quantity, under the theorem's hypotheses on its parameters."""

    stated: Node
    quoted: Node
    is_upper: bool
    given: tuple[Node, ...]
    varying: frozenset[str]
    integers: frozenset[str]
    cancelled: frozenset[str] = frozenset()  # an exponent is put in lowest terms if it has one of these names


@dataclass(frozen=True, kw_only=True)
class Judgement(Decision):
    """`region` is where the theorem gives the quote, if that is not everywhere and could be described."""

    region: Node | None = None


def judge(quote: Quote, timeout: float) -> Iterator[Judgement]:
    """The verdict, and then the verdict with its region, for which there may be no time."""
    solver = Solver(names_in([quote.stated, quote.quoted, *quote.given, EPS]), quote.integers, timeout)
    fixed = [condition for condition in quote.given if condition.names.isdisjoint(quote.varying)]
    inquiry = Inquiry(solver, [*(c for c in fixed if EPS.text not in c.names), Node(">", EPS, ZERO)])
    try:
        target = _Comparison(quote, inquiry).condition()
    except TooHardError:
        yield from _as_an_estimate(quote, timeout)
        return
    with suppress(TooHardError):
        found = inquiry.settle(target, target)
        matters = target.names - (EPS.names - quote.quoted.names)
        witness = {text: x for text, x in found.witness.items() if text in matters}
        judgement = Judgement(
            verdict=found.verdict, reason=found.reason, witness=witness, queries=found.queries
        )
        yield judgement
        if found.verdict == "refuted":
            yield replace(judgement, region=_described(inquiry, target))


class _Comparison:
    def __init__(self, quote: Quote, inquiry: Inquiry) -> None:
        self.quote, self.inquiry = quote, inquiry
        powers = [
            part.args[0]
            for part in quote.stated.walk()
            if part.op == "^" and part.args[0].names & quote.varying
        ]
        if not powers:
            raise TooHardError
        changing = powers[0].names & quote.varying
        self.size = name(min(changing)) if len(changing) == 1 else powers[0]
        if not self._size_is_free():
            raise TooHardError
        self.stated, self.quoted = self._terms(quote.stated), self._terms(quote.quoted)
        self.allows_zero = every(*(c.replace({EPS: ZERO}) for c in quote.given if EPS.text in c.names))

    def _size_is_free(self) -> bool:
        """Whether the hypotheses let a lone size do nothing but grow from 1, and a ratio take any value."""
        limits = [c for c in self.quote.given if c.names & self.size.names & self.quote.varying]
        only_from_below = all(
            c.op in (">", ">=", "->") and c.args[0].op == "name" and not c.args[1].names & self.quote.varying
            for c in limits
        )
        return only_from_below and (
            self.size.op != "name" or any(c.op == "->" or c.args[1] == ONE for c in limits)
        )

    def _terms(self, bound: Node) -> list[Term]:
        field = self.inquiry.solver.field

        def lowest(x: Node) -> Node:
            return x if x.names.isdisjoint(self.quote.cancelled) else field.tree(field.ratio(x))

        return [
            replace(t, power=lowest(t.power), logs=lowest(t.logs), loglogs=lowest(t.loglogs))
            for t in terms(bound, self.size, self.quote.varying)
        ]

    def condition(self) -> Node:
        """The condition on the parameters under which the theorem gives the quote, for every eps in it."""
        if not self.inquiry.follows(every(*(term.positive for term in self.quoted))):
            raise TooHardError
        if self.quote.is_upper:
            large = [some(*(self._absorbs(a, b) for b in self.quoted)) for a in self.stated]
        elif any(EPS.text in term.power.names for term in self.stated):
            raise TooHardError
        else:
            large = [
                some(*(self._at_most(b, a, self._sharpest(b, "<")) for a in self.stated)) for b in self.quoted
            ]
        # A size such as n/tau may be small too, and then the least power is the largest term.
        small = []
        if self.size.op != "name":
            if not self.quote.is_upper:
                raise TooHardError
            small = [
                some(*(Node("<=", b.power, a.power.replace({EPS: ZERO})) for b in self.quoted))
                for a in self.stated
            ]
            if not all(self.inquiry.follows(Node(">=", a.power, ZERO)) for a in self.stated):
                raise TooHardError
        return every(*large, *small)

    def _absorbs(self, stated: Term, quoted: Term) -> Node:
        sharpest = self._sharpest(quoted, ">")
        if EPS.text not in stated.power.names:
            return self._at_most(stated, quoted, sharpest)
        least = stated.power.replace({EPS: ZERO})
        if not self.inquiry.follows(Node(">", stated.power, least)):
            raise TooHardError
        if sharpest is not None:
            return Node("<=", least, sharpest)
        exactly = every(self.allows_zero, self._at_most(replace(stated, power=least), quoted, None))
        return some(Node("<", least, quoted.power), exactly)

    def _sharpest(self, quoted: Term, op: str) -> Node | None:
        """The quote's power at eps = 0, if each eps > 0 makes the quote weaker than that."""
        if EPS.text not in quoted.power.names:
            return None
        limit = quoted.power.replace({EPS: ZERO})
        return limit if self.inquiry.follows(Node(op, quoted.power, limit)) else None

    def _at_most(self, a: Term, b: Term, sharpest: Node | None) -> Node:
        """That a is of no larger order than b. The quote's slack, if it has any, covers all logarithms."""
        if sharpest is not None:
            return Node("<=", a.power, sharpest) if self.quote.is_upper else Node("<=", sharpest, b.power)
        in_logs = Node("<=", a.logs, b.logs)
        if a.loglogs != b.loglogs:
            in_logs = every(in_logs, some(Node("<", a.logs, b.logs), Node("<=", a.loglogs, b.loglogs)))
        is_tied = every(Node("==", a.power, b.power), in_logs)
        return some(Node("<", a.power, b.power), is_tied)


def _described(inquiry: Inquiry, target: Node) -> Node | None:
    """The target in terms of the factors of its comparisons, if that is proved to say the same."""
    solver, given = inquiry.solver, inquiry.given
    if solver.never(given, target):
        return FALSE
    parts = [Node("-", *part.args) for part in target.walk() if part.op in SIGNS]
    choices = [Node("-", *part.args[:2]) for part in target.walk() if part.op in ("min", "max")]
    pieces = [piece for difference in parts for _, piece in cases(difference)]
    factors = dict.fromkeys(factor for x in [*choices, *pieces] for factor, _ in solver.field.factors(x)[1])
    region = describe(solver, given, target, [gap_of(solver, given, factor) for factor in factors])
    return region if inquiry.follows(Node("iff", region, target), seconds=1) else None


def _as_an_estimate(quote: Quote, timeout: float) -> Iterator[Judgement]:
    """For a bound of another form: it is given if it is at the same eps, and not if it fails even at eps = 0."""

    def decided(stated: Node) -> Decision:
        claim = Node("<~" if quote.is_upper else ">~", stated, quote.quoted)
        given = (*quote.given, Node(">", EPS, ZERO)) if EPS.text in claim.names else quote.given
        return decide_estimate(claim, given, quote.varying, quote.integers, timeout, explain=False)

    with suppress(TooHardError):
        found = decided(quote.stated)
        if found.verdict == "refuted" and EPS.text in quote.stated.names:
            sharpest = decided(quote.stated.replace({EPS: ZERO}))
            reason = "It fails with the same eps, and whether a smaller one serves was not settled."
            found = (
                sharpest if sharpest.verdict == "refuted" else Decision(verdict="undecided", reason=reason)
            )
        if found.verdict == "undefined":  # perhaps only at p = inf, where the quote has a limit
            found = replace(found, verdict="undecided")
        witness = {
            text: x
            for text, x in found.witness.items()
            if text in (quote.stated.names | quote.quoted.names) - quote.varying
        }
        yield Judgement(verdict=found.verdict, reason=found.reason, witness=witness, queries=found.queries)
