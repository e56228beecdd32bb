"""Fresh results for what a user asked about: one claim, or all the claims at a place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from verify.engine.asking.lookup import Found, find
from verify.engine.paper import Paper
from verify.engine.results import Result
from verify.engine.runner import verdicts
from verify.engine.verdicts import with_consequences
from verify.engine.words import IMPACTS, exit_code


@dataclass(frozen=True)
class Selection:
    """The claims at one place, and the `results` of all that they rest on."""

    place: str
    main: Result | None  # None at a place that no one claim stands for, or for an experiment
    others: tuple[Result, ...]  # the gravest first
    experiments: tuple[str, ...]  # too slow for a quick answer, so not run
    results: Mapping[str, Result]

    @property
    def leading(self) -> list[Result]:
        """Where no claim stands for the place, the gravest leads, so that a true one cannot hide a false one."""
        return [result for result in (self.main, *self.others) if result]


def select(text: str, paper: Paper, *, explain: bool = False) -> Selection:
    """Checks what the text names. With `explain`, proofs get readable steps."""
    return select_each([find(text, paper)], paper, explain=explain)[0]


def select_each(asked: Sequence[Found], paper: Paper, *, explain: bool = False) -> list[Selection]:
    """Checks all that was found. A premise that they share is checked once."""
    claims = paper.by_id
    quick = [id for found in asked for id in found.ids if claims[id].origin != "experiment"]
    results = verdicts(paper, quick, explain=quick if explain else ())
    results |= with_consequences({id: results[id] for id in quick}, claims)

    def selection(found: Found) -> Selection:
        others = sorted((results[id] for id in found.others if id in quick), key=_gravity)
        main = results[found.main] if found.main in quick else None
        experiments = tuple(id for id in found.ids if id not in quick)
        return Selection(found.place, main, tuple(others), experiments, results)

    return list(map(selection, asked))


def citing_code(result: Result) -> int:
    """The exit code for citing a claim. One from a source that was not opened is as good as open."""
    unopened = result.verdict == "imported" and not all(source.opened for source in result.evidence.sources)
    return 3 if unopened else exit_code([result.verdict])


def _gravity(result: Result) -> tuple[int, bool]:
    return [*IMPACTS, None].index(result.impact), result.origin != "paper"
