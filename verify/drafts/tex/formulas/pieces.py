"""A display as pieces: relations, operators, operands, and all that only lays them out or parts them."""

import re
from collections.abc import Iterator
from typing import NamedTuple


def _commands(names: str) -> str:
    return rf"\\(?:{'|'.join(names.split())})(?![A-Za-z])"


GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
RELATION = r":=|=:|\\not\s*=|[<>]=?|[=≤≥≲≳≠≈]|" + _commands(
    "le leq leqslant leqq ge geq geqslant geqq lt gt ne neq lesssim gtrsim lessapprox gtrapprox ll gg asymp "
    "approx sim simeq equiv cong propto prec preceq succ succeq coloneqq eqqcolon triangleq doteq"
)
_SIZE = _commands("[bB]igg?[lrm]? middle")
_TEXT = _commands("text textrm textit textup textnormal mbox hbox")
_CONNECTIVES = (
    "for if iff and or but where with when whenever as so then since because by using from hence thus therefore "
    "implies gives yields given assuming provided unless except otherwise eventually let suppose on in at"
)
_KINDS = {
    "label": rf"\\label\s*{GROUP}",
    "row": r"\\\\\*?(?:\[[\d.\s-]*\\?[a-z]+\])?|\\cr\b",
    "layout": r"\s+|~|(?<![\^_])\{\}(?![\^_{])|\\[,;:!>\s]"
    rf"|{_commands('(?:short)?intertext tag [hv]?phantom vspace color footnote')}\*?\s*{GROUP}"
    rf"|{_commands('nonumber notag displaystyle textstyle qedhere qed allowdisplaybreaks MoveEqLeft xspace')}"
    r"|\\(?:begin|end)\{(?:split|aligned|gathered|multlined)\}(?:\[[tbc]\])?"
    r"|\\begin\{(?:array|alignedat)\}\{[^{}]*\}|\\end\{(?:array|alignedat)\}",
    "wrapper": rf"(?:{_commands('boxed lefteqn shoveleft shoveright ensuremath')}|\\textcolor\s*{GROUP})\s*\{{",
    "brace": rf"{_commands('underbrace overbrace')}\s*\{{",
    "relation": rf"{_commands('overset stackrel underset')}\s*(?:{GROUP}|\\?\w+|\?)\s*"
    rf"(?:\{{\s*(?:{RELATION})\s*\}}|{RELATION})|(?:{RELATION})(?:\s*[_^](?:{GROUP}|\\[A-Za-z]+|\w))?",
    "opening": rf"{_commands('m?left')}\s*(?:\\[A-Za-z]+|\\?.)|[({{\[]|\\\{{|\\begin\{{\w+\*?\}}"
    rf"|{_commands('langle lfloor lceil lbrace lvert lVert')}",
    "closing": rf"{_commands('m?right')}\s*(?:\\[A-Za-z]+|\\?.)|[)}}\]]|\\\}}|\\end\{{\w+\*?\}}"
    rf"|{_commands('rangle rfloor rceil rbrace rvert rVert')}",
    "tab": "&",
    "gap": rf"{_commands('q?quad hfill')}|\\hspace\*?{GROUP}",
    # One word just before an operand, as in \text{rank } A, is a part of the formula.
    "function": rf"{_TEXT}\s*\{{\s*(?!(?i:{'|'.join(_CONNECTIVES.split())})\b)[A-Za-z]+\s*\}}"
    rf"(?=\s*(?!{_commands('q?quad label end nonumber notag tag text forall')})(?:[\w(]|\\[A-Za-z]))",
    "phrase": rf"{_TEXT}\s*"
    rf"(?=\{{(?:[^{{}}]*[\s(.,~]|(?:for|if|and|or|where|with|when|as|so|then|since)\}})){GROUP}",
    "arrow": _commands("implies iff impliedby (?:Long(?:right|left|leftright)|Right|Left|Leftright)arrow"),
    "stop": r"(?!(?<=\d),\d{3}(?!\d))[,;:]|\.(?![\d.])(?<!\.\.)|"
    + _commands(
        "(?:long)?(?:right|left|leftright)arrow to mapsto gets "
        "forall exists in notin subset subseteq supset supseteq colon"
    ),
    "operator": rf"[-+*/]|{_commands('cdot times pm mp')}",
    "operand": rf"{_SIZE}|\\[A-Za-z]+|\\.|.",
}
_PIECE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.DOTALL)
_CAPTION = re.compile(rf"\s*[_^]\s*(?:(?:\\[A-Za-z]+\s*)?{GROUP}|\\[A-Za-z]+|.)")


class Piece(NamedTuple):
    """`kind` is a key of the table above, and `start` the offset in the draft's text."""

    kind: str
    text: str
    start: int


def pieces(text: str, position: int, end: int) -> Iterator[Piece]:
    """Whatever is in brackets is an operand. The captions of braces, and mere wrappers, are left out."""
    brackets: list[str] = []
    depth = 0
    while match := _PIECE.match(text, position, end):
        kind, typed, position = str(match.lastgroup), match[0], match.end()
        if kind in ("opening", "wrapper", "brace"):
            brackets.append(kind)
            depth += kind != "wrapper"
            kind, typed = (
                ("layout", " ") if kind == "wrapper" else ("operand", "{" if kind == "brace" else typed)
            )
        elif kind == "closing":
            opened = brackets.pop() if brackets else ""
            depth -= opened in ("opening", "brace")
            kind, typed = ("layout", " ") if opened == "wrapper" else ("operand", typed)
            if opened == "brace" and (caption := _CAPTION.match(text, position, end)):
                position = caption.end()
        elif kind == "layout" and len(typed) > 2:
            typed = " "
        elif depth and kind in ("row", "tab", "gap"):
            kind, typed = "layout", " "
        elif kind == "function" or (depth and kind not in ("label", "layout")):
            kind = "operand"
        yield Piece(kind, typed, match.start())
