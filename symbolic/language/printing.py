"""Writes a tree in the input syntax or in LaTeX, with no more brackets than it needs."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from symbolic.language.names.spelling import latex_name
from symbolic.language.tree import ASYMPTOTIC, LANDAU, SIGNS, Node, name, operands, polynomial

_LEVELS = {
    "iff": 1,
    "implies": 2,
    "or": 3,
    "and": 4,
    "not": 5,
    "+": 7,
    "-": 7,
    "*": 8,
    "/": 8,
    "neg": 8,
    "^": 10,
}
_LEVELS |= dict.fromkeys([*SIGNS, *ASYMPTOTIC], 6)
_ATOM = 11
_LATEX = {
    "<=": r"\le",
    ">=": r"\ge",
    "==": "=",
    "!=": r"\ne",
    "<~": r"\lesssim",
    ">~": r"\gtrsim",
    "~=": r"\asymp",
    "->": r"\to",
    "and": r"\;\text{and}\;",
    "or": r"\;\text{or}\;",
    "implies": r"\Rightarrow",
    "iff": r"\Leftrightarrow",
}


def _level(node: Node) -> int:
    return _LEVELS.get(node.op, _ATOM) if node.args else _ATOM


def _is_negated(node: Node) -> bool:
    return node.op == "neg" or (node.op in ("*", "/") and _is_negated(node.args[0]))


def _infix(node: Node, write: Callable[[Node, int], str], signs: Mapping[str, str]) -> str:
    """Sums, relations and connectives, which both notations lay out alike."""
    level, sign = _level(node), f" {signs.get(node.op, node.op)} "
    if node.op in ("+", "-"):
        left, right = node.args
        return (
            write(left, level)
            + sign
            + write(right, _ATOM if _is_negated(right) else level + (node.op == "-"))
        )
    parts = operands(node.op, node) if node.op in ("and", "or") else list(node.args)
    written = write(parts[0], level + 1)
    for before, part in pairwise(parts):
        ops = {before.op, part.op}
        in_order = ops <= {"<", "<=", "==", "<~", "~="} or ops <= {">", ">=", "==", ">~", "~="}
        if node.op == "and" and in_order and before.args[1] == part.args[0]:
            written += f" {signs.get(part.op, part.op)} {write(part.args[1], 0)}"
        else:
            written += sign + write(part, level + 1)
    return written


@lru_cache(maxsize=2**13)  # Every query to z3 quotes its conditions.
def text_of(node: Node, floor: int = 0) -> str:
    """The tree in the plain syntax, in brackets if it binds less tightly than `floor`."""
    op, args = node.op, node.args
    if _level(node) < floor:
        return f"({text_of(node)})"
    if not args:
        return node.text or {"and": "true", "or": "false"}.get(op, op)
    if op in LANDAU:
        return f"{text_of(args[0])} = {op}({text_of(args[1])})"
    if op == "neg":
        return "-" + text_of(args[0], _ATOM if _is_negated(args[0]) else _LEVELS[op])
    if op == "root":
        return f"root({text_of(polynomial(node, name('x')))}, {args[0].text})"
    if op == "not":
        return "not " + text_of(args[0], _ATOM)
    if op == "^":
        return f"{text_of(args[0], _ATOM)}^{text_of(args[1], _ATOM)}"
    if op in ("*", "/"):
        return text_of(args[0], _LEVELS[op]) + op + text_of(args[1], _LEVELS[op] + 1)
    if op in _LEVELS:
        return _infix(node, text_of, {})
    return f"{node.text or op}({', '.join(map(text_of, args))})"


def latex_of(node: Node, floor: int = 0) -> str:
    """The tree in LaTeX, in brackets if it binds less tightly than `floor`."""
    op, args = node.op, node.args
    if _level(node) < floor and (op != "/" or floor == _ATOM):
        return rf"\left({latex_of(node)}\right)"
    match op:
        case "name":
            return latex_name(node.text)
        case "number":
            digits, _, exponent = node.text.lower().partition("e")
            scaled = rf"{digits} \cdot 10^{{{int(exponent or 0)}}}"
            return digits if not exponent else rf"\left({scaled}\right)" if floor == _ATOM else scaled
        case "and" | "or" if not args:
            return rf"\text{{{text_of(node)}}}"
        case "neg":
            return "-" + latex_of(args[0], _ATOM if _is_negated(args[0]) else _LEVELS[op])
        case "not":
            return r"\text{not}\;" + latex_of(args[0], _ATOM)
        case "^":
            base, exponent = latex_of(args[0], _ATOM), latex_of(args[1])
            if args[0].op == "name" and re.search(r"\^|'_", base):  # TeX allows no second superscript
                base = f"{{{base}}}"
            return f"{base}^{{{exponent}}}"
        case "/" if args[0].op == "neg":
            return "-" + latex_of(Node("/", args[0].args[0], args[1]))
        case "/":
            return rf"\frac{{{latex_of(args[0])}}}{{{latex_of(args[1])}}}"
        case "*":
            left, right = (
                latex_of(args[0], _LEVELS[op]),
                latex_of(args[1], _ATOM if _is_negated(args[1]) else 8),
            )
            return left + _times(args[0], right) + right
        case "sqrt":
            return rf"\sqrt{{{latex_of(args[0])}}}"
        case "root":
            return rf"\mathrm{{root}}_{{{args[0].text}}}\left({latex_of(polynomial(node, name('x')))}\right)"
        case "pi" | "inf":
            return r"\pi" if op == "pi" else r"\infty"
        case "floor" | "ceil":
            return rf"\left\l{op} {latex_of(args[0])} \right\r{op}"
        case "O" | "Omega" | "Theta" | "o":
            return rf"{latex_of(args[0])} = {latex_name(op)}\left({latex_of(args[1])}\right)"
        case "call" | "landau":
            listed = rf"\left({', '.join(map(latex_of, args))}\right)" if args else ""
            return latex_name(node.text).replace(r"\mathit", r"\mathrm") + listed
        case "sum" | "integral":
            body, index, low, high = latex_of(args[0], _LEVELS["*"]), *map(latex_of, args[1:])
            written = rf"\sum_{{{index} = {low}}}^{{{high}}} {body}"
            if op == "integral":
                written = rf"\int_{{{low}}}^{{{high}}} {body} \,\mathrm{{d}}{index}"
            # Nothing shows where a sum ends, so as a factor it needs brackets.
            return rf"\left({written}\right)" if floor >= _LEVELS["*"] else written
        case "abs":
            return rf"\left|{latex_of(args[0])}\right|"
        case "min" | "max" | "log" | "exp":
            return rf"\{op}\left({', '.join(map(latex_of, args))}\right)"
    return _infix(node, latex_of, _LATEX)


def _times(left: Node, right: str) -> str:
    """What stands between two factors, so that they read neither as one number or name, nor as a call."""
    if re.match(r"[\d.]|\\frac|\\mathit", right):
        return r" \cdot "
    while left.op in ("*", "neg"):
        left = left.args[-1]
    left = left.args[0] if left.op == "^" else left
    could_be_called = left.op in ("name", "call", "pi") and right.startswith(r"\left(")
    return r" \, " if could_be_called or left.text == "Delta" else " "


def math(node: Node) -> str:
    """The node as it stands in prose."""
    return f"${latex_of(node)}$"


def in_words(items: Sequence[str]) -> str:
    """A list as it stands in a sentence.

    >>> in_words(["a", "b", "c"])
    'a, b and c'
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
