"""The verdict on each cited place of the audited paper, and on each bound that is quoted from it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import takewhile

from symbolic import InputError, evaluate, to_latex
from symbolic.language.inputs import tree_of
from symbolic.language.printing import text_of
from symbolic.language.tree import operands
from verify.drafts.quoting.answer import Quoted
from verify.drafts.scanning.findings import Finding
from verify.drafts.scanning.marks import Mark
from verify.drafts.tex.bibliography import keys_of
from verify.drafts.tex.citations import Citation, citations
from verify.drafts.tex.displays import Display
from verify.drafts.tex.reading.source import Source
from verify.engine.asking.lookup import Found, advice, find, place_named
from verify.engine.asking.selection import Selection, citing_code, select_each
from verify.engine.paper import Paper, Reference
from verify.engine.parameters import AS_GOOD_AS_INFINITE
from verify.engine.places import Outline
from verify.engine.results import STANDING, Result
from verify.engine.runner import verdicts
from verify.engine.words import exit_code
from verify.report.note.statements import resolved
from verify.report.text.citation import sentence, styled


@dataclass(frozen=True)
class Audited:
    """The paper that a draft may cite. Loading its claims takes time, so that waits until one is cited."""

    title: str
    reference: Reference
    outline: Outline
    load: Callable[[], Paper]
    judge: Callable[[str, str, str, float], Quoted]  # from a claim's id, a bound, parameters and a time limit


def cited(source: Source, audited: Audited) -> Iterator[Finding]:
    """A finding for each place that the draft cites, and for each citation that names none."""
    keys, missing = keys_of(source, audited.title, audited.reference)
    for place, name in missing:
        message = f"{name} was not found, so a citation of the audited paper may have been missed."
        yield Finding(kind="warnings", place=place, message=message)
    meant = list(_meant(list(citations(source, keys)), audited.outline))
    found: dict[str, Found] = {}
    faults: dict[str | None, InputError] = {}
    for named in dict.fromkeys(each.named for each in meant if each.named):
        try:
            found[named] = find(named, audited.load())
        except InputError as error:
            faults[named] = error
    chosen = dict(zip(found, select_each(list(found.values()), audited.load()), strict=True)) if found else {}
    for citation in meant:
        if citation.named in chosen:
            yield _judged(citation, chosen[citation.named], audited.load())
        elif citation.named is None:
            yield _finding(citation, "The paper is cited, but no place in it is named.")
        elif place_named(citation.named, audited.outline):
            yield _finding(citation, f"{faults[citation.named]}.")
        else:
            hint = advice(citation.named, audited.load())
            yield _finding(citation, f"The paper has no {citation.named}; {hint}", verdict="error", code=2)


def _meant(typed: Sequence[Citation], outline: Outline) -> Iterator[Citation]:
    """Leaves out the holes of a range, and the appendix of "Lemma 25 in Appendix F", which is only an address."""
    items = set(outline.numbered)
    sections = {(each.offset, outline.section_of[each.named]) for each in typed if each.named in items}
    addresses = sections | {(offset, section.split(".")[0]) for offset, section in sections}
    for citation in typed:
        named = citation.named or ""
        is_address = not citation.is_listed and (citation.offset, named) in addresses
        if is_address or (citation.is_implied and named not in outline.section_of):
            continue
        # The outline lists a proof apart only where the paper sets it apart.
        item = named.removesuffix(", proof")
        yield replace(citation, named=item) if item in items and named not in outline.section_of else citation


def _finding(
    citation: Citation,
    message: str,
    *details: str,
    id: str | None = None,
    verdict: str | None = None,
    code: int = 0,
) -> Finding:
    record = {"place": citation.named, "id": id, "verdict": verdict}
    return Finding(
        kind="citations",
        place=citation.place,
        message=message,
        details=details,
        exit_code=code,
        record=record,
    )


def _judged(citation: Citation, chosen: Selection, paper: Paper) -> Finding:
    if not chosen.leading:
        message = f"{citation.named} is an experiment, which gives numerical support only."
        return _finding(citation, message, id=chosen.experiments[0], code=3)

    main, details = chosen.leading[0], []
    if main.verdict not in STANDING:
        details.append(sentence(main, chosen.results, paper))
    elif main.printed_proof == "broken":
        details.append(
            f"It stands by a repaired proof; the printed one has gaps. See: kaar-verify cite {main.id}"
        )
    if main.verdict in STANDING and main.caveat:
        details.append(styled(resolved(main.caveat, paper), paper, "text"))
    if not chosen.main:
        details.append(f'For all {len(chosen.leading)} claims there: kaar-verify show "{chosen.place}"')
    subject = citation.named if chosen.main else f"At {citation.named}, the gravest claim"
    message = f"{subject} ({main.id}) is {main.verdict}."
    return _finding(citation, message, *details, id=main.id, verdict=main.verdict, code=citing_code(main))


@cache
def _result(paper: Paper, id: str) -> Result:
    return verdicts(paper, [id], printed_proofs=False)[id]


def quoted(display: Display, mark: Mark, audited: Audited, timeout: float) -> Finding:
    """Whether the theorem that a mark cites gives the mark's own bound, or else that of its display."""
    place, bound = display.place, mark.text("bound") or f"${display.latex}$"
    conditions: list[str] = []
    if claimed := [link for link in display.links if link.is_claimed]:
        # The bound ends the first chain. What follows that gives ranges or definitions.
        chain = [claimed[0], *takewhile(lambda link: not link.is_first, claimed[1:])]
        relations = " 0 ".join(link.relation for link in chain)  # of the middle, only the directions count
        place, bound = chain[-1].place, f"${chain[0].left} {relations} {chain[-1].right}$"
        conditions = [*chain[-1].conditions, *(link.latex for link in display.links if link not in chain)]
    finding = partial(Finding, kind="claims", place=place)
    try:
        found = find(mark.text("cite"), audited.load())
        if found.main is None:
            raise InputError(f"{found.place} holds several claims; name one, such as {found.others[0]}")
        answer = audited.judge(found.main, bound, mark.text("at"), timeout)
    except InputError as error:
        return finding(message=str(error), exit_code=2, record={"verdict": "error"})
    theorem = _result(audited.load(), found.main)
    if answer.verdict == "proved" and theorem.verdict not in STANDING:
        message = f"open: {answer.reason} But {theorem.id} is {theorem.verdict}."
        return finding(message=message, exit_code=3, record={"id": theorem.id, "verdict": "open"})
    doubts = [text for text in conditions if _may_rule_out(text, answer.witness)]
    if doubts and answer.verdict == "refuted" and answer.holds_when != "false":
        reason = (
            f"The display's {doubts[0]} is not assumed; give it as in 'at p=4'. Without it, {answer.reason}"
        )
        answer = replace(answer, verdict="undecided", reason=reason, witness={})
    is_unopened = answer.verdict == "proved" and citing_code(theorem)
    details = (f"{theorem.id} is taken from a source that was not opened.",) if is_unopened else ()
    code = exit_code([answer.verdict]) or citing_code(theorem)
    record = {"id": theorem.id, **answer.to_json()}
    return finding(
        message=f"{answer.verdict}: {answer.reason}", details=details, exit_code=code, record=record
    )


def _may_rule_out(condition: str, witness: Mapping[str, str]) -> bool:
    """Whether the LaTeX speaks of these parameters, and is not known to hold at their values."""
    values = {text: str(AS_GOOD_AS_INFINITE) if x == "inf" else x for text, x in witness.items()}
    try:
        parts = operands("and", tree_of(f"${condition}$"))
        return not all(evaluate(text_of(part), values) for part in parts if part.names & values.keys())
    except InputError:
        return any(
            re.search(rf"(?<![A-Za-z]){re.escape(to_latex(text))}(?![A-Za-z])", condition) for text in values
        )
