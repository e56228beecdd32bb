"""Can some lemmas be true? One that is taken on trust is not proved, but the prover still tries to fell it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symbolic.algebra.exact import TooHardError
from symbolic.calculus.sums import has_sums
from symbolic.deciding.inquiry import Inquiry
from symbolic.estimating.problem import decide_estimate, prove
from symbolic.estimating.statements import at_a_point, one_way
from symbolic.files.inferring.posing import Posed
from symbolic.inference.statements import has_limit, names_in
from symbolic.language.tree import ONE, TRUE, ZERO, Node, is_asymptotic, name, operands
from symbolic.results import Decision
from symbolic.smt.solver import Solver

SECONDS = 2  # of the solver's own steps, for each side question


def try_lemma(lemma: Posed, timeout: float) -> Iterator[Decision]:
    """Looks for a reason why it cannot be true, whatever its quantities are. `proved` means none."""
    quantities = sorted(lemma.quantities(lemma.claim))
    notes = (f"It is taken as a statement about {', '.join(quantities)}.",) if quantities else ()
    yield Decision(verdict="proved", reason="", notes=notes)
    with suppress(TooHardError):
        if (empty := unmet(lemma, lemma.given)) is not None:
            yield empty
            return
        # With a hypothesis such as err <= eps, even a claim about n and eps alone is one about err.
        is_about_one = any(_links(c, lemma.declared) for c in lemma.hypotheses)
        for part in () if is_about_one else operands("and", lemma.claim):
            found = None if lemma.quantities(part) else decided(lemma, part, lemma.given, timeout)
            if found is not None and found.verdict in ("refuted", "undefined"):
                note = "If it is not meant for all values of some name, list that name under quantities."
                yield replace(found, notes=(*found.notes, note))
                return
        if why := clash(lemma, [lemma]):
            yield Decision(verdict="vacuous", reason=f"It cannot be true throughout its hypotheses: {why}.")


def decided(posed: Posed, claim: Node, known: Sequence[Node], seconds: float = SECONDS) -> Decision:
    """The prover's verdict on a claim about the same names, from what is known."""
    if any(map(is_asymptotic, [claim, *known])):
        return decide_estimate(claim, known, posed.varying, posed.integers, seconds, explain=False)
    names = names_in([claim, *known])
    return Inquiry(Solver(names, names & posed.integers, seconds), list(known)).settle(claim, claim)


def unmet(posed: Posed, known: Sequence[Node]) -> Decision | None:
    """The verdict `vacuous`, if no values meet these conditions."""
    known = [condition for condition in known if not has_sums(condition)]
    conditions = [at_a_point(one_way(condition)) for condition in known]
    names = names_in(conditions)
    inquiry = Inquiry(Solver(names, names & posed.integers, SECONDS), conditions)
    if inquiry.solver.never(inquiry.given):
        return inquiry.settle(TRUE)
    # Points meet 0 < delta <= 1/n, but with delta fixed no sequence does as n -> inf.
    found = decided(posed, TRUE, known) if has_limit(known) else None
    return found if found is not None and found.verdict == "vacuous" else None


def clash(posed: Posed, lemmas: Sequence[Posed]) -> str:
    """Why these lemmas cannot hold throughout the hypotheses, or "". Anything would follow from them."""
    claims = [lemma.claim for lemma in lemmas]
    if unmet(posed, [*posed.given, *claims]) is not None:
        return "no values fit"
    restricting = restrictions(posed, lemmas)
    given = [c for c in posed.hypotheses if c not in restricting]
    quantities = {text for lemma in lemmas for text in lemma.quantities(lemma.claim)}
    ranged = posed.roles.ranged & names_in(claims)
    for text in sorted(ranged.intersection(ranged if posed.varying is None else posed.varying) - quantities):
        size = Node("abs", name(text))
        for bound, words in ((Node("<~", size, ONE), "bounded"), (Node("<~", ONE, size), "away from 0")):
            is_forced = prove(bound, [*given, *claims], posed.varying, posed.integers, SECONDS)
            if is_forced and decided(posed, bound, posed.given).verdict == "refuted":
                return f"{text} would have to stay {words}"
    return ""


def restrictions(posed: Posed, lemmas: Sequence[Posed]) -> list[Node]:
    """The hypotheses that a quantity meets only at some points, as err <= eps. True lemmas may tell which."""
    quantities = posed.declared.union(*(lemma.bounded for lemma in lemmas))
    shared = {c for lemma in lemmas for c in lemma.hypotheses}
    return [
        c
        for c in posed.hypotheses
        if _links(c, quantities) or (c.names & quantities and c not in shared and ZERO not in c.args)
    ]


def _links(condition: Node, quantities: frozenset[str]) -> bool:
    return len(condition.names) > 1 and not quantities.isdisjoint(condition.names)
