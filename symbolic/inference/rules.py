"""The only ways to make a proof: assume, instantiate, decide, sum, take a sum apart, induction and cases.

A proof lists what was assumed beneath it. A rule that does not apply raises NotProvedError, or InputError
if what it was given makes no sense.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass

from symbolic.inference.obligations import NotProvedError, discharge
from symbolic.inference.statements import (
    WHOLE,
    Statement,
    Vocabulary,
    has_limit,
    has_quantity,
    is_exact,
    names_in,
    statement,
)
from symbolic.language.printing import text_of
from symbolic.language.tree import ASYMPTOTIC, BINDERS, ONE, ZERO, InputError, Node, every, name, some
from symbolic.results import Query

_BY_A_RULE = object()


@dataclass(frozen=True)
class Proof:
    """A statement that is true if those `assumed` are. `queries` lets another solver check the prover."""

    statement: Statement
    assumed: frozenset[str]
    queries: tuple[Query, ...]
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _BY_A_RULE:
            raise TypeError("only a rule makes a proof")


def _proof(proved: Statement, premises: Sequence[Proof] = (), queries: Iterable[Query] = ()) -> Proof:
    assumed = frozenset[str]().union(*(premise.assumed for premise in premises))
    asked = dict.fromkeys([*(query for premise in premises for query in premise.queries), *queries])
    return Proof(proved, assumed, tuple(asked), _BY_A_RULE)


def assume(label: str, taken: Statement) -> Proof:
    """Takes a statement on trust. Every proof that rests on it lists the label."""
    return Proof(taken, frozenset([label]), (), _BY_A_RULE)


def instantiate(proof: Proof, terms: Mapping[str, Node], vocabulary: Vocabulary) -> Proof:
    """Puts terms for names. They must be defined, and what replaces a fixed name is fixed in turn."""
    general = proof.statement
    _check_vocabulary(vocabulary, general)
    for text, term in terms.items():
        if text not in general.names or text in vocabulary.ambient:
            raise InputError(f"the premise has no {text} that could be replaced")
        vocabulary.expect(term, vocabulary.names[text])
    if terms and any(condition.op in ASYMPTOTIC for condition in general.given):
        raise InputError("a statement that assumes an estimate or a limit cannot be instantiated")
    parts = (part for condition in general.given for part in condition.walk())
    if any(map(has_quantity, terms.values())) and any(p.op in BINDERS and not has_quantity(p) for p in parts):
        # It may be undefined, and so not be met, whereas a sum of quantities always has a value.
        raise InputError("no quantity can be put into a statement that assumes something of a plain sum")
    changes = {name(text): term for text, term in terms.items()}
    given = [*_defined(terms.values()), *(condition.replace(changes) for condition in general.given)]
    shown = [condition.replace(changes) for condition in general.shown]
    fixed = names_in(name(text).replace(changes) for text in general.fixed)
    return _proof(statement(vocabulary, given, shown, fixed), [proof])


def decide(goal: Statement, premises: Sequence[Proof]) -> Proof:
    """Proves the goal over the reals, or as an estimate.

    A premise's hypotheses must follow from those of the goal, and from the premises before it.
    """
    vocabulary, known, queries = goal.vocabulary, list(goal.given), list[Query]()
    fixed = _fixed_with(goal, premises)
    for premise in premises:
        needed, role = [c for c in premise.statement.given if c not in known], "a hypothesis of a premise"
        try:  # Most follow from the goal's own hypotheses, which is a smaller problem.
            queries += discharge(vocabulary, goal.given, needed, fixed, role)
        except NotProvedError:
            queries += discharge(vocabulary, known, needed, fixed, role)
        known += premise.statement.shown
    queries += discharge(vocabulary, known, goal.shown, fixed, "the conclusion")
    return _proof(goal, premises, queries)


def add_up(proof: Proof, index: str) -> Proof:
    """From a relation at each integer of a range, that between the sums. Sums are linear."""
    termwise = proof.statement
    low, high, others = _range(termwise, index)
    if high is None or index in termwise.fixed:
        raise NotProvedError(f"a sum over {index} needs a last term, and a constant that is free of {index}")
    outside: list[Node] = []  # These leave the sum, and so have to be defined even if it is empty.

    def total(term: Node) -> Node:
        if index not in term.names:
            outside.append(term)
            return Node("*", high if low == ONE else Node("+", Node("-", high, low), ONE), term)
        if term.op in ("+", "-", "neg"):
            return Node(term.op, *map(total, term.args))
        first, *rest = term.args or (term,)
        if term.op == "*" and index not in first.names:
            outside.append(first)
            return Node("*", first, total(rest[0]))
        if term.op in ("*", "/") and index not in rest[0].names:
            outside.append(Node(term.op, ONE, rest[0]))
            return Node(term.op, total(first), rest[0])
        return Node("sum", term, name(index), low, high)

    if any(condition.op not in ("<=", "==", ">=", "<~", ">~") for condition in termwise.shown):
        raise NotProvedError("only <=, ==, >=, <~ and >~ can be summed")
    shown = [Node(condition.op, *map(total, condition.args)) for condition in termwise.shown]
    given = [*others, Node("<=", low, Node("+", high, ONE)), *_defined(outside)]
    return _proof(statement(termwise.vocabulary, given, shown, termwise.fixed), [proof])


def empty_sum(total: Node, vocabulary: Vocabulary) -> Proof:
    """A sum of quantities that ends before it starts is 0."""
    _, _, low, high = _parts(total)
    shown = Node("implies", Node("<", high, low), Node("==", total, ZERO))
    return _proof(statement(vocabulary, _defined([low, high]), [shown]))


def last_term(total: Node, vocabulary: Vocabulary) -> Proof:
    """Any other sum of quantities is its last term, added to the sum of the rest."""
    body, index, low, high = _parts(total)
    rest, last = Node("sum", body, index, low, Node("-", high, ONE)), body.replace({index: high})
    shown = Node("implies", Node("<=", low, high), Node("==", total, Node("+", rest, last)))
    return _proof(statement(vocabulary, _defined([low, high, last]), [shown]))


def base_and_step(goal: Statement, index: str) -> tuple[Statement, Statement]:
    """What `induction` needs to have proved. An estimate is refused, as its constant could grow each step."""
    low, high, others = _range(goal, index)
    if not all(map(is_exact, goal.shown)):
        raise NotProvedError("induction is for exact statements")
    current = name(index)
    limit = [] if high is None else [Node("<=", current, high)]

    def at(term: Node, conditions: Sequence[Node]) -> list[Node]:
        return [condition.replace({current: term}) for condition in conditions]

    before = at(Node("-", current, ONE), goal.shown)
    later = [*others, Node("<=", Node("+", low, ONE), current), *limit, *before]
    return (
        statement(goal.vocabulary, [*others, *_defined([low]), *at(low, limit)], at(low, goal.shown)),
        statement(goal.vocabulary, later, goal.shown),
    )


def induction(goal: Statement, index: str, base: Proof, step: Proof) -> Proof:
    """What holds at the first integer of a range, and passes from each to the next, holds at all."""
    if (base.statement, step.statement) != base_and_step(goal, index):
        raise NotProvedError("these are not the base and the step of that induction")
    return _proof(goal, [base, step])


def cases(goal: Statement, proofs: Sequence[Proof]) -> Proof:
    """Each proof has the goal's conclusions under further hypotheses, and these cover every point."""
    fixed = _fixed_with(goal, proofs)
    if any(proof.statement.shown != goal.shown for proof in proofs):
        raise NotProvedError("a case has another conclusion")
    queries = discharge(goal.vocabulary, goal.given, [one_of(goal, proofs)], fixed, "one of the cases")
    for estimate in (condition for condition in goal.shown if condition.op in ASYMPTOTIC):
        if estimate.op not in ("<~", ">~"):
            raise NotProvedError("of estimates, only <~ and >~ can be proved by cases")
        # The largest of the cases' constants serves for all, unless the sides are negative.
        signed = Node(">=", estimate.args[1], ZERO)
        queries += discharge(goal.vocabulary, goal.given, [signed], fixed, "the sign of the bound")
    return _proof(goal, proofs, queries)


