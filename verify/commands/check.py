"""Decides a claim for all real values that meet the assumptions, or every claim in a TOML file.

The verdict is proved, refuted, undefined, vacuous or undecided. In a file, a lemma on trust is imported or
argued, and a claim that uses others is derived, has a gap, or is open. The exit code is the first that applies:
2 for bad input; 1 if a claim is refuted, undefined, vacuous or has a gap; 3 if one is undecided or open; else 0.

examples:
  kaar-verify check "2*s/(2*s + d) > 1/2" --assume "d >= 1" --assume "s >= d/2"
  kaar-verify check examples/density.toml --out my-report
"""

import argparse
import json
import os
import shlex
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from symbolic import Entry, InputError
from symbolic.files import Question, decide, decide_all, read_file
from symbolic.worker import time_limit
from verify.claims import Settings
from verify.commands import _folder, _prover
from verify.commands.balance import balance_json, balance_lines
from verify.drafts.answers import remarks
from verify.drafts.papers import paper_of
from verify.engine import runner
from verify.engine.paper import Paper
from verify.engine.results import Result
from verify.engine.words import exit_code
from verify.report.text.terminal import print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The claim or file, where to write, and the prover's shared options."""
    parser.add_argument(
        "claim", metavar="EXPR|FILE.toml", help="a condition, or a file of claims and balances"
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write index.html and check.json in this folder"
    )
    _prover.add_shared_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Prints the answer, and returns the exit code."""
    options, from_file = _prover.shared_options(args), args.claim.lower().endswith(".toml")
    timeout = time_limit(options.pop("timeout"))
    if args.out:
        _folder.prepare(args.out, "index.html", "check.json")
    if from_file:
        # The summary of a file shows no steps.
        paper = _file(args.claim, options, timeout, explain=bool(args.json or args.out))
    else:
        paper = _single(args.claim, options, timeout)
    results = runner.run(paper, (), Settings())

    document = {"title": paper.title, "claims": [_json(result) for result in results.values()]}
    if args.json:
        print_json(document)
    elif from_file:
        _summarise(paper.title, results)
    else:
        (result,) = results.values()
        entry = _entry(result)
        _prover.say(f"{result.verdict}: {entry.reason}", *remarks(entry), steps=result.evidence.steps)
    queries = {f"{i}-{id}": result.evidence.queries for i, (id, result) in enumerate(results.items(), 1)}
    _prover.save_queries(args.smtlib, queries)
    if args.out:
        from verify.report.page import render

        page = render(runner.recorded(paper, results, Settings(), _command(args.claim, options, timeout)))
        _folder.publish(args.out, {"index.html": page, "check.json": json.dumps(document, indent=2) + "\n"})
        if not args.json:
            _prover.say(f"Report: {args.out / 'index.html'}")
    if errors := [_entry(result) for result in results.values() if result.verdict == "error"]:
        more = f" (and {len(errors) - 1} more)" if errors[1:] else ""
        raise InputError(f"{args.claim}: {errors[0].id}: {errors[0].reason}{more}")
    return exit_code(result.verdict for result in results.values())


def _file(name: str, options: Mapping[str, Any], timeout: float, *, explain: bool) -> Paper:
    if any(options.values()):
        raise InputError("with a file, put assume, integer, vary and define in the file itself")
    title, questions = read_file(Path(name))
    return paper_of(title, questions, decide_all(questions, timeout, explain=explain))


def _single(claim: str, options: Mapping[str, Any], timeout: float) -> Paper:
    if not any(sign in claim for sign in "<=>") and os.path.exists(claim):
        raise InputError(f"{claim} is not a claim; a file of claims has a name that ends in .toml")
    question = Question(id="claim", text=claim, options=options)
    # Decided at once, since with no other entry to protect, bad input or a bug should end the command.
    entry = decide(question, timeout)
    return paper_of("One claim", [question], [entry])


def _command(claim: str, options: Mapping[str, Any], timeout: float) -> str:
    """The command that writes the same report."""
    words = ["kaar-verify", "check", claim]
    words += [f"--{key}={text}" for key in ("assume", "integer", "vary") for text in options.get(key) or ()]
    words += [f"--define={name}={body}" for name, body in options["define"].items()]
    return shlex.join([*words, "--timeout", f"{timeout:g}", "--out", "report"])


def _entry(result: Result) -> Entry:
    assert result.evidence.entry is not None
    return result.evidence.entry


def _json(result: Result) -> dict[str, object]:
    entry, evidence = _entry(result), result.evidence
    record: dict[str, object] = {
        "id": entry.id,
        "kind": entry.kind,
        "at": result.location,
        "verdict": result.verdict,
        "reason": entry.reason,
        "witness": evidence.witness,
        "steps": evidence.steps,
        "script": evidence.script,
        "read_as": entry.answers[0].read_as if entry.answers else (),
        "uses": entry.uses,
        "on_trust": entry.on_trust,
        "cut_short": next((answer.cut_short for answer in entry.answers if answer.cut_short), None),
    }
    if entry.decision is not None:
        record |= {"constant_depends_on": entry.decision.constant_depends_on, "path": entry.decision.path}
    if entry.balance is not None:
        record = balance_json(entry.balance) | record
    return record | {"notes": entry.all_notes}


def _summarise(title: str, results: Mapping[str, Result]) -> None:
    lines = [title]
    for result in results.values():
        entry = _entry(result)
        why = "" if result.verdict == "proved" else f": {entry.reason}"
        details = [] if entry.balance is None else balance_lines(entry.balance)
        details += [f"On trust: {', '.join(entry.on_trust)}."] if result.verdict == "derived" else []
        lines.append(f"{result.verdict:10} {entry.id}{why}")
        lines += [f"{'':13}{line}" for line in dict.fromkeys([*details, *remarks(entry)])]
    tally = Counter(result.verdict for result in results.values())
    _prover.say(*lines, ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))
