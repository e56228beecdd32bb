"""Replaces each sum and integral by a closed form, times an unknown that stays between two positive constants."""

from symbolic.algebra.exact import constant
from symbolic.calculus.sums import has_sums
from symbolic.estimating.proving.setting import Setting
from symbolic.estimating.proving.terms import Sum, UnsupportedError
from symbolic.estimating.statements import is_whole
from symbolic.estimating.summing.integrals import (
    TWO,
    DivergentError,
    Integral,
    has_exponential,
    is_long,
    on_range,
)
from symbolic.estimating.summing.summands import SplitError, Summand, VanishingError, decided
from symbolic.language.printing import text_of
from symbolic.language.tree import (
    BINDERS,
    FALSE,
    INFINITY,
    ONE,
    TRUE,
    ZERO,
    Node,
    fold,
    name,
    negation,
    number,
    some,
)

MINUS_INFINITY = Node("neg", INFINITY)
LAST_TERM_APART = 2  # Up to this index, a term that breaks the pattern is written out, as log j at j = 1.


class Replacer:
    """Rewrites trees under a setting, and collects what is known of the unknown factors."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.unknowns: dict[Node, Node] = {}  # each with the condition under which it stays away from 0
        self.orders: dict[Node, Node] = {}  # of the sums and integrals that were typed
        self.divergent: Node | None = None

    def facts(self) -> list[Node]:
        """The bounds on the unknown factors."""
        facts = []
        for k, when in self.unknowns.items():
            facts += [Node(">" if when == TRUE else ">=", k, ZERO), Node("<~", k, ONE)]
            facts.append(Node("<~", ONE, k) if when == TRUE else some(negation(when), Node("<~", ONE, k)))
        return facts

    def replaced(self, node: Node) -> Node:
        """The tree without sums and integrals."""
        if not has_sums(node):
            return node
        if node.op not in BINDERS:
            return Node(node.op, *map(self.replaced, node.args))
        if node not in self.orders:
            try:
                self.orders[node] = self._closed(self.setting, node)
            except DivergentError:
                self.divergent = node
                raise
        return self.orders[node]

    def _closed(self, setting: Setting, node: Node) -> Node:
        body, index, low, high = node.args
        if has_sums(low) or has_sums(high) or low == INFINITY or high == MINUS_INFINITY:
            raise UnsupportedError(f"No rule applies to the limits of {text_of(node)}.")
        for end in (low, high):
            if (
                need := setting.doubtful_need(end) if end not in (INFINITY, MINUS_INFINITY) else None
            ) is not None:
                raise UnsupportedError(
                    f"A limit of {text_of(node)} needs {text_of(need)}, which was not proved."
                )
        x = index
        while x.text in setting.varying or x.text in setting.solver.names:
            x = name(x.text + "'")
        return self._over(setting, body.replace({index: x}), x, low, high, node.op == "sum")

    def _over(self, setting: Setting, f: Node, x: Node, low: Node, high: Node, discrete: bool) -> Node:
        """Brings the range into [0, inf]."""
        if discrete and low != MINUS_INFINITY:
            low = _tidy(setting, low if is_whole(low, setting.solver.integers) else Node("ceil", low))
        if low != MINUS_INFINITY and high != INFINITY and not decided(setting, Node("<=", low, high)):
            return ZERO if discrete else Node("neg", self._over(setting, f, x, high, low, discrete))
        if low != MINUS_INFINITY and decided(setting, Node(">=", low, ZERO)):
            return self._in_whole_cases(setting, f, x, low, high, discrete)
        mirrored, far = (
            f.replace({x: Node("neg", x)}),
            INFINITY if low == MINUS_INFINITY else Node("neg", low),
        )
        if high != INFINITY and decided(setting, Node("<=", high, ZERO)):
            return self._over(setting, mirrored, x, _tidy(setting, Node("neg", high)), far, discrete)
        left = self._over(setting, mirrored, x, ONE if discrete else ZERO, far, discrete)
        return Node("+", left, self._over(setting, f, x, ZERO, high, discrete))

    def _in_whole_cases(
        self, setting: Setting, f: Node, x: Node, low: Node, high: Node, discrete: bool
    ) -> Node:
        """Cases must cover all points. But one on 1/h, found inside the range from 0 to h, leaves out h = 0."""
        may_be_empty = not discrete and high != INFINITY
        if may_be_empty and setting.shapes.shows(Node(">=", low, high)):
            return ZERO
        try:
            return self._positive(setting, f, x, low, high, discrete)
        except SplitError as split:
            if (need := setting.doubtful_need(split.cases[0])) is None:
                raise
            if may_be_empty and not decided(setting, Node("<", low, high)):
                return ZERO
            raise UnsupportedError(
                f"The cases of a sum or integral need {text_of(need)}, which was not proved."
            ) from None

    def _positive(self, setting: Setting, f: Node, x: Node, low: Node, high: Node, discrete: bool) -> Node:
        """Tries the rules; failing that, writes out the first term, or moves the origin to where a factor vanishes."""
        if low != ZERO and not decided(setting, Node(">", low, ZERO)):
            low = ZERO
        early = discrete and low.op == "number" and int(low.text) <= LAST_TERM_APART
        summand = on_range(setting, x, low, high, closed=discrete)
        try:
            inner = self._inner(summand, f)
            if (need := summand.setting.doubtful_need(inner)) is not None:
                raise UnsupportedError(
                    f"A summand needs {text_of(need)}, which was not proved on all its range."
                )
            if (
                discrete
                and low == ZERO
                and not _only_in_exponents(summand.terms.tree(summand.terms.of(inner)), x)
            ):
                raise UnsupportedError("A power of the index has no order at 0.")
            return self._termwise(setting, summand, inner, low, high, discrete, early)
        except UnsupportedError as error:
            root = _root(summand, error.factor) if isinstance(error, VanishingError) else None
            if root is not None and (not discrete or is_whole(root, setting.solver.integers)):
                return self._recentred(setting, f, x, low, high, discrete, root)
            if not early or has_sums(f):
                raise
        rest = self._over(setting, f, x, number(int(low.text) + 1), high, discrete)
        return Node("+", f.replace({x: low}), rest)

    def _inner(self, summand: Summand, f: Node) -> Node:
        """The summand with the orders of inner sums put in. That keeps its order if they are factors of it."""
        if not has_sums(f):
            return f
        if f.op in BINDERS:
            inner = Replacer(summand.setting)
            try:
                order = inner._closed(summand.setting, f)
            except (SplitError, DivergentError):
                raise UnsupportedError(
                    f"The order of {text_of(f)} was not found for each outer index."
                ) from None
            if set(inner.unknowns.values()) <= {TRUE} and order.op == "*":
                return order.replace(dict.fromkeys(inner.unknowns, ONE))
        fixed_power = (
            f.op == "^" and not f.args[1].names & summand.setting.varying and not has_sums(f.args[1])
        )
        if f.op not in ("*", "/", "sqrt") and not fixed_power:
            raise UnsupportedError(f"No rule applies to the inner sum in {text_of(f)}.")
        return Node(f.op, *(self._inner(summand, arg) for arg in f.args))

    def _termwise(
        self, setting: Setting, summand: Summand, f: Node, low: Node, high: Node, discrete: bool, early: bool
    ) -> Node:
        terms = summand.terms
        parts = [{monomial: c} for monomial, c in terms.of(f).items()]
        if len(parts) > 1 and not all(
            summand.setting.holds(Node(">=", terms.tree(part), ZERO)) for part in parts
        ):
            parts = [terms.of(f)]
        orders = []
        for part in parts:
            tamed = summand.tamed(part)
            for piece in terms.of(tamed).items():
                orders.append(
                    self._order(setting, summand, terms.tree(dict([piece])), low, high, discrete, early)
                )
            _require_one_sign(summand, terms.of(tamed))
        full = _has_full_order(setting, summand, f, low, high, discrete)
        if full != TRUE and early and Node("log", summand.x) in summand.raised:
            raise UnsupportedError("The first term vanishes.")
        order = fold("+", orders)
        if (need := setting.doubtful_need(order)) is not None:
            raise UnsupportedError(f"The order of a sum needs {text_of(need)}, which was not proved.")
        unknown = name(f"#k{len(self.unknowns)}")
        self.unknowns[unknown] = full
        return Node("*", unknown, _tidy(setting, order))

    def _order(
        self, setting: Setting, summand: Summand, f: Node, low: Node, high: Node, discrete: bool, early: bool
    ) -> Node:
        """A sum has the order of the integral plus its first term, and its last if the terms may rise steeply."""
        integral, shape = Integral(summand, f), summand.factors(summand.terms.of(f))
        steep = bool(shape.rate) and (set(shape.rate) != {()} or bool(shape.shape - summand.terms.one))
        if discrete and steep and high != INFINITY and not is_whole(high, setting.solver.integers):
            high = Node("floor", high)
        try:
            order = integral.order(low, high, padded=early and not steep)
        except DivergentError:
            if not discrete and high != INFINITY and not decided(setting, Node("<", low, high)):
                return ZERO
            summand.require(Node("!=", summand.terms.tree(shape.constant), ZERO))
            raise
        ends = [low, high] if steep and high != INFINITY else [low]
        return fold("+", [*map(integral.at, ends), order]) if discrete else order

    def _recentred(
        self, setting: Setting, f: Node, x: Node, low: Node, high: Node, discrete: bool, root: Node
    ) -> Node:
        """Counts the index from a root that lies beyond an end, on the half of the range that is nearer to it."""

        def part(body: Node, start: Node, end: Node) -> Node:
            return self._over(setting, body, x, _tidy(setting, start), _tidy(setting, end), discrete)

        if setting.holds(Node("<=", root, low)) and setting.holds(Node(">", root, ZERO)):
            end = high if high == INFINITY else Node("-", high, root)
            return part(f.replace({x: Node("+", x, root)}), Node("-", low, root), end)
        if high == INFINITY or not setting.holds(Node(">=", root, high)):
            raise UnsupportedError(f"The summand may vanish or change sign at {text_of(root)}.")
        mirrored, half = f.replace({x: Node("-", root, x)}), Node("/", root, TWO)
        if decided(setting, Node(">=", low, half)):
            return part(mirrored, Node("-", root, high), Node("-", root, low))
        if not decided(setting, Node(">", high, half)):
            raise UnsupportedError(f"The order of the summand near {text_of(root)} was not found.")
        both = Node("+", part(f, low, half), part(mirrored, Node("-", root, high), half))
        # The middle term may count twice, which changes a sum of one sign by a factor of 2 at most.
        on_range(setting, x, low, high, closed=discrete).require(Node(">=", f, ZERO))
        unknown = name(f"#k{len(self.unknowns)}")
        self.unknowns[unknown] = TRUE
        return Node("*", unknown, both)


def _tidy(setting: Setting, node: Node) -> Node:
    if node == INFINITY:
        return node
    return number(k) if (k := constant(node)) is not None else setting.terms.tree(setting.terms.of(node))


def _require_one_sign(summand: Summand, a: Sum) -> None:
    """Several terms may share one unknown factor only if none is negative."""
    for monomial, c in a.items() if len(a) > 1 else ():
        summand.require(Node(">=", summand.terms.tree({monomial: c}), ZERO))


def _only_in_exponents(node: Node, x: Node) -> bool:
    return node.op == "exp" or (node != x and all(_only_in_exponents(arg, x) for arg in node.args))


def _has_full_order(
    setting: Setting, summand: Summand, f: Node, low: Node, high: Node, discrete: bool
) -> Node:
    """A condition under which raising the logarithms kept the order. Otherwise it gave an upper bound only.

    A power of the index spreads its weight over a doubling, on most of which a logarithm is far from its zero.
    An exponential may put all the weight on that zero, and two logarithms may vanish at the only two indices.
    """
    if not summand.raised:
        return TRUE
    steep = has_exponential(summand.terms.tree(summand.terms.of(f)), summand.x)
    if steep or (discrete and len(summand.raised) > 1):
        return FALSE
    return TRUE if setting.holds(is_long(low, high)) else is_long(low, high)


def _root(summand: Summand, factor: Node) -> Node | None:
    """Where a factor that is linear in the index vanishes."""
    terms = summand.terms
    a, x = terms.of(factor.args[0] if factor.op == "abs" else factor), next(iter(terms.of(summand.x)))
    if x not in a or a[x].constant() is None:
        return None
    root = terms.tree(terms.scaled({m: c for m, c in a.items() if m != x}, -terms.one / a[x]))
    return None if summand.x.text in root.names else root
