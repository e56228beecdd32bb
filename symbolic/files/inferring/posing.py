"""Entries as trees, read so that one name means one thing in all of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from symbolic.estimating.statements import goals_and_assumptions
from symbolic.files.inferring.graph import in_order_of_need
from symbolic.files.inferring.quantities import Roles, comparisons, conclusions
from symbolic.files.questions import Question, by_id
from symbolic.language.inputs import variable, variables
from symbolic.language.names.slips import Shared
from symbolic.language.names.spelling import indices
from symbolic.language.scope import Scope, condition
from symbolic.language.tree import ESTIMATES, InputError, Node, every, is_asymptotic, name, operands


@dataclass(frozen=True)
class Posed:
    """One claim. `varying` is None if every name varies, and may hold names that only other claims use."""

    id: str
    scope: Scope
    given: tuple[Node, ...]
    claim: Node
    integers: frozenset[str]
    varying: frozenset[str] | None
    declared: frozenset[str]  # the names that are declared to be quantities
    tunings: tuple[Node, ...]  # the definitions that are among the hypotheses, each after those that it uses
    inherited: frozenset[str] = frozenset()  # names of its premises that it needs to be fixed or whole
    aims: frozenset[str] = frozenset()  # the quantities that the file's theorems bound

    @property
    def hypotheses(self) -> list[Node]:
        """What is given, with each `and` taken apart."""
        return operands("and", every(*self.given))

    @property
    def names(self) -> frozenset[str]:
        """The names in the claim and its hypotheses, and those that it inherits."""
        return self.claim.names.union(self.inherited, *(hypothesis.names for hypothesis in self.given))

    @property
    def roles(self) -> Roles:
        """What the hypotheses say of each name."""
        return Roles(self.given, self.integers)

    @property
    def bounded(self) -> set[str]:
        """The quantities that the claim sets out to bound, and those that are declared."""
        return set(self.declared).union(
            *(self.roles.bounded(part, self.aims) for part in conclusions(self.claim))
        )

    def quantities(self, claim: Node) -> set[str]:
        """The names in a part of the claim that may be quantities."""
        return self.roles.possible(claim) | (self.bounded & claim.names)


class Poser:
    """Reads the claims of one file that take part in an inference. `premises` has those that can be used."""

    def __init__(self, questions: Sequence[Question]) -> None:
        used = {id for question in questions for id in question.uses}
        taking_part = [q for q in questions if not q.fault and (q.is_on_trust or q.uses or q.id in used)]
        self._contested = _contested(taking_part)
        self._quantities, self._listed = set[str](), set[str]()
        self._aims = frozenset[str]()
        self.premises: dict[str, Posed] = {}
        relying = []
        for question in taking_part:
            with suppress(InputError):  # The entry gets its error when it is decided.
                relying += [self.posed(question)] if question.is_on_trust or question.uses else []
        known = by_id(questions)
        self._aims = self._aims.union(*(posed.bounded for posed in relying if known[posed.id].uses))
        self._quantities = _bounded([replace(posed, aims=self._aims) for posed in relying])
        # A name that one entry lets vary and another does not is fixed there on purpose.
        self._listed = {text for q in taking_part for text in variables(q.options.get("vary") or ())}
        for question in (known[id] for id in in_order_of_need(questions) if id in used):
            with suppress(InputError):
                if not question.fault:
                    beneath = [self.premises[id] for id in question.uses if id in self.premises]
                    self.premises[question.id] = _as_premise(self.posed(question), beneath)

    def alone(self, question: Question) -> Question:
        """A claim that stands alone, in which the file's quantities vary too. As constants they would prove it."""
        vary = question.options.get("vary")
        if question.kind != "claim" or vary is None or not self._quantities:
            return question
        defined = variables(list(question.options.get("define", {})))
        more = self._quantities.difference(self._listed, variables(vary), defined)
        options = {**question.options, "vary": [*vary, *map(Shared, sorted(more))]}
        return replace(question, options=options, quantities=question.quantities | more)

    def posed(self, question: Question) -> Posed:
        """The question's claim. Bad input raises InputError."""
        relies = bool(question.is_on_trust or question.uses)
        options = (question if relies else self.alone(question)).options
        define = options.get("define", {})
        # A quantity may depend on tau without saying so. So a value of tau is a hypothesis, and no abbreviation.
        pinned = [key for key in define if relies and variable(key) in self._contested]
        assume, integer, vary = options.get("assume", ()), options.get("integer", ()), options.get("vary")
        scope = Scope([question.text], assume, integer, define, vary=vary, pinned=pinned)

        claim, *given = map(_with_eps, (condition(scope.subject[0], "a claim"), *scope.assumptions))
        while claim.op == "implies" and is_asymptotic(claim):
            given, claim = [claim.args[0], *given], claim.args[1]
        goals_and_assumptions(claim, given)  # refuses R = o(1) with no limit, which would bring one in
        equations = [c.args for c in operands("and", every(*given)) if c.op == "=="]
        rounded = [
            left.text for left, right in equations if left.op == "name" and right.op in ("floor", "ceil")
        ]
        integers = _spelt([*scope.integers, *variables(integer), *rounded])
        tunings = tuple(map(_with_eps, scope.equations))
        posed = Posed(
            question.id,
            scope,
            tuple(given),
            claim,
            integers,
            None,
            _spelt(question.quantities),
            tunings,
            aims=self._aims,
        )
        if scope.varying is None:
            return posed
        # A quantity is no constant, even if it was left out of `vary`.
        listed = {*scope.varying, *variables(vary or ()), *question.quantities}
        listed.update(*(c.names for c in every(*given).walk() if c.op == "->"))
        if relies:
            beneath = (self.premises[id].bounded for id in question.uses if id in self.premises)
            listed |= self._quantities - (self._listed - posed.bounded.union(*beneath))
        return replace(posed, varying=_with_dependants(_spelt(listed), posed.names, tunings))


