"""Reads the products, quotients and brackets of LaTeX, and hands each other form to its file in forms/."""

import re

from symbolic.language.grammar import BINDING, PREFIXES, RELATIONS
from symbolic.language.latex.cursor import Called, Cursor
from symbolic.language.latex.forms import binders, functions, lattice, numbers, operators, scripts, sets
from symbolic.language.latex.letters import MARKS, Name, is_function_word, read_name
from symbolic.language.latex.tokens import CLOSERS
from symbolic.language.tokens import Token
from symbolic.language.tree import LANDAU, ZERO, Node, every, name

_AROUND = {"(|": "abs", "|": "abs", "⌊": "floor", "⌈": "ceil"}
_PROSE = re.compile("for|if|where|when|with|then|else|otherwise|as|since|by|so|on|in")
_NOT_FACTORS = (r"\over", r"\ll", r"\gg")
_FROM_BELOW = (r"\uparrow", r"\nearrow")


class Reader(Cursor):
    """An operand, for the grammar, is a whole product here: only within one does LaTeX differ."""

    integrating = 0  # integrals, within the innermost bracket, that still wait for their dx
    inside = 0  # brackets that are open
    vectors = 0  # factors met so far that are plainly not numbers
    ended: frozenset[str] = frozenset()  # the indices of the sums and integrals that have ended

    def operand(self) -> Node:
        """A product, with any signs before it."""
        if self.next.text in PREFIXES:
            return self.prefixed()
        at_clause = self.position == 0 or self.peek(-1).text in (",", "and", "implies")
        return (at_clause and not self.inside and self._listed()) or self.product()

    def infix(self, left: Node) -> Node:
        r"""Adds \in to the grammar's operators, and refuses the signs that they would misread."""
        token = self.next
        if token.text in ("in", "notin"):
            return sets.membership(self, left)
        node = super().infix(left)
        if token.text in ("and", "or"):
            lattice.refuse_chain(self, token, node)
        if self.text[token.start : token.end] in _FROM_BELOW and node.args[1] == ZERO:
            raise self.error(
                token, r"a limit at 0 is taken from above; put -h for the variable, with h \to 0"
            )
        return node

    def continued(self, left: Node, previous: str, floor: int) -> Node | None:
        r"""Adds \wedge and \vee, as min and max."""
        return lattice.read(self, left, floor)

    def _listed(self) -> Node | None:
        """Reads "a, b > 0" as one condition on each name."""
        start, names = self.position, []
        while found := read_name(self):
            names.append(found.text)
            if not self.accept(","):
                break
        if (
            len(names) < 2
            or self.peek(-1).text == ","
            or self.next.text not in (*RELATIONS, "in", "notin", "->")
        ):
            self.position = start
            return None
        relation, conditions = self.position, []
        for text in names:
            self.position = relation
            conditions.append(self.infix(self.variable(self.tokens[start], text)))
        return every(*conditions)

    def product(self) -> Node:
        """Factors, side by side or joined by a dot or a slash."""
        start, vectors = self.position, self.vectors
        left = self.power()
        while True:
            token = self.next
            if token.text in ("*", "/"):
                self.take()
                right = self._signed_power()
                if token.text == "/" and self.at_factor() and not self.second(self.next):
                    right = self.side_by_side(right)
                left = self.build(token, token.text, left, right)
            elif self.at_factor():
                left = self.side_by_side(left)
            else:
                break
        # Vectors and matrices do not commute, so a product that holds one is not taken apart.
        if self.vectors > vectors and left.op != "name":
            return self.opaque(start)
        return left

    def _signed_power(self) -> Node:
        token = self.next
        return self.build(token, "neg", self.power()) if self.accept("-") else self.power()

    def side_by_side(self, left: Node) -> Node:
        """The product of `left` and the factors that follow it with no sign between them."""
        while self.at_factor():
            token, before = self.next, self.peek(-1)
            right = self.power()
            whole = [part.op == "number" and part.text.isdigit() for part in (left, *right.args)]
            is_mixed = token.text == r"\frac" and right.op == "/" and all(whole) and before.kind == "digit"
            left = self.build(token, "+" if is_mixed and self.second(token) else "*", left, right)
        return left

    def at_factor(self) -> bool:
        """Whether another factor comes next."""
        token = self.next
        if token.kind in ("letter", "word"):
            return not (self.integrating and binders.at_differential(self))
        if token.kind == "sign":
            return token.text in CLOSERS or (token.text == "|" and not self.bars) or token.text == "‖"
        return token.kind == "digit" or (token.kind == "macro" and token.text not in _NOT_FACTORS)

    def power(self) -> Node:
        """One factor, with its exponent."""
        start, known = self.position, len(self.standing)
        self.descend()
        node = self.atom()
        self.nesting -= 1
        return scripts.read(self, node, start, is_new=len(self.standing) > known)

    def argument(self) -> Node:
        r"""What TeX gives a macro or an exponent: a group in braces, or else one token, as in \frac12."""
        token = self.next
        if token.text == "{":
            return self.enclosed()[0]
        if token.kind == "digit":
            self.take()
            is_last = self.peek(-2).text != r"\frac"
            if is_last and self.touches() and re.match(r"\.?\d", self.text[token.end : token.end + 2]):
                raise self.error(
                    token, f"ambiguous; TeX takes only the {token.text}: put braces round what is meant"
                )
            return self.numeral(token, token.text)
        if token.kind in ("letter", "word"):
            return self.variable(token, self.take().text.lstrip("\\"))
        if token.text in MARKS:
            self.take()
            inner = self.argument()
            if inner.op == "name" and "_" not in inner.text:
                return self.variable(token, Name(inner.text, [MARKS[token.text]]).text)
        elif token.text in (r"\frac", r"\sqrt"):
            self.descend()
            node = functions.read(self)
            self.nesting -= 1
            return node
        raise self.error(
            token, self.hint(token) or "TeX takes only one character here; put braces round it all"
        )

    def enclosed(self, *, several: bool = False) -> list[Node]:
        """What is in the bracket that comes next: one formula, or `several` with commas between them."""
        opening = self.take()
        outer = self.bars, self.integrating
        self.bars, self.integrating = opening.text == "|", 0
        self.inside += 1
        parts = [self.formula(BINDING[","])]
        if opening.text == "{" and self.next.text == r"\over":
            parts = [self.build(self.take(), "/", parts[0], self.formula(BINDING[","]))]
        while several and self.accept(","):
            parts.append(self.formula(BINDING[","]))
        self.inside -= 1
        self.bars, self.integrating = outer
        self.expect(CLOSERS.get(opening.text, "|"))
        return parts

    def atom(self) -> Node:
        """A number, a name, a bracket or a function, without its exponent."""
        token, start = self.next, self.position
        if token.kind == "digit" or (token.text == "." and self.peek(1).kind == "digit"):
            return numbers.read(self)
        if not is_function_word(token) and (found := read_name(self)):
            return self._named(found, start)
        if token.text in ("‖", "(‖", "⟨"):
            return operators.norm(self)
        if token.text == "{":
            return self._braced()
        if token.text in CLOSERS or token.text == "|":
            return self._bracket()
        if token.kind in ("macro", "word"):
            return functions.read(self)
        raise self.unexpected("a number, a name or '('")

    def _braced(self) -> Node:
        """Braces do not show in print, so they may group only what would be read so without them."""
        token, before = self.next, self.peek(-1).text if self.position else ""
        (inner,) = self.enclosed()
        is_loose = inner.op in ("+", "-") and not self.is_bracketed(inner)
        alone = before in ("", ",", "+", *RELATIONS, *CLOSERS) and self.next.text not in ("*", "/")
        is_power = (
            self.next.text == "^" and inner.op in ("+", "-", "*", "neg") and not self.is_bracketed(inner)
        )
        if is_power or (is_loose and (not alone or self.at_factor())):
            raise self.error(token, "ambiguous; braces do not show in print: use brackets, or leave them out")
        return inner

    def _bracket(self) -> Node:
        token, start = self.next, self.position
        (inner,) = self.enclosed()
        if (
            token.text == "|"
            and inner.op == "abs"
            and self.peek(-2).text == self.tokens[start + 1].text == "|"
        ):
            return operators.end_norm(self, start)  # typed as ||x||
        if token.text in _AROUND:
            return self.build(token, _AROUND[token.text], inner)
        # Nobody brackets a lone letter or quotient in these to group it. In a draft, doubt costs nothing.
        is_idle = inner.op in ("name", "number", "/") and self.next.text != "^"
        is_doubtful = self.draft and inner.op in ("name", "/", "^", "*", "sqrt", "log")
        if token.text in ("[", r"\{") and (is_idle or is_doubtful) and self.next.text != "_":
            meaning = Node("floor", inner) if token.text == "[" else Node("-", inner, Node("floor", inner))
            inner = meaning if self.second(token) else inner
        self.bracketed.append(inner)
        return inner

    def variable(self, token: Token, text: str) -> Node:
        """The variable, or the declared quantity, of that name."""
        if text in self.ended:
            raise self.error(
                token, f"{text} stands outside its sum or integral; put brackets round the terms"
            )
        self.standing.add(text)
        return Node("call", text=text) if text in self.quantities else name(text)

    def _named(self, found: Name, start: int) -> Node:
        """A name, or whatever begins with one: O(n), f(x), a product such as n(n + 1), or an operator."""
        token, text = self.tokens[start], found.text
        if token.kind == "word" and _PROSE.fullmatch(token.text):
            raise self.error(
                token, f"the word '{token.text}' is not read; give a hypothesis as an assumption"
            )
        is_called = self.next.text in ("(", "[") and (text.startswith("O_") or not self.after_thin_space())
        if is_called and self.next.text == "(" and text in (*LANDAU, "O_cal"):
            return self.landau(token, found.base, self.enclosed()[0])
        if is_called and text in self.quantities:
            return Node("call", *self.enclosed(several=True), text=text)
        if is_called and found.base in LANDAU:
            self.group()
            problem = f"{self.source(start)[:40]} hides factors or a dependence; write them out in a plain O"
            raise self.error(token, problem)
        if operators.begins(self, found, start):
            return operators.read(self, start)
        if is_called and (operators.holds_argument(self) or self.second(token, Called(text))):
            return operators.call(self, start)
        # \Delta t may be one name, unless \Delta stands elsewhere on its own.
        if text == "Delta" and self.next.kind == "letter" and not self.after_thin_space():
            return name(
                f"Delta_{(read_name(self) or found).text}" if self.second(token, Called(text)) else text
            )
        self.vectors += self.draft and ("bf" in found.marks or "vec" in found.marks)
        return name(text) if is_called else self.variable(token, text)
