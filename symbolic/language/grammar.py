"""What the plain syntax and LaTeX read alike: logic, chains of comparisons, limits, sums and O-terms."""

from abc import ABC, abstractmethod

from symbolic.language.landau import has_landau, without_landau
from symbolic.language.names.lists import sharing_bounds
from symbolic.language.names.spelling import indices
from symbolic.language.printing import text_of
from symbolic.language.tokens import Token
from symbolic.language.tree import (
    BINDERS,
    CONNECTIVES,
    INFINITY,
    SIGNS,
    ZERO,
    InputError,
    Node,
)
from symbolic.limits import MAX_DEPTH, MAX_DIGITS, MAX_NESTING

RELATIONS = (*SIGNS, "<~", ">~", "~=")
BINDING = {",": 1, "iff": 2, "implies": 3, "or": 4, "and": 5, "+": 8, "-": 8, "*": 9, "/": 9, "^": 11}
BINDING |= dict.fromkeys([*RELATIONS, "->", "in", "notin"], 7)
NOT, PRODUCT, MINUS = 6, 9, 10
PREFIXES = ("-", "+", "not")
INFINITE = ("inf", "infty", "infinity", "oo", "∞")
FINITE = "variables are finite; for p = infinity, put 0 in place of 1/p"

_MISPLACED = "write O, o, Omega or Theta on the right, as in A = O(B), A = B + O(C) or A <= B + O(C)"
_DOUBLED = "ambiguous; this sign hides a constant already: write A <~ B + C, or A <= B + O(C)"


