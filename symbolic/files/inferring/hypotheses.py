"""What the kernel does not see in a theorem's hypotheses: the limits that follow, and the points left out."""

from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace

from symbolic.algebra.exact import TooHardError
from symbolic.calculus.sums import has_sums
from symbolic.estimating.proving.signs import Shapes
from symbolic.files.inferring.lemmas import SECONDS, decided
from symbolic.files.inferring.posing import Posed
from symbolic.inference.statements import has_limit, is_exact, names_in
from symbolic.language.printing import text_of
from symbolic.language.tree import BINDERS, ONE, ZERO, Node, every, is_whole, operands
from symbolic.results import Decision
from symbolic.smt.solver import Solver


def limits_that_follow(goal: Posed, premises: Sequence[Posed]) -> dict[Node, Decision]:
    """Each limit of a premise that the goal does not assume but implies, as h -> 0 if h == 1/n and n -> inf."""
    assumed = goal.hypotheses
    needed = dict.fromkeys(c for p in premises for c in p.hypotheses if c.op == "->" and c not in assumed)
    answers = {limit: tends(goal, limit, premises) for limit in needed}
    return {limit: answer for limit, answer in answers.items() if answer}


def tends(goal: Posed, limit: Node, premises: Sequence[Posed]) -> Decision:
    """Whether the limit follows from the goal's hypotheses, and from the premises that need no others."""
    if not has_limit(goal.given):
        return Decision(verdict="refuted", reason="No limit is assumed.")
    x, target = limit.args
    claim = every(Node(">", x, ZERO), Node("o", x, ONE) if target == ZERO else Node("o", ONE, x))
    assumed = set(goal.hypotheses)
    at_hand = [p.claim for p in premises if p.claim.names & x.names and assumed.issuperset(p.hypotheses)]
    return decided(goal, claim, [*goal.given, *at_hand])


def left_out(goal: Posed, premises: Sequence[Posed]) -> Decision | None:
    """The verdict, if a derivation passes over a point where a definition or a premise has no value.

    The kernel takes both as true, and so as defined. It would prove R <~ 1/n at s = 1 from R <~ 1/((s - 1)*n).
    """
    for place, tuning in enumerate(goal.tunings):
        key, body = tuning.args
        known = [c for c in goal.given if c not in goal.tunings[place:]]
        known += [premise.claim for premise in premises if premise.bounded & body.names]
        if (pole := _pole(goal, [body], known)) is not None:
            return replace(pole, reason=f"The definition of {key.text} has no value here: {pole.reason}")
        if key.text in goal.integers and body.op not in ("floor", "ceil"):
            found = _failure(goal, is_whole(body), known)
            if found is not None:
                return replace(
                    found, reason=f"{key.text} is to be whole, but {text_of(body)} is not. {found.reason}"
                )
    bounded = set[str]().union(*(premise.bounded for premise in premises))
    for premise in premises:
        quantities = bounded | (premise.quantities(premise.claim) - goal.roles.ranged)
        terms = _parts_free_of(quantities, premise.claim)
        if (pole := _pole(goal, terms, [*goal.given, *premise.given])) is not None:
            return replace(pole, verdict="refuted", reason=f"{premise.id} has no value here: {pole.reason}")
    return None


def _pole(goal: Posed, terms: Iterable[Node], known: Sequence[Node]) -> Decision | None:
    """Values at which one of the terms has none. The rules of signs clear most terms without a query."""
    terms = [term for term in terms if not has_sums(term)]
    shapes = Shapes([c for c in operands("and", every(*known)) if is_exact(c)])
    defined = Solver(names_in(terms), frozenset(), SECONDS).facts.defined
    doubtful = [Node("==", term, term) for term in terms if not shapes.shows(defined(term))]
    return _failure(goal, every(*doubtful), known) if doubtful else None


def _parts_free_of(quantities: Set[str], node: Node) -> Iterator[Node]:
    """Terms that have a value wherever the formula has, whatever its quantities are."""
    if not node.is_condition and node.names.isdisjoint(quantities) and not has_sums(node):
        yield node
    elif node.op not in BINDERS:
        if node.op == "/" and node.args[1].names.isdisjoint(quantities):
            yield Node("/", ONE, node.args[1])
        for arg in node.args:
            yield from _parts_free_of(quantities, arg)


def _failure(goal: Posed, claim: Node, known: Sequence[Node]) -> Decision | None:
    """Confirmed values at which the claim is false or undefined, if the prover finds some."""
    with suppress(TooHardError):
        if (found := decided(goal, claim, known)).verdict in ("refuted", "undefined"):
            return found
    return None
