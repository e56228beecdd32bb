r"""The condition that is printed beside a formula: "for x > 0", `\forall x > 0,` or a bare `\qquad x > 0`."""

import re

from verify.drafts.tex.formulas.pieces import Piece, pieces

# After a weak word, only a relation makes a condition: "as desired" and "where we used (3)" make none.
_OPENING = re.compile(
    r"\\forall|\\[a-z]+\s*\{[\s,~\\]*(?P<bracket>\()?"
    r"(?i:for(?: all| any| every| each)?|if|when(?:ever)?|(?:provided|assuming|such)(?: that)?|as long as"
    r"|(?P<weak>where|with|as|given)|(?=unless|otherwise|except|eventually))\b(?P<words>.*)\}",
    re.DOTALL,
)
_RESTRICTS = re.compile(r"[<=>]|\\(?:in|[lgn]eq?|to|rightarrow)|\b(?:large|small|some)\b")
_SYMBOL = r"(?:\\[A-Za-z]+|[A-Za-z])(?:_\w|_\{\w+\})?"
_SYMBOLS = rf"{_SYMBOL}(?:,\s*{_SYMBOL})*"
_NUMBER = r"(?:-?\d[\d./]*+|\\infty)"
_ORDER = r"\s*(?:[<>]|\\[lg]eq?(?:slant)?)\s*"
_RANGE = (
    rf"(?:{_NUMBER}{_ORDER})?{_SYMBOLS}(?:{_ORDER}{_NUMBER}|\s*\\(?:to|rightarrow)\s*{_NUMBER}"
    r"|\s*\\in\s*(?:[(\[][^,]*,[^,]*[)\]]|\\mathbb\s*\{?(?:[NZ]\}?\S*|R\}?[_^]\S*[+>]\S*))"
    r"|\s*=[\s\d,]+\\[lc]?dots[\s\w,+-]*)"
)
_RANGES = re.compile(rf"{_RANGE}(?:\s*,\s*{_RANGE})*")
_IN_BRACKETS = re.compile(rf"(?:{_NUMBER}{_ORDER})?{_SYMBOLS}(?:{_ORDER}|\s*\\neq?\b).*")
_ANY_VALUE = re.compile(rf"(?:real\s+)?(?:{_SYMBOLS})?")
_HEDGE = re.compile(
    r"\\(?:exists|lor|p?mod)\b|\\(?:text[a-z]*|mbox|mathrm)\s*\{[\s,(~\\]*(?:or[\s~\\]*\}|mod(?:ulo)?\b)"
)
_LONGEST_RANGES = 200  # pieces
_BLANK = ("layout", "label", "tab", "gap")


def hedges(display: str) -> list[str]:
    """Words such as "or", by which no link of the display is claimed as it stands. They count as conditions."""
    return [f"the rest of {' '.join(display.split())}"] if _HEDGE.search(display) else []


def without_condition(row: list[Piece], is_marked: bool) -> tuple[list[Piece], list[str]]:
    """The row without its condition, and that condition, if it has one that says more than "for all x".

    Only a marked row is searched for the forms that have no word after the formula to announce them.
    """
    relations = [number for number, piece in enumerate(row) if piece.kind == "relation"]
    if not relations:
        return row, []
    is_complete = False  # or else what follows is an operand, or the conclusion of an arrow
    for number in range(relations[0], len(row)):
        piece = row[number]
        if opens(piece):
            return row[:number], _condition(row[number:])
        is_parted = is_complete and (piece.kind in ("gap", "tab") or piece.text == ",")
        may_be_aside = is_marked and is_parted and len(row) - number <= _LONGEST_RANGES
        if may_be_aside and (aside := _aside(row[:number], row[number + 1 :])):
            return row[:number], aside
        if piece.kind not in _BLANK and piece.text != ",":
            is_complete = piece.kind == "operand"
    start = next(number for number, piece in enumerate(row) if piece.kind not in _BLANK)
    if is_marked and opens(row[start]):
        for end in range(start + 1, relations[-1]):
            if _parts(row[end]) and (condition := _condition(row[start:end])):
                return [piece for piece in row[:end] if piece.kind == "label"] + row[end + 1 :], condition
    return row, []


def as_condition(row: list[Piece]) -> list[str]:
    """The condition, if the row is nothing else."""
    solid = [number for number, piece in enumerate(row) if piece.kind not in _BLANK]
    if not solid or not opens(row[solid[0]]):
        return []
    last = max((number for number in solid if row[number].kind == "relation"), default=0)
    is_parted = any(map(_parts, row[solid[0] + 1 : last]))
    is_alone = not is_parted or _RANGES.fullmatch(_latex(row[solid[0] + 1 :]))
    return _condition(row[solid[0] :]) if is_alone else []


def is_range(latex: str) -> bool:
    """Whether the formula compares a symbol with something, or gives it a range."""
    return bool(_RANGES.fullmatch(latex) or _IN_BRACKETS.fullmatch(latex))


def says_nothing(condition: str) -> bool:
    """Whether it only lists symbols, as "for all x" does."""
    return bool(_ANY_VALUE.fullmatch(condition))


def opens(piece: Piece) -> bool:
    """Whether the piece announces a condition."""
    return piece.kind in ("phrase", "stop") and bool(_OPENING.fullmatch(piece.text))


def _parts(piece: Piece) -> bool:
    return piece.text in (",", ":") or piece.kind in ("gap", "phrase")


def _latex(found: list[Piece]) -> str:
    """The pieces as one text, without the spaces and the punctuation at its ends."""
    typed = (" " if piece.kind in _BLANK else piece.text for piece in found)
    return " ".join("".join(typed).split()).strip(" ,.;")


def _condition(found: list[Piece]) -> list[str]:
    (opening,) = _OPENING.finditer(found[0].text)
    text = " ".join(f"{opening['words'] or ''} {_latex(found[1:])}".replace("$", "").split()).strip(" ,.;~")
    text = re.sub(r"\s*(?:\\text\{\)\.?\}|\))$", "", text) if opening["bracket"] else text
    is_idle = not _RESTRICTS.search(text) if opening["weak"] else says_nothing(text)
    return [] if is_idle else [text]


def _aside(formula: list[Piece], rest: list[Piece]) -> list[str]:
    """The rest of the row, if it is a condition in brackets, or only gives ranges to the formula's symbols."""
    typed = _latex(rest)
    text = re.sub(r"^(?:\\left)?\(\s*(.*?)\s*(?:\\right)?\)$", r"\1", typed)
    if text != typed and (condition := as_condition(list(pieces(text, 0, len(text))))):
        return condition
    if not (is_range(text) if text != typed else _RANGES.fullmatch(text)):
        return []
    # In "x > 0, x < 1" neither range is a condition of the other.
    stated = _latex(formula)
    if _RANGES.fullmatch(stated) or re.fullmatch(f"{_NUMBER}{_ORDER}{_SYMBOL}", stated):
        return []
    first = re.findall(_SYMBOL, re.sub(_ORDER, " ", text))[0]
    return [text] if first in re.findall(_SYMBOL, stated) else []