def with_premises(goal: Posed, premises: Sequence[Posed]) -> Posed:
    """The goal, in which a name that only its premises mention varies if it varies in one of their estimates.

    So does one whose index varies, as K_n with n.
    """
    if goal.varying is None:
        return goal
    estimates = [p for p in premises if any(part.op in ESTIMATES for part in comparisons(p.claim))]
    theirs = {text for p in estimates for text in (p.names if p.varying is None else p.varying)}
    names = goal.names.union(*(premise.names for premise in premises))
    return replace(goal, varying=_with_dependants(goal.varying | (theirs - goal.names), names, goal.tunings))


def _with_dependants(
    varying: frozenset[str], names: frozenset[str], tunings: Sequence[Node]
) -> frozenset[str]:
    """The varying names, and those whose index or definition holds one."""
    while True:
        more = {text for text in names if not varying.isdisjoint(indices(text))}
        more |= {c.args[0].text for c in tunings if varying & c.args[1].names}
        if more <= varying:
            return varying
        varying |= more


def _as_premise(derived: Posed, premises: Sequence[Posed]) -> Posed:
    """R <~ 1/n follows from R <~ B/n only with a constant that depends on B, though it does not mention B."""
    derived = with_premises(derived, premises)
    hidden = frozenset[str]().union(*(premise.names for premise in premises)) - derived.names
    has_constant = any(map(is_asymptotic, (derived.claim, *derived.given)))
    fixed = hidden - derived.varying if has_constant and derived.varying is not None else frozenset()
    return replace(derived, inherited=fixed | (hidden & derived.integers))


def _with_eps(tree: Node) -> Node:
    return tree.replace({name("epsilon"): name("eps")})


def _spelt(names: Iterable[str]) -> frozenset[str]:
    return frozenset("eps" if text == "epsilon" else str(text) for text in names)


def _contested(questions: Sequence[Question]) -> set[str]:
    """The names to which a lemma gives one meaning, and some other claim another. A free name has one too."""
    meanings: dict[str, set[str]] = defaultdict(set)
    in_lemmas: set[str] = set()
    for question in questions:
        own = dict.fromkeys(question.names or (), "")
        own |= {
            variable(key): "".join(body.split()) for key, body in question.options.get("define", {}).items()
        }
        for text, meaning in own.items():
            meanings[text].add(meaning)
        if not question.uses:
            in_lemmas.update(own)
    return {text for text in in_lemmas if len(meanings[text]) > 1}


def _bounded(claims: Collection[Posed]) -> set[str]:
    """The quantities that these claims bound, up to a constant or by something that varies."""
    bounds = [
        (posed, part, posed.roles.bounded(part, posed.aims))
        for posed in claims
        for part in conclusions(posed.claim)
    ]
    found = set[str]().union(*(posed.declared for posed in claims))
    # Were it a constant, a hypothesis such as A <~ 1 would assume nothing.
    assumed = (c.args[0] for posed in claims for c in posed.given if c.op in ESTIMATES)
    found |= {side.text for side in assumed if side.op == "name"}
    while True:
        more = {
            text
            for posed, part, bounded in bounds
            if part.op in ESTIMATES or part.names & found or part.names & (posed.varying or set())
            for text in bounded - found
        }
        more |= {text for posed, part, _ in bounds for text in posed.roles.fellow_terms(part, found)}
        if not more:
            return found
        found |= more
