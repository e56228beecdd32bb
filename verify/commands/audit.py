"""Checks the paper, and writes index.html and audit.json.

examples:
  kaar-verify audit
  kaar-verify audit "Theorem 6" --out my-report
  kaar-verify audit --against reports/audit.json

Exits with 1 if a check crashes or runs out of time or memory, a control is not caught, an inference
has a gap, or a verdict differs from --against.
"""

import json
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from symbolic.worker import in_place
from verify.claims import Settings
from verify.commands import _folder
from verify.engine import baseline, runner
from verify.engine.asking.lookup import find
from verify.engine.parameters import whole
from verify.engine.results import STANDING, Audit
from verify.engine.verdicts import Checked
from verify.paper import audited
from verify.report import page
from verify.report.text.prose import to_text
from verify.report.text.terminal import columns, printable, progress


def add_arguments(parser: ArgumentParser) -> None:
    """The claims, the size and seed of the experiments, and where to write and compare."""
    parser.add_argument("claims", nargs="*", metavar="CLAIM", help="an id or a place (default: all)")
    parser.add_argument("--profile", choices=["quick", "full"], type=str.lower, default="quick")
    parser.add_argument("--seed", default="0", help="seed of the experiments (default: 0)")
    parser.add_argument("--out", type=Path, default=Path("reports/latest"), metavar="DIR")
    parser.add_argument("--against", type=Path, metavar="FILE", help="an audit.json to compare verdicts with")


def run(args: Namespace) -> int:
    """Checks, writes the report, and returns the exit code."""
    paper = audited()
    ids = list(dict.fromkeys(id for text in args.claims for id in find(text, paper).ids))
    settings = Settings(args.profile, whole("--seed", args.seed, least=0))
    stored = baseline.stored_verdicts(args.against) if args.against else None
    _folder.prepare(args.out, "index.html", "audit.json")

    def prepare() -> None:
        with in_place():
            page.prepare(paper)

    total = len(runner.needed(paper, ids))
    print(f"Checking {total} claims, in the {settings.profile} profile", file=sys.stderr)
    options = ["--profile", settings.profile, "--seed", str(settings.seed)]
    command = shlex.join(["kaar-verify", "audit", *ids, *options])
    with progress(total, every=50) as step:

        def take_in(id: str, checked: Checked) -> None:
            step(id)
            page.typeset_ahead(paper.by_id[id], *checked)

        found = runner.recorded(paper, runner.run(paper, ids, settings, take_in, prepare), settings, command)
    document = json.dumps(found.to_json(), indent=1, allow_nan=False) + "\n"
    _folder.publish(args.out, {"index.html": page.render(found), "audit.json": document})

    faults = [
        f"{result.id}: the control {control.variant} was not caught"
        for result in found.results.values()
        for control in result.controls
        if not control.caught
    ]
    faults += [f"{r.id} has a gap: {to_text(r.reason)}" for r in found.results.values() if r.verdict == "gap"]
    faults += [
        f"{r.id} does not stand: {to_text(r.reason)}"
        for r in found.results.values()
        if paper.by_id[r.id].formal and r.verdict not in {*STANDING, "gap", "refuted", "supported"}
    ]
    if stored is not None:
        faults += baseline.differences(stored, found.results, whole=not ids)
    if args.json:
        print(document, end="")
    else:
        _summarise(found, ids or paper.headlines, args.out)
    for fault in faults:
        print(printable(fault), file=sys.stderr)
    return 1 if faults else 0


def _summarise(found: Audit, ids: Sequence[str], out: Path) -> None:
    results = [found.results[id] for id in ids]
    rows = [(result.id, result.location, result.verdict, result.printed_proof or "") for result in results]
    print(columns([("Claim", "Place", "Verdict", "Printed proof"), *rows]))
    if misleading := [finding for finding in found.findings if finding.impact == "statement"]:
        print("\nNot to cite as printed:")
        for finding in misleading:
            print(f"  {to_text(finding.headline)} ({finding.claims[0]})")
    counts = found.coverage["all"]
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts["verdicts"].items() if count)
    print(f"\n{counts['claims']} claims, {found.coverage['paper']['claims']} of them the paper's: {verdicts}")
    print(f"Controls caught: {found.controls['caught']} of {found.controls['planted']}")
    for kind, count in found.controls_by_kind.items():
        if count["run"]:
            print(f"  {kind}s: {count['caught']} of {count['run']}")
    print(printable(f"Report: {out / 'index.html'}"))
