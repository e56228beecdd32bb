r"""Each citation of some keys, with the places that it names in its brackets or in the prose round it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from verify.drafts.tex.reading.source import Source
from verify.drafts.tex.reading.tokens import Place

_NOTE = r"\[((?:[^][{}]|\{[^{}]*\}){0,500}+)\]"
_KEYS = re.compile(rf"\s*(?:{_NOTE}\s*)?(?:{_NOTE}\s*)?\{{([^{{}}]*)\}}")
_COMMAND = re.compile(r"\\(?!nocite|defcite|setcite|citestyle)[A-Za-z]{0,10}[Cc]ite[A-Za-z]*\*?")
_KINDS = {
    "Theorem": "theorems? thms? th théorèmes?",
    "Lemma": "lemmas? lemmata lem lemmes?",
    "Proposition": "propositions? props?",
    "Corollary": "corollary corollaries cor corollaires?",
    "Remark": "remarks? rem rmk",
    "Definition": "definitions? defs? defn",
    "Algorithm": "algorithms? algo?",
    "Eq.": "equations? eqn?s? inequality inequalities formulas? displays?",
    "Table": "tables? tab",
    "Figure": "figures? figs?",
    "Section": "(?:sub)?sections? sect?s? §§?",
    "Appendix": "appendix appendices app",
    "Claim": "claims?",
    "Assumption": "assumptions?",
    "Example": "examples?",
    "Chapter": "chapters? chap ch",
}
_KIND = rf"(?<![A-Za-z])(?i:{'|'.join(' '.join(_KINDS.values()).split())})\.? ?"
_BARE = r"(?:\d{1,4}|(?<![A-Za-z])[A-Z](?![A-Za-z]))(?:\.?\d{1,4})*+'?"
_NUMBER = rf"(?:\({_BARE}\)|{_BARE}(?:[a-z]\b| ?\((?:[ivx]+|[a-z])\)|\(\d\))?)"
_AND = r"(?: ?, ?(?:and |or )?| and | or | ?\\?& ?| ?[-–—/]+ ?| to | through )"
_LOCATOR = rf"(?P<proof>(?i:proofs? of (?:the |their )?))?(?P<kind>{_KIND})(?P<numbers>{_NUMBER}(?:{_AND}{_NUMBER})*+)"
_ANY = re.sub(r"\?P<\w+>", "?:", _LOCATOR)
_SEVERAL = rf"{_ANY}(?:(?:{_AND}| in | of )(?:the )?{_ANY})*"
_AUTHORS = (
    r"(?:(?:the |recent |paper |work |preprint |appendix |supplement |arXiv |version |by |of |to )*"
    r"(?:(?:[A-Z][\w'\\-]+,?|and|et|al\.?,?) ){0,8})"
)
_BEFORE = re.compile(
    rf"(?:({_SEVERAL})\)?,?|(\(\d+\))(?= (?:of|in|from) ))(?: (?:of|in|from|by) {_AUTHORS}| )\(?$"
)
_AFTER = re.compile(
    rf"(?:'s |,? ?\(?(?:see )?|[^.;\\]{{0,60}}? (?P<their>their) )"
    rf"(?P<places>{_SEVERAL})(?!\)? (?:of|in|from|below|above)\b)(?![\w(])"
)
_CLAUSE_ENDS = re.compile(r" ?(?:[]).,;:]|$)")
_POINTER = re.compile(r"\b(?i:see|by|from|cf\.) $")
_BREAK = re.compile(r"\n\s*\n|\\(?:(?:sub)*section|paragraph|chapter)\*?\s*\{[^{}]*\}")
_LISTING = r"(?:\band|\balso|&|;)"
_PARTS = ("Section", "Appendix")
_WINDOW = 200  # characters of prose that are searched on either side
_LONGEST_RANGE = 50


@dataclass(frozen=True)
class Citation:
    """`named` is a place in the cited paper, such as "Theorem 6", or None if the citation names none."""

    place: Place
    offset: int  # of its command, which the places that are named together share
    named: str | None
    is_implied: bool = False  # inside a range such as "Theorems 3-6", where not every number need be one
    is_listed: bool = False  # with an "and", so that a section is cited itself, and is no mere address


class _Named(NamedTuple):
    named: str
    is_implied: bool = False
    is_listed: bool = False


def citations(source: Source, keys: Collection[str]) -> Iterator[Citation]:
    """One citation for each place that is named."""
    text = source.text
    for command in _COMMAND.finditer(text):
        position = command.end()
        while group := _KEYS.match(text, position):
            position = group.end()
            cited = [key.strip() for key in group[3].split(",")]
            if any(key in keys for key in cited):
                # Of several keys, a note before them goes with the first, and one after them with the last.
                notes = [group[1], group[2]] if group[2] is not None else ["", group[1] or ""]
                notes = [note for note, key in zip(notes, (cited[0], cited[-1]), strict=True) if key in keys]
                named = [found for note in notes for found in _in_a_note(_plain(note))]
                if all(key in keys for key in cited):
                    has_item = any(not found.named.startswith(_PARTS) for found in named)
                    named += _in_prose(text, command.start(), position, has_item)
                cite = partial(Citation, source.place(command.start()), command.start())
                distinct = {found.named: found for found in named}
                yield from [cite(*found) for found in distinct.values()] or [cite(None)]
            if not command[0].endswith("cites"):
                break


def _plain(latex: str) -> str:
    """Prose without its ties, fonts and braces. A \\ref stays, so that it is never taken for a number."""
    latex = re.sub(r"\\S(?![A-Za-z])", "§", latex).replace(r"\'e", "é").replace(r"\`e", "è")
    latex = re.sub(r"\\texte[nm]dash\s*", "-", latex)
    latex = re.sub(r"\\(?:emph|text[a-z]{2}|mbox|em|it|bf|xspace|protect)(?![A-Za-z])|[{}$]", "", latex)
    return re.sub(r"(?:\s|~|\\[ ,;\n]|\\nobreakspace)+", " ", latex)


def _in_a_note(note: str) -> list[_Named]:
    equations = re.findall(r"(?:^|[ ,;])\((\d{1,3}(?:\.\d+)?)\)", re.sub(_ANY, "", note))
    return [*_places(note), *(_Named(f"Eq. ({number})") for number in equations)]


def _in_prose(text: str, start: int, end: int, has_item: bool) -> list[_Named]:
    """The places round a command. Once a result is named, only "their" ties a further one to the paper."""
    leading = _plain(_BREAK.split(text[max(start - _WINDOW, 0) : start])[-1])
    trailing = _plain(_BREAK.split(text[end : end + _WINDOW])[0])
    before = None if has_item else _BEFORE.search(leading)
    after = _AFTER.match(trailing)
    theirs = list(_places(after["places"])) if after and after["their"] else []
    # A mere comma may part two clauses: "Unlike \cite{k}, Theorem 2 needs ..." names the draft's own theorem.
    is_ours = before and re.search(r"\b[Oo]ur $", leading[: before.start()])
    if before and not is_ours and (not leading.endswith(", ") or _CLAUSE_ENDS.match(trailing)):
        return _in_a_note(before[1] or before[2]) + theirs
    if has_item or theirs or not after:
        return theirs
    if trailing[0] != "," or _CLAUSE_ENDS.match(trailing, after.end()) or _POINTER.search(leading):
        return list(_places(after["places"]))
    return []


def _places(prose: str) -> Iterator[_Named]:
    """
    >>> [place.named for place in _places("Thms. 4(ii) and 6, Eqs. (29)--(31), and the proof of Lemma 19")]
    ['Theorem 4', 'Theorem 6', 'Eq. (29)', 'Eq. (30)', 'Eq. (31)', 'Lemma 19, proof']
    """
    for locator in re.finditer(_LOCATOR, prose):
        typed = locator["kind"].strip(". ").lower()
        kind = next(kind for kind, words in _KINDS.items() if re.fullmatch(words.replace(" ", "|"), typed))
        ending = ", proof" if locator["proof"] else ""
        items = re.findall(rf"({_AND})?({_NUMBER})", locator["numbers"])
        is_listed = bool(
            len(items) > 1
            or re.search(rf"{_LISTING} ?$", prose[: locator.start()])
            or re.match(rf",? ?\\?{_LISTING}", prose[locator.end() :])
        )
        previous = ""
        for joint, item in items:
            number = re.findall(_BARE, item)[0]
            inside = _between(previous, number) if joint.strip(" -–—") in ("", "to", "through") else []
            for each in (*inside, number):
                is_equation = kind == "Eq." or (item[0] == "(" and bool(previous))
                named = f"Eq. ({each})" if is_equation else f"{kind} {each}{ending}"
                yield _Named(named, each != number, is_listed)
            previous = number


def _between(first: str, last: str) -> list[str]:
    """
    >>> _between("22", "25"), _between("3.1", "3.3"), _between("A", "C"), _between("2", "3.3")
    (['23', '24'], ['3.2'], ['B'], [])
    """
    (stem, dot, low), (other, _, high) = first.rpartition("."), last.rpartition(".")
    if stem == other and low.isdigit() and high.isdigit():
        return [f"{stem}{dot}{k}" for k in range(int(low) + 1, int(high))[:_LONGEST_RANGE]]
    return list(map(chr, range(ord(first) + 1, ord(last)))) if first.isalpha() and last.isalpha() else []
