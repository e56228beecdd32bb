"""Other ways to write a sum whose leading terms may cancel, so that the rules can see what is left.

Each is an identity, or one of Taylor's formulas. They are tried only when the rules alone leave a countermodel.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import islice, permutations

from symbolic.algebra.exact import TooHardError
from symbolic.algebra.rational import Field, Ratio
from symbolic.estimating.proving.rules import Rules
from symbolic.estimating.proving.signs import POSITIVE
from symbolic.estimating.proving.terms import (
    MINUS_ONE,
    Atom,
    Monomial,
    Sum,
    Terms,
    UnsupportedError,
    lone_atom,
)
from symbolic.estimating.proving.vectors import implies
from symbolic.language.printing import text_of
from symbolic.language.tree import ONE, TRUE, ZERO, Node, name, product

MAX_IDENTITIES = 40  # Leaving some out costs completeness only.
MAX_NEW_EXPONENTIALS = 1  # in a sum that is exponentiated


def add_identities(rules: Rules, wanted: list[Sum], known: list[Sum]) -> None:
    """Rewrites the `wanted` sums, with the help of those whose signs are `known`, and exponentiates both."""
    terms = rules.terms
    rules.ranking = False
    pairs = ((a, *way) for a in wanted for way in _rewritten(terms, a, known))
    for a, guard, b in islice(
        (way for way in pairs if terms.tree(way[0]) != terms.tree(way[2])), MAX_IDENTITIES
    ):
        _equate(rules, a, b, guard)
    for a in islice(rules.cancelling, MAX_IDENTITIES):  # the list grows, by one sum for each nested logarithm
        atom = lone_atom({m: c for m, c in a.items() if m})
        if atom and atom.kind == "log" and () in a:
            k = next(c for m, c in a.items() if m)
            shifted = terms.multiply(atom.args[0], terms.exp(terms.fixed(a[()] / k)))
            guard = Node("!=", terms.written(k), ZERO)  # a fixed coefficient may be 0
            _equate(rules, a, terms.scaled(terms.apply("log", shifted), k), guard)
    for a in _tangents(rules):
        rules.out.state(rules.size(a).sign.among([0, 1]), why=f"{text_of(terms.tree(a))} >= 0")
        known = [*known, a]
    exponents = [next(iter(atom.args[0])) for atom in rules.atoms if atom.kind == "exp"]
    links = ((a, factor) for a in wanted + known for factor in _multipliers(terms, a, exponents))
    for a, factor in islice(links, MAX_IDENTITIES):
        _exponentiate(rules, a, factor)


def _equate(rules: Rules, a: Sum, b: Sum, guard: Node = TRUE) -> None:
    with suppress(UnsupportedError):
        fact = implies(rules.condition(guard), rules.same(rules.size(a), rules.size(b)))
        rules.out.state(fact, why=text_of(Node("==", rules.terms.tree(a), rules.terms.tree(b))))


def _rewritten(terms: Terms, a: Sum, known: list[Sum]) -> Iterator[tuple[Node, Sum]]:
    """Sums that equal this one, each under a condition."""
    opened = terms.expanded(a)
    yield TRUE, opened
    with suppress(TooHardError):
        yield TRUE, factored(terms, a)
    yield from _with_logarithms_joined(terms, opened)
    for atom in dict.fromkeys(atom for monomial in opened for atom, _ in monomial):
        if atom.kind in ("min", "max"):
            for tree, arg in zip(atom.tree.args, atom.args, strict=True):
                yield Node("==", atom.tree, tree), _with(terms, opened, {atom: arg})
        elif atom.kind == "abs":
            for op, side in ((">=", terms.one), ("<=", -terms.one)):
                yield (
                    Node(op, *atom.tree.args, ZERO),
                    _with(terms, opened, {atom: terms.scaled(atom.args[0], side)}),
                )
    yield from ((TRUE, b) for b in _linearised(terms, opened))
    yield from ((TRUE, b) for b in _by_mean_value(terms, a))
    for other in known:
        shared = [monomial for monomial in other if monomial and monomial in a]
        if shared and len(other) > 1 and terms.written(other[shared[0]]).names == frozenset():
            k = a[shared[0]] / other[shared[0]]
            rest = terms.less(a, terms.scaled(other, k))
            if rest and len(rest) <= len(a):
                yield TRUE, terms.add(rest, terms.scaled(terms.bracketed(other), k))


def _with(terms: Terms, a: Sum, changes: dict[Atom, Sum]) -> Sum:
    """The sum with equal sums put for atoms, where they stand to the first power."""
    parts = []
    for monomial, c in a.items():
        part = terms.fixed(c)
        for atom, k in monomial:
            part = terms.distribute(
                part, changes[atom] if atom in changes and k == ONE else {((atom, k),): terms.one}
            )
        parts.append(part)
    return terms.add(*parts)


def factored(terms: Terms, a: Sum) -> Sum:
    """The sum over a common denominator, as a product of polynomials that do not factor."""
    stand_ins: dict[Node, Node] = {}

    def rational(b: Sum) -> Node:
        total = ZERO
        for monomial, c in b.items():
            term = terms.written(c)
            for atom, k in monomial:
                whole = (terms.field.ratio(k).constant() or Fraction(1, 2)).denominator == 1
                if atom.kind == "bracket" and whole:
                    base = rational(atom.args[0])
                else:
                    opaque = atom.tree if whole else terms.tree({((atom, k),): terms.one})
                    base = stand_ins.setdefault(opaque, name(f"#{len(stand_ins)}"))
                term = Node("*", term, Node("^", base, k) if whole else base)
            total = Node("+", total, term)
        return total

    tree = rational(a)
    field, back = Field(tree.names), {new: old for old, new in stand_ins.items()}
    scale, factors = field.factors(tree)
    above = product((factor.replace(back), k) for factor, k in factors if k > 0)
    below = product((factor.replace(back), -k) for factor, k in factors if k < 0)
    return terms.scaled(terms.of(Node("/", above, below)), terms.field.number(scale))


def _with_logarithms_joined(terms: Terms, a: Sum) -> Iterator[tuple[Node, Sum]]:
    """log(x*y) as log x + log y, and k*log x - k*log y as k*log(x/y)."""
    logs = [
        atom for atom in dict.fromkeys(atom for monomial in a for atom, _ in monomial) if atom.kind == "log"
    ]
    yield TRUE, _with(terms, a, {atom: terms.log(atom.args[0], split=True) for atom in logs})
    for x, y in islice(permutations(logs, 2), 6):
        if x.index < y.index:
            quotient = terms.multiply(x.args[0], terms.power(y.args[0], -terms.one))
            joined = _with(terms, a, {x: terms.add(terms.of(y.tree), terms.apply("log", quotient))})
            if len(joined) < len(a):
                yield TRUE, joined


def _linearised(terms: Terms, a: Sum) -> Iterator[Sum]:
    """The sum with its logarithms, exponentials and powers of brackets replaced by Taylor's formula."""
    for pick, degree in ((0, 1), (0, 2), (-1, 1), (-1, 2)):
        parts, changed = [], False
        for monomial, c in a.items():
            part = terms.fixed(c)
            for atom, k in monomial:
                series = _taylor(terms, atom, k, pick, degree)
                changed = changed or series is not None
                part = terms.distribute(part, {((atom, k),): terms.one} if series is None else series)
            parts.append(part)
        if changed and sum(map(len, parts)) <= 12:
            yield terms.add(*parts)


