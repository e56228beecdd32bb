"""Whether a claimed order or rate is the true one, and if it is not, what is off."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from symbolic.balancing.answers.prose import proviso
from symbolic.balancing.posing import fixed_in_exponents
from symbolic.balancing.powers.monomials import UNIT, Terms
from symbolic.balancing.powers.reading import Reader
from symbolic.balancing.powers.writing import written_sum
from symbolic.balancing.setting import Setting
from symbolic.deciding.inquiry import Inquiry
from symbolic.language.printing import latex_of, math, text_of
from symbolic.language.scope import tree_of
from symbolic.language.tree import ONE, TRUE, InputError, Node, every, is_asymptotic, name, operands
from symbolic.results import Decision
from symbolic.smt.solver import Solver

_NO_EXPONENT = Decision(
    verdict="undecided", reason="The order has no exponent to compare; claim an order instead."
)


def claimed_rate(setting: Setting, claimed: Node, rate: Node | None, where: tuple[Node, ...]) -> Decision:
    """Whether the claimed exponent is the order's, throughout the setting's regime and its case `where`."""
    if rate is None:
        return _NO_EXPONENT
    claim = Node("==", claimed, rate)
    decision = Inquiry(setting.solver, operands("and", setting.given)).settle(claim, claim)
    if decision.verdict != "proved" and setting.tied:
        decision = _where_a_choice_is_left(setting, claim)
    reason = decision.reason
    if decision.verdict == "proved":
        reason = f"The claimed exponent is the best one{proviso(setting.provided)}."
    elif decision.verdict == "refuted":
        # Between two constants every exponent is as good as any other, and a case of a minimum may lie there.
        if where or _is_between_constants(setting, decision.witness):
            return _NO_EXPONENT
        place = ", ".join(f"{text} = {x}" for text, x in decision.witness.items())
        best = f"the best one is {text_of(rate)}{proviso(setting.provided)}"
        reason = f"The claimed exponent is wrong{' at ' + place if place else ''}: {best}."
    return replace(decision, reason=reason, latex=latex_of(claim))


def _is_between_constants(setting: Setting, witness: Mapping[str, str]) -> bool:
    """Whether the varying variable is, at these values of the fixed ones."""
    there = setting.within(*(Node("==", name(text), tree_of(x)) for text, x in witness.items()))
    bounded = Node("~=", name(*setting.varying), ONE)
    return setting.growing is None and there.readily_proves(bounded, *setting.bounds)


def _where_a_choice_is_left(setting: Setting, claim: Node) -> Decision:
    """Decides a claim on the fixed variables, for those of their values that meet all the assumptions."""
    known = [*setting.hypotheses(name(setting.tuned[0])), *setting.restricted]
    exact = [c for c in known if not is_asymptotic(c)]
    solver = Solver(every(claim, *exact).names, setting.integers, setting.solver.seconds_left / 2)
    decision = Inquiry(solver, exact).settle(claim, claim)
    return replace(
        decision, witness={text: x for text, x in decision.witness.items() if text not in setting.moving}
    )


def claimed_order(
    setting: Setting, typed: Setting, claimed: Node, order: Terms, when: list[Node]
) -> Decision:
    """Whether the claimed order is the true one up to constants, throughout the setting's regime."""
    reader = Reader(replace(setting, constants=dict(setting.constants), taken={}))
    true = written_sum(setting.field, order)
    claim, terms = Node("~=", claimed, true), None
    with suppress(InputError):
        terms = _terms(reader, claimed)
    # A letter such as C is taken as positive. Any other factor of the claim has to be proved so.
    letters = [c for c in reader.setting.taken if c.args[0].op == "name"]
    if any(c not in letters and c not in setting.taken for c in reader.setting.taken):
        terms = None
    # Exponents are compared in lowest terms, in which a pole may have cancelled.
    defined = setting.solver.facts.defined(fixed_in_exponents(setting, [claimed]))
    if defined != TRUE and not setting.solver.implies(setting.given, defined):
        terms = None
    large = " for large n" if setting.eventual and not typed.eventual else ""
    reason = (
        f"The claimed order is the true one{large}{proviso(dict.fromkeys([*setting.provided, *letters]))}."
    )
    proved = Decision(verdict="proved", reason=reason, latex=latex_of(claim))
    if terms and all(reader.below(x, b) for a, b in ((terms, order), (order, terms)) for x in a):
        return replace(
            proved,
            steps=(
                f"Up to constants, each term of {math(claimed)} is at most {math(true)}, and conversely.",
            ),
        )

    from symbolic.estimating.problem import decide_estimate

    seconds = setting.solver.seconds_left / 2
    # A counterexample must meet the assumptions as they were typed, and leave some choice.
    also = [*letters, *typed.ranges, *setting.restricted]
    hypotheses = list(dict.fromkeys([*setting.hypotheses(every(claim, *also, *setting.bounds)), *also]))
    decision = decide_estimate(claim, hypotheses, setting.moving, setting.integers, seconds)
    if decision.verdict == "proved":
        return replace(proved, steps=decision.steps, queries=decision.queries)
    where = f"Where {text_of(every(*when))}, the" if when else "The"
    if decision.verdict == "refuted":
        reason = f"{where} true order is {text_of(true)}, {_miss(reader, claimed, terms, order)}"
        reason += f"{proviso(setting.provided)}."
    else:
        reason = f"{where} true order is {text_of(true)}. {decision.reason}"
    return replace(decision, reason=reason, latex=latex_of(claim))


def _terms(reader: Reader, node: Node) -> Terms:
    if reader.setting.growing is None and node.op in ("+", "max"):
        return reader.leading([term for arg in node.args for term in _terms(reader, arg)])
    terms, *others = reader.of(node)
    return [reader.monomial(node)] if others else reader.leading(terms)


def _miss(reader: Reader, claimed: Node, terms: Terms | None, order: Terms) -> str:
    """The factor that is off, and which way."""
    field = reader.field
    if terms is None:
        return f"which is the claimed one times {text_of(Node('/', written_sum(field, order), claimed))}"
    too_large = all(reader.below(term, terms) for term in order)
    above, below = (terms, order) if too_large else (order, terms)
    if len(below) == 1:
        ratios = [term / below[0] for term in above]
        factor = written_sum(field, sorted(ratios, key=lambda ratio: ratio != UNIT))
    else:
        factor = Node("/", written_sum(field, above), written_sum(field, below))
    if too_large:
        return f"and the claimed one is too large by the factor {text_of(factor)}"
    if all(reader.below(term, order) for term in terms):
        return f"and the claimed one is too small by the factor {text_of(factor)}"
    return f"which is the claimed one times {text_of(factor)}"
