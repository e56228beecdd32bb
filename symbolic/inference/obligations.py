"""Does one condition follow from others? The prover answers, with each quantity as an unknown number.

Only terms that are equal as typed share an unknown. So the prover learns nothing about a quantity but what
the premises say, and its sort.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from symbolic.algebra.exact import TooHardError
from symbolic.inference.statements import (
    AGAINST_ZERO,
    NUMBERS,
    WHOLE,
    Vocabulary,
    has_limit,
    has_quantity,
    is_exact,
    names_in,
)
from symbolic.language.printing import text_of
from symbolic.language.tree import BINDERS, ESTIMATES, ZERO, Node, every, name, operands, some
from symbolic.results import Decision, Query

if TYPE_CHECKING:
    from symbolic.deciding.inquiry import Inquiry

SECONDS = 4  # of the solver's own steps, for one obligation
ABSURD = Node("<", ZERO, ZERO)


class Posed(NamedTuple):
    """An obligation as the prover sees it, with the names that vary and those that are whole."""

    claim: Node
    assumptions: tuple[Node, ...]
    varying: frozenset[str]
    integers: frozenset[str]

    @property
    def is_exact(self) -> bool:
        """Whether it is a question about the reals alone."""
        return all(map(is_exact, (*self.assumptions, self.claim)))


@dataclass(frozen=True)
class Obligation:
    """`claim` is to follow from `known`. Constants may depend on the `fixed` names."""

    vocabulary: Vocabulary
    known: tuple[Node, ...]
    claim: Node
    fixed: frozenset[str]
    role: str = field(compare=False)  # what the claim is, in words

    @cached_property
    def unknowns(self) -> dict[Node, Node]:
        """A name for each quantity, and for each sum of quantities. No typed name begins with an underscore."""
        terms = dict.fromkeys(term for node in (*self.known, self.claim) for term in _outermost(node))
        return {term: name(f"_{term.text or term.op}_{count}") for count, term in enumerate(terms)}

    @cached_property
    def posed(self) -> Posed:
        """The question for the prover."""
        claim, *assumptions = (node.replace(self.unknowns) for node in (self.claim, *self.known))
        if names_in([claim, *assumptions]) & self.vocabulary.ambient:
            assumptions += self.vocabulary.throughout
        terms = {text: name(text) for text in sorted(names_in([claim, *assumptions]))}
        terms |= {unknown.text: term for term, unknown in self.unknowns.items()}
        sorts = {text: self.vocabulary.sort_of(term) for text, term in terms.items()}
        assumptions += [
            Node(AGAINST_ZERO[s], name(text), ZERO) for text, s in sorts.items() if s in AGAINST_ZERO
        ]
        varying = frozenset(text for text, term in terms.items() if not term.names <= self.fixed)
        integers = frozenset(text for text in terms if sorts[text] in WHOLE)
        return Posed(claim, tuple(dict.fromkeys(assumptions)), varying, integers)

    @property
    def narrowed(self) -> "Obligation":
        """With only what bears on the claim. No estimate bears on an exact one, unless in a limit."""
        known = self.known
        if is_exact(self.claim) and not any(node.op == "->" for node in known):
            known = tuple(filter(is_exact, known))
        return replace(self, known=_bearing_on(self.claim, known))

    def failure(self, *, definite: bool) -> "NotProvedError":
        """The error that says that it does not follow or, unless `definite`, that it was not decided."""
        verdict = "does not follow" if definite else "was not decided"
        return NotProvedError(f"{self.role}, {text_of(self.claim)}, {verdict}", self, definite=definite)

    def explained(self) -> Decision:
        """The prover's full answer, with confirmed values where it does not follow. This is slower."""
        if self.posed.is_exact:
            return _inquiry(self.posed).settle(self.posed.claim, self.posed.claim)
        from symbolic.estimating.problem import decide_estimate

        return decide_estimate(*self.posed, SECONDS)

    @property
    def with_functions(self) -> "Obligation":
        """With the knowledge that a quantity has one value at equal numbers, however they are typed."""
        alike = []
        for one, other in combinations(self.unknowns, 2):
            if one.op == other.op == "call" and one.text == other.text:
                pairs = [(x, y) for x, y in zip(one.args, other.args, strict=True) if x != y]
                if all(self.vocabulary.sort_of(x) in NUMBERS for x, y in pairs):
                    alike.append(some(*(Node("!=", x, y) for x, y in pairs), Node("==", one, other)))
        return replace(self, known=(*self.known, *alike))


class NotProvedError(Exception):
    """A rule does not apply. If `definite`, the prover has a countermodel, or the rule's own conditions fail.

    Neither shows that the conclusion is false: it may follow from other premises.
    """

    def __init__(self, reason: str, obligation: Obligation | None = None, *, definite: bool = True) -> None:
        super().__init__(reason)
        self.obligation, self.definite = obligation, definite


def discharge(
    vocabulary: Vocabulary, known: Sequence[Node], claims: Sequence[Node], fixed: frozenset[str], role: str
) -> tuple[Query, ...]:
    """The queries that prove the claims from what is known. `role` says what they are, for an error."""
    queries: list[Query] = []
    for obligation in _obligations(vocabulary, known, claims, fixed, role):
        outcome, asked = _answer(obligation.narrowed.posed)
        if outcome != "proved":
            raise obligation.failure(definite=outcome == "countermodel")
        queries += asked
    return tuple(queries)


