"""The evidence for a formal claim: its proof replayed, a control run, or a fact tried on instances."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from symbolic.inference import rules
from symbolic.inference.controls import Control
from symbolic.inference.obligations import NotProvedError, can_be_met
from symbolic.inference.statements import Statement
from symbolic.inference.steps import Inference, Setting, Step
from symbolic.inference.typesetting import with_constant
from symbolic.language.printing import text_of
from symbolic.language.tree import name
from verify.checks import EXPLAIN, require_finished
from verify.evidence import Evidence
from verify.inferences.notation import Notation

if TYPE_CHECKING:
    from symbolic.inference.trials import Model


@dataclass(frozen=True)
class Replay:
    """The check of a lemma."""

    notation: Notation
    setting: Setting
    proof: Step

    def __call__(self, control: Control | None = None) -> Evidence:
        try:
            proof, made = self._replayed
        except NotProvedError as fault:
            return self._described(explained_gap(fault)) if control is None else _undecided(fault)
        if control is not None:
            return _controlled(control, made)
        # As a mere premise it needs no model: whoever uses it has to meet its hypotheses.
        if EXPLAIN.get():
            cases = [
                case for inference in made if inference.rule is rules.cases for case in inference.premises
            ]
            for stated in (each.statement for each in [proof, *cases]):
                if (doubt := _unless_satisfiable(stated)) is not None:
                    return doubt
        inferences = "one inference" if len(made) == 1 else f"{len(made)} inferences"
        summary = f"It follows from its premises by {inferences}, checked by machine."
        return self._described(Evidence("holds", "exact", summary, queries=proof.queries))

    @cached_property
    def _replayed(self) -> tuple[rules.Proof, list[Inference]]:
        setting = replace(self.setting, made=[])
        proof = self.proof.prove(setting)
        if proof.statement != setting.goal:
            raise NotProvedError("the proof ends in another statement")
        return proof, setting.made

    def _described(self, evidence: Evidence) -> Evidence:
        goal = self.setting.goal
        formulas = tuple(map(self.notation.typesetter.latex, goal.shown))
        return replace(
            evidence, formulas=formulas, notes=tuple(self.notation.glossary([*goal.given, *goal.shown]))
        )


def _controlled(control: Control, made: list[Inference]) -> Evidence:
    try:
        control.run(made)
    except NotProvedError as fault:
        return Evidence("gap", "exact", _capital(fault)) if fault.definite else _undecided(fault)
    return Evidence("holds", "exact", "It still follows.")


def explained_gap(fault: NotProvedError) -> Evidence:
    """A gap, with the values that show it. Where none can be confirmed, the answer is undecided."""
    if fault.obligation is None:
        return Evidence("gap", "exact", _capital(fault))
    obligation = fault.obligation.with_functions
    decision = obligation.explained()
    if not fault.definite:
        require_finished(decision)
    if decision.verdict not in ("refuted", "undefined"):
        return _undecided(fault)
    terms = {unknown.text: text_of(term) for term, unknown in obligation.unknowns.items()}
    values = {terms.get(text, text): value for text, value in {**decision.witness, **decision.path}.items()}
    reason = f"{obligation.role.capitalize()}, {text_of(obligation.claim)}, does not follow."
    if decision.path:
        reason += " The values are a path, along which it fails as u grows."
    return Evidence("gap", "exact", reason, witness=values, queries=decision.queries)


def _unless_satisfiable(stated: Statement) -> Evidence | None:
    """Anything follows from hypotheses that cannot be met, so they have to have a model."""
    met = can_be_met(stated.vocabulary, stated.given, stated.fixed, confirmed=True)
    if met:
        return None
    listed = ", ".join(map(text_of, stated.given))
    if met is None:
        return Evidence("undecided", "exact", f"No values were found that meet these hypotheses: {listed}.")
    return Evidence("undecided", "exact", f"These hypotheses cannot be met: {listed}.", obstacle="vacuous")


def _undecided(fault: NotProvedError) -> Evidence:
    return Evidence("undecided", "exact", f"It was not proved: {fault}.")


def _capital(fault: NotProvedError) -> str:
    return f"{str(fault)[0].upper()}{str(fault)[1:]}."


@dataclass(frozen=True)
class Trial:
    """The check of what is taken on trust: the evidence as given, unless an instance contradicts it."""

    notation: Notation
    statements: Mapping[str, Statement]
    constants: Mapping[str, str]
    taken: Evidence
    model: "Callable[[], Model] | None"

    def __call__(self) -> Evidence:
        formulas = [formula for each in self.statements.values() for formula in (*each.given, *each.shown)]
        found = replace(self.taken, notes=tuple(self.notation.glossary(formulas)))
        model = self.model() if self.model else None
        tried = {key: self._exact(key) for key in self.statements}
        tried = {key: stated for key, stated in tried.items() if model and model.covers(stated)}
        if model is None or not tried:
            return found
        count = 0
        for key, stated in tried.items():
            instances, failure = model.trial(stated)
            if failure is not None or not instances:
                reason = (
                    f"Its part '{key}' fails on an instance." if instances else f"No instance meets '{key}'."
                )
                witness = {text: str(value) for text, value in (failure or {}).items()}
                return Evidence("undecided", "enclosure", reason, witness=witness)
            count += instances
        share = (
            ""
            if len(tried) == len(self.statements)
            else f" of {len(tried)} of its {len(self.statements)} parts"
        )
        return replace(found, summary=f"{found.summary} It held in all {count} small instances{share} tried.")

    def _exact(self, key: str) -> Statement:
        """The part, with its estimates at the constant that it names, if any."""
        stated = self.statements[key]
        if not self.constants[key]:
            return stated
        constant = {name("C"): stated.vocabulary.read(self.constants[key])}
        return replace(stated, shown=tuple(with_constant(c).replace(constant) for c in stated.shown))
