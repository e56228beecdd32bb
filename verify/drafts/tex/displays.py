"""The displayed formulas of a draft, each with the `% verify` comments that mark it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from verify.drafts.tex.formulas.chains import Link, links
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

Comment = tuple[Place, str]


@dataclass(frozen=True, eq=False)
class Display:
    """One displayed formula. It is marked if it has any `comments`."""

    place: Place
    latex: str
    links: list[Link]
    comments: list[Comment]


def displays(source: Source, comments: list[tuple[int, Place, str]]) -> Iterator[Display]:
    """Every display in order. A comment marks the display that it is in or ends the line of, or else the next one.

    Comments after the last display come with one that has no links.
    """
    waiting, asked = comments[::-1], " ".join(text for *_, text in comments)
    for opening, end in _spans(source.text):
        own = []
        while waiting and (waiting[-1][0] <= end or _trails(source, end, *waiting[-1][:2])):
            own.append(waiting.pop()[1:])
        is_one_line = (opening["environment"] or "").startswith(("multline", "dmath"))
        # A display that a mark may use needs its printed conditions as much as a marked one does.
        is_used = any(label in asked for label in _LABEL.findall(source.text, opening.end(), end))
        found = links(source, opening.end(), end, is_one_line, is_marked=bool(own) or is_used)
        yield Display(source.place(opening.start()), source.text[opening.end() : end], found, own)
    for _, place, text in reversed(waiting):
        yield Display(place, "", [], [(place, text)])


def _trails(source: Source, end: int, offset: int, place: Place) -> bool:
    """Whether a comment directly follows a display's closer, on the same line."""
    return bool(_AFTER_CLOSER.fullmatch(source.text, end, offset)) and source.place(offset - 1) == place


def _spans(text: str) -> Iterator[tuple[re.Match[str], int]]:
    position = 0
    while opening := _OPENING.search(text, position):
        position = opening.end()
        if not opening["other"]:
            closing = next(match for match in _CLOSING.finditer(text, position) if match.lastgroup)
            position = closing.end() if closing["closer"] else closing.start()
            yield opening, closing.start()
