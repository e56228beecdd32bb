"""A seeded search for values that meet the assumptions and break the claim. A name is often put on its bound."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from flint import fmpq

from symbolic.estimating.statements import one_way
from symbolic.inference.countermodels.leading import NOUGHT, Lead, Values, holds, lead, nearest
from symbolic.inference.statements import names_in
from symbolic.language.tree import (
    CONNECTIVES,
    ONE,
    SIGNS,
    ZERO,
    Node,
    every,
    has_free_exponent,
    name,
    operands,
)

TRIES = 20
_CONSTANTS = [Lead(fmpq(c)) for c in (1, 2, 3, "1/2", "1/4", "1/10", 0, "3/2", 1000, "1/1000", -1)]
_GROWING = [Lead(fmpq(1), fmpq(a)) for a in (1, 1, "1/4", 2, 50, 50, -1, -50)]
_NEAR = [1 + fmpq(k) for k in ("1/1000000", "-1/1000000", "1/10", "-1/10", 1, "-1/2")]  # times a bound


@dataclass(frozen=True)
class _Choice:
    """One name's turn: the conditions that its value settles, and the formulas at which one is tight."""

    variable: Node
    conditions: list[Node]
    bounds: list[Node]
    varies: bool
    whole: bool

    def made(self, values: Values, random: Random) -> Values | None:
        """The values with one for this name too, if any of its candidates meets the conditions."""
        for x in self._candidates(values, random):
            if (self.varies or x.is_constant) and (x.is_whole or not self.whole):
                more = {**values, self.variable: x}
                with suppress(ArithmeticError):
                    if all(holds(condition, more) for condition in self.conditions):
                        return more
        return None

    def _candidates(self, values: Values, random: Random) -> Iterator[Lead]:
        tight = []
        for bound in random.sample(self.bounds, len(self.bounds)):
            with suppress(ArithmeticError):
                tight.append(lead(bound, values))
        plain = _CONSTANTS[:3] + _GROWING if self.varies else _CONSTANTS
        unbound = self.varies and all(x.is_constant for x in tight)
        if unbound and random.random() < 0.6:
            yield _GROWING[0]
        if unbound or random.random() < 0.2:
            yield from random.sample(plain, 3)
        yield from tight
        for x in tight:
            for k in random.sample(_NEAR, len(_NEAR)):
                with suppress(ArithmeticError):
                    c = nearest(x.c * k) if self.whole else x.c * k
                    yield NOUGHT if c == 0 else Lead(c, x.a, x.b)
        yield from random.sample(plain, len(plain))


def countermodel(
    claim: Node, assumptions: Sequence[Node], varying: frozenset[str], integers: frozenset[str]
) -> dict[str, Lead] | None:
    """Values at which the assumptions hold and the claim fails for all large u, if any are quickly found."""
    conditions = [*operands("and", every(*map(one_way, assumptions))), Node("not", one_way(claim))]
    choices, random = _plan(conditions, _worth_growing(conditions, varying), integers), Random(0)
    made: list[Values] = [{}]  # the values before each choice so far
    for _ in range(TRIES if choices else 0):
        while (values := choices[len(made) - 1].made(made[-1], random)) is not None:
            made.append(values)
            if len(made) > len(choices):
                return {choice.variable.text: values[choice.variable] for choice in choices}
        del made[_to_blame(choices, len(made) - 1, random) + 1 :]
    return None


def _to_blame(choices: list[_Choice], stuck: int, random: Random) -> int:
    """The choice to make again: one that the conditions of the stuck one depend on, directly or not."""
    while True:
        involved = names_in(choices[stuck].conditions)
        earlier = [at for at, choice in enumerate(choices[:stuck]) if choice.variable.text in involved]
        stuck = random.choice(earlier or [stuck])
        if not earlier or random.random() < 0.4:
            return stuck


def _worth_growing(conditions: list[Node], varying: frozenset[str]) -> frozenset[str]:
    """Numbers are enough where there is no estimate, and a growing exponent cannot be evaluated."""
    parts = [part for condition in conditions for part in condition.walk()]
    if not any(part.op == "<~" for part in parts):
        return frozenset()
    return varying - names_in(part.args[-1] for part in parts if has_free_exponent(part))


def _plan(conditions: list[Node], varying: frozenset[str], integers: frozenset[str]) -> list[_Choice]:
    """The names in an order in which each tends to come after those that bound it."""
    left, choices = sorted(names_in(conditions)), []
    assumed = [part for c in conditions[:-1] for part in _comparisons(c)]
    bounding = {text: [c for c in assumed if any(side.text == text for side in c.args)] for text in left}
    distances = _distances(conditions[-1], assumed)

    def lateness(text: str) -> tuple[object, ...]:
        alone = [c for c in bounding[text] if len(c.names.intersection(left)) > 1]
        defined = any(c.op == "==" and c.args[0].text == text for c in alone)
        nearness = -distances.get(text, len(assumed) + 1)
        return defined, _is_quantity(text), text in varying, bool(alone), nearness, len(alone)

    while left:
        text = min(left, key=lateness)
        left.remove(text)
        settled = [c for c in conditions if c.names.isdisjoint(left)]
        conditions = [c for c in conditions if not c.names.isdisjoint(left)]
        bounds = [
            x for c in settled for part in _comparisons(c) if (x := _tight_at(part, text)) and x != ZERO
        ]
        choices.append(_Choice(name(text), settled, bounds, text in varying, text in integers))
    return choices


def _distances(claim: Node, assumed: list[Node]) -> dict[str, int]:
    """How many comparisons lead from the claim to each quantity. A chain of bounds is built from its far end."""
    distances: dict[str, int] = {}
    reached, steps = claim.names, 0
    while new := set(filter(_is_quantity, reached)) - distances.keys():
        distances |= dict.fromkeys(new, steps)
        reached, steps = names_in(c for c in assumed if c.names & new), steps + 1
    return distances


def _is_quantity(text: str) -> bool:
    return text.startswith("_")


def _comparisons(condition: Node) -> list[Node]:
    if condition.op not in CONNECTIVES:
        return [condition]
    return [part for arg in condition.args for part in _comparisons(arg)]


@lru_cache(maxsize=4096)
def _tight_at(condition: Node, text: str) -> Node | None:
    """The value of the name at which the two sides are equal, if it stands once and is easily isolated."""
    if condition.op not in SIGNS and condition.op != "<~":
        return None
    side, other = condition.args if text in condition.args[0].names else condition.args[::-1]
    while side.op in ("+", "-", "*", "/", "^"):
        first, second = side.args
        if text in first.names and side.op == "^":
            side, other = first, Node("^", other, Node("/", ONE, second))
        elif text in first.names:
            side, other = first, Node(_INVERSE[side.op], other, second)
        elif side.op in ("+", "*"):
            side, other = second, Node(_INVERSE[side.op], other, first)
        else:
            side, other = second, Node(side.op, first, other)
    return other if side == name(text) and text not in other.names else None


_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}
