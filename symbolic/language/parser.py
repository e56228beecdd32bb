"""Reads the plain syntax into a tree. The text is never run as code."""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache

from symbolic.language.grammar import BINDING, FINITE, INFINITE, PREFIXES, PRODUCT, Grammar
from symbolic.language.names.spelling import LETTERS
from symbolic.language.printing import text_of
from symbolic.language.sympy_bridge import count_real_roots, root, without_repeated_roots
from symbolic.language.tokens import FUNCTIONS, Token, refuse_damaged, tokens
from symbolic.language.tree import BINDERS, FALSE, LANDAU, TRUE, Node, name, number

BRACKETS = {"(": ")", "[": "]", "{": "}", "|": "|"}
# These are functions only where a bracket follows, and variables elsewhere.
CALLED = ("floor", "ceil", "log2", "log10", *BINDERS, *LANDAU)
_MOST_DEGREE = 99  # of the polynomial in root(...)
_HINTS = {
    "∞": FINITE,
    "\\": "LaTeX is not read here; write beta, a/b, sqrt(x)",
    "∈": r"write a range as 0 < x <= 1, or in LaTeX as x \in (0, 1]",
    "=>": "write >= or implies",
    "=<": "write <=",
    "≪": "ambiguous; write A <~ B for 'up to a constant', or A = o(B) for 'much smaller'",
}
# Each has one reading in a program, but its author may have had the other in mind.
_DOUBTFUL = (
    (
        re.compile(r"(?<![\w.])([2-9]|\d\d+)e([-+])1(?![\d.])"),
        r"\g<0> is read as a decimal number, not as \1*e \2 1.",
    ),
    (
        re.compile(r"(?:\^|\*\*)(-?1)/(\w+)"),
        r"In \g<0> the exponent is \1; for \1/\2, put brackets round it.",
    ),
)


def reading_notes(text: str) -> list[str]:
    """Says how each form was read that is easily meant otherwise.

    >>> reading_notes("n^-1/2")
    ['In ^-1/2 the exponent is -1; for -1/2, put brackets round it.']
    """
    return [found.expand(note) for pattern, note in _DOUBTFUL for found in pattern.finditer(text)]


@lru_cache(maxsize=4096)  # A file's shared definitions are read for each of its claims.
def parse(text: str, quantities: frozenset[str] = frozenset()) -> Node:
    """The tree of a formula. The names in `quantities` are read as calls, with or without arguments.

    >>> parse("d/2s")
    Traceback (most recent call last):
    symbolic.language.tree.InputError: column 4 of 'd/2s': ambiguous; write d/(2*s) or (d/2)*s
    """
    refuse_damaged(text)
    parser = _Parser(text, list(tokens(text)), quantities)
    if stray := next((token for token in parser.tokens if token.kind == "stray"), None):
        raise parser.error(stray, _HINTS.get(stray.text, f"{stray.text!r} is not part of the syntax"))
    return parser.whole()


