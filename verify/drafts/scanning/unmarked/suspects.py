"""The rules by which an unmarked link looks wrong.

It must have the same symbols on both sides, and fail at every point that is tried, in every way of reading it.
An equality must also continue a chain: one that starts a chain may be an equation to solve. And nothing in
the link may hint that its symbols are not independent numbers.
"""

import re
from dataclasses import dataclass

from symbolic import InputError
from symbolic.language.latex.readings import Reading, draft_readings
from symbolic.language.names.constants import with_constants
from symbolic.language.tree import ONE, PIECEWISE, SIGNS, Node, name, operands
from verify.drafts.scanning.unmarked.sampling import Point, enclosed, points, sides, sign
from verify.drafts.tex.formulas.chains import Link

_LEAST_POINTS = 4  # at which a link must have a value, and fail
_NOT_REAL = re.compile(
    r"(?:I|Id)(?:_.*)?|i|.*_(?:cal|frak)(?:_.*)?"
)  # an identity matrix, the root of -1, a set
# A derivative, a residue, a rounded decimal, a cross product.
_NO_IDENTITY = re.compile(r"\\(?:partial|[pb]?mod)\b|\d\.\d|\\times(?!\s*(?:\d|\\[dt]?frac|\\sqrt))")
_P, _Q, _E = name("p"), name("q"), name("e")
_USUAL_Q = (Node("-", ONE, _P), Node("/", _P, Node("-", _P, ONE)))  # a complement, a conjugate exponent


@dataclass(frozen=True)
class Suspicion:
    """Values at which a link fails, by the name or the LaTeX of each symbol, and its two sides there."""

    witness: dict[str, str]
    left: str
    right: str
    read_as: str


def readings_of(link: Link) -> list[Reading]:
    """Every way to read the link as one exact comparison. There is none if any way is not such."""
    if link.is_definition or link.unexpanded or not (link.left and link.right):
        return []
    try:
        readings = draft_readings(link.latex)
    except InputError:
        return []
    return readings if all(reading.tree.op in SIGNS for reading in readings) else []


def suspicion(link: Link, readings: list[Reading]) -> Suspicion | None:
    """Why the link looks wrong, if it does."""
    is_conditional = link.conditions or link.reasons or not link.is_claimed
    if not readings or is_conditional or not all(_may_be_judged(link, reading) for reading in readings):
        return None
    failures = [_fails_everywhere(with_constants(reading.tree), reading) for reading in readings]
    point, usual = failures[0], readings[0]
    if point is None or None in failures:
        return None
    if {"p", "q"} <= usual.tree.names:
        tied = [with_constants(usual.tree).replace({_Q: q}) for q in _USUAL_Q]
        if any(_fails_everywhere(tree, usual) is None for tree in tied):
            return None
    symbols = {text: usual.opaque[text].latex if text in usual.opaque else text for text in point}
    witness = {symbols[text]: str(x) for text, x in point.items()}
    return Suspicion(witness, *sides(with_constants(usual.tree), point), usual.text)


def seems_true(reading: Reading) -> bool:
    """Whether it holds at each point that is tried and at which it has a value, negative ones too."""
    tree = with_constants(reading.tree)
    signed = tree.names - {text for text, part in reading.opaque.items() if part.nonnegative}
    tried = False
    for point in points(tree, signed):
        found = sign(tree, point)
        if found is not None and found not in SIGNS[tree.op]:
            return False
        tried |= found is not None
    return tried


def _may_be_judged(link: Link, reading: Reading) -> bool:
    tree = with_constants(reading.tree)
    left, right = tree.args
    if left.names != right.names or tree.op == "!=" or "number" == left.op == right.op:
        return False
    if _is_not_about_numbers(reading):
        return False
    if tree.op != "==":
        return True
    is_piecewise = any(part.op in (*PIECEWISE, "floor", "ceil") for part in tree.walk())
    is_rounded = not tree.names and right.op == "number" and abs(enclosed(Node("-", left, right), {})) < 1
    return not (
        link.is_first
        or is_piecewise
        or (is_rounded and len(right.text) > 1)
        or _NO_IDENTITY.search(link.latex)
    )


def _is_not_about_numbers(reading: Reading) -> bool:
    """Whether the link is written as nobody writes of independent real numbers."""
    tree = reading.tree
    # W(x) beside x may be bound to it by an identity.
    arguments = {text for part in reading.opaque.values() for text in _arguments(part.latex)}
    if any(map(_NOT_REAL.fullmatch, tree.names)) or not arguments.isdisjoint(tree.names):
        return True
    for part in tree.walk():
        # A group's unit e, an annihilator U^0, and cosets or indicators, for which H H is not written H^2.
        factors = [x for x in operands("*", part) if x.op == "name"] if part.op == "*" else []
        if len(set(factors)) < len(factors) or (_E in factors and part.size <= 6):
            return True
        if part.op == "^" and part.args[0] != _E and re.fullmatch("0+", part.args[1].text):
            return True
    return _E in tree.args


def _arguments(latex: str) -> frozenset[str]:
    """The names in the argument of a call, such as the x of W(2x)."""
    call = re.fullmatch(r"[^(|]*\((.*)\)", re.sub(r"\\(?:left|right)\b", "", latex))
    try:
        return draft_readings(call[1])[0].tree.names if call else frozenset()
    except InputError:
        return frozenset()


def _fails_everywhere(tree: Node, reading: Reading) -> Point | None:
    """The first point that is tried, if the comparison is false wherever it has a value."""
    # A letter is taken to be positive, unless bars say that it need not be. An opaque quantity never is.
    signed = {text for part in tree.walk() if part.op == "abs" for text in part.names} | set(reading.opaque)
    signed -= {text for text, part in reading.opaque.items() if part.nonnegative}
    failures = []
    for point in points(tree, signed):
        found = sign(tree, point)
        if found == 0 or found in SIGNS[tree.op]:
            return None
        if found is not None:
            failures.append(point)
    return failures[0] if len(failures) >= _LEAST_POINTS else None