def try_values(
    vocabulary: Vocabulary, known: Sequence[Node], claims: Sequence[Node], fixed: frozenset[str], role: str
) -> None:
    """Raises what `discharge` would, if values quickly show that a claim does not follow. No solver is used."""
    from symbolic.inference.countermodels.search import countermodel

    for obligation in _obligations(vocabulary, known, claims, fixed, role):
        if countermodel(*obligation.narrowed.posed):
            raise obligation.failure(definite=True)


def can_be_met(
    vocabulary: Vocabulary, known: Sequence[Node], fixed: frozenset[str], *, confirmed: bool
) -> bool | None:
    """Whether some values meet all these conditions, or None if that was not decided.

    Unless the values are to be `confirmed`, a model will do in which powers and logarithms are only bounded.
    """
    from symbolic.estimating.statements import at_a_point, one_way
    from symbolic.inference.countermodels.search import countermodel

    usable = [node for node in known if node.is_condition]
    if not has_limit(usable):
        usable = [at_a_point(one_way(node)) for node in usable]
    obligation = Obligation(vocabulary, tuple(usable), ABSURD, fixed, "a contradiction")
    if countermodel(*obligation.posed):
        return True
    outcome, _ = _answer(obligation.posed)
    if outcome == "countermodel" and confirmed:
        return {"refuted": True, "vacuous": False}.get(obligation.explained().verdict)
    return {"countermodel": True, "proved": False}.get(outcome)


def _obligations(
    vocabulary: Vocabulary, known: Sequence[Node], claims: Sequence[Node], fixed: frozenset[str], role: str
) -> list[Obligation]:
    pending = [claim for claim in claims if claim not in known]
    if missing := [claim for claim in pending if not is_exact(claim) and claim.op not in ESTIMATES]:
        raise NotProvedError(f"{role}, {text_of(missing[0])}, is not among the premises")
    usable = tuple(node for node in known if node.is_condition)
    goals = [claim for claim in pending if claim.op in ESTIMATES]
    if exact := list(filter(is_exact, pending)):
        goals.insert(0, every(*exact))
    return [Obligation(vocabulary, usable, claim, fixed, role) for claim in goals]


@lru_cache(maxsize=4096)  # A control repeats most obligations of its inference.
def _answer(posed: Posed) -> tuple[str, tuple[Query, ...]]:
    if not posed.is_exact:
        from symbolic.estimating.problem import prove

        attempt = prove(*posed, SECONDS)
        return attempt.outcome, tuple(attempt.queries)
    try:
        inquiry = _inquiry(posed)
        doubtful = _not_plain(posed, inquiry.solver.facts.defined)
        if not doubtful:
            return "proved", ()
        reply = inquiry.follows(every(*doubtful), seconds=SECONDS)
    except TooHardError:
        return "unknown", ()
    return {"unsat": "proved", "sat": "countermodel"}.get(reply.answer, "unknown"), reply.queries


def _not_plain(posed: Posed, defined: Callable[[Node], Node]) -> list[Node]:
    """The parts of an exact claim that the rules of signs leave open. They settle most hypotheses, such as n^t > 0."""
    from symbolic.estimating.proving.signs import Shapes

    shapes = Shapes(posed.assumptions)

    def is_plain(c: Node) -> bool:
        if any(part.op in (*BINDERS, "inf") for part in c.walk()) or not shapes.shows(defined(c)):
            return False
        return (c.op == "==" and c.args[0] == c.args[1]) or shapes.shows(c)

    return [c for c in operands("and", posed.claim) if not is_plain(c)]


def _inquiry(posed: Posed) -> "Inquiry":
    # Every command imports the claims, and not every one needs the solver.
    from symbolic.deciding.inquiry import Inquiry
    from symbolic.smt.solver import Solver

    claim, assumptions, _, integers = posed
    return Inquiry(Solver(names_in([claim, *assumptions]), integers, SECONDS), list(assumptions))


def _bearing_on(claim: Node, known: tuple[Node, ...]) -> tuple[Node, ...]:
    """What is linked to the claim by a chain of shared unknowns. Leaving out the rest saves most of the time."""
    if claim.op == "o":  # It is about every limit that is assumed.
        claim = every(claim, *(node for node in known if node.op == "->"))
    if _outermost(claim):
        known = _linked(claim, known, lambda node: frozenset(_outermost(node)))
    return _linked(claim, known, _variables) if _variables(claim) else known


def _linked(
    claim: Node, known: tuple[Node, ...], marks: Callable[[Node], frozenset[Node]]
) -> tuple[Node, ...]:
    reached, marked = marks(claim), [marks(node) for node in known]
    while more := frozenset[Node]().union(*(own for own in marked if own & reached)) - reached:
        reached |= more
    return tuple(node for node, own in zip(known, marked, strict=True) if own <= reached)


@lru_cache(maxsize=16384)
def _variables(node: Node) -> frozenset[Node]:
    if node.op == "name" or _outermost(node) == (node,):
        return frozenset([node])
    return frozenset[Node]().union(*map(_variables, node.args))


@lru_cache(maxsize=16384)
def _outermost(node: Node) -> tuple[Node, ...]:
    if node.op == "call" or (node.op == "sum" and has_quantity(node)):
        return (node,)
    return tuple(term for arg in node.args for term in _outermost(arg))
