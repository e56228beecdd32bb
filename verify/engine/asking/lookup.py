"""Finds claims by id, place or topic, as people type them. The report's search reads the same table."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from symbolic import InputError
from verify.engine.paper import Paper
from verify.engine.places import Outline

MAX_LENGTH = 200
_KINDS = {
    "theorem": "thm th",
    "lemma": "lem",
    "proposition": "prop",
    "corollary": "cor corollaries",
    "remark": "rem rmk",
    "definition": "def",
    "algorithm": "alg algo",
    "eq": "equation eqn",
    "table": "tab",
    "figure": "fig",
    "section": "sec sect §",
    "appendix": "app appendices",
}
_PLURAL = ["bound", "rate", "kernel", "ball", "space", "embedding", "forecast", "update", "exponent"]
SPELLINGS = {word + "s": word for word in _PLURAL} | {"the": "", "hoelder": "holder"}
SPELLINGS |= {
    spelt + ending: kind
    for kind, shorts in _KINDS.items()
    for spelt in (kind, *shorts.split())
    for ending in ("", "s")
}
_BARE_NUMBER = re.compile(r"\(?\d[\d.]*\)?")


@dataclass(frozen=True)
class Found:
    """`main` is None at a place, such as a section, that no one claim stands for."""

    place: str
    main: str | None
    others: tuple[str, ...]
    is_topic: bool = False  # then every one of the claims is meant

    @property
    def ids(self) -> list[str]:
        """All the claims found, the main one first."""
        return [self.main, *self.others] if self.main else list(self.others)


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """One spelling for all the ways to type a place or a topic.

    >>> [key(text) for text in ["Thm.6, Eqn (30)", "the proof of Lemma~25", "(4)", "Hölder balls"]]
    ['theorem 6 eq 30', 'lemma 25 proof', 'eq 4', 'holder ball']
    """
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).lower().strip()
    typed = re.findall(r"[^\W\d_]+|\d+|§", "eq" + plain if plain.startswith("(") else plain)
    words = [word for word in (SPELLINGS.get(word, word) for word in typed) if word]
    return " ".join([*words[2:], "proof"] if words[:2] == ["proof", "of"] else words)


def _keys(place: str) -> list[str]:
    """A section or an appendix may be typed by its number alone."""
    kind, _, number = key(place).partition(" ")
    return [key(place), number] if kind in ("section", "appendix") and number else [key(place)]


def place_named(text: str, outline: Outline) -> str | None:
    """The place of the outline that the text names."""
    typed = key(text)
    return next((place for place in outline.section_of if typed in _keys(place)), None)


@lru_cache(maxsize=4)
def table(paper: Paper) -> dict[str, Found]:
    """Every place and topic, by its `key`."""
    outline = paper.outline
    at: dict[str, dict[str, None]] = defaultdict(dict)
    within: dict[str, dict[str, None]] = defaultdict(dict)
    mains: dict[str, str] = {}
    for claim in paper.claims:
        places, section = outline.places(claim.at), outline.section(claim.at)
        for place in (*places, section):
            at[place][claim.id] = at[place.removesuffix(", proof")][claim.id] = None
        if claim.main:
            mains.setdefault(places[-1], claim.id)
        # The start of a location, as "Theorem 6, proof, Eq. (30)", or a section that has only subsections.
        parts = claim.at.split(", ")
        for start in (section.partition(".")[0], *(", ".join(parts[: k + 1]) for k in range(len(parts)))):
            within[start][claim.id] = None

    titled = {claim.title: [claim.id] for claim in paper.claims if claim.title}
    topics = {**titled, **outline.topics}
    found = {key(topic): Found(topic, ids[0], tuple(ids[1:]), True) for topic, ids in topics.items()}
    for start, ids in within.items():
        main = mains.get(start.rpartition(", ")[2])
        found |= dict.fromkeys(_keys(start), _found(start, main if main in ids else None, list(ids)))
    for place in outline.section_of:
        found |= dict.fromkeys(_keys(place), _found(place, mains.get(place), list(at[place])))
    return found


def _found(place: str, main: str | None, ids: Sequence[str]) -> Found:
    main = main or (ids[0] if len(ids) == 1 else None)
    return Found(place, main, tuple(id for id in ids if id != main))


def searchable(paper: Paper) -> dict[str, Any]:
    """The table as JSON, for a script that makes keys as `key` does. An id is looked up before it."""
    places = {text: {"place": found.place, "ids": found.ids} for text, found in table(paper).items()}
    return {"spellings": SPELLINGS, "places": places}


def find(text: str, paper: Paper) -> Found:
    """The claims that the text means. If it means none, the error says what it may have meant."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"a claim's id or place has at most {MAX_LENGTH} characters")
    named = _with_id(text, paper)
    found = table(paper).get(key(text))
    if named and found and not found.is_topic and found.place in paper.outline.section_of:
        # An id that spells a place, as thm6 does, brings the other claims there.
        return _found(found.place, named, found.ids)
    if named:
        return Found(paper.by_id[named].at, named, ())
    if found is None:
        raise InputError(f"no claim or place is called {text!r}; {advice(text, paper)}")
    if not found.ids:
        defined = paper.outline.definitions.get(found.place)
        raise InputError(f"{found.place} asserts nothing" + (f": it gives {defined}" if defined else ""))
    return found


