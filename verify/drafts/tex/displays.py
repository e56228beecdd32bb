"""The displayed formulas of a draft, each with the `% verify` comments that mark it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from verify.drafts.tex.formulas.chains import Link, links
from verify.drafts.tex.formulas.pieces import RELATION
from verify.drafts.tex.reading.source import Source
from verify.drafts.tex.reading.tokens import Place

_ENVIRONMENTS = (
    "equation|align|x?x?alignat|flalign|gather|multline|eqnarray|displaymath|dmath|IEEEeqnarray|empheq"
)
_OPENING = re.compile(
    rf"\\begin\{{(?P<environment>(?:{_ENVIRONMENTS})\*?)\}}"
    r"(?:(?<=at\}|t\*\})\{\d+\}|\{[rclCsx]+\}(?=\s)|(?<=heq\})\s*(?:\[[^]]{0,200}\])?\s*\{[\w*=]+\})?"
    r"|\\\[|\$\$|(?P<other>\\.|\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n))*+\$?)",
    re.DOTALL,
)
# A display that is never closed ends where the next begins, and so costs no other.
_CLOSING = re.compile(
    rf"(?P<closer>\\end\{{(?:{_ENVIRONMENTS})\*?\}}|\\\]|\$\$)"
    rf"|(?P<next>\\begin\{{(?:{_ENVIRONMENTS})\*?\}}|\\\[|\Z)|\\.",
    re.DOTALL,
)
_AFTER_CLOSER = re.compile(r"(?:\\end\{\w+\*?\}|\\\]|\$\$)[ \t.,]*")
_LABEL = re.compile(r"\\label\s*\{\s*([^{}]*?)\s*\}")
_INLINE = r"(?:\$[^$]*+\$|\\\((?:[^\\]|\\[^()])*+\\\))"
# The rest of a clause, up to the words that bring in a conclusion.
_CLAUSE = rf"{_INLINE}|[ \t~'-]|\n(?![ \t]*\n)|(?!(?:we|then|ha(?:s|ve)|holds|follows|gives|yields|so)\b)\w++"
# What a mark may be meant for, though it is not read. A hypothesis, as in "Let $n > 1$", is no such thing.
_RIVAL = re.compile(
    rf"\b(?:(?i:let|assume|suppose|fix|define|take|choose|consider)|Set|Put)\b(?:{_CLAUSE}|,)*+"
    rf"|\b(?i:for|if|when(?:ever)?|with|where|given|(?:assum|tak|choos|sett|putt)ing|set)\b(?:{_CLAUSE})*+"
    r"|\\begin\{\w+\*?\}\s*\[[^]]{0,200}\]|\\(?:label|[A-Za-z]*ref)\{[^{}]*\}"
    rf"|(?P<rival>{RELATION}|(?:\bO|\{{O\}}+|\\Omega|\\Theta)(?:\\[a-z!]+|\s)*\(|\\end\{{)|\\."
)
_ENDS_A_FORMULA = re.compile(r"(?:\$|\\\)|\\end\{\w+\*?\})[ \t.,]*\Z")

Comment = tuple[Place, str]


@dataclass(frozen=True, eq=False)
class Display:
    """One displayed formula. It is marked if it has any `comments`."""

    place: Place
    latex: str
    links: list[Link]
    comments: list[Comment]
    rival: Place | None = None  # of a formula that is not read, and that the comments may be meant for


def displays(source: Source, comments: list[tuple[int, Place, str]]) -> Iterator[Display]:
    """Every display in order. A comment marks the display that it is in or ends the line of, or else the next one.

    Comments after the last display, or before a formula that is not read, come with one that has no links.
    """
    waiting, asked = comments[::-1], " ".join(text for *_, text in comments)
    previous = 0
    for opening, end, after in _spans(source.text):
        if waiting and waiting[-1][0] <= opening.start():
            yield from _astray(source, waiting, previous, opening.start())
        own, previous = [], after
        while waiting and (waiting[-1][0] <= end or _trails(source, end, *waiting[-1][:2])):
            own.append(waiting.pop()[1:])
        is_one_line = (opening["environment"] or "").startswith(("multline", "dmath"))
        # A display that a mark may use needs its printed conditions as much as a marked one does.
        is_used = any(label in asked for label in _LABEL.findall(source.text, opening.end(), end))
        found = links(source, opening.end(), end, is_one_line, is_marked=bool(own) or is_used)
        yield Display(source.place(opening.start()), source.text[opening.end() : end], found, own)
    for _, place, text in reversed(waiting):
        yield Display(place, "", [], [(place, text)])


def _astray(source: Source, waiting: list[tuple[int, Place, str]], start: int, end: int) -> Iterator[Display]:
    """Takes the waiting comments that a rival parts from the display at `end`. The last display ends at `start`."""
    text, (first, place, _) = source.text, waiting[-1]
    line = max(text.rfind("\n", start, first), start)
    is_trailing = source.place(first - 1) == place and _ENDS_A_FORMULA.search(text, line, first)
    begin = line if is_trailing else first
    rivals = [match.start() for match in _RIVAL.finditer(text, begin, end) if match["rival"]]
    # A formula in an earlier paragraph is a rival even with no relation, as a quoted bound may be.
    if (formula := text.find("$", begin, end)) >= 0 and re.search(r"\n[ \t]*\n\s*\w", text[formula:end]):
        rivals = rivals or [formula]
    astray = []
    while rivals and waiting and waiting[-1][0] <= max(rivals[-1], first):
        astray.append(waiting.pop()[1:])
    if astray:
        yield Display(place, "", [], astray, source.place(rivals[0]))


def _trails(source: Source, end: int, offset: int, place: Place) -> bool:
    """Whether a comment directly follows a display's closer, on the same line."""
    return bool(_AFTER_CLOSER.fullmatch(source.text, end, offset)) and source.place(offset - 1) == place


def _spans(text: str) -> Iterator[tuple[re.Match[str], int, int]]:
    """Each display's opener, and the offsets at which its closer starts and ends."""
    position = 0
    while opening := _OPENING.search(text, position):
        position = opening.end()
        if not opening["other"]:
            closing = next(match for match in _CLOSING.finditer(text, position) if match.lastgroup)
            position = closing.end() if closing["closer"] else closing.start()
            yield opening, closing.start(), position
