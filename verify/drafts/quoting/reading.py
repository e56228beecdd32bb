"""A bound as people quote it: with a left side, in a chain, in an O, with o(1) or named constants."""

import re
from dataclasses import dataclass
from itertools import pairwise

from symbolic import InputError
from symbolic.language.inputs import is_latex, tree_of
from symbolic.language.latex.readings import draft_readings
from symbolic.language.names.constants import with_constants
from symbolic.language.tree import ONE, ZERO, Node, name, number
from verify.drafts.tex.formulas.pieces import Piece, pieces

EPS, N, LITTLE_O = name("eps"), name("n"), name("o_1")

_RELATION = re.compile(
    r"(?:\\(?:overset|stackrel)\s*\{.*\}\s*\{\s*)?"
    r"(?:(?P<upper><=?|[≤≲]|\\(?:leq?(?:slant)?|lesssim|ll))|(?P<lower>>=?|[≥≳]|\\(?:geq?(?:slant)?|gtrsim|gg))"
    r"|:?=|\\coloneqq|\\triangleq|\\in)(?:\s*\}|\s*_.*)?"
)
_SAME_ORDER = (r"\asymp", r"\sim", r"\simeq", r"\approx")
_SOFT_O = re.compile(
    r"\\(?:wide)?tilde\s*\{?\s*(?:\\mathcal\s*)?(?:\{\s*O\s*\}|O)(?:\s*\}(?=\s*(?:\(|\\)))?|Õ"
)
_NAMED_CONSTANT = re.compile(r"\b([CcK])\((?:\s*(?:[dpsMR]|\\?(?:beta|eps|(?:var)?epsilon))\s*,?)+\)")
_CALL = re.compile(r"\b(?!(?:sqrt|log|ln|exp|n)\b)([A-Za-z]\w*)\([\w\s,]*\)")
_INDICES = re.compile(r"[_^]\s*(?:\{[^{}]*\}|\w)|\([\w\s,\\{}]*\)")
_SCALING = re.compile(r"/|\\[dt]?frac|(?<![A-Za-z\\])n(?![A-Za-z])|\\frac\dn")
_HIDDEN_LOGS = Node("^", Node("log", N), number(100))  # more than any theorem of the paper has
_VANISHING = Node("^", Node("log", N), Node("/", number(-1), number(100)))  # slowly enough to stand for o(1)
_NO_QUANTITY = "the left side must be the theorem's own quantity, or that times a power of n"


@dataclass(frozen=True)
class Typed:
    """`bound` is on the quantity itself, even if the left side scales it. It may hold LITTLE_O."""

    bound: Node
    is_upper: bool | None  # None if neither a relation nor an O says
    has_left: bool
    is_scaled: bool


def read(text: str, parameters: frozenset[str]) -> Typed:
    """The bound that ends the text, which is about a theorem with these parameters."""
    in_latex = is_latex(text)
    sides, relations = _chain(text.replace("$", "").strip(), in_latex)
    right, hides_logs = _SOFT_O.subn("O", sides[-1])
    right = re.sub(r"\bo\(1\)", "{o_1}" if in_latex else "o_1", _NAMED_CONSTANT.sub(r"\1 ", right))
    equation = tree_of(f"$0 = {right}$" if in_latex else f"0 = {right}", known=parameters | {*"CcK"})
    if equation.op not in ("==", "O", "Omega") or equation.args[0] != ZERO:
        raise InputError("give the bound as one expression, which may stand in O(...) or Omega(...)")
    directions = {*relations, {"O": "upper", "Omega": "lower"}.get(equation.op)} - {None}
    if len(directions) > 1:
        raise InputError("it points both up and down; give one bound, with <= or O, or with >= or Omega")
    tree = with_constants(equation.args[1]).replace({name("epsilon"): EPS})
    tree = Node("*", tree, _HIDDEN_LOGS) if hides_logs else tree
    bound = _solved(_left_side(sides[0], in_latex), tree, parameters) if relations else tree
    return Typed(bound, "upper" in directions if directions else None, bool(relations), bound != tree)


