r"""A whole draft as one text: \input and style files are followed, and the author's macros expanded."""

import os
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path

from symbolic import InputError
from verify.drafts.tex.reading import tokens as limits
from verify.drafts.tex.reading.conditionals import Conditionals
from verify.drafts.tex.reading.macros import DEFINERS, Macro, Macros, is_definable
from verify.drafts.tex.reading.tokens import Pending, Place, Token, tokens

_INPUTS = (r"\input", r"\include", r"\subfile", r"\InputIfFileExists", r"\import", r"\subimport")
_STYLES = {r"\usepackage": ".sty", r"\RequirePackage": ".sty", r"\documentclass": ".cls"}
_OPENERS, _CLOSERS = ("{", r"\begingroup", r"\bgroup"), ("}", r"\endgroup", r"\egroup")
_FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac", r"\nicefrac", r"\binom")


@dataclass
class Source:
    """A draft that has been read. `files` are the resolved paths of all its parts."""

    path: Path
    text: str = ""
    files: set[Path] = field(default_factory=set)
    marks: list[tuple[int, Place, str]] = field(default_factory=list)  # offset, place, what follows "verify"
    missing: list[tuple[Place, str]] = field(default_factory=list)  # inputs that were not found
    unexpanded: set[str] = field(default_factory=set)  # the author's macros that are still in the text
    starts: list[int] = field(default_factory=list)  # the offsets at which the place changes
    places: list[Place] = field(default_factory=list)

    def place(self, offset: int) -> Place:
        """Where the text at this offset was typed."""
        return self.places[bisect_right(self.starts, offset) - 1]


