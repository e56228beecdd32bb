r"""The words that annotate a display, as in \tag and \intertext. Most give a reason, but some give a condition.

One that plainly is a condition is assumed. One that only may be is handed on as a condition that cannot be read,
so that a link which fails without it is undecided.
"""

import re
from collections.abc import Iterator

from verify.drafts.tex.formulas.conditions import is_range, opens, says_nothing
from verify.drafts.tex.formulas.pieces import GROUP, RELATION, Piece

_REMARK = re.compile(
    r"\\(?:(?P<between>(?:short)?intertext)|(?P<tag>tag\*?|footnote)|overset|underset|stackrel"
    rf"|text(?:rm|it|up|normal)?|[mh]box)\s*(?P<words>{GROUP})"
)
_MARKUP = re.compile(r"\\(?:[A-Za-z]*ref|label|cite[a-z]*)\s*\{[^{}]*\}|\\text[a-z]*\s*\{([^{}]*)\}")
_MAY_RESTRICT = re.compile(
    rf"{RELATION}|\\(?:in|to|rightarrow)\b|\$\s*(?:is|are)\b|\b(?:on|in|over) \$(?:\\left)?[(\[]"
    r"|(?i:\bfor\b(?!(?: all| any| every| each)? \$\\?[a-z]+\$\W*$))"
    r"|(?i:\b(?:if|when(?:ever)?|unless|otherwise|except|eventually|provided|assum(?:e|ing)|suppose|cases?"
    r"|large|small|(?:non-?)?(?:positive|negative|zero)|even|odd|integers?)\b)"
)
_IF = r"(?i:for(?: all| any| every| each)?|if|when(?:ever)?|(?:provided|assuming|assume|suppose)(?: that)?)"
_FORMULAS = r"(?P<formulas>\$[^$]+\$(?:(?:,|,? and) \$[^$]+\$)*)"
_BESIDE = re.compile(rf"(?P<word>{_IF} )?{_FORMULAS}")
# With no capital and no conjunction, as in "for $x > 1$, and so", it may end the sentence of the rows above.
_AHEAD = re.compile(
    rf"(?:(?=[A-Z])|(?i:(?:and|but|so|now|next|then|hence|thus|moreover|finally|while),? )+){_IF} {_FORMULAS}"
    r"(?:,? (?:then|we|also|have|get|obtain|find|that|this|is|gives))*[,:]?"
)
_REASON = re.compile(r"(?i)\(?(?:since|because|by|as(?! long)|use|using|from)\b")


class Remarks:
    """The remarks of one display, by the offset at which each starts."""

    def __init__(self, text: str, start: int, end: int, is_by_row: bool) -> None:
        self.tags: dict[int, str] = {}
        self.phrases: dict[int, str] = {}  # text in a row, and labels over relations
        self.between: dict[int, str] = {}  # the words between rows
        self.whole: list[str] = []  # the tag of a display that has one number for all its rows
        for match in _REMARK.finditer(text, start, end):
            words = " ".join(_MARKUP.sub(r"\1", match["words"][1:-1]).replace("~", " ").split())
            words = re.sub(r"\\[()]", "$", words)
            if match["between"]:
                self.between[match.start()] = words
            elif match["tag"] and not is_by_row:
                self.whole.append(words)
            elif _beside(words):
                (self.tags if match["tag"] else self.phrases)[match.start()] = words

    @property
    def has_some_in_rows(self) -> bool:
        """Whether `of_row` can find any."""
        return bool(self.tags or self.phrases)

    def of_row(self, row: list[Piece], stated: list[Piece]) -> list[str]:
        """The remarks in a row. `stated` is the row without a condition that is read already."""
        worded = [piece for piece in stated if piece.kind in ("phrase", "relation") and not opens(piece)]
        found = [self.phrases[piece.start] for piece in worded if piece.start in self.phrases]
        return found + [self.tags[piece.start] for piece in row if piece.start in self.tags]

    def around(self, offset: int) -> Iterator[str]:
        """The conditions that the words between rows may put on the relation at this offset."""
        latest = max((start for start in self.between if start < offset), default=None)
        for start, words in self.between.items():
            ahead = _AHEAD.fullmatch(words)
            if ahead and start == latest:
                yield from _formulas(ahead)
            elif not ahead or start < offset:
                yield from _unread(words)


def conditions_and_reasons(remarks: list[str]) -> tuple[list[str], list[str]]:
    """A reason, as "since x > 1", may rule out a counterexample to its own row. It limits no use of that row."""
    reasons = [words for words in remarks if _REASON.match(words)]
    conditions = [condition for words in remarks if words not in reasons for condition in _beside(words)]
    return conditions, [words for words in reasons if _unread(words)]


def _beside(words: str) -> list[str]:
    """With no word before it, only a range is a condition. Any other formula is a reason, and may be false."""
    bare = re.sub(r"^\((.*)\)$", r"\1", words.strip(" ,.")).strip(" ,.")
    plain = _BESIDE.fullmatch(bare if "$" in bare else f"${bare}$")
    if plain and (plain["word"] or all(map(is_range, _formulas(plain)))):
        return _formulas(plain)
    return _unread(words)


def _formulas(match: re.Match[str]) -> list[str]:
    formulas = (formula.strip(" ,.") for formula in match["formulas"].split("$")[1::2])
    return [formula for formula in formulas if not says_nothing(formula)]


def _unread(words: str) -> list[str]:
    return [f'the remark "{words}"'] if _MAY_RESTRICT.search(words) else []
