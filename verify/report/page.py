"""The results of any paper as one self-contained page."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from textwrap import shorten

from symbolic import InputError, to_latex
from verify.claims import MENTION, Claim
from verify.engine.asking.lookup import searchable
from verify.engine.paper import Paper
from verify.engine.results import STANDING, Audit, Control, Result, is_inference, kind_of_control
from verify.engine.words import BASES, CONTROLS, IMPACTS, ORIGINS, TRUST
from verify.evidence import Evidence
from verify.report import evidence, proofs
from verify.report.drawing import plots
from verify.report.note import numbering, statements
from verify.report.templating import Recurring, compile_templates, fill, markup, template_at
from verify.report.text import citation, prose


def prepare(paper: Paper) -> None:
    """Does the part of `render` that needs no result, so that it can be done while the checks run."""
    require_typesettable(paper)
    compile_templates()
    for section in paper.sections:
        template_at(section.template)
        section.prepare(paper.rates())


def typeset_ahead(claim: Claim, found: Evidence, controls: Sequence[Control]) -> None:
    """Typesets the formulas of one check while others still run. They are remembered for `render`."""
    cells = (cell for table in found.tables for row in (table.header, *table.rows) for cell in row)
    checked = [*found.formulas, *(latex for control in controls for latex in control.formulas)]
    formulas = [] if claim.formal else [f"${latex}$" for latex in checked]
    for text in (found.summary, *found.steps, *found.notes, *cells, *formulas):
        with suppress(ValueError):  # `render` complains, if it shows this text
            prose.to_html(text)


def require_typesettable(paper: Paper) -> None:
    """Fails now, rather than after all the checks have run, if a claim's own text cannot be typeset."""
    for claim in paper.claims:
        for text in (
            claim.statement,
            claim.finding,
            claim.caveat,
            claim.gaps_arise,
            claim.title,
            *claim.proof,
        ):
            try:
                prose.to_html(text)
            except ValueError as error:
                raise InputError(f"{claim.id}: {error}") from None


def render(audit: Audit) -> str:
    """The page. The same audit gives the same bytes."""
    paper, results = audit.paper, audit.results
    outline = paper.outline
    ordered = _from_note(audit) if paper.reference else _without_note(audit)
    # A section with nothing to show has no title, and is left out.
    own = {section.id: section.title for section in paper.sections}
    titles = {
        **({} if paper.reference else own),  # of a draft they tell more than its claims do
        "findings": ordered["findings"] and "Errors",
        "proofs": ordered["proofs"] and "Proofs",
        **own,
        "experiments": any(result.evidence.plots for result in results.values()) and "Experiments",
        "coverage": results and "Coverage",
        "claims": results and "Search every claim",
        "reproduce": "The program",
    }
    templates = {id: f"sections/{id}.html" for id in titles}
    return fill(
        "page.html",
        **{name: value for section in paper.sections for name, value in section.values(audit).items()},
        **ordered,
        audit=audit,
        paper=paper,
        results=results,
        partial=len(results) < len(paper.claims),
        unreliable=[r.id for r in results.values() if not all(control.caught for control in r.controls)],
        contents={id: title for id, title in titles.items() if title},
        templates=templates | {section.id: template_at(section.template) for section in paper.sections},
        citations={id: _citations(result, results, paper) for id, result in results.items()},
        bibtex=citation.bibtex(paper, "{note:}"),
        places=searchable(paper)
        | {"outline": dict.fromkeys(outline.section_of, "") | dict(outline.definitions)},
        chart=markup(lambda chart: chart.svg()),
        plot_of=markup(plots.to_svg),
        explained=evidence,
        is_inference=partial(is_inference, paper=paper),
        kind_of_control=partial(kind_of_control, paper=paper),
        gist=_gist,
        once=Recurring(),
        worded=paper.worded,
        latex_of=to_latex,
        BASES=BASES,
        CONTROLS=CONTROLS,
        IMPACTS=IMPACTS,
        ORIGINS=ORIGINS,
        STANDING=STANDING,
        TRUST=TRUST,
    )


def _from_note(audit: Audit) -> dict[str, object]:
    """The errors and proofs of a published paper, in the note's order and text, and under its numbers."""
    note = numbering.contents(audit.paper)
    found = proofs.of_paper(audit, note)
    by_head = {finding.claims[0]: finding for finding in audit.findings}
    return {
        "findings": [by_head[erratum.claims[0]] for erratum in note.errata if erratum.claims[0] in by_head],
        "proofs": found,
        "labels": note.labels,
        "statements": statements.statements(audit.paper, audit.results, lambda id, _: f"[[{id}]]"),
        "name_of": partial(statements.name, paper=audit.paper),
        "split_at_mentions": MENTION.split,
        # The first proof that holds a statement has its text. Elsewhere the page's script copies it.
        "home": {id: proof.result.id for proof in reversed(found) for id in proof.steps},
    }


def _without_note(audit: Audit) -> dict[str, object]:
    """A draft has no note, and double brackets in its author's text name no claim."""
    return {
        "findings": [],
        "proofs": proofs.of_draft(audit),
        "labels": {},
        "statements": {},
        "name_of": lambda id: audit.results[id].location,
        "split_at_mentions": lambda text: [text],
        "home": {},
    }


def _gist(result: Result) -> str:
    """The claim in a line or two of prose."""
    if result.title:
        return result.title
    plain = prose.to_text(result.statement)
    return (
        result.statement if len(plain) <= 130 else shorten(plain, 110, placeholder=" …").replace("$", r"\$")
    )


def _citations(result: Result, results: Mapping[str, Result], paper: Paper) -> dict[str, str]:
    """What the claim's buttons copy. A draft has no reference, and so no buttons."""
    if paper.reference is None:
        return {}
    pasted = citation.citation(result, results, paper).pasted
    styles: dict[str, citation.Style] = {"Text": "text", "LaTeX": "latex"}
    return {label: citation.styled(pasted, paper, style) for label, style in styles.items()}
