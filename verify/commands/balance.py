"""Finds the least order of a sum of positive terms, and a tuning that reaches it, and proves both.

The order shows how the sum depends on n, or on the variables named by --vary. An assumption on a tuned
variable, such as "eta <= 1/L", restricts the choice. Exit code: 0 if solved; 1 if unbounded, undefined or
vacuous, or if the claimed order or rate is wrong; 2 for bad input; 3 if undecided.

examples:
  kaar-verify balance "h^s + sqrt(log(n)/(n*h))" --over h --assume "s > 0, n >= 2"
  kaar-verify balance "log(K)/eta + eta*T*K" --over eta --vary T,K --assume "K >= 2" --order "sqrt(T*K)"
"""

import argparse
from collections.abc import Mapping

from symbolic import Balance, Regime, balance, to_text
from verify.commands import _prover
from verify.report.text.terminal import print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The sum, what to tune, what is claimed, and the prover's shared options."""
    parser.add_argument("sum", metavar="SUM", help="positive terms in the varying and the tuned variables")
    parser.add_argument(
        "--over", action="append", required=True, metavar="V", help="a variable to tune (up to four)"
    )
    parser.add_argument("--order", metavar="EXPR", help="check that this is the least order")
    parser.add_argument("--rate", metavar="EXPR", help="check that this is the least exponent of n")
    _prover.add_shared_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Prints the answer, and returns the exit code."""
    found = balance(
        args.sum, over=args.over, order=args.order, rate=args.rate, **_prover.shared_options(args)
    )
    claims = [] if found.claimed is None else [found.claimed]
    if args.json:
        keys = ("verdict", "reason", "witness", "path", "steps", "script")
        claimed = next(({key: getattr(claim, key) for key in keys} for claim in claims), None)
        said = {"reason": found.reason, "witness": found.witness, "steps": found.steps, "claimed": claimed}
        print_json(balance_json(found) | said)
    else:
        verdicts = [f"{claim.verdict}: {claim.reason}" for claim in claims]
        steps = [step for result in (found, *claims) for step in result.steps]
        lines = [*balance_lines(found), *_prover.readings(found.read_as)]
        _prover.say(*verdicts, f"{found.status}: {found.reason}", *lines, steps=steps)
    queries = [query for result in (found, *claims) for query in result.queries]
    _prover.save_queries(args.smtlib, {"balance": queries})
    return _prover.exit_code([found.status, *(claim.verdict for claim in claims)])


def balance_json(found: Balance) -> dict[str, object]:
    """What a balance has in JSON, alone or as an entry of a file."""
    regimes = [
        {
            "when": regime.when,
            "order": regime.order,
            "tuning": regime.tuning,
            "exact": regime.exact and regime.exact._asdict(),
            "rate": None if regime.rate is None else to_text(regime.rate),
            "choices": {name: to_text(x) for name, x in regime.choices.items()},
            "unique": regime.unique,
        }
        for regime in found.regimes
    ]
    return {
        "status": found.status,
        "regimes": regimes,
        "provided": found.provided,
        "unbounded_when": found.unbounded,
        "constant_depends_on": found.constant_depends_on,
        "notes": found.notes,
        "read_as": found.read_as,
    }


def balance_lines(found: Balance) -> list[str]:
    """The regimes and the notes, for the terminal."""
    lines = [line for regime in found.regimes for line in _regime_lines(regime)]
    if found.regimes:
        fixed = ", ".join(found.constant_depends_on)
        constants = f"may depend on {fixed}" if fixed else "are absolute"
        proviso = f" if {' and '.join(found.provided)}," if found.provided else ""
        lines.append(f"Both hold{proviso} up to constant factors, which {constants}.")
    return lines + list(found.notes)


def _regime_lines(regime: Regime) -> list[str]:
    where = f"when {' and '.join(regime.when)}: " if regime.when else ""
    others = " (not unique)" if regime.unique is False else ""
    lines = [f"{where}rate {regime.order} at {_listed(regime.tuning)}{others}"]
    if regime.exact is not None:
        minimiser, minimum = regime.exact
        lines.append(f"  exactly, over all {min(minimiser)} > 0: {minimum} at {_listed(minimiser)}")
    return lines


def _listed(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {x}" for name, x in values.items())
