"""Gives one or two sentences to paste into a paper. Below them come advice for you alone, and BibTeX.

examples:
  kaar-verify cite "Theorem 4"
  kaar-verify cite thm4 thm6 "effective dimension" --format latex
  kaar-verify cite thm6 --at d=1,beta=0.4,p=4
  kaar-verify cite thm6 --bound "n^(1 - beta/d)"

Exits with 1 if a claim is refuted, the parameters are outside its hypotheses or it does not give the bound,
and with 3 if it is open, only sampled, or taken from a source that was not opened. A check that crashes, or
runs out of time or memory, gives no sentence, and exits with 1.
"""

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from symbolic import InputError, to_latex
from verify.engine.asking import hypotheses
from verify.engine.asking.lookup import find_each
from verify.engine.asking.selection import Selection, citing_code, select_each
from verify.engine.parameters import Value, shown
from verify.engine.results import Result
from verify.engine.words import exit_code, gravest_code
from verify.paper import audited
from verify.report.note.numbering import contents
from verify.report.text.citation import Style, bibtex, citation, styled
from verify.report.text.explain import unbroken, wrapped
from verify.report.text.terminal import print_json, printable

_ANSWERS = {"proved": "Yes", "refuted": "No", "undecided": "Undecided"}  # does the claim give the bound?


@dataclass
class _Answer:
    """On one claim. `pasted` and `advice` are prose, and `record` is the rest of the JSON."""

    pasted: str
    code: int
    record: dict[str, Any]
    advice: list[str] = field(default_factory=list)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "claim", nargs="+", metavar="CLAIM", help='an id, a place such as "Lemma 25", or a topic'
    )
    parser.add_argument("--at", action="append", metavar="SETTINGS", help="such as d=1,beta=0.4,p=4")
    parser.add_argument("--bound", metavar="EXPR", help="a bound that you quote: does the theorem give it?")
    parser.add_argument("--format", choices=["text", "latex", "markdown"], type=str.lower, default="text")


def run(args: Namespace) -> int:
    paper = audited()
    selections = select_each(find_each(args.claim, paper), paper)
    offered = [_offered(chosen) for chosen in selections if chosen.leading]
    # A false claim whose repair has no parameters is still to be reported as false.
    unsettable = all(not result.given for result in offered) and all(map(_is_false, selections))
    values = hypotheses.parse(",".join(args.at), *offered) if args.at and offered and not unsettable else {}
    answers = [_answer(chosen, values if args.at else None, args.bound) for chosen in selections]
    if args.json:
        records = [_record(answer, args.format) for answer in answers]
        both = {"citations": records, "bibtex": bibtex(paper, *(answer.pasted for answer in answers))}
        print_json(records[0] if len(records) == 1 else both)
    else:
        print(printable(_text(answers, args.format)))
    return gravest_code(answer.code for answer in answers)


def _is_false(chosen: Selection) -> bool:
    return any(result.verdict == "refuted" for result in chosen.leading[:1])


def _offered(chosen: Selection) -> Result:
    """A refuted claim has no true numbers: parameters are for the repair that is offered."""
    result = chosen.leading[0]
    return chosen.results[result.repair] if result.repair else result


def _answer(chosen: Selection, values: Mapping[str, Value] | None, bound: str | None) -> _Answer:
    if not chosen.leading:
        command = f"kaar-verify audit {' '.join(chosen.experiments)}"
        warning = f"An experiment gives numerical support only, so it is no result to cite. Run it: {command}"
        return _Answer(warning, 3, {"id": chosen.experiments[0], "verdict": None})

    main, *others = chosen.leading
    own = {name: x for name, x in (values or {}).items() if name in hypotheses.parameters(_offered(chosen))}
    answer = _at(main, _offered(chosen), chosen.results, own)
    if values is not None and not own:
        answer.advice.insert(0, f"It has no {'such ' if values else ''}parameters that could be checked.")
    if bound is not None:
        _check_bound(answer, main, bound, own)

    label = contents(audited()).labels.get(main.id)
    keys = ("id", "location", "verdict", "basis", "printed_proof", "repair")
    answer.record = {key: getattr(main, key) for key in keys} | answer.record
    answer.record |= {
        "in_note": label and str(label),
        "also_here": {each.id: each.verdict for each in others},
    }
    # The steps of its own printed proof are already spoken for.
    beside = [each for each in others if each.id not in (*main.gaps, *main.slips)]
    for verdict in ("refuted", "open"):
        if ids := [each.id for each in beside if each.verdict == verdict]:
            answer.advice.append(f"Also at {chosen.place}, {verdict}: {', '.join(ids)}")
    answer.advice.append(
        f"For the evidence: kaar-verify show {shlex.quote(main.id if chosen.main else chosen.place)}"
    )
    return answer


