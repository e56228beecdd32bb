"""Expressions and conditions exactly as they were typed: nothing is cancelled, so no pole is lost."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import count

# The signs of left - right at which each relation holds.
SIGNS = {"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}
CONNECTIVES = ("and", "or", "not", "implies", "iff")
PIECEWISE = ("min", "max", "abs")
LANDAU = ("O", "Omega", "Theta", "o")  # Node("O", A, B) is A = O(B)
ESTIMATES = ("<~", ">~", "~=", *LANDAU)
ASYMPTOTIC = (*ESTIMATES, "->")  # conditions that have no truth value at a single point
CONDITIONS = frozenset([*SIGNS, *ASYMPTOTIC, *CONNECTIVES])
BINDERS = ("sum", "integral")  # their arguments are body, index, low, high
_NO_NAMES = frozenset[str]()


class InputError(ValueError):
    """The input cannot be read, or is past a stated limit."""


class Node:
    """An operator and its arguments. A "number", a "name" and a "call" carry their text.

    `names` holds the free variables: the index of a sum or an integral is not one of them.
    """

    __slots__ = ("_hash", "args", "depth", "names", "op", "size", "text")

    def __init__(self, op: str, *args: "Node", text: str = "") -> None:
        self.op, self.args, self.text = op, args, text
        size, depth, names = 0, 0, frozenset([text]) if op == "name" else _NO_NAMES
        for arg in args:
            size += arg.size
            if arg.depth > depth:
                depth = arg.depth
            if not arg.names <= names:
                names = names | arg.names if names else arg.names
        self.size: int = size + 1
        self.depth: int = depth + 1
        self.names: frozenset[str] = names
        if op in BINDERS:
            body, index, low, high = args
            self.names = (body.names - index.names) | low.names | high.names
        self._hash = hash((op, args, text))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node) or self._hash != other._hash:
            return False
        return self.op == other.op and self.text == other.text and self.args == other.args

    def __reduce__(self) -> tuple[object, ...]:
        # A hash does not carry over to another process.
        return _reused, (self.op, self.args, self.text)

    @property
    def is_condition(self) -> bool:
        """Whether it is true or false, and not a number."""
        return self.op in CONDITIONS

    def walk(self) -> Iterator["Node"]:
        """Every part, the inner ones first."""
        parts, waiting = [], [self]
        while waiting:
            parts.append(part := waiting.pop())
            waiting += part.args
        return reversed(parts)

    def replace(self, changes: Mapping["Node", "Node"]) -> "Node":
        """The node with parts exchanged, all at once. An index is neither replaced nor captured."""
        if self in changes or not self.args:
            return changes.get(self, self)
        if self.op not in BINDERS:
            return _reused(self.op, tuple([arg.replace(changes) for arg in self.args]), self.text)
        body, index, low, high = self.args
        parts = set(body.walk())
        inner = {old: new for old, new in changes.items() if old in parts and index.text not in old.names}
        incoming = frozenset[str]().union(*(new.names for new in inner.values()))
        if index.text in incoming:
            spare = (f"{index.text}{k}" for k in count(1))
            inner[index] = name(next(text for text in spare if text not in incoming | body.names))
        return Node(
            self.op, body.replace(inner), index.replace(inner), low.replace(changes), high.replace(changes)
        )


@lru_cache(maxsize=2**15)
def _reused(op: str, args: tuple[Node, ...], text: str) -> Node:
    """A recent equal node in place of a new one, since comparing a node with itself takes no Python code.

    `Node` itself must make a new one: by that a reader tells a part in brackets from an equal part without.
    """
    return Node(op, *args, text=text)


def name(text: str) -> Node:
    """A variable."""
    return _reused("name", (), text)


def number(value: Fraction | int) -> Node:
    """An exact number, as it would be typed."""
    if value < 0:
        return Node("neg", number(-value))
    whole = _reused("number", (), str(value.numerator))
    return whole if value.denominator == 1 else Node("/", whole, number(value.denominator))


ZERO, ONE = number(0), number(1)
TRUE, FALSE = Node("and"), Node("or")
PI, INFINITY = Node("pi"), Node("inf")


def operands(op: str, node: Node) -> list[Node]:
    """The operands of a nest of one associative operator."""
    return [part for arg in node.args for part in operands(op, arg)] if node.op == op else [node]


def fold(op: str, parts: Iterable[Node]) -> Node:
    """The sum or product of the parts."""
    result, *rest = list(parts) or [ZERO if op == "+" else ONE]
    for part in rest:
        result = Node(op, result, part)
    return result


def signed_sum(parts: list[tuple[bool, Node]]) -> Node:
    """The sum of the parts, those marked True being subtracted. Halving a long sum keeps the tree shallow."""
    if len(parts) > 50:
        return Node("+", signed_sum(parts[: len(parts) // 2]), signed_sum(parts[len(parts) // 2 :]))
    (negative, first), *rest = parts or [(False, ZERO)]
    total = Node("neg", first) if negative else first
    for negative, part in rest:
        total = Node("-" if negative else "+", total, part)
    return total


def product(powers: Iterable[tuple[Node, int]]) -> Node:
    """The product of these bases, each to its whole power."""
    return fold("*", (x if k == 1 else Node("^", x, number(k)) for x, k in powers if k and x != ONE))


def polynomial(root: Node, x: Node) -> Node:
    """The polynomial of a "root" node, whose arguments are its rank and then its coefficients from x^0 up."""
    terms = [(c.op == "neg", c.args[0] if c.op == "neg" else c, k) for k, c in enumerate(root.args[1:])]
    return signed_sum([(minus, product([(c, 1), (x, k)])) for minus, c, k in reversed(terms) if c != ZERO])


def _join(op: str, conditions: Iterable[Node]) -> Node:
    parts = list(dict.fromkeys(part for condition in conditions for part in operands(op, condition)))
    return parts[0] if len(parts) == 1 else Node(op, *parts)


def every(*conditions: Node) -> Node:
    """The condition that all of these hold."""
    return _join("and", conditions)


def some(*conditions: Node) -> Node:
    """The condition that at least one of these holds."""
    return _join("or", conditions)


def is_whole(node: Node) -> Node:
    """The condition that the node is an integer."""
    return Node("==", node, Node("floor", node))


def relation(signs: set[int]) -> str:
    """The comparison that holds where left minus right has one of these signs."""
    return next(op for op in SIGNS if SIGNS[op] == signs)


def negation(condition: Node) -> Node:
    """The opposite condition. A comparison stays a comparison."""
    if condition.op in SIGNS:
        return Node(relation({-1, 0, 1} - SIGNS[condition.op]), *condition.args)
    return Node("not", condition)


def has_free_exponent(node: Node) -> bool:
    """Whether the node is a power with a variable in its exponent."""
    return node.op in ("^", "exp") and bool(node.args[-1].names)


def branches(node: Node) -> list[tuple[Node, Node]]:
    """The values that a min, max or abs can take, each after the condition under which it does."""
    if node.op == "abs":
        (inner,) = node.args
        return [(Node(">=", inner, ZERO), inner), (Node("<=", inner, ZERO), Node("neg", inner))]
    op = "<=" if node.op == "min" else ">="
    return [(every(*(Node(op, arg, other) for other in node.args if other != arg)), arg) for arg in node.args]


def cases(node: Node) -> Iterator[tuple[Node, Node]]:
    """The node without min, max and abs, in each of the overlapping cases that together cover all points."""
    indices = {part.args[1].text for part in node.walk() if part.op in BINDERS}
    choice = next((part for part in node.walk() if part.op in PIECEWISE and not part.names & indices), None)
    if choice is None:
        yield TRUE, node
        return
    for guard, value in branches(choice):
        for inner_guard, piece in cases(node.replace({choice: value})):
            yield every(guard, inner_guard), piece


def is_asymptotic(condition: Node) -> bool:
    """Whether it holds an estimate or a limit, and so has no truth value at a single point."""
    return any(part.op in ASYMPTOTIC for part in condition.walk())
