"""Which names of a lemma are quantities, such as a risk, and which are parameters.

`R <~ 1/n` is false if R may be any number, but a lemma means one R. `n <~ log(n)` is just false. A claim file
need not say which names are which, so they are told by their place in the formula and by the hypotheses.
"""

from collections.abc import Iterable, Iterator, Set

from symbolic.language.tree import ESTIMATES, SIGNS, ZERO, Node, every, name, operands


class Roles:
    """What some hypotheses say of each name: nothing, only its sign, or a range."""

    def __init__(self, given: Iterable[Node], integers: Iterable[str] = ()) -> None:
        self.ranged, self.signed, self.may_vanish = set(integers), set[str](), set[str]()
        for condition in operands("and", every(*given)):
            is_sign = condition.op in SIGNS and ZERO in condition.args and condition.size == 3
            (self.signed if is_sign else self.ranged).update(condition.names)
            if is_sign and condition.op in ("<=", ">="):
                self.may_vanish |= condition.names

    def is_unknown(self, text: str) -> bool:
        """Whether no hypothesis mentions the name."""
        return text not in self.ranged and text not in self.signed

    def possible(self, claim: Node) -> set[str]:
        """The names that may be quantities. A claim with none is about all values, and can be refuted."""
        return {
            text
            for comparison in comparisons(claim)
            for side in comparison.args
            for text in side.names
            if self._may_be_quantity(text, side, comparison)
        }

    def bounded(self, comparison: Node, aims: Set[str]) -> set[str]:
        """The quantities that a comparison sets out to bound: the R of `R^2 <~ 1/n`, or of `1/n <~ R`.

        `aims` are those that the file's theorems bound. They tell `n*Q <= M` from `B*n <= R`.
        """
        possible, (left, right) = self.possible(comparison), comparison.args
        alone = {text for term in _terms(left) if len(term.names) == 1 for text in term.names}
        if alone & possible:
            return alone & possible
        # As in R/T <~ 1/sqrt(T), or (X - Y)^2 <~ 1/n. A constant factor would be known not to be zero.
        side = right if possible.isdisjoint(left.names) else left
        inside = (possible & side.names) - _in_exponents(side)
        lone = possible & right.names if len(right.names) == 1 else set()
        loose = {text for text in inside | lone if self.is_unknown(text) or text in self.may_vanish}
        if lone and lone.isdisjoint(aims) and (subject := self._beside_a_constant(comparison, aims)):
            return subject
        loose = {text for text in loose if text[0] not in "Cc" or text in lone}
        return loose or lone or (inside if len(inside) == 1 else set())

    def fellow_terms(self, comparison: Node, quantities: Set[str]) -> set[str]:
        """The B of `R <= A + B`, if A is among the quantities. That no lemma bounds B does not make it a constant."""
        if comparison.args[1].op != "+":
            return set()
        lone = [term.names for term in _terms(comparison.args[1]) if len(term.names) == 1]
        names = set[str]().union(*lone)
        unknown = {text for text in names - quantities if self.is_unknown(text) and text[0] not in "Cc"}
        return unknown if any(map(self.is_unknown, names & quantities)) else set()

    def _beside_a_constant(self, comparison: Node, aims: Set[str]) -> set[str]:
        """The Q of `n*Q >= M`, if the one name on the right is rather a constant than what is bounded."""
        left, (text,) = comparison.args[0], comparison.args[1].names
        if self.is_unknown(text) and text[0] not in "Cc":
            return set()
        if known := left.names & aims - self.ranged:
            return set(known)
        # Nobody writes n*B >= R for an upper bound on R.
        is_constant = text[0] in "Cc" or (comparison.op in (">", ">=", ">~") and text not in self.may_vanish)
        inside = self.possible(comparison) & left.names - _in_exponents(left)
        inside = {text for text in inside if text[0] not in "Cc"} if is_constant else set()
        return {text for text in inside if self.is_unknown(text) or text in self.may_vanish} or inside

    def _may_be_quantity(self, text: str, side: Node, comparison: Node) -> bool:
        left, right = comparison.args
        is_alone = name(text) in (side, *side.args[:1]) and len(side.names) == 1 and side.size <= 3
        if text in left.names and text in right.names:  # as the R of R <= R/2 + 1/n
            is_whole_left = is_alone and side is left and side.op in ("name", "^")
            return is_whole_left and text not in self.ranged and len(comparison.names) > 1
        if text in self.ranged:
            return left == name(text) and (bool(right.names) or text[0].isupper())
        if text in self.signed:
            is_factor = list(side.walk()).count(name(text)) == 1 and text not in _in_exponents(side)
            return is_alone or (is_factor and (text[0].isupper() or text in self.may_vanish))
        return True


def comparisons(claim: Node) -> Iterator[Node]:
    """The comparisons and estimates in a claim."""
    return (part for part in claim.walk() if part.op in SIGNS or part.op in ESTIMATES)


def conclusions(claim: Node) -> Iterator[Node]:
    """Those of them that are not in the premise of an implication."""
    premises = {c for part in claim.walk() if part.op == "implies" for c in comparisons(part.args[0])}
    return (part for part in comparisons(claim) if part not in premises)


def _in_exponents(side: Node) -> set[str]:
    return {text for part in side.walk() if part.op in ("^", "exp") for text in part.args[-1].names}


def _terms(side: Node) -> list[Node]:
    return [term for arg in side.args for term in _terms(arg)] if side.op in ("+", "-", "abs") else [side]
