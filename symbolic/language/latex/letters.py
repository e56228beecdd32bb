"""Reads a name, with its hats, fonts, primes, stars and subscripts. None of them is ever dropped."""

import re
from dataclasses import dataclass, field

from symbolic.language.latex.cursor import Cursor
from symbolic.language.names.spelling import ACCENTS, FONTS, LETTERS, RAISED, spell
from symbolic.language.tokens import WORDS, Token

MARKS = {"\\" + accent: accent for accent in ACCENTS} | {"\\" + macro: mark for mark, macro in FONTS.items()}
_IN_SUBSCRIPTS = {r"\max": "max", r"\min": "min", r"\log": "log", "∞": "inf", "'": "prime", "*": "star"}
_SAYABLE = re.compile("^[eio][a-z]|.[aeiou][a-z]|[eo]$")
_UNMARKED_FUNCTION = re.compile(r"log|ln|exp|sqrt|min|max|abs|floor|ceil|sum|sin|cos|tan")


@dataclass
class Name:
    """The parts of a name that have been read so far."""

    base: str
    marks: list[str] = field(default_factory=list)
    subscript: str = ""
    raised: str = ""

    @property
    def text(self) -> str:
        """The plain spelling. A hat is written before a prime, whichever was typed first."""
        return spell(self.base, sorted(self.marks, key=RAISED.__contains__), self.subscript, self.raised)


def read_name(cursor: Cursor) -> Name | None:
    """The name that comes next. If none does, the cursor stays where it is."""
    start = cursor.position
    found = _decorated(cursor)
    if found is None:
        cursor.position = start
    return found


def _decorated(cursor: Cursor) -> Name | None:
    found = _stem(cursor)
    if found is None:
        return None
    while cursor.next.text in ("'", "_", "^"):
        start, sign = cursor.position, cursor.take()
        if sign.text == "'":
            found.marks.append("prime")
        elif sign.text == "_":
            if found.subscript:
                raise cursor.error(sign, "a name has two subscripts")
            found.subscript = _subscript(cursor)
        elif not _take_raised(cursor, found):
            cursor.position = start
            if not cursor.subscript_first():
                break
    return found


def _stem(cursor: Cursor) -> Name | None:
    token = cursor.next
    if token.kind == "letter":
        return Name(_word(cursor) or cursor.take().text.lstrip("\\"))
    if token.kind == "word" and token.text[0].isalpha():
        return Name(cursor.take().text)
    if token.text != "{" and token.text not in MARKS:
        return None
    cursor.descend()
    cursor.take()
    if token.text == "{":
        found = _decorated(cursor)
        found = found if cursor.accept("}") else None
    elif found := _stem(cursor):
        found.marks.append(MARKS[token.text])
    cursor.nesting -= 1
    return found


def _word(cursor: Cursor) -> str:
    """To TeX, "gap" is g times a times p. The author may have meant one name, or forgotten a backslash."""
    first = cursor.next
    if len(first.text) > 1 or (cursor.position and cursor.touches() and _is_latin(cursor.peek(-1))):
        return ""
    length = 1
    while _is_latin(cursor.peek(length)) and cursor.touches(length):
        length += 1
    if length == 1:
        return ""
    word = cursor.text[first.start : first.start + length]
    if _UNMARKED_FUNCTION.search(word) and word not in cursor.quantities:
        raise cursor.error(
            first,
            rf"to TeX, {word} is a product of letters; write a function as \log is, and a name in \mathrm",
        )
    if word == "if" and cursor.text[first.start - 1 : first.start + 3] == " if ":
        raise cursor.error(first, "the word 'if' is not read; give a hypothesis as an assumption")
    letters = word.removesuffix("e") if cursor.peek(length).text == "^" else word
    sayable = len(letters) >= 3 and (word in LETTERS or _SAYABLE.search(letters))
    if word in cursor.quantities or (sayable and word not in "abcdefghijkl" and cursor.second(first, word)):
        cursor.position += length
        return word
    return ""


def _is_latin(token: Token) -> bool:
    return token.kind == "letter" and len(token.text) == 1


def _subscript(cursor: Cursor) -> str:
    first, braced = cursor.next, cursor.next.text == "{"
    inside = cursor.script()
    if not braced and cursor.touches():
        # In x_12 and d_eff, TeX lowers one character, which is hardly what was meant.
        run = re.match(r"[0-9]{2,}|[a-z]{3,}(?![_^])", cursor.text[first.start : first.start + 20])
        if run:
            raise cursor.error(first, f"ambiguous; write _{{{run[0]}}}, or _{{{run[0][0]}}} {run[0][1:]}")
    return index_text(cursor, inside)


def index_text(cursor: Cursor, inside: list[Token]) -> str:
    """A subscript in the form that `spell` takes."""
    text = ""
    closers = []  # for each open brace, what its end adds
    for token in inside:
        if token.kind in ("letter", "digit", "word"):
            text += token.text.lstrip("\\")
        elif cursor.text.startswith(r"\cdot", token.start):
            text += " any "
        elif token.text in _IN_SUBSCRIPTS or token.text in MARKS:
            text += f" {_IN_SUBSCRIPTS.get(token.text) or MARKS[token.text]} "
        elif token.text in [*"+-/(),_^"]:
            text += token.text
        elif token.text == "{":
            is_script = text.endswith(("_", "^"))  # x_{a_{i+1}} is not x_{a_i+1}
            text += "(" if is_script else ""
            closers.append(")" if is_script else "")
        elif token.text == "}" and closers:
            text += closers.pop()
        elif cursor.draft:
            text += f" u{token.text.encode(errors='replace').hex()} "
        else:
            raise cursor.error(token, f"'{cursor.text[token.start : token.end]}' cannot be part of a name")
    text = re.sub(r"(?<=[_^])\(([A-Za-z0-9]+)\)(?![A-Za-z0-9])", r"\1", text)
    if not text.strip(" ,()"):
        raise cursor.error(cursor.peek(-1), "the subscript is empty")
    return text


def _take_raised(cursor: Cursor, found: Name) -> bool:
    """Reads a superscript that is part of the name. False if it is a power."""
    first = cursor.next
    if first.text not in ("{", "*", "'"):
        return False
    inside = cursor.script()
    signs = [token.text for token in inside if token.text not in ("{", "}", "^")]
    if signs and set(signs) <= {"'", "*"}:
        found.marks += ["prime" if sign == "'" else "star" for sign in signs]
        return True
    if (
        found.base == "e"
        or found.raised
        or len(inside) < 3
        or (inside[0].text, inside[-1].text) != ("(", ")")
    ):
        return False
    shape = "".join({"letter": "x", "digit": "1", "word": "x"}.get(t.kind, t.text) for t in inside[1:-1])
    # x^{(t+1)} is an iterate more often than a power, but n^{(d+1)} is a power.
    if re.fullmatch(r"(x|1+)(,(x|1+))*", shape) or (
        re.fullmatch(r"x[-+]1", shape) and not cursor.second(first)
    ):
        found.raised = index_text(cursor, inside[1:-1])
        return True
    return False


def is_function_word(token: Token) -> bool:
    r"""Whether the token is a function or a truth value in upright letters, as \operatorname{max} is."""
    return token.kind == "word" and (token.text in WORDS or token.text == "ln")
