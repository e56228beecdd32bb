"""Orders of magnitude as SMT-LIB: vectors that are compared entry by entry, the first entry first.

The order of x is log |x| up to a bounded term. Each entry of a vector stands for a scale far above those of
the later entries, as log n is far above log log n. With k logarithms and exponentials, k + 1 entries lose
nothing: cut the scales just below each of the k that matter, and merge each group into one entry, with weights
so far apart that each of the finitely many comparisons comes out as before.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import combinations, count

import z3

from symbolic.algebra.rational import Polynomial, Ratio
from symbolic.estimating.proving.signs import ANY, Signs
from symbolic.estimating.proving.terms import Terms
from symbolic.language.printing import text_of
from symbolic.language.tree import Node
from symbolic.smt.solver import Strategies, linear_first

MAX_LENGTH = 6  # Further logarithms are not ranked, which costs completeness only.
Order = dict[str, Ratio]  # a combination of unknown vectors, with fixed coefficients


def all_of(*parts: str) -> str:
    """A conjunction, with constants folded."""
    return _joined("and", "true", "false", parts)


def any_of(*parts: str) -> str:
    """A disjunction, with constants folded."""
    return _joined("or", "false", "true", parts)


def _joined(op: str, neutral: str, absorbing: str, parts: Iterable[str]) -> str:
    kept = [part for part in dict.fromkeys(parts) if part != neutral]
    if absorbing in kept or not kept:
        return absorbing if kept else neutral
    return kept[0] if len(kept) == 1 else f"({op} {' '.join(kept)})"


def no(part: str) -> str:
    """A negation, with constants folded."""
    return {"true": "false", "false": "true"}.get(part, f"(not {part})")


def implies(premise: str, *conclusions: str) -> str:
    """An implication, with constants folded."""
    return any_of(no(premise), all_of(*conclusions))


def numeral(x: Fraction | int) -> str:
    """A rational number."""
    if x < 0:
        return f"(- {numeral(-x)})"
    return str(x) if x.denominator == 1 else f"(/ {x.numerator} {x.denominator})"


def applied(op: str, parts: list[str]) -> str:
    """A sum or a product."""
    neutral = "0" if op == "+" else "1"
    kept = [part for part in parts if part != neutral] or [neutral]
    return kept[0] if len(kept) == 1 else f"({op} {' '.join(kept)})"


@dataclass(frozen=True)
class Sign:
    """The conditions under which something is above zero, and below it."""

    plus: str
    minus: str

    @property
    def nonzero(self) -> str:
        """The condition under which it is not zero."""
        return any_of(self.plus, self.minus)

    def __mul__(self, other: "Sign") -> "Sign":
        if (self.plus, self.minus) == ("true", "false"):
            return other
        alike = any_of(all_of(self.plus, other.plus), all_of(self.minus, other.minus))
        return Sign(alike, any_of(all_of(self.plus, other.minus), all_of(self.minus, other.plus)))

    def among(self, signs: Iterable[int]) -> str:
        """The condition under which the sign is one of these."""
        ways = {1: self.plus, -1: self.minus, 0: no(self.nonzero)}
        return all_of(*(no(ways[sign]) for sign in ways if sign not in signs))

    def equals(self, other: "Sign") -> str:
        """The condition under which the two signs agree."""
        pairs = ((self.plus, other.plus), (self.minus, other.minus))
        return all_of(*(f"(= {a} {b})" for a, b in pairs if a != b))


def sign_of(real: str, known: Signs) -> Sign:
    """The sign of a real term, given the signs that it can have."""
    plus, minus = ("true" if known == {s} else f"({op} {real} 0)" for s, op in ((1, ">"), (-1, "<")))
    return Sign(plus if 1 in known else "false", minus if -1 in known else "false")


@dataclass(frozen=True)
class Link:
    """The order of some w, that of exp(w), and the condition that the second is not zero."""

    exponent: Order
    power: Order
    matters: str


class Vectors:
    """Collects declarations and assertions, and writes them out for vectors of a given length."""

    def __init__(self, terms: Terms) -> None:
        self.terms, self.field = terms, terms.field
        self.symbols: dict[Node, str] = {}  # the fixed numbers that occur
        self._assertions: dict[str, str] = {}
        self._reals: list[str] = []
        self.vectors: dict[str, str] = {}
        self._compared: dict[tuple[tuple[str, str], ...], str] = {}
        self.links: list[Link] = []

    def state(self, *facts: str, why: str = "") -> None:
        """Asserts the facts."""
        if (fact := all_of(*facts)) != "true":
            self._assertions.setdefault(fact, f" ; {why}" if why else "")

    def real(self) -> str:
        """A new unknown real."""
        self._reals.append(f"c{len(self._reals)}")
        return self._reals[-1]

    def vector(self, meaning: str) -> Order:
        """A new unknown order."""
        symbol = f"o{len(self.vectors)}"
        self.vectors[symbol] = meaning
        return {symbol: self.terms.one}

    def polynomial(self, p: Polynomial) -> str:
        """A polynomial in the fixed numbers."""
        parts = []
        for c, powers in self.field.terms(p):
            symbols = [self.symbols.setdefault(g, f"f{len(self.symbols)}") for g in powers]
            factors = [symbol for symbol, k in zip(symbols, powers.values(), strict=True) for _ in range(k)]
            parts.append(applied("*", [numeral(c), *factors]))
        return applied("+", parts)

    def describe(self, g: Node) -> None:
        """States the sign that the shape of a fixed number shows."""
        self.state(sign_of(self.symbols[g], ANY).among(self.terms.shapes.of(g)))

    def fixed_sign(self, x: Ratio) -> Sign:
        """The sign of a fixed number, factor by factor."""
        k = x.constant()
        scale, factors = self.field.factors(self.terms.written(x)) if k is None else (k, [])
        sign = Sign(str(scale > 0).lower(), str(scale < 0).lower())
        for factor, power in factors:
            known = self.terms.shapes.of(factor)
            # A lone root or power of known sign needs no symbol, and so none of the facts about it.
            needless = known == {1} and factor in self.field.generators
            text = "1" if needless else self.polynomial(self.field.ratio(factor).num)
            self.state("true" if needless else sign_of(text, ANY).among(known))
            own = sign_of(text, known)
            sign *= own if power % 2 else own * own
        return sign

    def combined(self, parts: Iterable[tuple[Ratio, Order]]) -> Order:
        """The sum of fixed multiples of orders."""
        total: Order = {}
        for k, order in parts:
            for symbol, c in order.items():
                total[symbol] = total[symbol] + k * c if symbol in total else k * c
        return {symbol: c for symbol, c in sorted(total.items()) if c}

    def compare(self, a: Order, b: Order) -> Sign:
        """The sign of a - b."""
        if a is b:
            return Sign("false", "false")
        scale, symbol = self._primitive(self.combined([(self.terms.one, a), (-self.terms.one, b)]))
        return scale * Sign(f"{symbol}p", f"{symbol}m")

    def _primitive(self, order: Order) -> tuple[Sign, str]:
        """The order as a fixed multiple of one with coprime polynomial coefficients, so that multiples share it."""
        if not order:
            return Sign("false", "false"), ""
        ratios = list(order.values())
        if len(ratios) == 1:
            return self.fixed_sign(ratios[0]), self._compared.setdefault(
                ((min(order), "1"),), f"d{len(self._compared)}"
            )
        above = reduce(lambda a, b: a.gcd(b), [c.num for c in ratios[1:]], ratios[0].num)
        below = reduce(lambda a, b: a * (b / a.gcd(b)), [c.den for c in ratios])
        scale = Ratio(above, below)
        if (ratios[0] / scale).num.leading_coefficient() < 0:
            scale = -scale
        key = tuple((symbol, self.polynomial((c / scale).num)) for symbol, c in sorted(order.items()))
        return self.fixed_sign(scale), self._compared.setdefault(key, f"d{len(self._compared)}")

    def link(self, exponent: Order, power: Order) -> None:
        """Ranks the order of some w against that of exp(w), where the second is not zero."""
        if self.length == MAX_LENGTH:
            return
        self.compare(exponent, {})
        for other in self.links:
            self.compare(exponent, other.exponent)
        self.links.append(Link(exponent, power, self.compare(power, {}).nonzero))

    @property
    def length(self) -> int:
        """A number of entries that loses no countermodel."""
        return 1 + len({self._primitive(link.power)[1] for link in self.links} - {""})

    def smtlib(self, length: int | None, pinned: Mapping[Node, Fraction] | None = None) -> str:
        """The whole problem. With `pinned` values for fixed numbers, or a short length, only `sat` counts.

        With no length the logarithms are not ranked, so one entry is enough, and only `unsat` counts.
        """
        ranks, length = ([], 1) if length is None else (self._ranks(length), length)
        lines = ["(set-logic QF_NRA)"]
        for g, symbol in self.symbols.items():
            if pinned and g in pinned:
                lines.append(f"(define-fun {symbol} () Real {numeral(pinned[g])})")
            else:
                lines.append(f"(declare-const {symbol} Real) ; {text_of(g)}")
        lines += [f"(declare-const {symbol} Real)" for symbol in self._reals]
        for symbol, meaning in self.vectors.items():
            lines.append(f"; the order of {meaning}")
            lines += [f"(declare-const {symbol}_{j} Real)" for j in range(length)]
        for key, symbol in self._compared.items():
            entries = [applied("+", [applied("*", [c, f"{v}_{j}"]) for v, c in key]) for j in range(length)]
            lines += _comparison(symbol, entries)
        lines += [f"(assert {fact}){comment}" for fact, comment in self._assertions.items()]
        return "\n".join([*lines, *ranks, "(check-sat)\n"])

    def fixed_values(self, model: z3.ModelRef | None) -> dict[Node, Fraction]:
        """The rational values that a model gives to the fixed numbers."""
        if model is None:
            return {}
        values = {g: model.eval(z3.Real(symbol, model.ctx), True) for g, symbol in self.symbols.items()}
        return {g: x.as_fraction() for g, x in values.items() if z3.is_rational_value(x)}

    def _starts_after(self, order: Order, j: int) -> str:
        """The condition that the entries up to the j-th are zero."""
        scale, symbol = self._primitive(order)
        return any_of(no(scale.nonzero), f"{symbol}z{j}") if j >= 0 else "true"

    def _ranks(self, length: int) -> list[str]:
        facts = []
        for link in self.links:  # log w is far below w
            for j in range(length):
                here = all_of(link.matters, self._starts_after(link.power, j - 1))
                facts.append(implies(here, self._starts_after(link.exponent, j)))
        for a, b in combinations(self.links, 2):  # w is far above v just when log w - log v is unbounded
            ways = [
                [all_of(no(self._starts_after(x, j)), self._starts_after(y, j)) for j in range(length)]
                for x, y in ((a.power, b.power), (b.power, a.power))
            ]
            ranked = Sign(any_of(*ways[0]), any_of(*ways[1])).equals(self.compare(a.exponent, b.exponent))
            facts.append(implies(all_of(a.matters, b.matters), ranked))
        return [f"(assert {fact})" for fact in facts if fact != "true"]


def _comparison(symbol: str, entries: list[str]) -> list[str]:
    """Defines when a vector starts with zeros (z), is positive (p) and is negative (m)."""
    before = ["true", *(f"{symbol}z{j}" for j in range(len(entries)))]
    lines = [
        f"(define-fun {before[j + 1]} () Bool {all_of(before[j], f'(= {x} 0)')})"
        for j, x in enumerate(entries)
    ]
    for letter, op in (("p", ">"), ("m", "<")):
        ways = [all_of(before[j], f"({op} {x} 0)") for j, x in enumerate(entries)]
        lines.append(f"(define-fun {symbol}{letter} () Bool {any_of(*ways)})")
    return lines


def restarts(context: z3.Context) -> Strategies:
    """Whether z3 answers at once or never is largely luck, so it gets many short tries with other seeds."""
    for seed in count():
        yield linear_first(context, thorough=seed % 2 == 1, seed=seed), 0.03 * 2 ** (seed // 3)
