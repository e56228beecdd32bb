"""The values of formulas as u grows, each known by its leading term c * u^a * log(u)^b.

What the leading terms do not settle, or what has no value, raises ArithmeticError.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from flint import arb, fmpq

from symbolic.algebra.logic import spelt_out
from symbolic.language.tree import CONNECTIVES, SIGNS, Node

Coefficient = Any  # flint's fmpq or, if it is irrational, an arb: a ball that holds it
_MOST_EXACT_POWER = 16


class Lead(NamedTuple):
    """c * u^a * log(u)^b. Unless it is `exact`, smaller terms may follow."""

    c: Coefficient
    a: Any = 0  # rational, as is b
    b: Any = 0
    exact: bool = True

    @property
    def is_constant(self) -> bool:
        """Whether it is one number for all u."""
        return self.exact and self.a == self.b == 0

    @property
    def is_whole(self) -> bool:
        """Whether it is an integer when u is a suitable power of one."""
        return self.exact and self.b == 0 and self.a >= 0 and isinstance(self.c, fmpq) and self.c.q == 1


Values = dict[Node, Lead]  # of the names, and of each formula that has been evaluated
NOUGHT, UNIT = Lead(fmpq(0)), Lead(fmpq(1))


def holds(condition: Node, values: Values) -> bool:
    """Whether the condition is true for all large u. Of estimates, it may hold only `<~`."""
    op = condition.op
    if op in ("and", "or"):
        return (all if op == "and" else any)([holds(part, values) for part in condition.args])
    if op == "not":
        return not holds(condition.args[0], values)
    if op in CONNECTIVES:
        return holds(spelt_out(condition), values)
    x, y = lead(condition.args[0], values), lead(condition.args[1], values)
    if op in SIGNS:
        return _compare(x, y) in SIGNS[op]
    if op != "<~":
        raise ArithmeticError
    return x.c <= 0 <= y.c or (_sign(x.c) == _sign(y.c) and _sign(x.c) * _growth(x, y) <= 0)


def lead(node: Node, values: Values) -> Lead:
    """The formula's value, which is added to the `values`."""
    found = values.get(node)
    if found is None:
        if node.op == "number":
            found = _number(node.text)
        elif node.op in _RULES:
            found = _RULES[node.op](*[lead(arg, values) for arg in node.args])
        if found is None:
            raise ArithmeticError
        values[node] = found = found if _sign(found.c) else NOUGHT
    return found


@lru_cache(maxsize=256)
def _number(text: str) -> Lead:
    return Lead(fmpq(*Fraction(text).as_integer_ratio()))


def _sign(c: Coefficient) -> int:
    if isinstance(c, fmpq):
        c = c.p  # which compares three times as fast
    if c > 0:
        return 1
    if c < 0:
        return -1
    if c == 0:
        return 0
    raise ArithmeticError  # a ball round 0


def _growth(x: Lead, y: Lead) -> int:
    """1 if x/y is unbounded, -1 if it tends to 0, and else 0. Neither is 0."""
    return _sign(x.a - y.a or x.b - y.b)


def _compare(x: Lead, y: Lead) -> int:
    return 0 if x is y else _sign(_add(x, _negated(y)).c)


def _negated(x: Lead) -> Lead:
    return Lead(-x.c, x.a, x.b, x.exact)


def _add(x: Lead, y: Lead) -> Lead:
    if x.c == 0 or y.c == 0:
        return y if x.c == 0 else x
    if growth := _growth(x, y):
        c, a, b, _ = x if growth > 0 else y
        return Lead(c, a, b, exact=False)
    if _sign(c := x.c + y.c):
        return Lead(c, x.a, x.b, x.exact and y.exact)
    if x.exact and y.exact:
        return NOUGHT
    raise ArithmeticError


def _multiply(x: Lead, y: Lead) -> Lead:
    return NOUGHT if x.c == 0 or y.c == 0 else Lead(x.c * y.c, x.a + y.a, x.b + y.b, x.exact and y.exact)


def _power(x: Lead, exponent: Lead) -> Lead:
    k = exponent.c
    if not exponent.is_constant or not isinstance(k, fmpq):
        raise ArithmeticError
    if x.c == 1 or (k.q == 1 and abs(k) <= _MOST_EXACT_POWER):
        return Lead(x.c if x.c == 1 else x.c ** int(k.p), x.a * k, x.b * k, x.exact)
    return NOUGHT if x.c == 0 and k > 0 else Lead((arb(x.c).log() * k).exp(), x.a * k, x.b * k, x.exact)


def _exp(x: Lead) -> Lead:
    if not x.is_constant:
        raise ArithmeticError
    return Lead(arb(x.c).exp())


def _log(x: Lead) -> Lead:
    if x.c > 0 and x.a:
        return Lead(x.a, b=1, exact=x.exact and x.c == 1 and not x.b)
    if not x.c > 0 or x.b or (x.c == 1 and not x.exact):
        raise ArithmeticError
    return NOUGHT if x.c == 1 else Lead(arb(x.c).log(), exact=x.exact)


def _floor(x: Lead) -> Lead:
    if x.is_whole:
        return x
    growth = _growth(x, UNIT)
    if growth > 0:
        return x._replace(exact=False)
    near = Lead(nearest(x.c)) if growth == 0 else NOUGHT
    return Lead(near.c - 1) if _compare(x, near) < 0 else near


def nearest(c: Coefficient) -> Coefficient:
    """An integer that is less than 1 away."""
    found = (arb(c).mid() + 0.5).floor().unique_fmpz() if abs(c) < 10**12 else None
    if found is None or not abs(c - found) < 1:
        raise ArithmeticError
    return fmpq(found)


def _extreme(side: int) -> Callable[..., Lead]:
    return lambda *args: reduce(lambda x, y: x if _compare(x, y) == side else y, args)


_RULES: dict[str, Callable[..., Lead]] = {
    "+": _add,
    "-": lambda x, y: _add(x, _negated(y)),
    "neg": _negated,
    "*": _multiply,
    "/": lambda x, y: _multiply(x, _power(y, _negated(UNIT))),
    "^": _power,
    "sqrt": lambda x: _power(x, Lead(fmpq(1, 2))),
    "exp": _exp,
    "log": _log,
    "abs": lambda x: x if x.c >= 0 else _negated(x),
    "min": _extreme(-1),
    "max": _extreme(1),
    "floor": _floor,
    "ceil": lambda x: _negated(_floor(_negated(x))),
    "pi": lambda: Lead(arb.pi()),
}
