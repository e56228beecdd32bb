"""Shows that each inference says something: it must fail without any one premise, and if it claims more.

A premise that can be dropped is not needed. A conclusion that can be strengthened is slack, or follows from
premises that contradict each other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from symbolic.inference import rules
from symbolic.inference.obligations import ABSURD, NotProvedError, can_be_met, try_values
from symbolic.inference.rules import Proof
from symbolic.inference.statements import Statement, statement
from symbolic.inference.steps import Cases, Follows, Inference, Rule, Step, Use
from symbolic.language.tree import MIRRORED, ZERO, Node, name, number

MARGIN = Fraction(1, 1000)
_SPARE = name("_factor")


@dataclass(frozen=True)
class Control:
    """A change to the inference with this number: a premise `dropped`, or else stronger conclusions.

    Premises are counted from the last, which is 1, as an induction puts some of its own before them.
    """

    inference: int
    dropped: int | None
    description: str

    def __str__(self) -> str:
        return self.description

    def run(self, made: list[Inference]) -> None:
        """Raises NotProvedError if the changed inference fails, as it should."""
        inference = made[self.inference]
        premises = list(inference.premises)
        if self.dropped is not None:
            del premises[-self.dropped]
            _infer(inference.rule, inference.goal, premises)
            return
        faults = []
        for conclusion in (condition for condition in inference.goal.shown if condition.op != "call"):
            try:
                for goal, sign in stronger(inference.goal, conclusion):
                    _infer(rules.decide, goal, [*premises, *sign])
            except NotProvedError as fault:
                faults.append(fault)
            else:
                return
        if not faults:
            return
        # A countermodel need fit only the premises that bear on the conclusion. The others may still clash.
        goal = inference.goal
        met = can_be_met(goal.vocabulary, _known(goal, premises), goal.fixed, confirmed=False)
        if met is None:
            raise NotProvedError("no values were found that meet the premises", definite=False)
        if met:
            raise min(faults, key=lambda fault: fault.definite)


def _known(goal: Statement, premises: Sequence[Proof]) -> list[Node]:
    return [*goal.given, *(condition for premise in premises for condition in premise.statement.shown)]


def _infer(rule: Rule, goal: Statement, premises: Sequence[Proof]) -> None:
    """Applies a rule that is expected to fail. Values usually show that, in a twentieth of the prover's time."""
    if rule is rules.decide:
        fixed = goal.fixed.union(*(premise.statement.fixed - goal.names for premise in premises))
        try_values(goal.vocabulary, _known(goal, premises), goal.shown, fixed, "the conclusion")
    elif rule is rules.cases:
        try_values(
            goal.vocabulary, goal.given, [rules.one_of(goal, premises)], goal.fixed, "one of the cases"
        )
    rule(goal, premises)


def controls_of(proof: Step) -> Iterator[Control]:
    """The controls of each inference in the proof."""
    inferences = [step for step in proof.walk() if isinstance(step, Follows | Cases)]
    for at, step in enumerate(inferences):
        where = f"step {at + 1} of {len(inferences)}" if len(inferences) > 1 else "the inference"
        for dropped, part in enumerate(step.parts):
            named = f" ({' '.join([part.label, part.part]).strip()})" if isinstance(part, Use) else ""
            kind = "case" if isinstance(step, Cases) else "premise"
            yield Control(at, len(step.parts) - dropped, f"{where} without {kind} {dropped + 1}{named}")
        if isinstance(step, Follows):
            yield Control(at, None, f"{where} with a stronger conclusion")


def stronger(goal: Statement, conclusion: Node) -> list[tuple[Statement, list[Proof]]]:
    """Statements that together claim a little more than this conclusion, each with any further premise.

    A comparison gains a margin. An estimate gains a small power, either way, of something that varies, and
    that is assumed to be positive.
    """
    further: list[Proof] = []

    def claiming(condition: Node) -> tuple[Statement, list[Proof]]:
        return statement(goal.vocabulary, goal.given, [condition], goal.fixed), further

    if conclusion.op in (">", ">="):
        return stronger(goal, Node(MIRRORED[conclusion.op], *reversed(conclusion.args)))
    if conclusion.op in ("<", "<=", "=="):
        small, large = conclusion.args
        return [claiming(Node("<=", Node("+", small, number(MARGIN)), large))]
    if conclusion.op not in ("<~", ">~"):
        return [claiming(ABSURD)]
    left, right = conclusion.args
    candidates = [*_bases(right), *_bases(left), *_plain_names(right)]
    base = next((x for x in candidates if not x.names <= goal.fixed), _SPARE)
    vocabulary = replace(goal.vocabulary, names={**goal.vocabulary.names, _SPARE.text: "real"})
    goal = replace(goal, vocabulary=vocabulary) if base == _SPARE else goal
    further.append(rules.assume("a positive base", statement(goal.vocabulary, [], [Node(">", base, ZERO)])))
    powers = [-MARGIN, MARGIN] if conclusion.op == "<~" else [MARGIN, -MARGIN]
    return [claiming(Node(conclusion.op, left, Node("*", right, Node("^", base, number(k))))) for k in powers]


def _bases(node: Node) -> Iterator[Node]:
    """What stands under a logarithm or a symbolic power."""
    if node.op == "log" or (node.op == "^" and node.args[1].names):
        yield node.args[0]
    elif node.op not in ("call", "sum"):
        for arg in node.args:
            yield from _bases(arg)


def _plain_names(node: Node) -> list[Node]:
    if node.op in ("call", "sum"):
        return []
    return [node] if node.op == "name" else [found for arg in node.args for found in _plain_names(arg)]
