"""What a problem is read in: its definitions, its assumptions, and which variables are whole or vary."""

import math
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from symbolic.algebra.exact import UndefinedError, value
from symbolic.language.inputs import Definitions, Formula, Inputs, tree_of, variable, variables
from symbolic.language.names.constants import with_constants
from symbolic.language.names.slips import refuse_tied_to_an_index
from symbolic.language.names.spelling import indices, latex_name
from symbolic.language.printing import latex_of, text_of
from symbolic.language.tree import ASYMPTOTIC, BINDERS, CONNECTIVES, ZERO, InputError, Node, name
from symbolic.limits import MAX_DEGREE, MAX_DEPTH, MAX_DIGITS, MAX_SIZE, MAX_VARIABLES

__all__ = ["Definitions", "Formula", "Scope", "condition", "quantity", "tree_of", "variable", "variables"]


class Scope:
    """A problem, read: `subject` and `assumptions` are trees, with the definitions and constants put in.

    `varying` is None unless `vary` is given. `asymptotic` says whether an estimate or a limit occurs.
    `notes` are sentences on how the input was read, and `read_as` is the plain text of whatever was LaTeX.
    A `pinned` definition is not put in. It is one of the `equations`, with which the assumptions end.
    """

    def __init__(
        self,
        subject: Iterable[Formula],
        assume: Sequence[Formula],
        integer: Sequence[str],
        define: Definitions,
        *,
        vary: Sequence[str] | None = None,
        tuned: Sequence[str] = (),
        pinned: Sequence[str] = (),
        quantities: frozenset[str] = frozenset(),
    ) -> None:
        listed = {"integer": integer, "vary": vary or (), "tuned": tuned, "pinned": pinned}
        declared = {role: variables(texts) for role, texts in listed.items()}
        inputs = Inputs(subject, assume, define or {}, declared, quantities)
        self.notes, self.read_as = tuple(dict.fromkeys(inputs.notes)), inputs.read_as
        self._variables, self.defined = inputs.variables, inputs.defined
        self.definitions: dict[Node, Node] = {}
        self.equations: list[Node] = []
        for key in inputs.needed:
            body = self._expand(inputs.bodies[key])
            if key in inputs.pinned:
                self.equations.append(Node("==", name(key), quantity(body)))
            else:
                self.definitions[name(key)] = body
        self.subject = [self._expand(node) for node in inputs.subject]
        self.assumptions = [condition(self._expand(node), "an assumption") for node in inputs.assumptions]
        self.assumptions += self.equations
        trees = self.subject + self.assumptions
        refuse_tied_to_an_index(trees, self.assumptions)
        self.names = frozenset[str]().union(*(node.names for node in trees))
        _refuse_too_many_or_alike(self.names)
        self.asymptotic = any(part.op in ASYMPTOTIC for node in trees for part in node.walk())
        self.integers = self.names & set(self.free(declared["integer"] + inputs.whole))
        self.tuned = self.free(tuned)
        self.varying: frozenset[str] | None = None
        if vary:
            named = {*self.free(vary), *self.tuned}
            moving = named.union(*(part.names for node in trees for part in node.walk() if part.op == "->"))
            indexed = sorted(text for text in self.names - moving if not moving.isdisjoint(indices(text)))
            self.notes += tuple(f"{text} is taken to vary, since its index does." for text in indexed)
            self.varying = self.names & named.union(indexed)

    def free(self, texts: Sequence[str]) -> list[str]:
        """The named variables, which must not have a definition."""
        twins = {"eps": "epsilon", "epsilon": "eps"}
        names = [twins[text] if twins.get(text) in self.names else text for text in variables(texts)]
        if defined := [text for text in names if text in self.defined]:
            raise InputError(f"{defined[0]} has a definition, so it is not a free variable")
        return names

    @property
    def given(self) -> tuple[str, ...]:
        """The LaTeX of each assumption, and of each variable's being whole."""
        whole = [latex_of(name(text)) + r" \in \mathbb{Z}" for text in sorted(self.integers)]
        return (*map(latex_of, self.assumptions), *whole)

    def _refuse_hidden_indices(self, node: Node) -> None:
        """The t of a definition would be another variable than the t of a sum that uses it."""
        for body, index, *_ in (part.args for part in node.walk() if part.op in BINDERS):
            for text in sorted(body.names - index.names):
                if index.text in self.definitions.get(name(text), ZERO).names:
                    raise InputError(
                        f"the definition of {text} holds {index.text}, the index of a sum or integral over "
                        f"{text}; write {text} out there, or rename the index"
                    )

    def _expand(self, node: Node) -> Node:
        self._refuse_hidden_indices(node)
        node = with_constants(node, self._variables).replace(self.definitions)
        if node.size > MAX_SIZE or node.depth > MAX_DEPTH:
            limit = f"{MAX_SIZE} symbols or {MAX_DEPTH} operations in a row"
            raise InputError(f"with its definitions put in, a formula has more than {limit}")
        for part in node.walk():
            logical = part.op in CONNECTIVES
            if any(arg.is_condition != logical for arg in part.args):
                raise InputError(f"{text_of(part)!r} mixes conditions and numbers")
        _growth(node)
        return node


def _refuse_too_many_or_alike(names: Collection[str]) -> None:
    if len(names) > MAX_VARIABLES:
        raise InputError(f"there are {len(names)} variables; the limit is {MAX_VARIABLES}")
    spellings: dict[str, str] = {}
    for text in sorted(names):
        if (twin := spellings.setdefault(latex_name(text), text)) != text:
            raise InputError(f"{twin} and {text} print alike; use one spelling, or two names that differ")


def condition(node: Node, role: str) -> Node:
    """The node, which in this role must be true or false."""
    if not node.is_condition:
        raise InputError(f"{role} must be a condition such as x > 0, but {text_of(node)!r} compares nothing")
    return node


def quantity(node: Node) -> Node:
    """The node, which must be a number."""
    if node.is_condition:
        raise InputError(f"expected an expression, but {text_of(node)!r} is a condition")
    return node


def _growth(node: Node) -> tuple[float, float]:
    """Bounds the digits and the degree that powers build up, and refuses a power past the limits."""
    if node.op == "number":
        return math.log10(max(Fraction(node.text).as_integer_ratio())), 0
    if not node.args:
        return 0, 1
    sizes = [_growth(arg) for arg in node.args]
    digits = sum(size[0] for size in sizes) + 0.3 * (node.op in ("+", "-"))
    degree = (sum if node.op == "*" else max)([size[1] for size in sizes])
    if node.op != "^" or any(part.names or part.op == "call" for part in node.args[1].walk()):
        return digits, degree
    try:
        exponent = abs(float(value(node.args[1], {}, rough=True))) if sizes[1][0] <= MAX_DIGITS else 1e300
    except UndefinedError:
        exponent = 1
    except (ArithmeticError, ValueError):
        exponent = 1e300
    digits, degree = sizes[0][0] * exponent, sizes[0][1] * exponent
    if digits > MAX_DIGITS or degree > MAX_DEGREE:
        limit = f"{MAX_DIGITS} digits and degree {MAX_DEGREE}"
        raise InputError(f"the power {text_of(node)[:60]} is too large; the limits are {limit}")
    return digits, degree