class Grammar(ABC):
    """A reader of tokens, by operator precedence. A subclass says what an operand is."""

    def __init__(self, text: str, tokens: list[Token], quantities: frozenset[str]) -> None:
        self.text, self.tokens, self.quantities = text, tokens, quantities
        self.position = self.nesting = 0
        self.bars = False  # whether the innermost open bracket is a |, which the next | then closes
        self.bracketed: list[Node] = []  # the parts that were typed in brackets
        self.first_landau: Token | None = None

    @abstractmethod
    def operand(self) -> Node:
        """Reads what an operator works on."""

    @abstractmethod
    def hint(self, token: Token) -> str | None:
        """What to tell a user who typed this token in the wrong place, if there is something to say."""

    def continued(self, left: Node, previous: str, floor: int) -> Node | None:
        """Reads a form of the subclass's own that goes on from `left`, if one comes next."""
        return None

    @property
    def next(self) -> Token:
        """The token that `take` will return."""
        return self.tokens[self.position]

    def take(self) -> Token:
        """Moves on by one token."""
        self.position += 1
        return self.tokens[self.position - 1]

    def expect(self, sign: str) -> None:
        """Takes the sign, which must come next."""
        if self.next.text != sign:
            raise self.unexpected(repr(sign))
        self.take()

    def error(self, token: Token, problem: str) -> InputError:
        """The error to raise for a problem at the token."""
        return token.error(self.text, problem)

    def unexpected(self, wanted: str) -> InputError:
        """The error to raise when the next token is not what is wanted."""
        token = self.next
        found = "the end" if token.kind == "end" else f"'{self.text[token.start : token.end][:20]}'"
        return self.error(token, self.hint(token) or f"expected {wanted}, found {found}")

    def whole(self) -> Node:
        """Reads all of the text."""
        tree = self.formula(0)
        if self.next.kind != "end":
            raise self.unexpected("an operator")
        if self.first_landau and has_landau(tree):
            raise self.error(self.first_landau, _MISPLACED)
        return tree

    def build(self, token: Token, op: str, *args: Node) -> Node:
        """The node, once its arguments are seen to be of the right kind."""
        logical = op in CONNECTIVES
        for arg in args:
            if arg.is_condition != logical:
                wanted = "conditions, such as x > 0" if logical else "numbers, not conditions"
                raise self.error(token, f"'{self.text[token.start : token.end]}' works on {wanted}")
        if op in BINDERS:
            index = args[1].text
            if hidden := sorted(text for text in args[0].names if index in indices(text)):
                raise self.error(token, f"{hidden[0]} is one variable; write out how it depends on {index}")
        node = Node(op, *args)
        if node.depth > MAX_DEPTH:
            raise self.error(token, f"more than {MAX_DEPTH} operations in a row")
        return node

    def numeral(self, token: Token, text: str) -> Node:
        """A number as it was typed."""
        digits, _, exponent = text.lower().partition("e")
        if len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
            raise self.error(token, f"a number may have at most {MAX_DIGITS} digits")
        return Node("number", text=text)

    def landau(self, token: Token, kind: str, size: Node) -> Node:
        """A term such as O(size). The comparison that it stands in takes it out of the tree again."""
        self.first_landau = self.first_landau or token
        return Node("landau", *self.build(token, "abs", size).args, text=kind)

    def descend(self) -> None:
        """Counts one more level of nesting, which the caller takes off again."""
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.error(self.next, f"nested more than {MAX_NESTING} deep ({MAX_NESTING // 2} in LaTeX)")

    def formula(self, floor: int) -> Node:
        """Reads on for as long as operators bind more tightly than `floor`."""
        self.descend()
        left, previous = self.operand(), ""
        while True:
            token = self.next
            if longer := self.continued(left, previous, floor):
                left, previous = longer, "*"
                continue
            if token.kind != "sign" or BINDING.get(token.text, 0) <= floor:
                break
            if token.text == previous and previous in ("iff", "implies"):
                raise self.error(token, f"ambiguous; put brackets round one {previous!r}")
            left, previous = self.infix(left), token.text
        self.nesting -= 1
        return left

    def prefixed(self) -> Node:
        """Reads a sign or a "not", and what it works on."""
        token = self.take()
        op = "not" if token.text == "not" else "neg"
        node = self.build(token, op, self.formula(NOT if op == "not" else MINUS))
        return node.args[0] if token.text == "+" else node

    def infix(self, left: Node) -> Node:
        """Reads an operator and what stands to its right."""
        if self.next.text in RELATIONS:
            return self._chain(left)
        token = self.take()
        if token.text == "->":
            target = ZERO if self._takes_zero_from_above() else self.limit(BINDING["->"])
            if left.op != "name" or target not in (INFINITY, ZERO):
                raise self.error(
                    token, "write a limit as n -> inf or h -> 0, and an implication with 'implies'"
                )
            return Node("->", left, target)
        right = self.formula(MINUS if token.text == "^" else BINDING[token.text])
        return (
            self._comma(token, left, right)
            if token.text == ","
            else self.build(token, token.text, left, right)
        )

    def _takes_zero_from_above(self) -> bool:
        ahead = [token.text for token in self.tokens[self.position : self.position + 5]]
        for spelling in (["0", "^", "+"], ["0", "^", "{", "+", "}"], ["0", "+"]):
            if ahead[: len(spelling)] == spelling:
                self.position += len(spelling)
                return True
        return False

    def limit(self, floor: int) -> Node:
        """A formula in one of the few places where infinity may stand."""
        if self._takes_infinity("-"):
            return Node("neg", INFINITY)
        return INFINITY if self._takes_infinity() else self.formula(floor)

    def _takes_infinity(self, sign: str = "+") -> bool:
        signed = self.next.text == sign
        if self.tokens[self.position + signed].text.lower() not in INFINITE or (sign == "-" and not signed):
            return False
        self.position += signed + 1
        return True

    def is_bracketed(self, node: Node) -> bool:
        """Whether this very node was typed in brackets."""
        return any(node is other for other in self.bracketed)

    def _comma(self, token: Token, left: Node, right: Node) -> Node:
        """A comma is `and`. In print it also lists hypotheses, and variables that share their bounds."""
        if left.op == "name" or right.op == "name":
            raise self.error(token, "give each variable a condition of its own, as in x > 0, y > 0")
        joined = self.build(token, "and", left, right)
        for side in (left, right):
            if side.op in ("implies", "iff") and not self.is_bracketed(side):
                a, b = side.args
                other = (Node("and", left, a), b) if side is right else (a, Node("and", b, right))
                raise self.error(
                    token, f"ambiguous; write '{text_of(Node(side.op, *other))}' or '{text_of(joined)}'"
                )
        pair = sharing_bounds(left, right)
        if pair and not (self.is_bracketed(left) or self.is_bracketed(right)):
            both = " and ".join(map(text_of, pair))
            raise self.error(token, f"ambiguous; give {both} a chain each, or write 'and' for the comma")
        return joined

    def _chain(self, left: Node) -> Node:
        links: list[Node] = []
        while self.next.text in RELATIONS:
            token = self.take()
            if links and token.text == "<" and left.op == "name" and self._takes_infinity():
                break  # as in 1 <= p < inf, which every variable meets
            if links and token.text == links[-1].op == "!=":
                raise self.error(token, "ambiguous; join the pairs that differ with 'and'")
            link = self.build(token, token.text, left, self.formula(BINDING[token.text]))
            left = link.args[1]
            estimate = without_landau(link.op, *link.args) if self.first_landau else link
            if estimate is None:
                raise self.error(token, _DOUBLED if link.op in ("<~", ">~") else _MISPLACED)
            links.append(estimate)
        return links[0] if len(links) == 1 else Node("and", *links)