def _with_id(text: str, paper: Paper) -> str | None:
    typed = text.strip().casefold()
    return next((id for id in paper.by_id if id.casefold() == typed), None)


def find_each(arguments: Sequence[str], paper: Paper) -> list[Found]:
    """Several claims, quoted or not: `thm4 thm6`, `Theorem 6`, `Theorems 4 and 6`, `effective dimension`."""
    if max(map(len, arguments)) > MAX_LENGTH:
        raise InputError(f"a claim's id or place has at most {MAX_LENGTH} characters")
    words = re.findall(r"[^\s,;]+", " ".join(arguments))
    found: list[Found] = []
    for text in _pieces(words, paper) if words else [""]:
        each = find(text, paper)
        found += [Found(paper.by_id[id].at, id, ()) for id in each.ids] if each.is_topic else [each]
    distinct: dict[str, Found] = {}
    for each in found:
        distinct.setdefault(each.main or each.place, each)
    return list(distinct.values())


def _pieces(words: list[str], paper: Paper) -> Iterator[str]:
    """The words in the longest runs that mean something. At the first that do not, the rest is one piece."""
    known = table(paper)
    longest = max(len(text.split()) for text in known) + 2
    kind = ""
    while words:
        if words[0].lower() in ("and", "&") and len(words) > 1:
            words = words[1:]
        if kind in _KINDS and _BARE_NUMBER.fullmatch(words[0]) and not words[0].startswith("("):
            words = [kind, *words]  # the 6 of "Theorems 4 and 6"
        runs = (" ".join(words[:count]) for count in range(min(len(words), longest), 0, -1))
        text = next((run for run in runs if key(run) in known or _with_id(run, paper)), " ".join(words[:4]))
        yield text
        words, kind = words[len(text.split()) :], key(text).partition(" ")[0]


def advice(text: str, paper: Paper) -> str:
    """What to try in place of a text that names nothing."""
    places = paper.outline.section_of
    names = {name.casefold(): name for name in (*paper.by_id, *places, *paper.outline.topics)}
    typed, number = text.strip().casefold(), key(text).split()[1:]
    # Theorems, lemmas and remarks share one numbering, so the number is likelier to be right than the kind.
    numbered = [place.casefold() for place in places if number and key(place).split()[1:] == number]
    near = [*numbered, *get_close_matches(typed, names), *(name for name in names if typed and typed in name)]
    hint = ", ".join(names[name] for name in list(dict.fromkeys(near))[:5])
    example = paper.by_id[paper.headlines[0]] if paper.headlines else paper.claims[0]
    general = f'try an id such as {example.id}, or a place such as "{example.at}"'
    return f"did you mean {hint}?" if hint else general
