"""Does a claim follow from its premises? The kernel says so; the prover finds the values where it does not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symbolic.algebra.exact import TooHardError
from symbolic.calculus.sums import has_sums
from symbolic.files.inferring.hypotheses import left_out, limits_that_follow, tends
from symbolic.files.inferring.lemmas import clash, decided, restrictions, unmet
from symbolic.files.inferring.posing import Posed, with_premises
from symbolic.inference import rules
from symbolic.inference.obligations import NotProvedError, Obligation
from symbolic.inference.statements import Statement, Vocabulary, names_in, statement
from symbolic.language.names.slips import refuse_tied_to_an_index
from symbolic.language.printing import text_of
from symbolic.language.tree import (
    BINDERS,
    ZERO,
    Node,
    every,
    is_asymptotic,
    is_whole,
    name,
    negation,
    operands,
    some,
)
from symbolic.results import Decision, Query

_UNSETTLED = "was neither derived, nor shown not to follow."


def derive(goal: Posed, premises: Sequence[Posed], timeout: float) -> Iterator[Decision]:
    """`proved` if the claim follows, and `refuted` if it does not, though it may be true."""
    goal, claims = with_premises(goal, premises), [premise.claim for premise in premises]
    refuse_tied_to_an_index([goal.claim, *claims], [*goal.given, *claims])
    with suppress(TooHardError):
        if (empty := unmet(goal, goal.given)) is not None:
            yield empty
            return
        limits = limits_that_follow(goal, premises)
        derivation = _Derivation(replace(goal, given=(*goal.given, *limits)), premises)
        derivation.queries += [query for proof in limits.values() for query in proof.queries]
        found = _by_regimes(derivation)
        found = derivation.decision() if found is None else found
        if found and (hole := left_out(goal, premises)) is not None:
            found = hole
        yield found
        if found and _ties_a_fixed_name(goal):
            yield replace(found, notes=decided(goal, goal.claim, [*goal.given, *claims]).notes)
        if found.verdict == "refuted" and goal.claim.op in ("O", "o"):
            yield replace(found, notes=(*found.notes, *_on_a_missing_sign(goal, claims)))


def _on_a_missing_sign(goal: Posed, claims: Sequence[Node]) -> list[str]:
    """R = O(1) does not follow from R <= 1, though that is often what its author means."""
    sign = Node(">=", goal.claim.args[0], ZERO)
    if decided(goal, sign, [c for c in (*goal.given, *claims) if not has_sums(c)]):
        return []
    advice = f"assume {text_of(sign)} if that is true"
    return [f"{goal.claim.op}(...) bounds the absolute value: {advice}, or claim an upper bound with <~."]


def _ties_a_fixed_name(goal: Posed) -> bool:
    """Whether a hypothesis such as eps*log(n) <= 1 may keep a variable bounded. The prover has a note for that."""
    varying = goal.varying or frozenset()
    return is_asymptotic(goal.claim) and any(c.names & varying and c.names - varying for c in goal.given)


def _by_regimes(whole: "_Derivation") -> Decision | None:
    """The answer if no premise of some two or more applies everywhere, but one of them does at each point."""
    goal, premises = whole.goal, whole.premises
    regimes = [[c for c in premise.given if c not in goal.given] for premise in whole.conditional]
    if len(regimes) < 2 or not all(regimes) or any(is_asymptotic(c) for regime in regimes for c in regime):
        return None
    cases = [replace(goal, given=(*goal.given, *regime)) for regime in regimes]
    if regimes.count(regimes[0]) == len(regimes) or any(
        unmet(case, case.given) is not None for case in cases
    ):
        return None
    at_hand = [premise.claim for premise in premises if premise not in whole.conditional]
    in_a_regime = some(*(every(*regime) for regime in regimes))
    covered = decided(goal, in_a_regime, goal.given)
    if not covered and at_hand:  # Values that no regime covers must fit the other premises too.
        covered = decided(goal, in_a_regime, [*goal.given, *at_hand])
    if covered.verdict == "refuted" and frozenset.intersection(*map(names_in, regimes)):
        ids = ", ".join(premise.id for premise in whole.conditional)
        return replace(covered, reason=f"It needs the hypotheses of one of {ids}. {covered.reason}")
    if not covered:
        return None
    proofs = []
    for own, case, regime in zip(whole.conditional, cases, regimes, strict=True):
        elsewhere = [premise for premise in _Derivation(case, premises).conditional if premise is not own]
        part = _Derivation(case, [premise for premise in premises if premise not in elsewhere])
        found = part.decision()
        if found.verdict == "refuted" and elsewhere:
            found = _outside(
                part, [r for p, r in zip(whole.conditional, regimes, strict=True) if p in elsewhere]
            )
        if not found:
            return replace(found, reason=f"Take the case {text_of(every(*regime))}. {found.reason}")
        proofs.append(rules.decide(part.wanted, part.proofs))
        whole.queries += part.queries
    try:
        return whole.proved(rules.cases(whole.wanted, proofs))
    except NotProvedError as fault:
        return Decision(verdict="undecided", reason=f"It follows in each case, but {fault}.")


def _outside(case: "_Derivation", regimes: Sequence[Sequence[Node]]) -> Decision:
    """A gap in one regime counts only where no other applies, whose premise might close it."""
    apart = [some(*map(negation, regime)) for regime in regimes]
    found = _Derivation(replace(case.goal, given=(*case.goal.given, *apart)), case.premises).decision()
    reason = "One premise does not give it where the regimes overlap; state that range as a claim of its own."
    return found if found.verdict == "refuted" else Decision(verdict="undecided", reason=reason)


def _contradiction(goal: Posed, premises: Sequence[Posed]) -> str:
    if why := clash(goal, premises):
        return why
    quantities = {text for premise in premises for text in premise.quantities(premise.claim)}
    is_about_one = quantities & goal.claim.names or restrictions(goal, premises)
    if not is_about_one and decided(goal, goal.claim, goal.given).verdict == "refuted":
        return "they give this claim, which is false whatever their quantities are"
    return ""


class _Derivation:
    def __init__(self, goal: Posed, premises: Sequence[Posed]) -> None:
        names = goal.names.union(*(premise.names for premise in premises))
        self.goal, self.premises = goal, premises
        formulas = [formula for each in (goal, *premises) for formula in (*each.given, each.claim)]
        indices = {part.args[1].text for formula in formulas for part in formula.walk() if part.op in BINDERS}
        sorts = {text: "integer" if text in goal.integers else "real" for text in names | indices}
        self.vocabulary = Vocabulary(sorts)
        # The kernel may choose any value for a name that the claim leaves out. Here the premises say what it is.
        self.mentions = [Node("<=", name(text), name(text)) for text in sorted(names - goal.names)]
        self.wanted = self._statement(goal, self.mentions)
        self.stated: dict[str, Statement] = {}
        for premise in premises:
            whole = sorted((premise.integers & premise.names) - goal.integers)
            self.stated[premise.id] = self._statement(premise, [is_whole(name(text)) for text in whole])
        # A premise's hypotheses may rest on other premises. Those that are not seen to follow come last.
        self.proofs: list[rules.Proof] = []
        self.conditional = sorted(premises, key=lambda premise: len(self._needs(premise)))
        while ready := next(filter(self._applies, self.conditional), None):
            self.conditional.remove(ready)
            self.proofs.append(rules.assume(ready.id, self.stated[ready.id]))
        self.proofs += [rules.assume(premise.id, self.stated[premise.id]) for premise in self.conditional]
        self.queries: list[Query] = []

    def _needs(self, premise: Posed) -> list[Node]:
        return [c for c in self.stated[premise.id].given if c not in self.wanted.given]

    def _applies(self, premise: Posed) -> bool:
        try:
            if needs := self._needs(premise):
                rules.decide(replace(self.wanted, shown=tuple(needs)), self.proofs)
        except NotProvedError:
            return False
        return True

    def _statement(self, posed: Posed, also_given: Sequence[Node]) -> Statement:
        fixed = () if posed.varying is None else self.vocabulary.names.keys() - posed.varying
        stated = statement(self.vocabulary, [*posed.given, *also_given], [posed.claim], fixed)
        return replace(stated, fixed=stated.fixed | posed.inherited.intersection(fixed))

    def decision(self) -> Decision:
        """Asks the kernel. An obligation that its quick attempt leaves open gets the whole prover."""
        while True:
            try:
                proof = rules.decide(self.wanted, self.proofs)
                break
            except NotProvedError as fault:
                found = self._misfit(fault) if fault.obligation is None else self._settle(fault.obligation)
                if found is not None:
                    return found
        if why := _contradiction(self.goal, self.premises):
            return Decision(verdict="vacuous", reason=f"Its premises cannot all be true here: {why}.")
        return self.proved(proof)

    def proved(self, proof: rules.Proof) -> Decision:
        """The answer for a claim that has this proof."""
        return Decision(
            verdict="proved",
            reason=f"It follows from {', '.join(self.stated)}, as checked by machine.",
            queries=(*proof.queries, *self.queries),
            constant_depends_on=tuple(sorted(self.wanted.fixed)) if is_asymptotic(self.goal.claim) else None,
        )

    def _misfit(self, fault: NotProvedError) -> Decision:
        """Why a premise cannot be used here at all."""
        for id, premise in self.stated.items():
            if premise.has_constant and (moving := sorted(premise.fixed - self.wanted.fixed)):
                return _gap(f"The constant of {id} may depend on {moving[0]}, which varies here.")
            if limits := [c for c in premise.given if c.op == "->" and c not in self.wanted.given]:
                needs = f"{id} needs {text_of(limits[0])}, which"
                if tends(self.goal, limits[0], self.premises).verdict == "undecided":
                    return Decision(verdict="undecided", reason=f"{needs} {_UNSETTLED}")
                return _gap(f"{needs} is not assumed here, and does not follow.")
        return Decision(verdict="undecided", reason=f"It was not derived: {fault}.")

    def _settle(self, obligation: Obligation) -> Decision | None:
        """The answer for the whole claim, or None if the obligation is proved, and so is now a premise."""
        parts = operands("and", obligation.claim)
        statements = [proof.statement for proof in self.proofs]
        place = next((k for k, each in enumerate(statements) if parts[0] in each.given), len(statements))
        # Values that show a gap must fit all that is known so far, estimates too.
        known = [c for c in self.wanted.given if c not in self.mentions]
        known += [condition for each in statements[:place] for condition in each.shown]
        if set(parts) <= set(known):
            return Decision(verdict="undecided", reason=f"It was not derived: {text_of(parts[0])} is open.")
        answers = {part: decided(self.goal, part, known) for part in parts}
        if all(answers.values()):
            self.queries += [query for answer in answers.values() for query in answer.queries]
            settled = statement(self.vocabulary, known, parts, self.wanted.fixed)
            self.proofs.insert(place, rules.assume("the prover", settled))
            return None

        part = min(
            (part for part in parts if not answers[part]), key=lambda p: answers[p].verdict == "undecided"
        )
        found = answers[part]
        needy = [id for id, each in self.stated.items() if place < len(statements) and part in each.given]
        what = f"{needy[0]} needs {_worded(part)}, which" if needy else "It"
        if found.verdict == "undecided":
            return replace(found, reason=f"{what} {_UNSETTLED}")
        if found.verdict == "vacuous":
            return replace(found, reason=f"Its premises cannot all be true here. {found.reason}")
        source = "here" if needy else f"from {', '.join(self.stated)}"
        values = ", ".join(f"{text} = {x}" for text, x in found.witness.items())
        why = (
            f"It fails at {values}."
            if found.verdict == "refuted" and values and not found.path
            else found.reason
        )
        return replace(found, verdict="refuted", reason=f"{what} does not follow {source}. {why}")


def _gap(reason: str) -> Decision:
    return Decision(verdict="refuted", reason=reason)


def _worded(hypothesis: Node) -> str:
    is_integer = hypothesis == is_whole(hypothesis.args[0])
    return f"an integer {text_of(hypothesis.args[0])}" if is_integer else text_of(hypothesis)
