"""A paper as a value: all that the engine and the report need to know about it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from symbolic import InputError, to_latex
from verify.claims import Claim
from verify.engine.note import Note
from verify.engine.places import Outline

if TYPE_CHECKING:
    from verify.engine.results import Audit


@dataclass(frozen=True, kw_only=True)
class Reference:
    """How a published paper is cited, and which text of it was read."""

    authors: str  # all of them, for the head of the report
    short_authors: str  # as a sentence cites them: "Noether et al."
    year: int
    url: str
    key: str  # of the BibTeX entry
    bibtex: str
    edition: str


@dataclass(frozen=True)
class Section:
    """A part of the report that only one paper has. Its template also sees all that the page's own do."""

    id: str
    title: str
    template: Path
    values: "Callable[[Audit], Mapping[str, object]]"
    # The slow part of `values` that needs only the rates, and is remembered. It is called while the checks run.
    prepare: Callable[[Mapping[str, str]], object] = lambda rates: None


@dataclass(frozen=True, kw_only=True, eq=False)  # so that tables made from a paper can be cached
class Paper:
    """Claims, in the order in which they are reported. A paper that is not well formed cannot be made."""

    title: str
    outline: Outline
    claims: Sequence[Claim]
    reference: Reference | None = None  # None for a draft, which nobody cites yet
    note: Note | None = None  # for a paper whose errata and repairs can be cited
    headlines: Sequence[str] = ()  # the ids of the claims that readers come for
    written_by: Literal["model", "author"] = "author"  # who wrote its encodings and written proofs
    counts: Sequence[str] = ()  # names that are whole numbers throughout, even where a check takes real ones
    rates: Callable[[], Mapping[str, str]] = dict  # derives the exponents that the audit records
    sections: Sequence[Section] = ()
    # A module-level function that gives this paper. With it, worker processes can share out the checks.
    load: "Callable[[], Paper] | None" = None

    @cached_property
    def by_id(self) -> dict[str, Claim]:
        """Every claim by its id, in order."""
        return {claim.id: claim for claim in self.claims}

    def worded(self, words: str) -> str:
        """Words from `engine.words`, with this paper's writer named in them."""
        return words.format(writer=self.written_by)

    def __post_init__(self) -> None:
        if repeated := [id for id, count in Counter(claim.id for claim in self.claims).items() if count > 1]:
            raise InputError(f"two claims have the id {repeated[0]}")
        if unknown := [id for id in self.headlines if id not in self.by_id]:
            raise InputError(f"the headline claim {unknown[0]} does not exist")
        for claim in self.claims:
            try:
                self._validate(claim)
            except InputError as error:
                raise InputError(f"{claim.id}: {error}") from None
        try:
            in_order_of_need(self.by_id)
        except CycleError as error:
            circle = " -> ".join(reversed(error.args[1]))
            raise InputError(f"these claims rest on each other in a circle: {circle}") from None

    def _validate(self, claim: Claim) -> None:
        if not claim.id or not claim.statement:
            raise InputError("a claim needs an id and a statement")
        if unknown := [id for id in claim.references if id not in self.by_id]:
            raise InputError(f"it refers to {unknown[0]}, which does not exist")
        self.outline.places(claim.at)
        for formula in (*claim.given, *claim.numbers.values()):
            to_latex(formula)


def in_order_of_need(claims: Mapping[str, Claim]) -> list[str]:
    """The ids, each after its premises, the steps of its printed proof, and the repairs of those steps."""

    def needs(claim: Claim) -> list[str]:
        repairs = [claims[step].repaired_by for step in claim.printed]
        return [*claim.uses, *claim.printed, *filter(None, repairs)]

    return list(TopologicalSorter({id: needs(claim) for id, claim in claims.items()}).static_order())


def reachable(ids: Iterable[str], links: Callable[[str], Iterable[str]]) -> set[str]:
    """These ids, and all to which their links lead, to any depth."""
    found, reached = set[str](), set(ids)
    while reached:
        found |= reached
        reached = {linked for id in reached for linked in links(id)} - found
    return found