class _Parser(Grammar):
    def hint(self, token: Token) -> str | None:
        return _HINTS.get(token.text)

    def continued(self, left: Node, previous: str, floor: int) -> Node | None:
        return (
            self.unwritten_product(left, previous)
            if floor < PRODUCT and self.at_unwritten_product()
            else None
        )

    def at_unwritten_product(self) -> bool:
        token = self.next
        return (
            token.kind == "name" or token.text in ("(", *FUNCTIONS) or (token.text == "|" and not self.bars)
        )

    def unwritten_product(self, left: Node, previous: str) -> Node:
        before, token = self.tokens[self.position - 1], self.next
        if before.kind == "name" and token.text == "(":
            known = ", ".join([*FUNCTIONS, *CALLED, *sorted(self.quantities)])
            raise self.error(
                before, f"{before.text} is not one of {known}; for a product write {before.text}*("
            )
        # Letters side by side are a product, but words may be anything: "sin x", "x in y".
        letters = all(len(t.text) == 1 or t.text in LETTERS for t in (before, token))
        if before.kind == token.kind == "name" and before.end < token.start and not letters:
            raise self.error(token, f"expected an operator; for a product write {before.text}*{token.text}")
        if self.text[before.start : before.end] == "Δ" and token.kind == "name" and before.end == token.start:
            raise self.error(before, f"ambiguous; write Δ*{token.text}, or one name such as Δ_{token.text}")
        right = self.formula(PRODUCT)
        last = left.args[1] if previous == "*" else left
        last = last.args[0] if last.op == "neg" else last
        # A bracket or a raised digit shows where an exponent ends.
        ends_in_exponent = last.op == "^" and (
            before.kind == "name" or self.text[before.end - 1] in ".0123456789"
        )
        if previous == "/" or ends_in_exponent:
            inside = Node(last.op, last.args[0], Node("*", last.args[1], right))
            raise self.error(
                token, f"ambiguous; write {text_of(inside)} or ({text_of(last)})*{text_of(right)}"
            )
        return self.build(token, "*", left, right)

    def operand(self) -> Node:
        token = self.next
        if token.text.lower() in INFINITE:
            raise self.error(token, FINITE)
        if token.kind == "name":
            self.take()
            called = self.next.text == "("
            if token.text in self.quantities:
                return Node("call", *self.arguments(token) if called else (), text=token.text)
            return self.call(token) if called and token.text in CALLED else name(token.text)
        if token.kind == "number":
            if re.match(r"\d,0\d\d", self.text[token.end - 1 :]):
                raise self.error(token, "write a number without commas, as in 1000")
            return self.numeral(token, self.take().text)
        if token.text in ("true", "false"):
            return TRUE if self.take().text == "true" else FALSE
        if token.text in PREFIXES:
            return self.prefixed()
        if token.text in FUNCTIONS:
            return self.call(self.take())
        if token.text in BRACKETS:
            outer, self.bars = self.bars, self.take().text == "|"
            inner = self.formula(BINDING[","])
            self.bars = outer
            self.expect(BRACKETS[token.text])
            self.bracketed.append(inner)
            return self.build(token, "abs", inner) if token.text == "|" else inner
        raise self.unexpected("a number, a name or '('")

    def call(self, function: Token) -> Node:
        if self.text[function.start] == "√" and self.next.text != "(":
            root = self.build(function, "sqrt", self.formula(BINDING["^"]))
            if self.at_unwritten_product():
                raise self.error(self.next, "ambiguous; put brackets round what is under the root")
            return root
        args = self.arguments(function)
        if function.text in BINDERS:
            if len(args) != 4 or args[1].op != "name":
                raise self.error(function, f"write {function.text}(term, variable, from, to)")
            return self.build(function, function.text, *args)
        if function.text == "root":
            return self.root(function, args)
        several = function.text in ("min", "max")
        if several != (len(args) > 1):
            raise self.error(
                function, f"{function.text} takes {'two or more arguments' if several else 'one argument'}"
            )
        if function.text in LANDAU:
            return self.landau(function, function.text, *args)
        if function.text in ("log2", "log10"):
            return Node("/", self.build(function, "log", *args), Node("log", number(int(function.text[3:]))))
        return self.build(function, function.text, *args)

    def arguments(self, function: Token) -> list[Node]:
        self.expect("(")
        outer, self.bars = self.bars, False
        args = [self.formula(BINDING[","])]
        while self.next.text == ",":
            self.take()
            is_limit = function.text in BINDERS and len(args) >= 2
            args.append(self.limit(BINDING[","]) if is_limit else self.formula(BINDING[","]))
        self.bars = outer
        self.expect(")")
        return args

    def root(self, function: Token, args: list[Node]) -> Node:
        node = algebraic(*args) if len(args) == 2 else None
        if node is None:
            raise self.error(
                function,
                "write root(x^5 - 2*x - 1, 1): a polynomial of degree below 100, multiplied out, and the rank "
                "of a real root; it has no real root of a rank above their number",
            )
        return node


def algebraic(polynomial: Node, rank: Node) -> Node | None:
    """The polynomial's real root of that rank, from the least: some witnesses have no other form."""
    terms = _coefficients(polynomial)
    if terms is None or len(polynomial.names) != 1 or not rank.text.isdigit():
        return None
    scale = math.lcm(*(c.denominator for _, c in terms))
    whole = Counter[int]()
    for degree, c in terms:
        whole[degree] += int(c * scale)
    listed = without_repeated_roots([whole[k] for k in range(max(whole) + 1)])
    return (
        root(int(rank.text), listed) if listed and 1 <= int(rank.text) <= count_real_roots(listed) else None
    )


def _coefficients(node: Node) -> list[tuple[int, Fraction]] | None:
    """The degree and coefficient of each term, if the node is a sum of monomials."""
    if node.op == "number":
        return [(0, Fraction(node.text))]
    if node.op == "name":
        return [(1, Fraction(1))]
    if node.op == "^" and node.args[0].op == "name" and node.args[1].text.isdigit():
        return [(int(node.args[1].text), Fraction(1))] if int(node.args[1].text) <= _MOST_DEGREE else None
    parts = [terms for arg in node.args if (terms := _coefficients(arg))]
    match node.op, parts:
        case "neg", [terms]:
            return [(k, -c) for k, c in terms]
        case "+" | "-", [left, right]:
            return left + [(k, c if node.op == "+" else -c) for k, c in right]
        case "*", [[(0, scale)], terms]:
            return [(k, scale * c) for k, c in terms]
    return None
