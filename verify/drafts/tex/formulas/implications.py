r"""What the arrows of a display say of its links: in `A \implies B`, B is claimed given A, and A not at all."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from verify.drafts.tex.formulas.pieces import Piece

_BLANK = ("layout", "label", "tab", "gap", "row")
_AND = re.compile(r"\\[a-z]+\s*\{[\s,~]*and[\s~]*\}")


@dataclass
class Clause:
    """A stretch of a display that ends at an arrow, or where a new statement starts."""

    pieces: list[Piece] = field(default_factory=list)
    given: list["Clause"] = field(default_factory=list)
    converse: "Clause | None" = None  # the next clause, if it is to follow from that too
    is_claimed: bool = True

    @cached_property
    def latex(self) -> str:
        """The clause as one formula."""
        return "".join(piece.text for piece in self.pieces if piece.kind != "label").strip()


def clause_at(found: list[Piece]) -> dict[int, Clause]:
    """The clause of each relation, by its offset. Empty if the display has no arrow."""
    last_arrow = max((piece.start for piece in found if piece.kind == "arrow"), default=None)
    if last_arrow is None:
        return {}
    clauses = [Clause()]
    blanks: list[Piece] = []
    follows_arrow = False
    for piece in found:
        last = clauses[-1]
        if piece.kind in _BLANK:
            blanks.append(piece)
            continue
        if piece.kind == "arrow":
            clauses.append(_after(last, piece.text))
            follows_arrow = True
        elif _starts_anew(last, piece, {blank.kind for blank in blanks}, follows_arrow) and not (
            piece.start > last_arrow and _AND.fullmatch(last.pieces[-1].text)
        ):
            clauses.append(Clause([piece]))
            follows_arrow = False
        else:
            last.pieces += [*blanks, piece] if last.pieces else [piece]
        blanks = []
    return {piece.start: clause for clause in clauses for piece in clause.pieces if piece.kind == "relation"}


def _after(before: Clause, arrow: str) -> Clause:
    """The clause that follows the arrow. What the arrow says of the one before it is filled in too."""
    after, typed = Clause(), arrow.lower()
    if not before.pieces:
        return after  # It follows from something outside the display.
    if "iff" in typed or "leftright" in typed:
        after.given = [before]
    elif "left" in typed or "impliedby" in typed:
        after.is_claimed = False
    else:
        after.given = [*before.given[:1], before]  # the first hypothesis, and the last conclusion
        before.is_claimed = bool(before.given)
        return after
    before.is_claimed = True
    if before.given:
        before.converse = after
    else:
        before.given = [after]
    return after


def _starts_anew(last: Clause, piece: Piece, blanks: set[str], follows_arrow: bool) -> bool:
    """A new row starts a new statement, unless an operator spans it. After a conclusion, so does a wide space."""
    is_parted = "row" in blanks or ("gap" in blanks and follows_arrow)
    is_complete = bool(last.pieces) and last.pieces[-1].kind not in ("relation", "operator")
    return is_parted and is_complete and piece.kind == "operand"
