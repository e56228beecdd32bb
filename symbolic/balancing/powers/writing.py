"""Writes a product of powers as a person would: sqrt(K*T*log(K)), or (log(n)/n)^(s/(2*s + d))."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from symbolic.algebra.exact import constant
from symbolic.algebra.rational import Field, Ratio
from symbolic.balancing.powers.monomials import Monomial, atom, factors
from symbolic.language.printing import text_of
from symbolic.language.tree import ONE, Node, fold, number, operands, product

_HALF = Fraction(1, 2)
_MOST_DIGITS = 30  # of a number that is multiplied out

Powers = list[tuple[Node, int]]


@lru_cache(maxsize=256)
def written(field: Field, monomial: Monomial) -> Node:
    """The shorter of two forms: factors with equal exponents together, or all under one exponent."""
    if len(monomial.powers) == 1:
        ((base, k),) = monomial.powers.items()
        if base.op == "name" and k.constant() not in (1, -1, _HALF, -_HALF) and not _is_whole(k):
            return Node("^", base, field.factored(k))
    forms = [_grouped(field, monomial)]
    if (common := _common_exponent(field, monomial)) is not None:
        inside = _grouped(field, monomial ** (field.number(1) / common))
        forms.append(_raised(field, inside, common))
    return min(forms, key=lambda form: len(text_of(form)))


def written_sum(field: Field, terms: Iterable[Monomial]) -> Node:
    """The terms added up."""
    return fold("+", (written(field, term) for term in terms))


def chosen(op: str, nodes: Iterable[Node]) -> Node:
    """The "min" or "max" of the nodes, or the node itself if there is only one."""
    parts = list(dict.fromkeys(part for node in nodes for part in operands(op, node)))
    return parts[0] if len(parts) == 1 else Node(op, *parts)


def outside_in(field: Field, monomial: Monomial) -> Node:
    """With its other factors taken inside its minimum or maximum: min(1/L, 1/T) for min(T/L, 1)/T."""
    nests = [base for base in monomial.powers if base.op in ("min", "max")]
    k = monomial.powers[nests[0]].constant() if len(nests) == 1 else None
    if k is None:
        return written(field, monomial)
    (nest,) = nests
    parts = (outside_in(field, monomial.at({nest: factors(field, arg, ())})) for arg in nest.args)
    return chosen("min" if (nest.op == "min") == (k > 0) else "max", parts)


def logarithm(field: Field, monomial: Monomial) -> Monomial:
    """The exact logarithm, as a product: log(n^s) is s*log(n), and log(exp(y)) is y."""
    if len(monomial.powers) == 1:
        ((base, k),) = monomial.powers.items()
        if not _is_negative(field, k):
            return _multiple(field, k, log_of(base))
    whole = written(field, monomial)
    if whole.op == "^" and whole.args[1].op != "neg":
        return factors(field, whole.args[1], ()) * atom(field, Node("log", whole.args[0]))
    return atom(field, Node("log", whole))


def log_of(node: Node) -> Node:
    """Its logarithm, with log(exp(y)) as y, and log(2^y) as y*log(2)."""
    if node.op == "^" and (constant(node.args[0]) or 0) > 1:
        return Node("*", node.args[1], Node("log", node.args[0]))
    return node.args[0] if node.op == "exp" else Node("log", node)


def exp_of(field: Field, node: Node) -> Node:
    """Its exponential, with exp(s*log(n)) as n^s."""
    if node.op in ("min", "max"):
        return Node(node.op, *(exp_of(field, arg) for arg in node.args))
    parts = factors(field, node, ())
    logarithms = [base for base, k in parts.powers.items() if base.op == "log" and k.constant() == 1]
    if len(logarithms) == 1:
        slope = field.ratio(written(field, parts.without(*logarithms)))
        return written(field, atom(field, logarithms[0].args[0]) ** slope)
    return Node("exp", node)


def _grouped(field: Field, monomial: Monomial) -> Node:
    whole: Powers = []
    groups: dict[Node, Powers] = {}
    for base, k in sorted(monomial.powers.items(), key=lambda power: _place(power[0]), reverse=True):
        if base.op == "exp" and k.constant() != 1:
            whole.append((Node("exp", _times(field, k, base.args[0])), 1))
        elif _is_whole(k):
            whole.append((base, int(k.constant() or 0)))
        else:
            side, size = (-1, -k) if _is_negative(field, k) or field.tree(-k) in groups else (1, k)
            groups.setdefault(field.tree(size), []).insert(0, (base, side))
    for exponent, members in groups.items():
        side = max(side for _, side in members)
        inside = _quotient([(base, k * side) for base, k in members])
        whole.append((_raised(field, inside, field.ratio(exponent)), side))
    return _quotient(sorted(whole, key=lambda power: _place(power[0])))


def _times(field: Field, k: Ratio, node: Node) -> Node:
    if _is_negative(field, k):
        return Node("neg", _times(field, -k, node))
    return written(field, _multiple(field, k, node))


def _multiple(field: Field, k: Ratio, node: Node) -> Monomial:
    """k times the node. A root of a difference is left whole, as sqrt((T - K)^2) is not T - K."""
    roots = (part for part in node.walk() if part.op in ("^", "sqrt"))
    inside = (part for root in roots for part in root.args[0].walk())
    is_signed = any(part.op in ("-", "neg", "log") for part in inside)
    parts = atom(field, node) if is_signed else factors(field, node, node.names)
    return factors(field, written_exponent(field, k), node.names) * parts


def _quotient(powers: Powers) -> Node:
    scale, rest = Fraction(1), []
    for base, k in powers:
        x = constant(base)
        if x is not None and x > 0 and abs(k * math.log10(x)) < _MOST_DIGITS:
            scale *= x**k
        else:
            rest.append((base, k))
    above = product([(number(scale.numerator), 1), *((base, k) for base, k in rest if k > 0)])
    below = product([(number(scale.denominator), 1), *((base, -k) for base, k in rest if k < 0)])
    return above if below == ONE else Node("/", above, below)


def _raised(field: Field, base: Node, exponent: Ratio) -> Node:
    if base.op == "/" and base.args[0] == ONE:
        return Node("^", base.args[1], written_exponent(field, -exponent))
    if exponent.constant() == _HALF:
        return Node("sqrt", base)
    return Node("^", base, written_exponent(field, exponent))


def _common_exponent(field: Field, monomial: Monomial) -> Ratio | None:
    """The largest exponent of which the others are whole multiples, unless that is whole itself."""
    exponents = list(monomial.powers.values())
    ratios = [(k / exponents[0]).constant() for k in exponents]
    if len(exponents) < 2 or None in ratios or any(base.op == "exp" for base in monomial.powers):
        return None
    common = exponents[0] / field.number(math.lcm(*(ratio.denominator for ratio in ratios if ratio)))
    if _is_whole(common):
        return None
    return -common if _is_negative(field, common) else common


def written_exponent(field: Field, k: Ratio) -> Node:
    """In lowest terms and in factors."""
    return _in_factors(field, field.tree(k))


@lru_cache(maxsize=256)
def _in_factors(field: Field, exponent: Node) -> Node:
    return _multiples_first(field.factored(field.ratio(exponent)))


def _multiples_first(node: Node) -> Node:
    """2*s + d, not d + 2*s."""
    if node.op == "+":
        return fold("+", sorted(operands("+", node), key=lambda part: (not part.names, not part.args)))
    return Node(node.op, *map(_multiples_first, node.args), text=node.text)


def _place(base: Node) -> tuple[int, str]:
    """Numbers come first, then letters, then brackets and roots, and logarithms last."""
    rank = 0 if not base.names else 1 if base.op == "name" else 3 if base.op in ("log", "exp") else 2
    if base.op == "^" and base.args[0].op == "log":
        rank = 3
    return rank, text_of(base).lower()


def _is_whole(k: Ratio) -> bool:
    fixed = k.constant()
    return fixed is not None and fixed.denominator == 1


def _is_negative(field: Field, k: Ratio) -> bool:
    """Whether it is written with a minus sign in front."""
    fixed = k.constant()
    return written_exponent(field, k).op == "neg" if fixed is None else fixed < 0