def _at(
    result: Result, offered: Result, results: Mapping[str, Result], values: Mapping[str, Value]
) -> _Answer:
    paper = audited()
    here = ", ".join(hypotheses.equations(values))
    needs = hypotheses.unmet(offered, values, paper) if values else None
    numbers = hypotheses.numbers(offered, values) if values and not needs else {}
    record = {"hypotheses_met": needs is None, "numbers": numbers} if values else {}
    if needs and offered is result:
        return _Answer(
            f"{result.id} ({result.location}) does not apply at {here}: it needs {needs}.", 1, record
        )

    gaps = hypotheses.gaps_at(result, results, {} if needs else values)
    cited = citation(result, results, paper, {} if needs else values, gaps)
    answer = _Answer(cited.pasted, citing_code(result), record | {"gaps": gaps}, list(cited.advice))
    if needs:
        answer.advice.insert(0, f"The repair does not apply at {here}: it needs {needs}.")
    elif values:
        filled = "; ".join(f"{label} is ${to_latex(text)}$" for label, text in numbers.items())
        answer.advice.insert(0, f"At {here}, {filled}." if filled else f"Its hypotheses allow {here}.")
    return answer


def _check_bound(answer: _Answer, result: Result, bound: str, values: Mapping[str, Value]) -> None:
    from verify.paper.misquotes import judge

    if not bound.strip():
        raise InputError("--bound is empty")
    quoted = judge(result.id, bound, ",".join(f"{name}={shown(x)}" for name, x in values.items()))
    answer.record["bound"] = quoted.to_json()
    if answer.code != 1:
        answer.code = exit_code([quoted.verdict]) or answer.code


def _record(answer: _Answer, style: Style) -> dict[str, Any]:
    paper = audited()
    return answer.record | {
        "sentence": styled(answer.pasted, paper, style),
        "advice": [styled(line, paper, "text") for line in answer.advice],
        "bibtex": bibtex(paper, answer.pasted),
    }


def _text(answers: Sequence[_Answer], style: Style) -> str:
    """The answer on a bound, all that is for pasting, the advice, and BibTeX. In LaTeX the rest are comments."""
    paper = audited()
    pasted = [styled(answer.pasted, paper, style) for answer in answers]
    blocks = []
    entries = bibtex(paper, *(answer.pasted for answer in answers))
    for answer in (answer for answer in answers if answer.advice):
        about = f", on {answer.record['id']}" if len(answers) > 1 else ""
        lines = [f"For you, not for pasting{about}:"]
        if style == "markdown":
            lines += [f"- {styled(line, paper, style)}" for line in answer.advice]
        else:
            lines += [wrapped(unbroken(line)) for line in answer.advice]
        blocks.append("\n".join(lines))
    if entries != bibtex(paper):
        blocks.append("The note is unpublished, so attach it to your paper. To write it: kaar-verify note")
    bounds = [answer.record["bound"] for answer in answers if "bound" in answer.record]
    judged = [f"{_ANSWERS[bound['verdict']]}: {bound['reason']}" for bound in bounds]
    aside = _commented if style == "latex" else str
    blocks = [*map(aside, judged), *pasted, *map(aside, blocks)]
    if any(answer.record["verdict"] for answer in answers):
        blocks.append(f"```bibtex\n{entries}\n```" if style == "markdown" else entries)
    return "\n\n".join(blocks)


def _commented(text: str) -> str:
    return "% " + text.replace("\n", "\n% ")