def _taylor(terms: Terms, atom: Atom, k: Node, pick: int, degree: int) -> Sum | None:
    """atom^k with a remainder of degree 1 or 2. `pick` says which term of a bracket is taken to be the large one."""
    own, power, half = terms.factor(atom, k), terms.field.ratio(k), terms.field.number(Fraction(1, 2))

    def change(u: Sum, step: Sum, bend: Ratio) -> Sum:
        """f(step) - f(0), where f' is 1 at 0, f'' is `bend`, and both are multiples of powers of u."""
        remainder = terms.apply("remainder", u, own, terms.fixed(degree))
        last = terms.distribute(terms.power(terms.bracketed(step), terms.field.number(degree)), remainder)
        return last if degree == 1 else terms.add(step, terms.scaled(last, bend * half))

    if atom.kind == "exp":
        w = terms.scaled(atom.args[0], power)
        return terms.add(terms.fixed(1), change(own, w, terms.one))
    if not (atom.kind == "bracket" or (atom.kind == "log" and k == ONE)):
        return None
    inside = atom.args[0]
    positive = [{m: c} for m, c in inside.items() if terms.shapes.of(terms.tree({m: c})) == POSITIVE]
    large = positive[pick] if positive and len(inside) > 1 else terms.fixed(1)
    if (
        atom.kind == "bracket"
        and terms.shapes.of(atom.tree) != POSITIVE
        and not terms.holds(Node(">", atom.tree, ZERO))
    ):
        return None
    u = terms.distribute(inside, terms.power(large, -terms.one))
    step = terms.less(u, terms.fixed(1))
    if atom.kind == "log":
        return terms.add(terms.log(large), change(u, step, -terms.one))
    rise = terms.scaled(change(u, step, power - terms.one), power)
    return terms.distribute(terms.power(large, power), terms.add(terms.fixed(1), rise))