def one_of(goal: Statement, proofs: Sequence[Proof]) -> Node:
    """The condition that some case applies."""
    further = [[c for c in proof.statement.given if c not in goal.given] for proof in proofs]
    if not all(is_exact(condition) for conditions in further for condition in conditions):
        raise NotProvedError("a case is given by comparisons")
    return some(*(every(*conditions) for conditions in further))


def _fixed_with(goal: Statement, premises: Sequence[Proof]) -> frozenset[str]:
    """The names that constants may depend on. One that the goal does not mention can be given any value."""
    fixed = goal.fixed
    for premise in (proof.statement for proof in premises):
        _check_vocabulary(goal.vocabulary, premise)
        if has_limit(premise.shown) and not has_limit(premise.given):
            raise NotProvedError("a premise holds only in a limit, and does not say in which")
        if premise.has_constant:
            if varying := sorted(premise.fixed & goal.names - goal.fixed):
                raise NotProvedError(f"the constant of a premise depends on {varying[0]}, which varies here")
            fixed |= premise.fixed
    return fixed


def _check_vocabulary(vocabulary: Vocabulary, premise: Statement) -> None:
    if not vocabulary.includes(premise.vocabulary):
        raise InputError("a premise is stated in another vocabulary")


def _range(stated: Statement, index: str) -> tuple[Node, Node | None, list[Node]]:
    """The first and last value of the index, and the other hypotheses, which must not mention it."""
    current = name(index)
    lows = [c.args[0] for c in stated.given if c.op == "<=" and c.args[1] == current]
    highs = [c.args[1] for c in stated.given if c.op == "<=" and c.args[0] == current]
    others = [condition for condition in stated.given if index not in condition.names]
    only_a_range = len(lows) == 1 and len(highs) <= 1 and len([*lows, *highs, *others]) == len(stated.given)
    if not only_a_range or index in names_in([*lows, *highs]) | stated.vocabulary.ambient:
        raise NotProvedError(f"all that is assumed of {index} must be a range, as in 1 <= {index} <= n")
    sort_of = stated.vocabulary.sort_of
    if sort_of(current) != "integer" or any(sort_of(end) not in WHOLE for end in [*lows, *highs]):
        raise NotProvedError(f"{index} and the ends of its range must be integers")
    if any(condition.op in ASYMPTOTIC for condition in others):
        raise NotProvedError("no estimate or limit may be assumed beside a range")
    return lows[0], next(iter(highs), None), others


def _parts(total: Node) -> tuple[Node, ...]:
    if total.op != "sum" or not has_quantity(total.args[0]):
        raise InputError(f"{text_of(total)} is not a sum of quantities")
    return total.args


def _defined(terms: Iterable[Node]) -> list[Node]:
    """Hypotheses that the terms have values: a comparison holds only where both its sides do."""
    return [Node("==", term, term) for term in terms if _may_be_undefined(term)]


def _may_be_undefined(term: Node) -> bool:
    if term.op == "call" or (term.op == "sum" and has_quantity(term)):
        return False
    last = term.args[-1] if term.args else ZERO
    harmless = term.op in ("/", "^") and last.op == "number" and last.text.isdigit() and int(last.text) > 0
    total = ("name", "number", "+", "-", "*", "neg", "min", "max", "abs", "floor", "ceil")
    return not (harmless or term.op in total) or any(map(_may_be_undefined, term.args))
