"""Changes of variables that turn a tuned variable's exponential or logarithm into a plain variable.

A level J that enters through 2^(J*d) and 4^(-J*s) is tuned by its *scale* 2^J. A step size in
exp(-mu*eta*T) is tuned by exp(eta*T). A variable that enters through log(N) alone is tuned by log(N),
and one that is both in log(1/h) and outside it, by 1/h. Each change is exact and can be undone, so it loses no choice.
"""

from dataclasses import dataclass, replace
from itertools import product

from symbolic.algebra.exact import constant
from symbolic.balancing.powers.constraints import limit, solved_bounds, summands, with_positive
from symbolic.balancing.powers.monomials import Monomial, atom, factors
from symbolic.balancing.powers.writing import log_of, logarithm, written
from symbolic.balancing.setting import Setting, UnprovedError
from symbolic.language.printing import text_of
from symbolic.language.tree import ONE, Node, fold, name, number

_E = Node("exp", ONE)


@dataclass(frozen=True)
class Scale:
    """A new tuned variable, which takes the place of an old one."""

    old: Node
    new: Node  # a name, spelt as its meaning is
    meaning: Node  # the new variable in terms of the old
    undone: Node  # the old variable in terms of the new
    alone: bool = True  # whether the old variable entered the sum through the new one alone

    @property
    def is_level(self) -> bool:
        """Whether the new variable is an exponential, whose logarithm the old one is worked out from."""
        return Node("log", self.new) in self.undone.walk()


Change = tuple[Scale, Node, list[Node]]  # a scale, with the sum and the bounds in terms of it


def in_scales(setting: Setting, total: Node) -> tuple[Setting, Node, list[Scale]]:
    """The same problem in the new variables."""
    scales = []
    for x in map(name, setting.tuned):
        level = _exponential(setting, total, x)
        if changed := level or _logarithmic(setting, total, x):
            scale, total, bounds = changed
            tuned = tuple(scale.new.text if text == x.text else text for text in setting.tuned)
            whole = setting.integers | (scale.new.names if x.text in setting.integers else set())
            setting = replace(setting, tuned=tuned, bounds=tuple(bounds), integers=whole)
            setting = replace(setting, meanings=setting.meanings | _meanings(scale))
            setting = replace(setting, levels=setting.levels | scale.new.names) if level else setting
            scales.append(scale)
    return setting, total, scales


def _meanings(scale: Scale) -> dict[Node, Node]:
    return {scale.new: scale.meaning, Node("log", scale.new): log_of(scale.meaning)}


def undone(setting: Setting, scale: Scale, tuning: dict[Node, Monomial]) -> Monomial:
    """The old variable's value, from those of the new ones."""
    field, value = setting.field, tuning[scale.new]
    if scale.meaning.op == "log":
        return atom(field, scale.undone.replace({scale.new: written(field, value)}))
    if not scale.is_level:
        return factors(field, scale.undone, setting.moving).at(tuning)
    # A scale of order 1 is a level of order 1, and no level is 0.
    level = logarithm(field, value) if value.powers else value
    return factors(field, scale.undone, setting.moving).at(tuning | {Node("log", scale.new): level})


def _exponential(setting: Setting, total: Node, x: Node) -> Change | None:
    """2^J for J, if it stands in an exponent."""
    field, moving = setting.field, setting.moving
    found = _power_with(total, x)
    if found is None or (power := _split(setting, found)) is None:
        return None
    base, terms = power
    level = factors(field, next(term for term in terms if x.text in term.names), moving).holding(moving)
    if x not in level.powers or level.without(x).holding([x.text]).powers:
        return None
    if not all(part.op == "name" or setting.is_positive(part) for part in level.powers):
        return None
    if setting.signs(level.powers[x]) not in ({1}, {-1}):
        return None
    if x.text in setting.integers:
        _require_small_steps(setting, level, x)
    base = _simplest_base(setting, base)
    meaning = Node("exp", written(field, level)) if base == _E else Node("^", base, written(field, level))
    new = name(text_of(meaning))
    exact = atom(field, Node("log", new)) / (Monomial() if base == _E else atom(field, Node("log", base)))
    scale = Scale(x, new, meaning, written(field, (level / exact).solved_for(x)))

    def rewritten(node: Node) -> Node:
        if x.text not in node.names or node == x:
            return scale.undone if node == x else node
        if node.op in ("^", "exp") and x.text in node.args[-1].names and (parts := _split(setting, node)):
            return fold("*", (factor(parts[0], term) for term in parts[1]))
        return Node(node.op, *map(rewritten, node.args), text=node.text)

    def factor(other: Node, term: Node) -> Node:
        if factors(field, term, moving).holding(moving) != level:
            return Node("exp", rewritten(term)) if other == _E else Node("^", other, rewritten(term))
        octaves = field.factored(field.logarithm(field.ratio(other)) / field.logarithm(field.ratio(base)))
        return Node("^", new, Node("*", octaves, term.replace(dict.fromkeys(level.powers, ONE))))

    bounds = [rewritten(part) for part in solved_bounds(setting)]
    total = rewritten(total)
    if _power_with(total, new) is not None:
        return None  # Another exponential is not a power of this one.
    return replace(scale, alone=Node("log", new) not in total.walk()), total, [*bounds, Node("<", ONE, new)]


def _power_with(total: Node, x: Node) -> Node | None:
    """The first power with x in its exponent."""
    return next(
        (part for part in total.walk() if part.op in ("^", "exp") and x.text in part.args[-1].names), None
    )


