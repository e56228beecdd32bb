"""An optimum as the user is given it: in the variables as typed, with its exponents and the notes on it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from symbolic.balancing.answers.minimiser import minimiser
from symbolic.balancing.geometric.cover import Optimum, Piece
from symbolic.balancing.powers import growth
from symbolic.balancing.powers.constraints import limits
from symbolic.balancing.powers.monomials import UNIT, Monomial, atom, factors
from symbolic.balancing.powers.reading import Reader
from symbolic.balancing.powers.scales import Scale, undone
from symbolic.balancing.powers.writing import chosen, outside_in, written, written_sum
from symbolic.balancing.setting import Setting
from symbolic.deciding.inquiry import Inquiry
from symbolic.language.printing import in_words, text_of
from symbolic.language.tree import INFINITY, ONE, ZERO, InputError, Node, every, is_asymptotic, name, operands
from symbolic.tuning import Exact, Regime


def regime(typed: Setting, total: Node, scales: list[Scale], piece: Piece, optimum: Optimum) -> Regime:
    """Its exponents are trees in place of SymPy expressions, so that this process need not import SymPy."""
    when = [*piece.when, *optimum.where]
    setting = typed.within(*when)
    tuning = _tuning(setting, scales, optimum)
    order = written_sum(setting.field, optimum.order)
    sizes = dict(tuning)
    for scale in (scale for scale in scales if scale.alone):
        # A level that enters through 2^J alone has the exponent of 2^J, for it has none of its own.
        del sizes[scale.old.text]
        sizes[scale.new.text] = written(setting.field, optimum.tuning[scale.new])
    exponents = {text: _exponent(setting, x) for text, x in sizes.items()}
    exact = minimiser(setting, total) if len(setting.tuned) == 1 else None
    return Regime(
        when=tuple(map(text_of, when)),
        rate=_exponent(setting, order),
        choices={text: k for text, k in exponents.items() if k is not None},
        unique=piece.unique,
        order=text_of(order),
        tuning={text: text_of(x) for text, x in tuning.items()},
        exact=exact and Exact({setting.tuned[0]: text_of(exact[0])}, text_of(exact[1])),
    )


def _tuning(setting: Setting, scales: list[Scale], optimum: Optimum) -> dict[str, Node]:
    """The choices in the variables as typed. T = log(n)/eta is worked out from the very eta that is given."""
    field, values, choices = setting.field, dict(optimum.tuning), {}
    for x in (x for x in map(name, setting.tuned) if x in values):
        is_exact = x in optimum.exact
        choices[x] = written(field, values[x]) if is_exact else _with_typed_bounds(setting, x, values[x])
        values[x] = factors(field, choices[x], setting.moving)
    for scale in (scale for scale in reversed(scales) if scale.old != scale.new):
        is_loose = scale.new not in optimum.exact
        grows = setting.growing is not None and growth.directions(setting, values[scale.new]) == {1}
        may_be_small = is_loose and scale.is_level and not grows
        if may_be_small:
            values[scale.new] = _above_one(setting, values[scale.new])
        choice = outside_in(field, undone(setting, scale, values))
        # A constant factor on log(N) is a power of N, and a scale of order 1 may stand for any small level.
        if may_be_small or (is_loose and scale.meaning.op == "log"):
            choice = _within_bounds(setting, scale.old, choice)
        choices[scale.old], values[scale.old] = choice, factors(field, choice, setting.moving)
    return {text: choices[name(text)] for text in setting.tuned}


def _above_one(setting: Setting, scale: Monomial) -> Monomial:
    """A scale of the same order whose logarithm is positive: 1 + T for max(1, T)."""
    node = written(setting.field, scale)
    if scale == UNIT or setting.readily_proves(Node(">", node, ONE)):
        return scale
    rest = chosen("max", (part for part in operands("max", node) if part != ONE))
    return atom(setting.field, Node("+", ONE, rest))


def _within_bounds(setting: Setting, x: Node, choice: Node) -> Node:
    """The nearest value that the bounds on x allow."""
    for limit in (limit for limit in limits(setting) if limit.base == x):
        op = "<=" if limit.upper else ">="
        if setting.readily_proves(Node(op, choice, limit.value)):
            continue
        is_beyond = setting.readily_proves(Node(op, limit.value, choice))
        choice = limit.value if is_beyond else chosen("min" if limit.upper else "max", [limit.value, choice])
    return choice


def _with_typed_bounds(setting: Setting, x: Node, value: Monomial) -> Node:
    """Where the choice is a bound on it, that bound as typed: 1/(4*L), not 1/L."""
    edges: dict[Node, Node] = {}
    for limit in limits(setting):
        if limit.base == x and not limit.strict and limit.value.op != "exp":
            with suppress(InputError):
                edges.setdefault(written(setting.field, Reader(setting).monomial(limit.value)), limit.value)

    def as_typed(part: Node) -> Node:
        return (
            Node(part.op, *map(as_typed, part.args)) if part.op in ("min", "max") else edges.get(part, part)
        )

    return as_typed(written(setting.field, value))


def _exponent(setting: Setting, node: Node) -> Node | None:
    """The power of the one varying variable as it grows, if the node is such a power up to logarithms."""
    if len(setting.varying) != 1:
        return None
    n = name(*setting.varying)
    grows = setting.growing is not None or (n.text == "n" and not _is_capped(setting, n))
    reader = Reader(replace(setting, growing=n, ranges=(Node("->", n, INFINITY),), constants={}, taken={}))
    if not grows and any(
        part.op not in ("^", "/", "sqrt", "name") and n.text in part.names for part in node.walk()
    ):
        return None
    with suppress(InputError):
        field, zero = setting.field, setting.field.number(0)
        each = [
            [field.factored(x.powers.get(n, zero)) for x in reader.leading(terms)]
            for terms in reader.of(node)
        ]
        return chosen("min", [chosen("max", exponents) for exponents in each])
    return None


def _is_capped(setting: Setting, n: Node) -> bool:
    """Whether it stays bounded, as with n <= 1, so that its leading power need not be the highest."""
    return setting.readily_proves(Node("<~", n, ONE), *setting.bounds)


def notes(setting: Setting, typed: Setting, scales: list[Scale]) -> Iterator[str]:
    """Plain sentences on what was taken for granted. `typed` is the setting before n was read as large."""
    if setting.eventual and not typed.eventual:
        yield "n is read as large: the order holds beyond some threshold."
    if setting.growing is None and not setting.eventual:
        exact = Inquiry(setting.solver, [setting.given, *(c for c in typed.ranges if not is_asymptotic(c))])
        if loose := [x for x in sorted(setting.varying) if not exact.follows(Node(">", name(x), ZERO))]:
            yield f"Only positive values of {in_words(loose)} are considered."
    tied = every(*(c for c in typed.ranges if c.names - typed.varying)).names & typed.varying
    for x in map(name, sorted(tied) if setting.growing is None else ()):
        if setting.readily_proves(Node("~=", x, ONE)):
            yield f"The assumptions keep {x.text} between two constants, so this proves no rate in {x.text}."
    if setting.restricted:
        yield f"Only choices with {text_of(every(*setting.restricted))} are considered."
    if constants := [text_of(factor) for factor in setting.constants if factor.names]:
        yield f"Constant factors ({', '.join(constants)}) are taken as positive and do not affect the order."
    if whole := [text for text in typed.tuned if text in typed.integers]:
        yield f"Rounding {in_words(whole)} to an allowed whole number keeps the order."
    for meaning in (scale.meaning for scale in scales if len(scale.meaning.names & set(typed.tuned)) > 1):
        yield f"In rounding a choice or moving it within its bounds, keep the value of {text_of(meaning)}."
