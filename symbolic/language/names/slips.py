"""Names that were probably not meant. Each would change the problem without a word."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import cache

from symbolic.language.names.spelling import LETTERS
from symbolic.language.printing import text_of
from symbolic.language.tree import BINDERS, ZERO, InputError, Node, every, operands

_FUNCTIONS = {"ln": "log", "log": "log", "log2": "log2", "log10": "log10", "sqrt": "sqrt", "exp": "exp"}
_UNBRACKETED = re.compile(r"(ln|log|sqrt)(\d+|[A-Za-z])")
_EPSILONS = ("eps", "epsilon")
_LONGEST = 20  # letters; nobody runs more together


class Shared(str):
    """A name in integer, define or vary that serves several problems, so that this one need not use it."""

    __slots__ = ()


def refuse_unused(declared: Iterable[str], role: str, used: frozenset[str]) -> None:
    """A name that is declared and occurs nowhere is most likely misspelt."""
    spellings = used if used.isdisjoint(_EPSILONS) else used.union(_EPSILONS)
    for text in declared:
        if text not in spellings and not isinstance(text, Shared):
            close = [other for other in used if other.lower() == text.lower()] or get_close_matches(
                text, used
            )
            hint = (
                f"did you mean {close[0]}?" if close else f"it uses {', '.join(sorted(used)) or 'no names'}"
            )
            raise InputError(f"{text} is named in {role}, but the problem does not use it; {hint}")


def refuse_tied_to_an_index(trees: Iterable[Node], known: Iterable[Node]) -> None:
    """Beside eta == 1/sqrt(t), the eta of sum(eta, t, 1, T) would still be one number for all the terms."""
    binders = (part for tree in trees for part in tree.walk() if part.op in BINDERS)
    for body, index, low, high in (part.args for part in binders):
        held = body.names - index.names - low.names - high.names
        for c in (c for c in operands("and", every(*known)) if len(c.args) == 2):
            left, right = c.args
            if left.op == "name" and left.text in held and index.text in right.names and right != index:
                raise InputError(
                    f"{text_of(c)} does not make {left.text} depend on the index {index.text} of a sum or "
                    "integral; write the term out there, or rename the index"
                )


def refuse_shifted(bodies: Mapping[str, Node], unconstrained: Collection[str]) -> None:
    """A definition of a_n says nothing of a_{n+1}, which would be free to take any value."""
    for key, body in bodies.items():
        stem, _, index = key.rpartition("_")
        for text in sorted(unconstrained) if stem and index in body.names else ():
            is_shifted = re.fullmatch(rf"{stem}_(\d*{index})(_(plus|minus)_\w+)?", text)
            if is_shifted and text not in bodies:
                raise InputError(f"the definition of {key} does not apply to {text}; define that too")


def refuse_run_together(
    typed: Iterable[Node], known: frozenset[str], declared: Collection[str], assumptions: Iterable[Node]
) -> list[str]:
    """Refuses a name that is made up of other names of the problem, as xy is beside x and y.

    Returns a note for each name that only looks so, and is taken for one variable.
    """
    notes = []
    bounds = _lower_bounds(assumptions)
    for node in typed:
        for text in sorted(node.names):
            if not 1 < len(text) <= _LONGEST or text in LETTERS or text in declared:
                continue
            exponents = [part.args[1] for part in node.walk() if part.op == "^" and part.args[0].text == text]
            constants = {"pi", "e"} if any(power.op != "number" for power in exponents) else {"pi"}
            other = _as_product(text, known - {text} | constants)
            if other and not _is_one_name(text, other, bounds):
                renamed = f"{text[0]}_{text[1]}" if len(text) == 2 else f"{text}_0"
                raise InputError(
                    f"{text} is ambiguous; write {other}, or, for one variable, a name such as {renamed}"
                )
            if call := _UNBRACKETED.fullmatch(text):
                other = f"{call[1]}({call[2]})"
            elif len(text) == 2 and text.isalpha() and not known.isdisjoint(text):
                other = "*".join(text)
            if other:
                notes.append(f"{text} is read as one variable, not as {other}.")
    return notes


def _lower_bounds(assumptions: Iterable[Node]) -> dict[str, Node]:
    """The number, not negative, that each name is assumed to exceed or reach."""
    parts = [part for node in assumptions for part in operands("and", node)]
    pairs = [part.args for part in parts if part.op in ("<", "<=")]
    pairs += [part.args[::-1] for part in parts if part.op in (">", ">=")]
    return {high.text: low for low, high in pairs if low.op == "number" and high.op == "name"}


def _is_one_name(text: str, product: str, bounds: dict[str, Node]) -> bool:
    """Nobody types n*n as nn, or assumes that d*t is positive beside d > 0 and t > 0."""
    factors = product.split("*")
    is_doubled = len(set(factors)) < len(factors)
    return is_doubled or (bounds.get(text) == ZERO and all(factor in bounds for factor in factors))


def _as_product(text: str, known: frozenset[str]) -> str:
    """The text as a product of known names and functions of them, or "" if it is none."""

    @cache
    def split(rest: str) -> str:
        if rest in known:
            return rest
        for prefix, function in _FUNCTIONS.items():
            if rest.startswith(prefix) and (inner := split(rest.removeprefix(prefix))):
                return f"{function}({inner})"
        ends = (end for end in range(1, len(rest)) if rest[:end] in known and split(rest[end:]))
        return next((f"{rest[:end]}*{split(rest[end:])}" for end in ends), "")

    return split(text)
