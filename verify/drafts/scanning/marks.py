"""What a `% verify` comment asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from symbolic import InputError
from verify.drafts.tex.displays import Comment, Display

_CLAUSES = (
    "assume",
    "integer",
    "vary",
    "define",
    "quantities",
    "uses",
    "source",
    "proof",
    "cite",
    "bound",
    "at",
)
_ALIASES = {"assuming": "assume", "integers": "integer", "use": "uses", "using": "uses", "cites": "cite"}
_WORDS = ("source", "proof")  # these hold free text, in which a semicolon may stand


@dataclass(frozen=True)
class Mark:
    """The text of each clause, by its keyword. A keyword may be given more than once."""

    clauses: dict[str, list[str]] = field(default_factory=dict)

    def all(self, keyword: str) -> list[str]:
        """Each clause of this kind."""
        return self.clauses.get(keyword, [])

    def text(self, keyword: str) -> str:
        """The clauses of this kind as one."""
        return ", ".join(self.all(keyword))

    @property
    def labels(self) -> list[str]:
        r"""The labels that it uses, be they bare or in \eqref."""
        bare = re.sub(r"\\[A-Za-z]*ref\s*\{([^{}]*)\}", r"\1", self.text("uses"))
        return list(dict.fromkeys(filter(None, map(str.strip, re.split(r",|\band\s", bare)))))

    @property
    def definitions(self) -> dict[str, str]:
        """The body of each name that it defines."""
        found = {}
        for clause in self.all("define"):
            for part in re.split(r",(?=[^,()=<>]*:?=(?!=))", clause.replace("$", "")):
                name, equals, body = (text.strip() for text in part.replace(":=", "=").partition("="))
                if not equals:
                    raise InputError(
                        f"write a definition as 'define name = formula', not {part.strip()[:40]!r}"
                    )
                found[name] = f"${body}$" if "$" in clause else body
        return found


def own_bounds(comments: Sequence[Comment]) -> list[list[Comment]]:
    """The marks that hold the bound that they ask about, and so mark no display. Each may take several lines."""
    marks: list[list[Comment]] = []
    for place, text in comments:
        is_next = marks and marks[-1][-1][0] == place._replace(line=place.line - 1)
        if is_next and re.match(r"(?i)bound\b|at\b.*=", text):
            marks[-1].append((place, text))
        else:
            marks.append([(place, text)])
    return [mark for mark in marks if any(re.search(r"(?i)(?:^|;)\s*bound\b", text) for _, text in mark)]


def mark_of(display: Display) -> Mark:
    """What the display's comments ask for. Raises InputError if that cannot be done."""
    mark = read_mark([text for _, text in display.comments])
    if display.rival:
        raise InputError(
            f"it may be meant for the formula at line {display.rival.line}, which is inline or in an environment "
            "that is not read; put it directly before a display such as equation or align"
        )
    if not display.latex.strip() and not mark.all("bound"):
        raise InputError("no display follows it")
    if not display.links and not mark.all("cite"):
        raise InputError(f"the display at line {display.place.line} has no relation outside brackets")
    if not any(link.is_claimed for link in display.links) and not mark.all("cite"):
        raise InputError(f"the display at line {display.place.line} has no relation but its hypotheses")
    return mark


def read_mark(comments: Sequence[str]) -> Mark:
    """The clauses of one or more comments, each without its `% verify:`.

    >>> read_mark(["assume n >= 2, s > 0; vary n, h", "Uses: eq:bias"]).clauses
    {'assume': ['n >= 2, s > 0'], 'vary': ['n, h'], 'uses': ['eq:bias']}
    """
    clauses: dict[str, list[str]] = {}
    for comment in comments:
        previous = ""
        for clause in filter(None, map(str.strip, re.split(r"(?<!\\);", comment))):
            word, content = re.findall(r"([A-Za-z]*)\s*:?\s*(.*)", clause)[0]
            keyword = _ALIASES.get(word.lower(), word.lower())
            if keyword not in _CLAUSES and previous in _WORDS:
                clauses[previous][-1] += f"; {clause}"
                continue
            if keyword not in _CLAUSES:
                close = get_close_matches(keyword, _CLAUSES, n=1)
                hint = f"did you mean {close[0]}?" if close else f"they are {', '.join(_CLAUSES)}"
                raise InputError(f"{clause[:40]!r} does not begin with a keyword; {hint}")
            if not content:
                raise InputError(f"nothing follows {keyword}")
            clauses.setdefault(keyword, []).append(content if keyword in _WORDS else content.rstrip("."))
            previous = keyword
    if comments and comments[-1].endswith(",") and previous not in _WORDS:
        raise InputError("it ends in a comma; each further line needs its own '% verify:' and keyword")
    if "bound" in clauses and "cite" not in clauses:
        raise InputError("a bound needs the theorem that it is quoted from, as in 'cite thm6; bound ...'")
    if "cite" in clauses and (others := sorted(clauses.keys() - {"cite", "bound", "at"})):
        raise InputError(f"{others[0]} does not go with cite; give parameters as in 'at p=4, d=1'")
    return Mark(clauses)
