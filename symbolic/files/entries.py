"""From a question to its verdict. This is the one place where an entry of a file is decided."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from traceback import print_exception
from typing import Literal

from symbolic.files.inferring.graph import in_order_of_need, linked
from symbolic.files.inferring.posing import Poser
from symbolic.files.questions import Kind, Question, by_id
from symbolic.files.reading import read_file
from symbolic.language.printing import latex_of
from symbolic.language.tree import InputError
from symbolic.limits import TIMEOUT
from symbolic.prover import check
from symbolic.results import Decision, Explained, Verdict
from symbolic.tuning import Balance, balance
from symbolic.worker import best_answer, time_limit

STANDING = ("proved", "derived", "imported", "argued")
_JOBS = "symbolic.files.inferring"
_MOST_SOLVERS = 4


@dataclass(frozen=True)
class Entry:
    """A balance is proved when it is solved, and its claimed order or rate, if it has one, is the best."""

    id: str
    kind: Kind
    verdict: Verdict | Literal["derived", "imported", "argued", "gap", "open", "error"]
    reason: str  # one plain sentence; for an error, its message
    text: str  # the claim or the sum, as typed
    decision: Decision | None = None  # of a claim, or of what is claimed about a balance
    balance: Balance | None = None
    notes: tuple[str, ...] = ()  # from reading the file
    uses: tuple[str, ...] = ()  # the ids of its premises
    on_trust: tuple[str, ...] = ()  # the ids of the lemmas beneath it that no machine proved, or its own

    @property
    def answers(self) -> list[Explained]:
        """What the prover answered. The verdict is that of the last."""
        return [answer for answer in (self.balance, self.decision) if answer is not None]

    @property
    def all_notes(self) -> list[str]:
        """The notes of the file and of the prover, each once."""
        return list(dict.fromkeys([*self.notes, *(note for answer in self.answers for note in answer.notes)]))


@dataclass(frozen=True)
class FileResults:
    """The entries of a file, in its own order."""

    title: str
    entries: tuple[Entry, ...]


def check_file(path: str | Path, *, timeout: float = TIMEOUT) -> FileResults:
    """Decides every entry, each within the time limit. A bad entry is an `error`, and the rest go on."""
    time_limit(timeout)
    title, questions = read_file(Path(path))
    return FileResults(title, tuple(decide_all(questions, timeout)))


def decide_all(questions: Sequence[Question], timeout: float, *, explain: bool = True) -> list[Entry]:
    """An entry for each question. Whatever goes wrong with one costs only it, and those that rest on it.

    Without `explain`, a claim that stands alone gets no readable steps, which cost about as much as its verdict.
    """
    from multiprocessing.pool import ThreadPool

    questions = linked(questions)
    known, poser = by_id(questions), Poser(questions)

    def answer(question: Question) -> Entry:
        if question.fault or not (question.uses or question.is_on_trust):
            return decide(question if question.fault else poser.alone(question), timeout, explain=explain)
        return _relying(question, [known[id] for id in question.uses], poser, timeout)

    # Each thread waits on a solver process of its own. Unlike an executor, this pool lets Ctrl-C through at once.
    with ThreadPool(max(min(os.cpu_count() or 1, _MOST_SOLVERS, len(questions)), 1)) as pool:
        entries = pool.map(partial(_apart, answer), questions, chunksize=1)
    position = {question.id: number for number, question in reversed(list(enumerate(questions)))}
    for id in in_order_of_need(questions):
        premises = [entries[position[premise]] for premise in known[id].uses]
        entries[position[id]] = _resting_on(entries[position[id]], premises)
    return entries


def decide(question: Question, timeout: float, *, explain: bool = True) -> Entry:
    """The verdict on a question that stands alone. Bad input raises InputError."""
    if question.fault:
        raise InputError(question.fault)
    entry = partial(Entry, question.id, question.kind, text=question.text, notes=question.notes)
    if question.kind == "claim":
        decision = check(question.text, timeout=timeout, explain=explain, **question.options)
        unknown = sorted(question.quantities.intersection([*decision.witness, *decision.path]))
        if unknown and decision.verdict in ("refuted", "undefined"):
            # The values may be ones that the quantity never takes.
            reason = (
                f"It holds only if more is known of {', '.join(unknown)}. As it stands: {decision.reason}"
            )
            decision = replace(decision, verdict="undecided", reason=reason)
        return entry(decision.verdict, decision.reason, decision=decision)
    found = balance(question.text, timeout=timeout, **question.options)
    if found.claimed is not None:
        return entry(found.claimed.verdict, found.claimed.reason, decision=found.claimed, balance=found)
    if found.status == "solved":
        return entry("proved", found.reason, balance=found)
    return entry("refuted" if found.status == "unbounded" else found.status, found.reason, balance=found)


def _relying(question: Question, premises: Sequence[Question], poser: Poser, timeout: float) -> Entry:
    """A lemma on trust, or a claim with premises, as if those premises stood."""
    posed = poser.posed(question)
    entry = partial(Entry, question.id, question.kind, text=question.text, notes=question.notes)
    given = [poser.premises[premise.id] for premise in premises if premise.id in poser.premises]
    if len(given) < len(premises):
        return entry("open", "One of its premises cannot be read.")

    run = partial(best_answer, timeout=timeout, undecided=Decision(verdict="undecided", reason=""))
    found = (
        run(f"{_JOBS}.theorems.derive", posed, given) if premises else run(f"{_JOBS}.lemmas.try_lemma", posed)
    )
    scope = posed.scope
    found = replace(
        found,
        latex=latex_of(scope.subject[0]),
        given=scope.given,
        notes=scope.notes + found.notes,
        read_as=scope.read_as,
    )
    if premises:
        return entry("gap" if found.verdict == "refuted" else found.verdict, found.reason, decision=found)
    if found.verdict != "proved":
        return entry(found.verdict, found.reason, decision=found)
    # The prover has only failed to refute it, so there is no decision to show.
    notes = (*question.notes, *(f"Read as: {text}" for text in scope.read_as), *found.notes)
    trusted = partial(entry, notes=notes, on_trust=(question.id,))
    if question.source:
        return trusted("imported", f"Taken on trust from {question.source.removesuffix('.')}.")
    return trusted("argued", "Taken on trust from its author.")


def _resting_on(entry: Entry, premises: Sequence[Entry]) -> Entry:
    """A claim is only as good as its premises."""
    if not premises:
        return entry
    on_trust = tuple(dict.fromkeys(id for premise in premises for id in premise.on_trust))
    entry = replace(entry, uses=tuple(premise.id for premise in premises), on_trust=on_trust)
    fallen = [premise for premise in premises if premise.verdict not in STANDING]
    if fallen and entry.verdict != "error":
        state = {"gap": "has a gap", "error": "has an error"}.get(
            fallen[0].verdict, f"is {fallen[0].verdict}"
        )
        return replace(
            entry, verdict="open", reason=f"It rests on {fallen[0].id}, which {state}.", decision=None
        )
    return replace(entry, verdict="derived") if on_trust and entry.verdict == "proved" else entry


def _apart(answer: Callable[[Question], Entry], question: Question) -> Entry:
    try:
        return answer(question)
    except InputError as error:
        reason = str(error)
    except Exception as error:
        print_exception(error)
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        reason = f"this is a bug in kaar-verify, and not a fault of the entry ({cause})"
    return Entry(question.id, question.kind, "error", reason, question.text)