def read_text(path: Path) -> str:
    """The text of a file. A byte that is not UTF-8 costs only its own character."""
    try:
        if not path.is_file():
            raise InputError(f"cannot read {path}: {'it is not a' if path.exists() else 'no such'} file")
        if path.stat().st_size > limits.MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {limits.MAX_BYTES // 10**6} MB")
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text; give the LaTeX source, saved as UTF-8")
    return text


def read(path: Path) -> Source:
    """The draft whose main file this is. A loop, or input past a limit, is refused with its line."""
    reader = _Reader(Source(path))
    reader.file(path, Place(str(path), 1))
    reader.source.text = "".join(reader.pieces)
    return reader.source


class _Reader:
    def __init__(self, source: Source, *, only_expands: bool = False) -> None:
        self.source, self.only_expands = source, only_expands
        self.pieces: list[str] = []
        self.length = self.bytes = self.inputs = self.expanded = 0
        self.macros: Macros = {}
        self.conditionals = Conditionals()
        self.open_files: list[Path] = []
        self.owed = 0  # arguments that the last fraction has yet to get
        self.groups: list[tuple[int, Macros]] = []  # for each open group, what to restore at its end
        self.in_preamble = False

    def file(self, path: Path, place: Place) -> None:
        """Reads a file that is asked for at this place. Of a style file, only the definitions count."""
        resolved = path.resolve()
        if resolved in self.open_files:
            raise place.error(f"{path} inputs itself, which would never end")
        text = read_text(path)
        self.bytes, self.inputs = self.bytes + len(text), self.inputs + 1
        if len(self.open_files) > limits.MAX_INPUT_DEPTH:
            raise place.error(f"files are input more than {limits.MAX_INPUT_DEPTH} deep")
        if self.bytes > limits.MAX_BYTES or self.inputs > limits.MAX_FILES:
            limit = f"{limits.MAX_BYTES // 10**6} MB or {limits.MAX_FILES} files"
            raise place.error(f"with all that it inputs, the draft is past the limit of {limit}")
        self.source.files.add(resolved)
        self.open_files.append(resolved)
        pending = Pending(reversed(tokens(text, Place(os.path.normpath(path), 1))))
        (self._definitions if path.suffix in _STYLES.values() else self._text)(pending)
        self.open_files.pop()

    def _definitions(self, pending: Pending) -> None:
        while pending:
            token = pending.pop()
            if token.text in DEFINERS or token.text in (*_STYLES, r"\newif", r"\input"):
                self._obey(token, pending)

    def _text(self, pending: Pending) -> None:
        floor, spent = len(pending), 0  # the tokens above the floor come from one use of a macro
        while pending:
            token = pending.pop()
            macro = self.macros.get(token.text) if token.within is not None else None
            if macro is None or not macro.is_expandable:
                if macro:
                    self.source.unexpanded.add(token.text)
                if token.text[0] not in "\\%" or macro or not self._obey(token, pending):
                    self._write(token)
                continue
            if len(pending) < floor:
                floor, spent = len(pending), 0
            expansion = self._expansion(macro, token, pending)
            floor, spent = min(floor, len(pending)), spent + len(expansion) + 1
            if spent > limits.MAX_EXPANSION:
                outermost = (*(token.within or ()), token.text)[0]
                raise token.place.error(
                    f"{outermost} loops, or gives more than {limits.MAX_EXPANSION} tokens"
                )
            pending += reversed(expansion)

    def _expansion(self, macro: Macro, use: Token, pending: Pending) -> list[Token]:
        if use.within and use.text in use.within:
            circle = " -> ".join([*use.within[use.within.index(use.text) :], use.text])
            raise use.place.error(f"the macro {use.text} never ends: {circle}")
        if len(use.within or ()) > limits.MAX_MACRO_DEPTH:
            raise use.place.error(f"macros are nested more than {limits.MAX_MACRO_DEPTH} deep")
        try:
            expansion = macro.expansion(use, pending)
        except EOFError:  # An argument is never closed. That spoils one formula, and not the draft.
            self._charge(len(pending), use)
            return [use._replace(within=None)]
        self._charge(len(expansion), use)
        # In \frac\a\b each macro is a whole argument, however many tokens it gives.
        return [use._replace(text="{"), *expansion, use._replace(text="}")] if self.owed else expansion

    def _charge(self, count: int, token: Token) -> None:
        self.expanded += count
        if self.expanded > limits.MAX_EXPANDED:
            raise token.place.error(
                f"macros and unclosed groups take more than {limits.MAX_EXPANDED} tokens in all"
            )

    def _write(self, token: Token) -> None:
        text, source = token.text, self.source
        self._track_groups(token)
        if not source.places or token.place is not source.places[-1]:
            source.starts.append(self.length)
            source.places.append(token.place)
        if text[0].isalpha() and self.pieces and self.pieces[-1][0] == "\\" and self.pieces[-1][-1].isalpha():
            text = " " + text  # or it would lengthen the command before it
        self.pieces.append(text)
        self.length += len(text)
        if self.length > 2 * limits.MAX_BYTES:
            raise token.place.error(f"the draft's macros give more than {2 * limits.MAX_BYTES // 10**6} MB")

    def _track_groups(self, token: Token) -> None:
        text = token.text
        if text in _OPENERS or text.startswith(r"\begin{"):
            self.groups.append((max(self.owed - 1, 0), {}))
            self.owed = 0
            self.in_preamble &= text != r"\begin{document}"
            if len(self.groups) > limits.MAX_BRACES:
                raise token.place.error(f"braces are nested more than {limits.MAX_BRACES} deep")
        elif self.groups and (text in _CLOSERS or text.startswith(r"\end{")):
            self.owed, outer = self.groups.pop()
            self.macros |= outer
        elif text in _FRACTIONS:
            self.owed = 2
        elif self.owed:
            self.owed = max(self.owed - (1 if text[0] == "\\" else len(text.strip())), 0)

    def _obey(self, token: Token, pending: Pending) -> bool:
        """Carries out a command that bears on what is read. False for any other."""
        text = token.text
        try:
            if self.only_expands:
                return self.conditionals.obey(text, pending)
            if text[0] == "%":
                self._mark(token)
            elif text in DEFINERS:
                pending.accept("*")
                is_global = text in (r"\gdef", r"\xdef") or self.pieces[-1:] == [r"\global"]
                self._define(DEFINERS[text](pending, self.macros), is_global)
            elif text in _INPUTS:
                self._input(token, pending)
            elif text in _STYLES:
                self._styles(token, pending)
            elif text in (r"\endinput", r"\end{document}"):
                pending.clear()
            else:
                return self.conditionals.obey(text, pending)
        except EOFError:
            self._charge(len(pending), token)
        return True

    def _define(self, found: Macros, is_global: bool) -> None:
        for name in filter(is_definable, found):
            if is_global:
                for _, outer in self.groups:
                    outer.pop(name, None)
            # Braces in a preamble are mostly arguments, as of \AtBeginDocument, and end no definition.
            elif name in self.macros and self.groups and not self.in_preamble:
                self.groups[-1][1].setdefault(name, self.macros[name])
            self.macros[name] = found[name]

    def _expanded(self, typed: list[Token]) -> str:
        """The text that these tokens give with today's macros. It does not become part of the draft."""
        aside = _Reader(Source(self.source.path), only_expands=True)
        aside.macros, aside.conditionals, aside.expanded = self.macros, self.conditionals, self.expanded
        aside._text(Pending(reversed(typed)))
        self.expanded = aside.expanded
        return "".join(aside.pieces).strip()

    def _mark(self, token: Token) -> None:
        clauses = re.sub(r"(?i)^%+\s*verify\s*:?", "", token.text)
        typed = [part for part in tokens(clauses, token.place) if part.text[0] != "%"]
        self.source.marks.append((self.length, token.place, self._expanded(typed)))

    def _input(self, token: Token, pending: Pending) -> None:
        folder = self._expanded(pending.argument()) if token.text.endswith("import") else ""
        if pending.peek() == "{" or pending.peek().startswith("\\"):
            name = self._expanded(pending.argument())
        else:
            name = next(iter(pending.pop().text.split()), "") if pending else ""
        name = os.path.join(folder, name.strip('"'))
        if path := self._find(token.place, f"{name}.tex", name):
            self.file(path, token.place)
        elif not token.text.endswith("Exists") and not token.place.file.endswith(tuple(_STYLES.values())):
            self.source.missing.append((token.place, name))

    def _styles(self, token: Token, pending: Pending) -> None:
        self.in_preamble |= token.text == r"\documentclass" and not self.groups
        pending.optional()
        for name in pending.word().split(","):
            path = self._find(token.place, name.strip() + _STYLES[token.text])
            if path and path.resolve() not in self.source.files:
                self.file(path, token.place)

    def _find(self, place: Place, *names: str) -> Path | None:
        folders = (self.source.path.parent, Path(place.file).parent)
        return next((path for f in folders for name in names if os.path.isfile(path := f / name)), None)