def without_little_o(bound: Node, is_upper: bool) -> Node:
    """An o(1) has either sign. In an exponent, it says what an eps that weakens the bound does."""
    if LITTLE_O.text not in bound.names:
        return bound
    if bound == LITTLE_O:
        return _VANISHING
    if bound.op in ("+", "-") and bound.args == (ONE, LITTLE_O):
        return ONE
    if bound.op == "^" and LITTLE_O.text in bound.args[1].names:
        base, power = bound.args
        is_added = power.op in ("+", "-") and power.args[1] == LITTLE_O
        rest = (power.args[0] if is_added else power).replace({LITTLE_O: ZERO})
        return Node("^", without_little_o(base, is_upper), Node("+" if is_upper else "-", rest, EPS))
    args = (
        without_little_o(arg, is_upper != (bound.op == "/" and place == 1))
        for place, arg in enumerate(bound.args)
    )
    return Node(bound.op, *args, text=bound.text)


def _chain(text: str, in_latex: bool) -> tuple[list[str], list[str | None]]:
    """The sides, and the direction of each relation between them."""
    text = text.replace("==", "=").replace("<~", "<=").replace(">~", ">=")
    found = list(pieces(text, 0, len(text)))
    cuts = [piece for piece in found if piece.kind == "relation" or piece.text == r"\in"]
    starts = [0, *(cut.start + len(cut.text) for cut in cuts)]
    sides = [text[start:end] for start, end in zip(starts, [*(cut.start for cut in cuts), None], strict=True)]
    # Inside a chain, a side may give way to another of the same order.
    typed = [cut.text for cut in cuts[:1]] + [cut.text for cut in cuts[1:] if cut.text not in _SAME_ORDER]
    relations = list(map(_RELATION.fullmatch, typed))
    if None in relations or any(side.endswith(("!", "~")) and not in_latex for side in sides[:-1]):
        raise InputError("give the bound after <=, >= or =, or alone")
    for (before, after), side in zip(pairwise(cuts), sides[1:], strict=False):
        if not _is_one_side([p for p in found if before.start < p.start < after.start], side, in_latex):
            raise InputError("give one bound, with no condition beside it; set parameters as in p=4, d=1")
    return sides, [relation.lastgroup for relation in relations if relation]


def _is_one_side(found: list[Piece], side: str, in_latex: bool) -> bool:
    """Whether what stands between two relations is not the end of one formula and the start of another."""
    has_words = not in_latex and re.search(r"[\w)]\s+(?:for|if|when|where|with|and|as)\s", side)
    return not has_words and all(piece.kind not in ("stop", "arrow", "gap", "phrase") for piece in found)


def _left_side(side: str, in_latex: bool) -> Node:
    """What cannot be looked into is taken for the theorem's own quantity, unless it seems to be scaled."""
    try:
        if in_latex:
            reading = draft_readings(f"{side} = 0")[0]
            tree, hidden = reading.tree, [part.latex for part in reading.opaque.values()]
        else:
            tree, hidden = tree_of(_CALL.sub(r"\1", side) + " = 0"), []
        left = tree.args[0] if tree.op == "==" else None
    except InputError:
        left = None
    if any(_SCALING.search(_INDICES.sub(" ", text)) for text in (hidden if left else [side])):
        raise InputError(_NO_QUANTITY)
    return left or name("R")


def _solved(left: Node, bound: Node, parameters: frozenset[str]) -> Node:
    """The bound on the quantity itself, where the left side scales it, as the average R_n/n does."""
    if left.op in ("*", "/") and left.args[1].names <= N.names:
        return _solved(left.args[0], Node("*" if left.op == "/" else "/", bound, left.args[1]), parameters)
    if left.op == "*" and left.args[0].names <= N.names:
        return _solved(left.args[1], Node("/", bound, left.args[0]), parameters)
    # R is the ball's radius, but on the left it is the regret.
    is_parameter = left.names <= (parameters | N.names) - {"R"}
    if left.op in ("^", "sqrt", "log", "exp", "/", "neg") or N.text in left.names or is_parameter:
        raise InputError(_NO_QUANTITY)
    return bound
