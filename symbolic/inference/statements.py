"""What can be said: formulas about named quantities, each of which carries all its arguments.

A statement claims that its conclusions are defined and true for all values of its names that meet its
hypotheses. The constant of an estimate may depend on the `fixed` names, and on nothing else.

Quantities have a value at all arguments, and so have sums of them: an undefined argument or summand counts
as 0. A quantity that makes sense only under a condition has some value elsewhere too, of which nothing is known.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from symbolic.language.parser import parse
from symbolic.language.printing import text_of
from symbolic.language.tree import ASYMPTOTIC, BINDERS, CONNECTIVES, InputError, Node, operands

# Any other sort, such as "kernel", is one of objects: they stand only as arguments.
NUMBERS = ("real", "nonnegative", "positive", "integer", "natural")
WHOLE = ("integer", "natural")
AGAINST_ZERO = {"nonnegative": ">=", "natural": ">=", "positive": ">"}
_KEEP_WHOLE = ("+", "-", "*", "neg", "min", "max", "abs")


@dataclass(frozen=True)
class Quantity:
    """A function of its parameters, whose names give their sorts. If its sort is "truth", it is a property."""

    parameters: tuple[str, ...]
    sort: str


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The sort of each name, and the quantities. Nothing else may be mentioned.

    The names in the conditions `throughout`, such as the dimension, are the same in every statement. They are
    fixed and never replaced, so a quantity may depend on them without saying so.
    """

    names: Mapping[str, str]
    quantities: Mapping[str, Quantity] = field(default_factory=dict)
    throughout: tuple[Node, ...] = ()

    @property
    def ambient(self) -> frozenset[str]:
        """The names that are the same in every statement."""
        return names_in(self.throughout)

    def includes(self, other: "Vocabulary") -> bool:
        """Whether all that the other can say means the same here."""
        return self is other or (
            other.names.items() <= self.names.items()
            and other.quantities.items() <= self.quantities.items()
            and other.throughout == self.throughout
        )

    def read(self, text: str) -> Node:
        """The tree of a formula, in which the quantities' names are calls."""
        return parse(text, frozenset(self.quantities))

    def sort_of(self, node: Node) -> str:
        """Raises InputError unless every name is declared, and every argument has the right sort."""
        if node.op == "name":
            if node.text not in self.names:
                raise InputError(f"{node.text} is not declared")
            return self.names[node.text]
        if node.op == "call":
            quantity = self.quantities[node.text]
            if len(node.args) != len(quantity.parameters):
                raise InputError(f"{text_of(node)} should be {node.text}({', '.join(quantity.parameters)})")
            for arg, parameter in zip(node.args, quantity.parameters, strict=True):
                self.expect(arg, self.names[parameter])
            return quantity.sort
        if node.op in CONNECTIVES:
            if not all(map(is_exact, node.args)):
                raise InputError(f"only comparisons can be joined in {text_of(node)}")
            for arg in node.args:
                self.sort_of(arg)
            return "truth"
        sorts = [self.expect(arg, "real") for arg in node.args]
        if node.op in BINDERS and has_quantity(node) and (node.op != "sum" or not {*sorts[1:]} <= {*WHOLE}):
            raise InputError(f"{text_of(node)}: quantities are summed over a finite range of integers")
        if node.op in BINDERS and sorts[1] not in ("integer", "real"):
            raise InputError(f"the index of {text_of(node)} may not have a sign of its own")
        if node.is_condition:
            return "truth"
        keeps_whole = node.op in _KEEP_WHOLE and all(sort in WHOLE for sort in sorts)
        is_digits = node.op == "number" and node.text.isdigit()
        return "integer" if keeps_whole or is_digits or node.op in ("floor", "ceil") else "real"

    def expect(self, node: Node, sort: str) -> str:
        """The sort of the node, which has to lie within this one."""
        found = self.sort_of(node)
        if found not in {"real": NUMBERS, "integer": WHOLE}.get(sort, (sort,)):
            raise InputError(f"{text_of(node)} is of the sort {found}, where {sort} is needed")
        return found


@dataclass(frozen=True)
class Statement:
    """Hypotheses `given`, and conclusions `shown`. Make one with `statement`."""

    vocabulary: Vocabulary = field(repr=False)
    given: tuple[Node, ...]
    shown: tuple[Node, ...]
    fixed: frozenset[str]

    def __post_init__(self) -> None:
        for condition in (*self.given, *self.shown):
            _check_condition(self.vocabulary, condition)
        if not self.vocabulary.ambient <= self.fixed:
            raise InputError(f"{', '.join(sorted(self.vocabulary.ambient))} must be fixed")

    @property
    def names(self) -> frozenset[str]:
        """The names that it speaks of, but for the indices of its sums."""
        return names_in((*self.given, *self.shown))

    @property
    def has_constant(self) -> bool:
        """Whether it holds an estimate or a limit. If not, it makes no difference which names are fixed."""
        return any(condition.op in ASYMPTOTIC for condition in (*self.given, *self.shown))


def statement(
    vocabulary: Vocabulary, given: Iterable[Node], shown: Iterable[Node], fixed: Iterable[str] = ()
) -> Statement:
    """The statement, with each `and` taken apart. A name varies if it tends to a limit, or is not listed as fixed."""
    hypotheses, conclusions = _apart(given), _apart(shown)
    at_rest = names_in((*hypotheses, *conclusions)) - names_in(c for c in hypotheses if c.op == "->")
    return Statement(vocabulary, hypotheses, conclusions, at_rest.intersection(fixed) | vocabulary.ambient)


@lru_cache(maxsize=4096)  # The steps of a proof share their hypotheses.
def _check_condition(vocabulary: Vocabulary, condition: Node) -> None:
    vocabulary.expect(condition, "truth")


def _apart(conditions: Iterable[Node]) -> tuple[Node, ...]:
    return tuple(dict.fromkeys(part for condition in conditions for part in operands("and", condition)))


def names_in(nodes: Iterable[Node]) -> frozenset[str]:
    """The free names of all these formulas."""
    return frozenset[str]().union(*(node.names for node in nodes))


def has_quantity(node: Node) -> bool:
    """Whether a named quantity stands anywhere in it."""
    return any(part.op == "call" for part in node.walk())


def has_limit(conditions: Iterable[Node]) -> bool:
    """Whether one of them speaks of a sequence of points, so that what follows need only hold eventually."""
    return any(part.op in ("->", "o") for condition in conditions for part in condition.walk())


def is_exact(condition: Node) -> bool:
    """Whether it is made of plain comparisons: it is no estimate, limit or named property."""
    return condition.is_condition and condition.op not in ASYMPTOTIC