def _split(setting: Setting, power: Node) -> tuple[Node, list[Node]] | None:
    """A fixed positive base, and the terms of the exponent. (1 - 1/kappa)^t has the base e."""
    base, exponent = (_E, *power.args) if power.op == "exp" else power.args
    if setting.is_fixed(base):
        if base != _E:
            setting.leave_out(base)
    elif setting.is_tuned(base) or not setting.is_positive(base):
        return None
    elif setting.proves(Node("<", base, ONE)):
        inverse = setting.field.factored(setting.field.ratio(Node("/", ONE, base)))
        base, exponent = _E, Node("*", Node("neg", exponent), Node("log", inverse))
    else:
        base, exponent = _E, Node("*", exponent, Node("log", base))
    return base, _spread(setting, exponent)


def _spread(setting: Setting, node: Node) -> list[Node]:
    """The terms of the node, with the brackets round tuned variables multiplied out."""
    if not setting.is_tuned(node):
        return [node]
    if node.op in ("+", "-", "neg"):
        signed = [(negative, part) for negative, term in summands(node) for part in _spread(setting, term)]
        return [Node("neg", part) if negative else part for negative, part in signed]
    if node.op == "*":
        return [Node("*", a, b) for a, b in product(*(_spread(setting, arg) for arg in node.args))]
    if node.op == "/":
        return [Node("/", part, node.args[1]) for part in _spread(setting, node.args[0])]
    return [node]


def _simplest_base(setting: Setting, base: Node) -> Node:
    """A base above 1 that keeps exponents rational: 2 for 4 and for 1/2, and 1/rho for rho < 1."""
    x = constant(base)
    if x is None or x == 1:
        forms = (
            [] if base == _E else [base, setting.field.factored(setting.field.ratio(Node("/", ONE, base)))]
        )
        return next((form for form in forms if setting.proves(Node(">", form, ONE))), _E)
    whole = factors(setting.field, base, ()).powers
    return next(iter(whole)) if len(whole) == 1 else number(max(x, 1 / x))


def _require_small_steps(setting: Setting, level: Monomial, x: Node) -> None:
    """Rounding x must change the exponent by a bounded amount, and so the scale by a bounded factor."""
    step = level / atom(setting.field, x)
    if step.powers and not setting.proves(Node("<~", written(setting.field, step), ONE)):
        raise UnprovedError(f"Rounding {x.text} to a whole number may change the order of an exponential.")


def _logarithm_of_power(setting: Setting, total: Node, x: Node) -> tuple[Node, Monomial, Setting] | None:
    """The one logarithm in which x stands, if that is of a power of x, as log(1/h) and log(n/k) are.

    With it come the factors of what is inside, and the setting in which it is not negative.
    """
    logarithms = {part for part in total.walk() if part.op == "log" and x.text in part.names}
    if len(logarithms) != 1 or _power_with(total, x) is not None:
        return None
    (found,) = logarithms
    inside = factors(setting.field, found.args[0], setting.moving)
    if inside.holding(setting.tuned).powers.keys() != {x} or setting.signs(inside.powers[x]) not in (
        {1},
        {-1},
    ):
        return None
    for base in filter(setting.is_fixed, inside.powers):
        setting.leave_out(base)
    narrower = with_positive(setting, total, found) if all(map(setting.is_positive, inside.powers)) else None
    # The new variable is positive. Its value 0 is no loss, unless the sum jumps there.
    jumps = any(part.op == "ceil" and found in part.walk() for part in total.walk())
    if narrower is None or (jumps and not narrower.proves(Node(">", *found.args, ONE))):
        return None
    return found, inside, narrower


def _logarithmic(setting: Setting, total: Node, x: Node) -> Change | None:
    """log(u) for x if x stands nowhere else, and otherwise u."""
    if (found := _logarithm_of_power(setting, total, x)) is None:
        return None
    meaning, inside, setting = found
    field, new = setting.field, name(text_of(meaning))
    rewritten = total.replace({meaning: new})
    # Whole numbers are far apart on this scale, unless their logarithms stay away from 0.
    if x.text not in rewritten.names and (
        x.text not in setting.integers or setting.proves(Node("<~", ONE, meaning))
    ):
        rises = setting.signs(inside.powers[x]) == {1}
        if (bounds := _bounds_on_logarithm(setting, x, meaning, rises)) is not None:
            back = (inside / atom(field, Node("exp", new))).solved_for(x)
            return Scale(x, new, meaning, written(field, back)), rewritten, bounds
    (meaning,) = meaning.args
    new = name(text_of(meaning))
    old = written(field, (inside / atom(field, new)).solved_for(x)) if new != x else x
    total, *bounds = (node.replace({meaning: new, x: old}) for node in (total, *solved_bounds(setting)))
    return Scale(x, new, meaning, old, alone=False), total, [*bounds, Node("<=", ONE, new)]


def _bounds_on_logarithm(setting: Setting, x: Node, meaning: Node, rises: bool) -> list[Node] | None:
    new, bounds = name(text_of(meaning)), []
    for part in solved_bounds(setting):
        if x.text not in part.replace({meaning: new}).names:
            bounds.append(part.replace({meaning: new}))
            continue
        if (found := limit(setting, part)) is None or found.base != x:
            return None
        edge = meaning.args[0].replace({x: found.value})
        found = replace(found, upper=found.upper == rises)
        if found.upper or not setting.proves(Node("<=", edge, ONE)):
            bounds.append(found.on(new, log_of(edge)))
    return bounds