def _by_mean_value(terms: Terms, a: Sum) -> Iterator[Sum]:
    """x^k - y^k is k*(x - y)*y^(k - 1), times a fixed power of a number between 1 and x/y."""
    positive = all(terms.shapes.of(atom.tree) == POSITIVE for monomial in a for atom, _ in monomial)
    if len(a) != 2 or not positive or reduce(Ratio.__add__, a.values()):
        return
    first, second = ({monomial: terms.one} for monomial in a)
    ratio = terms.distribute(first, terms.bracketed(terms.power(second, -terms.one)))
    atom, k = next(iter(next(iter(ratio))), (None, ONE))
    if atom is None or atom.kind == "exp" or k in (ONE, MINUS_ONE) or not terms.holds(Node("!=", k, ZERO)):
        return
    root = terms.power(ratio, terms.one / terms.field.ratio(k))
    step = factored(terms, terms.less(root, terms.fixed(1)))
    slope = terms.distribute(second, terms.apply("remainder", root, terms.less(ratio, terms.fixed(1))))
    yield terms.scaled(terms.multiply(step, slope), next(iter(a.values())) * terms.field.ratio(k))


def _tangents(rules: Rules) -> Iterator[Sum]:
    """1 - 1/u <= log u <= u - 1, for the logarithms in exponents, as in (1 - x)^n. The sums are not negative."""
    terms = rules.terms
    exponents = [monomial for atom in rules.atoms if atom.kind == "exp" for monomial in atom.args[0]]
    for atom in dict.fromkeys(x for monomial in exponents for x, _ in monomial if x.kind == "log"):
        u, log = atom.args[0], terms.of(atom.tree)
        if len(u) > 1:
            step = terms.less(u, terms.fixed(1))
            yield terms.less(step, log)
            yield terms.less(log, terms.multiply(step, terms.power(u, -terms.one)))


def _multipliers(terms: Terms, a: Sum, exponents: list[Monomial]) -> Iterator[Sum]:
    """Factors that turn the terms of the sum into logarithms, or into exponents that occur."""
    factors = {ONE: terms.fixed(1)}
    for monomial in a:
        if monomial and all(0 not in terms.shapes.of(atom.tree) for atom, _ in monomial):
            inverse = terms.power({monomial: terms.one}, -terms.one)
            for exponent in exponents:
                factor = terms.distribute({exponent: terms.one}, inverse)
                factors[terms.tree(factor)] = factor
    for factor in factors.values():
        scaled = terms.expanded(terms.distribute(a, factor))
        new = [m for m in scaled if m and m not in exponents and not _is_logarithm(terms, m)]
        if len(new) <= (MAX_NEW_EXPONENTIALS if any(m in exponents for m in scaled) else 0):
            yield factor


def _is_logarithm(terms: Terms, monomial: Monomial) -> bool:
    atom = lone_atom({monomial: terms.one})
    return atom is not None and atom.kind == "log"


def _exponentiate(rules: Rules, a: Sum, factor: Sum) -> None:
    """The order of exp(a) is a itself, so it is linear in the terms of a."""
    terms = rules.terms
    with suppress(UnsupportedError):
        power = rules.size(terms.exp(terms.distribute(a, factor)))
        rules.link(rules.size(terms.multiply(terms.bracketed(a), factor)), power.order(), ranked=False)
