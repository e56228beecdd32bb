r"""A display as links: `a = b \le c` is a chain of two.

A row that opens with a relation or an operator goes on with the chain above it. Outside brackets, a comma,
an arrow, a wide space or a phrase of text ends a chain. A row's condition has no links.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from verify.drafts.tex.formulas.conditions import as_condition, hedges, without_condition
from verify.drafts.tex.formulas.implications import Clause, clause_at
from verify.drafts.tex.formulas.pieces import Piece, pieces
from verify.drafts.tex.formulas.remarks import Remarks, conditions_and_reasons
from verify.drafts.tex.reading.source import Source
from verify.drafts.tex.reading.tokens import Place

# Any other label over a relation, as in \overset{\eqref{eq:def}}{=}, only gives a reason.
_DEFINING = re.compile(
    r":=|=:|\\(?:coloneqq|eqqcolon|triangleq|doteq)"
    r"|\\(?:overset|stackrel|underset)(?:\\[a-z]+|[\s{])*(?:\\(?:var)?triangle|\\Delta|(?i:defn?\.?))[\s{}]*=[\s}]*"
)
_COMMAND = re.compile(r"\\[A-Za-z]+")
_BY_ROW = re.compile(r"\\end\{\w*(?:align|gather|eqnarray|empheq)")
_JOINING = ("relation", "operator")
_ENDING = ("stop", "arrow")


@dataclass(frozen=True, eq=False)
class Link:
    """Two sides and the relation between them, in LaTeX. `place` is that of the relation."""

    place: Place
    left: str
    relation: str
    right: str
    is_first: bool  # in its chain
    labels: tuple[str, ...]  # those that name its chain
    conditions: tuple[str, ...]  # in LaTeX: those that are printed beside its chain
    reasons: tuple[str, ...]  # words such as "since x > 1", which may state a fact that it needs
    given: tuple[str, ...]  # in LaTeX: what it is to follow from, by an arrow
    converse: str  # in LaTeX: what it is to follow from as well, as B from C in A <=> B <=> C
    is_claimed: bool  # or else it is the hypothesis of an arrow
    unexpanded: str  # a macro of the author's that is left in it, if any is

    @property
    def is_definition(self) -> bool:
        """Whether the relation is := or the like."""
        return bool(_DEFINING.fullmatch(self.relation))

    @property
    def latex(self) -> str:
        """The link as one formula."""
        return f"{self.left} {self.relation} {self.right}".strip()


@dataclass
class _Chain:
    pieces: list[Piece] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    settled: dict[Piece, list[str]] = field(default_factory=dict)  # for a row with a condition of its own
    is_flush: bool = False  # whether it is one row that starts after an &, as in a list of formulas
    is_aligned: bool = False  # whether the row's first & falls in it


def links(source: Source, start: int, end: int, is_one_line: bool, is_marked: bool) -> list[Link]:
    """The links of the display between these offsets. With `is_one_line`, its rows are one broken line."""
    chains: list[_Chain] = []
    above: _Chain | None = None
    spare: list[str] = []
    found = list(pieces(source.text, start, end))
    is_by_row = bool(_BY_ROW.match(source.text, end))
    remarks = Remarks(source.text, start, end, is_by_row)
    reasons: dict[Piece, list[str]] = defaultdict(list)
    relations: list[Piece] = []  # those of the row, or the one that it continues
    columns: dict[int, _Chain] = {}
    for row in _rows(found, is_one_line):
        alone = as_condition(row) if is_marked and above else []
        stated, conditions = ([], alone) if alone else without_condition(row, is_marked)
        if remarks.has_some_in_rows:
            remarked, because = conditions_and_reasons(remarks.of_row(row, stated))
            conditions += remarked
            relations = [piece for piece in stated if piece.kind == "relation"] or relations[-1:]
            for relation in relations:
                reasons[relation] += because
        own = _chains(_without_continued(stated, columns) if columns else stated)
        columns |= _later_columns(stated, own)
        labels = [piece.text.partition("{")[2][:-1].strip() for piece in row if piece.kind == "label"]
        main = next((chain for chain in own if chain.is_aligned), own[0] if own else None)
        if above and own and _goes_on(above, own[0], stated):
            above.pieces += own[0].pieces
            above.is_flush = False
            above.labels += labels
            above.conditions += conditions
            main = above if main is own[0] else main
            own = own[1:]
        elif not own:
            spare += labels
            for chain in (chain for chain in chains if not chain.conditions or chain is above):
                chain.conditions += conditions
        for chain in own:
            chain.labels += labels
            chain.conditions += conditions
        chains += own
        above = main or above
        if above and conditions:
            above.settled |= {piece: above.conditions[:] for piece in stated if piece.kind == "relation"}
    # A display with one number, as an equation has, is named by its label as a whole.
    named = {label for chain in chains for label in chain.labels} | set(spare)
    shared = list(named) if len(named) == 1 and not is_by_row else spare
    throughout, reasons_for_all = conditions_and_reasons(remarks.whole)
    throughout += hedges(source.text[start:end]) if is_marked else []

    def said(relation: Piece) -> tuple[list[str], list[str]]:
        around = remarks.around(relation.start) if remarks.between else ()
        return [*throughout, *around], reasons[relation] + reasons_for_all

    clauses = clause_at(found)
    return [link for chain in chains for link in _links(source, chain, shared, clauses, said)]


def _rows(found: list[Piece], is_one_line: bool) -> list[list[Piece]]:
    rows: list[list[Piece]] = [[]]
    last, is_broken = "", False
    for piece in found:
        if piece.kind == "row":
            rows += [] if is_one_line else [[]]
            is_broken = True
            continue
        # Some authors end a row with an operator, and repeat it on the next.
        if not (is_broken and piece.kind == "operator" and piece.text == last):
            rows[-1].append(piece)
        if piece.kind not in ("layout", "tab", "gap", "label"):
            last, is_broken = piece.text, False
    return rows


def _cells(row: list[Piece]) -> list[list[Piece]]:
    """The columns of a row. Every second & opens one."""
    tabs = [number for number, piece in enumerate(row) if piece.kind == "tab"][1::2]
    return [row[start:end] for start, end in pairwise([0, *tabs, len(row)])]


def _later_columns(row: list[Piece], own: list[_Chain]) -> dict[int, _Chain]:
    """The chains that start in a column after the first, by its number."""
    starting = {chain.pieces[0]: chain for chain in own[1:]}
    cells = enumerate(_cells(row) if starting else ())
    return {
        number: starting[piece]
        for number, cell in cells
        for piece in cell
        if number and piece in starting and any(other.kind == "relation" for other in cell)
    }


def _without_continued(row: list[Piece], columns: dict[int, _Chain]) -> list[Piece]:
    """Gives each later column that opens with a relation to the chain above it, and leaves the rest."""
    rest = []
    for number, cell in enumerate(_cells(row)):
        own = _chains(cell) if number in columns else []
        solid = [piece.kind for chain in own for piece in chain.pieces if piece.kind != "layout"]
        if len(own) == 1 and solid[0] == "relation":
            columns[number].pieces += own[0].pieces
        else:
            rest += cell
    return rest


def _chains(row: list[Piece]) -> list[_Chain]:
    """The parts of one row. A wide space, an & or a phrase parts two operands, but no operator from its own."""
    chains = [_Chain()]
    between: list[Piece] = []
    has_tab, minuses = False, _opening_minuses(row)
    for piece in row:
        if piece.kind in _ENDING:
            chains.append(_Chain())
            between = []
        elif piece.kind in ("layout", "tab", "gap", "phrase"):
            between.append(piece)
        elif piece.kind != "label":
            kinds, before = {other.kind for other in between}, chains[-1].pieces
            is_parted = kinds - {"layout"} and before and before[-1].kind == "operand"
            if is_parted and (piece.kind == "operand" or ("gap" in kinds and piece in minuses)):
                chains.append(_Chain())
            elif before or piece.kind in _JOINING:
                before += [other for other in between if other.kind in ("layout", "phrase")]
            chains[-1].is_flush |= "tab" in kinds and not chains[-1].pieces
            chains[-1].is_aligned |= "tab" in kinds and not has_tab
            chains[-1].pieces.append(piece)
            has_tab, between = has_tab or "tab" in kinds, []
    if chains[-1].pieces and chains[-1].pieces[-1].kind in _JOINING:
        chains[-1].pieces += [other for other in between if other.kind == "phrase"]
    return [chain for chain in chains if chain.pieces]


def _opening_minuses(row: list[Piece]) -> set[Piece]:
    r"""The minus signs that stand between two relations. After a wide space, one opens a chain of its own."""
    found, waiting, has_relation = set[Piece](), list[Piece](), False
    for piece in row:
        if piece.kind in ("relation", *_ENDING):
            found.update(waiting if piece.kind == "relation" else ())
            waiting, has_relation = [], piece.kind == "relation"
        elif has_relation and piece.text == "-":
            waiting.append(piece)
    return found


def _goes_on(above: _Chain, chain: _Chain, row: list[Piece]) -> bool:
    """Whether the first part of a row belongs to the chain above it."""
    kinds = [piece.kind for piece in row if piece.kind not in ("layout", "gap", "label")]
    first = next(piece for piece in row if piece.kind not in ("layout", "gap", "label", "tab"))
    has_relation = any(piece.kind == "relation" for piece in chain.pieces)
    if first.kind in (*_ENDING, "phrase"):
        return False
    if first.text == "-" and has_relation and above.pieces[-1].kind not in _JOINING:
        is_indented = any(piece.kind == "gap" for piece in row[: row.index(first)])
        is_listed = (
            above.is_flush and not is_indented and any(piece.kind == "relation" for piece in above.pieces)
        )
        return kinds[0] == "tab" and not is_listed  # or else it opens an equation of its own
    is_alone = not has_relation and {*_ENDING, "phrase"}.isdisjoint(kinds[:-1])
    return first.kind in _JOINING or above.pieces[-1].kind in _JOINING or is_alone


def _links(
    source: Source,
    chain: _Chain,
    shared: list[str],
    clauses: dict[int, Clause],
    said: Callable[[Piece], tuple[list[str], list[str]]],
) -> Iterator[Link]:
    sides: list[list[str]] = [[]]
    relations: list[Piece] = []
    for piece in chain.pieces:
        if piece.kind != "relation":
            # A letter that opens a row must not lengthen a command that ended the last.
            lengthens = sides[-1] and piece.text[0].isalpha() and _COMMAND.fullmatch(sides[-1][-1])
            sides[-1].append(" " + piece.text if lengthens else piece.text)
        elif not relations or "".join(sides[-1]).strip():  # A relation may be repeated on the next row.
            relations.append(piece)
            sides.append([])
    texts = [" ".join("".join(side).split()) for side in sides]
    labels = tuple(dict.fromkeys([*chain.labels, *shared]))
    for number, relation in enumerate(relations):
        place = source.place(relation.start)
        left, right = texts[number : number + 2]
        unexpanded = min(source.unexpanded.intersection(_COMMAND.findall(f"{left} {right}")), default="")
        clause = clauses.get(relation.start, Clause())
        conditions, reasons = said(relation)
        yield Link(
            place=place,
            left=left,
            relation=relation.text,
            right=right,
            is_first=number == 0,
            labels=labels,
            conditions=(*chain.settled.get(relation, chain.conditions), *conditions),
            reasons=tuple(reasons),
            given=tuple(other.latex for other in clause.given),
            converse=clause.converse.latex if clause.converse else "",
            is_claimed=clause.is_claimed,
            unexpanded=unexpanded,
        )
