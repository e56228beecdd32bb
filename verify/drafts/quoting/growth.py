"""A bound as a sum of terms c * n^a * log(n)^b * log(log(n))^k, where only n varies."""

from dataclasses import dataclass, replace

from symbolic.algebra.exact import TooHardError, constant
from symbolic.language.tree import ONE, TRUE, ZERO, Node, every, number, some
from symbolic.limits import MAX_TERMS

_HALF = Node("/", ONE, number(2))


@dataclass(frozen=True)
class Term:
    """`positive` is a condition under which its factor c is above zero."""

    power: Node = ZERO
    logs: Node = ZERO
    positive: Node = TRUE
    loglogs: Node = ZERO

    def times(self, other: "Term") -> "Term":
        """The product of two terms."""
        powers, logs = Node("+", self.power, other.power), Node("+", self.logs, other.logs)
        loglogs = self.loglogs if other.loglogs == ZERO else Node("+", self.loglogs, other.loglogs)
        return Term(powers, logs, every(self.positive, other.positive), loglogs)

    def raised(self, exponent: Node) -> "Term":
        """The term to a fixed power."""
        loglogs = ZERO if self.loglogs == ZERO else Node("*", self.loglogs, exponent)
        return Term(Node("*", self.power, exponent), Node("*", self.logs, exponent), self.positive, loglogs)


def terms(bound: Node, size: Node, varying: frozenset[str]) -> list[Term]:
    """The terms of a bound, in which `size` plays the part of n. Raises TooHardError if it has no such form."""
    if bound == size:
        return [Term(power=ONE)]
    if bound.names.isdisjoint(varying):
        return [Term(positive=Node(">", bound, ZERO))]
    if bound.op == "log" and size.op == "name":
        return [_logarithm(terms(bound.args[0], size, varying))]
    if bound.op in ("^", "sqrt") and all(arg.names.isdisjoint(varying) for arg in bound.args[1:]):
        exponent = bound.args[1] if bound.op == "^" else _HALF
        return [_only(terms(bound.args[0], size, varying)).raised(exponent)]
    if bound.op not in ("+", "max", "*", "/"):
        raise TooHardError
    first, *rest = (terms(arg, size, varying) for arg in bound.args)
    if bound.op in ("+", "max"):
        return [term for part in (first, *rest) for term in part]
    factors = rest[0] if bound.op == "*" else [_only(rest[0]).raised(number(-1))]
    if len(first) * len(factors) > MAX_TERMS:
        raise TooHardError
    return [term.times(factor) for term in first for factor in factors]


def _logarithm(inner: list[Term]) -> Term:
    """A growing sum of powers of n has a logarithm of the order of log(n), and likewise one level down."""
    if any(term.loglogs != ZERO for term in inner):
        raise TooHardError
    if all(constant(term.logs) == 0 for term in inner):
        found, exponents = Term(logs=ONE), [term.power for term in inner]
    elif all(constant(term.power) == 0 for term in inner):
        found, exponents = Term(loglogs=ONE), [term.logs for term in inner]
    else:
        raise TooHardError
    grows = [every(term.positive, Node(">=", x, ZERO)) for term, x in zip(inner, exponents, strict=True)]
    return replace(found, positive=every(*grows, some(*(Node(">", x, ZERO) for x in exponents))))


def _only(found: list[Term]) -> Term:
    if len(found) > 1:
        raise TooHardError
    return found[0]
