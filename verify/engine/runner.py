"""Runs a paper's checks and their controls: a few in this process, or many on every core."""

import os
import platform
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from importlib import import_module

from symbolic.smt.contexts import one_context
from symbolic.worker import in_place, time_limited
from verify import __version__
from verify.checks import EXPLAIN
from verify.claims import Claim, RunError, Settings
from verify.engine.paper import Paper, reachable
from verify.engine.processes import can_fork, in_processes
from verify.engine.results import Audit, Control, Result
from verify.engine.verdicts import Checked, judge
from verify.evidence import Evidence

Progress = Callable[[str, Checked], None]

_MOST_WORKERS = 4
_MOST_SECONDS = 120  # of processor time for one claim, should z3 heed neither its limit nor an interrupt
_MOST_BATCHES = 80
_MOST_TOGETHER = 64  # claims that are not formal; a theorem and its printed proof have fewer
_WORTH_FORKING = 8  # formal claims
_PACKAGES = ("sympy", "z3-solver", "mpmath", "python-flint", "numpy", "scipy")


def recorded(paper: Paper, results: Mapping[str, Result], settings: Settings, command: str) -> Audit:
    """The results of a run, with all that is needed to report them, and to repeat it by the `command`."""
    from importlib.metadata import version

    return Audit(
        paper=paper,
        results=results,
        profile=settings.profile,
        seed=settings.seed,
        command=command,
        versions={
            "python": platform.python_version(),
            "kaar-verify": __version__,
            **{name: version(name) for name in _PACKAGES},
        },
        rates=paper.rates(),
    )


def run(
    paper: Paper,
    ids: Collection[str],
    settings: Settings,
    on_done: Progress = lambda id, checked: None,
    meanwhile: Callable[[], object] = lambda: None,
) -> dict[str, Result]:
    """Checks these claims, all that they rest on, and their controls. With no ids, the whole paper.

    `on_done` is called as each check ends, and `meanwhile` once, while the first ones run.
    """
    claims = needed(paper, ids)
    # Experiments take longest, so they start first and the short checks fill the gaps.
    queue = sorted(claims.values(), key=lambda claim: claim.origin != "experiment")
    workers = _workers(len(queue))
    if paper.load:
        import_module("symbolic.balancing.problem")  # most of the prover, once for all the workers
        task = partial(_examine_by_id, paper.load, settings)
        checked = in_processes(task, _batches(queue, settings), workers, on_done, meanwhile)
    else:
        meanwhile()
        checked = dict(_in_threads(queue, settings, workers, on_done))
    return judge(paper, claims, checked)


def verdicts(
    paper: Paper, ids: Collection[str], *, printed_proofs: bool = True, explain: Container[str] = ()
) -> dict[str, Result]:
    """Fresh results for a quick answer: no controls are run, and mere premises get only a verdict."""
    whole = _reachable(paper, ids, lambda c: [*c.printed, c.repaired_by]) if printed_proofs else set()
    found = _reachable(paper, [*ids, *whole], lambda c: c.uses)
    claims = {c.id: c if c.id in whole else replace(c, printed=()) for c in paper.claims if c.id in found}
    # Only when it is explained does a formal claim show that its hypotheses can be met.
    explained = {id for id, claim in claims.items() if id in explain or (claim.formal and id in ids)}
    formal = [id for id, claim in claims.items() if claim.formal]
    if paper.load and len(formal) >= _WORTH_FORKING and can_fork() and paper.load() is paper:
        import_module("symbolic.estimating.problem")  # once, for all the workers
        # The other claims come first, and together if they are few: they need SymPy, which is slow to import.
        others = [id for id in claims if id not in formal]
        batches = [others[at : at + _MOST_TOGETHER] for at in range(0, len(others), _MOST_TOGETHER)]
        task = partial(_evidence_by_id, paper.load, explained)
        checked = in_processes(task, [*batches, *([id] for id in formal)], _workers(len(formal)))
    else:
        with in_place(paper.load is not None):  # A paper that can be loaded is code, and no user's input.
            checked = {id: _verdict_only(claim, explained) for id, claim in claims.items()}
    return judge(paper, claims, checked)


def _batches(queue: list[Claim], settings: Settings) -> list[list[str]]:
    """Quick experiments go to one worker, as they share their games. So do neighbours, which share formulas."""
    together = [c.id for c in queue if c.origin == "experiment" and settings.profile == "quick"]
    apart = [[c.id] for c in queue if c.origin == "experiment" and c.id not in together]
    rest = [c.id for c in queue if c.origin != "experiment"]
    size = 1 + len(rest) // _MOST_BATCHES
    return [together, *apart, *(rest[at : at + size] for at in range(0, len(rest), size))]


def _workers(tasks: int) -> int:
    return min(os.cpu_count() or 1, _MOST_WORKERS, tasks)


def needed(paper: Paper, ids: Collection[str]) -> dict[str, Claim]:
    """These claims and all that they refer to, in the paper's order; with no ids, all of them."""
    found = _reachable(paper, ids or paper.by_id, lambda claim: claim.references)
    return {claim.id: claim for claim in paper.claims if claim.id in found}


def _reachable(paper: Paper, ids: Iterable[str], links: Callable[[Claim], Iterable[str]]) -> set[str]:
    return reachable(ids, lambda id: filter(None, links(paper.by_id[id])))


@one_context()
def examine(claim: Claim, settings: Settings) -> Checked:
    """The claim's evidence, and how its check fares on each control."""
    evidence = _evidence(claim, settings, explain=True)

    def control(variant: object) -> Control:
        found = _evidence(claim, settings, variant, explain=False)
        caught = found.outcome in (["holds"] if evidence.refutes else ["fails", "gap"])
        changed = tuple(formula for formula in found.formulas if formula not in evidence.formulas)
        return Control(str(variant), found.outcome, caught, changed[:1])

    return evidence, tuple(map(control, claim.controls))


def _evidence(claim: Claim, settings: Settings, *control: object, explain: bool) -> Evidence:
    context = copy_context()
    context.run(EXPLAIN.set, explain)
    try:
        return context.run(claim.run, settings, *control)
    except RunError as error:
        raise RunError(f"the check of {claim.id} did not finish: {error}") from None
    except Exception as error:
        raise RunError(f"the check of {claim.id} crashed: {type(error).__name__}: {error}") from error


def _in_threads(
    queue: list[Claim], settings: Settings, workers: int, on_done: Progress
) -> Iterator[tuple[str, Checked]]:
    """Threads are enough where the checks only wait for the prover, which has processes of its own."""
    if workers <= 1:
        for claim in queue:
            checked = examine(claim, settings)
            yield claim.id, checked
            on_done(claim.id, checked)
        return
    # Unlike an executor, this pool lets Ctrl-C through at once.
    from multiprocessing.pool import ThreadPool

    with ThreadPool(workers) as pool:
        for id, checked in pool.imap_unordered(lambda claim: (claim.id, examine(claim, settings)), queue):
            yield id, checked
            on_done(id, checked)


def _examine_by_id(load: Callable[[], Paper], settings: Settings, id: str) -> Checked:
    claim = load().by_id[id]
    with time_limited(0 if claim.origin == "experiment" else _MOST_SECONDS):
        return examine(claim, settings)


def _evidence_by_id(load: Callable[[], Paper], explained: Container[str], id: str) -> Checked:
    with time_limited(_MOST_SECONDS):
        return _verdict_only(load().by_id[id], explained)


@one_context()
def _verdict_only(claim: Claim, explained: Container[str]) -> Checked:
    return _evidence(claim, Settings(), explain=claim.id in explained), ()
