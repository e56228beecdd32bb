"""Notes for when a verdict is right, but may answer another question than the one that was meant."""

from collections.abc import Iterator
from contextlib import suppress

from symbolic.algebra.exact import TooHardError
from symbolic.estimating.cases import Case
from symbolic.language.printing import in_words, text_of
from symbolic.language.tree import ONE, SIGNS, Node, every, name
from symbolic.results import Decision
from symbolic.smt.solver import BRIEF


def exponents(goals: list[Node]) -> frozenset[str]:
    """The variables that stand where papers mostly put a fixed one, as eps does in n^eps."""
    powers = [part for goal in goals for part in goal.walk() if part.op == "^" and part.args[0].names]
    return frozenset[str]().union(*(part.args[1].names for part in powers))


def moved(refutation: Decision, free: frozenset[str], varying: frozenset[str]) -> Iterator[str]:
    """Warns of a path that moves one of the `free` exponents, which may have been meant as fixed."""
    names = sorted(free - refutation.witness.keys())
    if names and (others := sorted(varying - free)):
        yield f"The path moves {in_words(names)}, which --vary {','.join(others)} would keep fixed."


def held(cases: list[Case], assumed: list[Node], varying: frozenset[str]) -> Iterator[str]:
    """Warns of a fixed name that a hypothesis treats as a quantity. A constant below 1/n is below 1/n^2 too."""
    for c in assumed:
        if c.op not in ("<~", "o", "<", "<=", ">", ">="):
            continue
        small, large = c.args[::-1] if c.op in (">", ">=") else c.args
        if len(small.names) != 1 or small.names & varying or not large.names & varying:
            continue
        with suppress(TooHardError):
            stays_large = Node("<~", ONE, large)
            if c.op in SIGNS and all(
                case.setting.attempt(stays_large.replace(case.defined), BRIEF / 5) for case in cases
            ):
                continue  # as in d <= n
            (text,) = small.names
            yield f"{text} is taken as a constant in {text_of(c)}. If it is none, let it vary."


def bounded(
    cases: list[Case], goals: list[Node], assumed: list[Node], varying: frozenset[str]
) -> Iterator[str]:
    """Warns of a variable that the hypotheses keep bounded, since any rate in it then follows."""
    suspects: set[str] = set()
    for c in assumed:
        if c.op == "<~":
            bounded = c.args[0].names & c.args[1].names if c.args[1].names & varying else c.args[0].names
            suspects |= bounded | (c.args[0].names if c.args[0].op != "name" else frozenset())
        elif c.op in SIGNS and c.op != "==" and c.names - varying:
            suspects |= c.names
    claimed = frozenset[str]().union(*(goal.names for goal in goals))
    for text in sorted(suspects & varying & claimed):
        x = name(text)
        with suppress(TooHardError):
            stuck = [Node("<~", x, ONE), Node("<~", ONE, x)]
            if all(case.setting.attempt(every(*stuck).replace(case.defined), BRIEF / 5) for case in cases):
                yield f"The assumptions keep {text} between two constants, so this proves no rate in {text}."
