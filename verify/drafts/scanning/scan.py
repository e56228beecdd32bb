"""The whole job: from the files of a draft to findings, counts of links and a Paper."""

import re
from collections.abc import Iterator, Mapping, Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path

from symbolic import InputError
from symbolic.files import Entry, decide_all
from symbolic.language.latex.readings import Reading
from verify.drafts.answers import remarks
from verify.drafts.papers import paper_of
from verify.drafts.scanning import citing
from verify.drafts.scanning.findings import Finding, Scan
from verify.drafts.scanning.marks import Mark, mark_of, own_bounds
from verify.drafts.scanning.steps import Step, steps
from verify.drafts.scanning.unmarked import suspects
from verify.drafts.scanning.unmarked.proving import provable
from verify.drafts.tex.displays import Display, displays
from verify.drafts.tex.documents import documents
from verify.drafts.tex.formulas.chains import Link
from verify.drafts.tex.reading.source import Source
from verify.drafts.tex.reading.tokens import Place
from verify.engine.paper import Section
from verify.engine.words import exit_code

_COUNTED_AS = {
    "proved": "proved",
    "derived": "derived",
    "refuted": "suspect",
    "gap": "suspect",
    "undefined": "suspect",
}
_TITLE = re.compile(r"\\title\s*(?:\[[^]]{0,200}\])?\s*\{([^{}\\$]{1,200})\}")
_PAGE = Path(__file__).with_name("page.html")


def scan(paths: Sequence[Path], audited: citing.Audited, timeout: float) -> Scan:
    """Scans each document that these files belong to. What several documents share is reported once."""
    found, counted = Scan(), set[tuple[Place, str]]()
    # Citations come first: their proofs are replayed on every core, but only while there is no other thread.
    cited = [(source, list(citing.cited(source, audited))) for source in documents(paths)]
    # Each thread starts one of the prover's processes, which serves all documents while this one samples.
    with ThreadPool(2) as pool:
        for source, findings in cited:
            findings += _scanned(source, audited, found, counted, pool, timeout)
            told = {(finding.place, finding.message) for finding in found.findings}
            new = [finding for finding in findings if (finding.place, finding.message) not in told]
            names = dict.fromkeys(place.file for place in source.places)
            files = {file: number for number, file in enumerate(names)}
            found.findings += sorted(new, key=lambda f: (files.get(f.place.file, 0), f.place.line))
    return found


def _scanned(
    source: Source,
    audited: citing.Audited,
    found: Scan,
    counted: set[tuple[Place, str]],
    pool: ThreadPool,
    timeout: float,
) -> Iterator[Finding]:
    """The findings on one document's formulas. Its Paper, and its links that are not yet `counted`, go into `found`."""
    quotes = own_bounds([mark[1:] for mark in source.marks])
    quoting = {comment for quote in quotes for comment in quote}
    shown = list(displays(source, [mark for mark in source.marks if mark[1:] not in quoting]))
    shown += [Display(quote[0][0], "", [], quote) for quote in quotes]
    marks: dict[Display, Mark] = {}
    for display in (display for display in shown if display.comments):
        try:
            marks[display] = mark_of(display)
        except InputError as error:
            place, record = display.comments[0][0], {"verdict": "error"}
            yield Finding(
                kind="claims", place=place, message=f"bad mark: {error}", exit_code=2, record=record
            )
    claims = steps(shown, {display: mark for display, mark in marks.items() if not mark.all("cite")})
    questions = [step.question for step in claims]
    deciding = pool.apply_async(decide_all, (questions, timeout))

    links = [link for display in shown for link in display.links if (link.place, link.latex) not in counted]
    counted.update((link.place, link.latex) for link in links)
    doubts, hopes = _sampled(links)
    marked = {step.link for step in claims if not step.question.is_on_trust}
    proving = pool.apply_async(provable, ({link: hopes[link] for link in hopes if link not in marked},))

    for place, file in source.missing:
        yield Finding(kind="warnings", place=place, message=f"{file} was not found, so it was not scanned.")
    yield from (
        citing.quoted(display, mark, audited, timeout) for display, mark in marks.items() if mark.all("cite")
    )

    entries, proved = list(map(Step.tempered, claims, deciding.get())), proving.get()
    yield from map(_on_a_step, claims, entries)
    settled = {step.link: _COUNTED_AS.get(entry.verdict) for step, entry in zip(claims, entries, strict=True)}
    for link in links:
        unmarked = "suspect" if link in doubts else "proved" if link in proved else "unchecked"
        found.links[settled.get(link) or unmarked] += 1
        if link in doubts and not settled.get(link):
            yield _on_a_suspect(link, doubts[link])
    title = _TITLE.search(source.text)
    section = Section("scan", "The whole draft", _PAGE, lambda _: {"scan": found})
    found.papers.append(paper_of(title[1] if title else source.path.name, questions, entries, [section]))


def _sampled(links: Sequence[Link]) -> tuple[Mapping[Link, suspects.Suspicion], Mapping[Link, list[Reading]]]:
    """The links that look wrong, and the readings of those that look right."""
    doubts, hopes = {}, {}
    for link in links:
        readings = suspects.readings_of(link)
        if doubt := suspects.suspicion(link, readings):
            doubts[link] = doubt
        elif readings and all(map(suspects.seems_true, readings)):
            hopes[link] = readings
    return doubts, hopes


def _on_a_step(step: Step, entry: Entry) -> Finding:
    details = list(dict.fromkeys([*step.question.notes, *remarks(entry)]))
    if entry.verdict == "derived":
        details.append(f"On trust: {'; '.join(entry.on_trust)}.")
    decision = entry.decision
    record: dict[str, object] = {
        "id": entry.id,
        "verdict": entry.verdict,
        "latex": step.link.latex,
        "uses": entry.uses,
    }
    if decision is not None:
        record |= {"witness": decision.witness, "path": decision.path}
    return Finding(
        kind="claims",
        place=step.link.place,
        message=entry.reason if entry.verdict == "error" else f"{entry.verdict}: {entry.reason}",
        details=tuple(details),
        exit_code=exit_code([entry.verdict]),
        record=record,
    )


def _on_a_suspect(link: Link, doubt: suspects.Suspicion) -> Finding:
    values = ", ".join(f"{symbol} = {x}" for symbol, x in doubt.witness.items())
    where = f"at {values} " if values else ""
    return Finding(
        kind="suspects",
        place=link.place,
        message=f"This step looks wrong: {where}its left side is {doubt.left} and its right side is {doubt.right}.",
        details=(f"Read as: {doubt.read_as}",),
        record={"witness": doubt.witness, "latex": link.latex},
    )
