"""The names that a file declares under `integer`, `vary`, `quantities` and `define`, against those that it uses.

A name declared at the top is for all entries, so each may leave it unused. A name that nothing uses is a
misspelling if an undeclared variable is spelt much like it, and is otherwise only noted.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import lru_cache

from symbolic.files.questions import Question
from symbolic.formulas import to_latex
from symbolic.language.inputs import names_in, variable, variables
from symbolic.language.names.slips import Shared
from symbolic.language.tree import InputError


@dataclass(frozen=True)
class Context:
    """What the top of a file, or one entry, says about its variables."""

    assume: list[str] = field(default_factory=list)
    integer: list[str] = field(default_factory=list)
    vary: list[str] = field(default_factory=list)
    define: Mapping[str, str] = field(default_factory=dict)
    quantities: list[str] = field(default_factory=list)

    def __add__(self, own: "Context") -> "Context":
        return Context(
            self.assume + own.assume,
            self.integer + own.integer,
            self.vary + own.vary,
            {**self.define, **own.define},
            self.quantities + own.quantities,
        )

    def used_by(self, formulas: Iterable[str]) -> set[str]:
        """The names in the formulas and the assumptions, and in the definitions that those need."""
        bodies = {variable(key): body for key, body in self.define.items()}
        used: set[str] = set()
        pending = [*formulas, *self.assume]
        while pending:
            new = _names(pending.pop()) - used
            used |= new
            pending += [bodies[name] for name in new if name in bodies]
        return used

    def options(self) -> dict[str, object]:
        """Keywords for the prover. `review` looks for unused names, so the prover is told not to."""
        return {
            "assume": self.assume,
            "integer": [Shared(name) for name in variables(self.integer)],
            "vary": [Shared(name) for name in variables(self.vary + self.quantities)] if self.vary else None,
            "define": {Shared(key): body for key, body in self.define.items()},
        }

    def applied(self, question: Question, *formulas: str) -> Question:
        """The question with these options. The `formulas` are any that it has beside its text."""
        names = frozenset(self.used_by([question.text, *formulas]))
        options = {**self.options(), **question.options}
        return replace(
            question, options=options, names=names, quantities=frozenset(variables(self.quantities))
        )

    def review(self, used: set[str]) -> list[str]:
        """A note on each declared name that is not used. A misspelt one is an error."""
        declared = {
            "integer": variables(self.integer),
            "vary": variables(self.vary),
            "quantities": variables(self.quantities),
            "define": [variable(key) for key in self.define],
        }
        notes = []
        for key, names in declared.items():
            others = {name.lower(): name for name in sorted(used.difference(names, declared["define"]))}
            for name in (name for name in names if name not in used):
                # One letter, Latin or Greek, is misspelt only by its case: eta is no slip for beta.
                is_letter = re.fullmatch(r"[A-Za-z]|\\[A-Za-z]+", to_latex(name))
                if close := get_close_matches(name.lower(), others, n=1, cutoff=1 if is_letter else 0.6):
                    raise InputError(
                        f"{key} names {name}, which is not used; did you mean {others[close[0]]}?"
                    )
                notes.append(f"{name} is listed under {key}, but is not used.")
        return notes


def reviewed(question: Question, own: Context, known: Mapping[str, Question]) -> Question:
    """The question with notes on the names that it declares and that neither it nor a premise uses."""
    premises = [known[id] for id in question.uses if id in known]
    try:
        used = {name for each in (question, *premises) for name in each.names or ()}
        needed = [body for key, body in own.define.items() if variable(key) in used]
        notes = own.review(used | own.used_by(needed))
    except InputError as error:
        return replace(question, fault=str(error))
    return replace(question, notes=(*question.notes, *notes))


@lru_cache(maxsize=256)
def _names(formula: str) -> frozenset[str]:
    names = names_in(formula)
    twins = {"eps", "epsilon"}  # they print alike, so they are one variable
    return names if names.isdisjoint(twins) else names | twins
