"""`balance`, and what it answers. Input is read here; the work is done in a process that can be stopped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from symbolic.language.printing import latex_of
from symbolic.language.scope import Definitions, Scope, quantity
from symbolic.language.sympy_bridge import to_sympy
from symbolic.language.tree import InputError, Node
from symbolic.limits import MAX_TUNED, TIMEOUT
from symbolic.results import Decision, Explained, Status
from symbolic.worker import best_answer

if TYPE_CHECKING:
    import sympy

_BRACKET = r"(?=\s*(?:\(|\\left|\\[bB]ig))"
_THETA = re.compile(r"^([\s$]*)(\\?)(?:Theta|Θ)" + _BRACKET)
_ONE_SIDED = re.compile(r"[\s$]*(?:[OoΩ]|\\?Omega|\\mathcal\s*\{?O\}?)" + _BRACKET)


class Exact(NamedTuple):
    """Where a sum of two powers is least over all positive choices, and its value there, with constants."""

    minimiser: dict[str, str]
    minimum: str


@dataclass(frozen=True)
class Regime:
    """Where all of `when` holds, the least order of the sum is `order`, and `tuning` reaches it.

    Both are in the input syntax, and hold up to constant factors. When one variable n alone varies, they
    are n^rate and n^choice up to logarithms. Otherwise `rate` is None and `choices` is empty.
    """

    when: tuple[str, ...]
    rate: "sympy.Expr"
    choices: "dict[str, sympy.Expr]"
    unique: bool | None  # whether no other `choices` reach the rate in the regime; None if not examined
    order: str
    tuning: dict[str, str]
    exact: Exact | None = None


@dataclass(frozen=True, kw_only=True)
class Balance(Explained):
    """The least order of a sum, in regimes that together cover the assumptions."""

    status: Status
    regimes: tuple[Regime, ...] = ()
    unbounded: str = "false"  # the condition under which the sum can be made as small as we please
    claimed: Decision | None = None  # whether the claimed order and rate, if given, are the true ones
    constant_depends_on: tuple[str, ...] = ()
    # What the answer needs beyond the assumptions: that factors such as C or log(1/delta) are positive.
    provided: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        """So that `assert balance(...)` passes only if it is solved, and what was claimed is proved."""
        return self.status == "solved" and (self.claimed is None or bool(self.claimed))


class Question(NamedTuple):
    """A balance as it is handed to the process that solves it."""

    scope: Scope
    varying: frozenset[str]  # without the tuned variables
    total: Node
    order: Node | None
    rate: Node | None


def balance(
    terms: str,
    *,
    over: Sequence[str],
    assume: Sequence[str] = (),
    integer: Sequence[str] = (),
    define: Definitions = None,
    vary: Sequence[str] | None = None,
    order: str | None = None,
    rate: str | None = None,
    timeout: float = TIMEOUT,
) -> Balance:
    """Finds the least order of the sum over all positive values of the variables `over`, and proves it.

    The order shows how the sum depends on the variables that `vary`, by default n. With a claimed `order`,
    or a claimed exponent `rate`, the result's `claimed` says whether that is the true one.

    >>> found = balance("log(K)/eta + eta*T*K", over=["eta"], vary=["T", "K"], assume=["T >= 1", "K >= 2"])
    >>> found.regimes[0].order, found.regimes[0].tuning
    ('sqrt(K*T*log(K))', {'eta': 'sqrt(log(K)/(K*T))'})
    >>> (regime,) = balance("tau + (n/tau)^(d/(2*s))", over=["tau"], assume=["s > 0", "d >= 1"]).regimes
    >>> regime.rate, regime.choices, regime.unique
    (d/(d + 2*s), {'tau': d/(d + 2*s)}, True)
    """
    texts = {"total": terms, "order": _bare(order), "rate": rate}
    texts = {role: text for role, text in texts.items() if text is not None}
    scope = Scope(texts.values(), assume, integer, define, vary=vary, tuned=over)
    trees = dict(zip(texts, map(quantity, scope.subject), strict=True))
    named = {"n", *_indexed(scope, "n")} if scope.varying is None else scope.varying
    varying = frozenset(named).difference(scope.tuned)
    question = Question(scope, varying, trees["total"], trees.get("order"), trees.get("rate"))
    _validate(question)
    undecided = Balance(status="undecided", reason="")
    found = best_answer("symbolic.balancing.problem.solve", question, timeout=timeout, undecided=undecided)
    if len(trees) > 1 and found.status == "solved" and found.claimed is None:
        reason = "The order was found, but the claim about it was not settled."
        found = replace(
            found, claimed=Decision(verdict="undecided", reason=reason, cut_short=found.cut_short)
        )
    return replace(
        found,
        regimes=tuple(map(_with_sympy, found.regimes)),
        latex=latex_of(question.total),
        given=scope.given,
        notes=(*scope.notes, *_following(question), *_merged(question), *found.notes),
        read_as=scope.read_as,
    )


def _bare(order: str | None) -> str | None:
    """X for Theta(X), which is what a claimed order means."""
    if not isinstance(order, str):
        return order
    if _ONE_SIDED.match(order):
        raise InputError(
            "a claimed order is checked both ways; give it bare, as in sqrt(n), or in Theta(...)"
        )
    return _THETA.sub(lambda found: found[1] + (r"\," if found[2] else ""), order)


def _indexed(scope: Scope, index: str) -> list[str]:
    """The names with this subscript, such as d_n, unless they are tuned."""
    return [text for text in sorted(scope.names.difference(scope.tuned)) if index in text.split("_")[1:]]


def _validate(question: Question) -> None:
    scope, varying, total, order, rate = question
    if not 1 <= len(scope.tuned) <= MAX_TUNED:
        raise InputError(f"give from 1 to {MAX_TUNED} variables to tune")
    if absent := [text for text in scope.tuned if text not in total.names]:
        raise InputError(f"the sum does not hold {absent[0]}")
    for x in scope.tuned:
        if indexed := _indexed(scope, x):
            raise InputError(
                f"write out how {indexed[0]} depends on {x}, which is tuned; if it does not, rename it"
            )
    if not varying or not varying <= scope.names:
        cause = "nothing varies but what is tuned" if not varying else "the sum does not hold n"
        raise InputError(f"{cause}; name the variables that the order should show, as in --vary T")
    if order is not None and (tuned := sorted(order.names.intersection(scope.tuned))):
        raise InputError(f"the claimed order holds {tuned[0]}, which is tuned; give the order after tuning")
    if rate is not None and len(varying) > 1:
        raise InputError("a rate is the exponent of one variable, but several vary; claim an order instead")
    if rate is not None and not rate.names.isdisjoint([*varying, *scope.tuned]):
        (n,) = varying
        raise InputError(f"give the rate as an exponent of {n}, in the parameters alone: 1/2 for sqrt({n})")


def _following(question: Question) -> list[str]:
    """A note on each name that varies with n, where the user named none."""
    others = question.varying - {"n"} if question.scope.varying is None else ()
    return [f"{text} is taken to vary, since its index does." for text in sorted(others)]


def _merged(question: Question) -> list[str]:
    """A note on each name that is defined as n, since it then cannot vary apart from it."""
    pairs = [(key.text, body.text) for key, body in question.scope.definitions.items()]
    return [
        f"{key} is the same variable as {body} here. If it is another, leave out the definition and use --vary {key}."
        for key, body in pairs
        if body == "n"
    ]


def _with_sympy(regime: Regime) -> Regime:
    choices = {text: to_sympy(x) for text, x in regime.choices.items()}
    return replace(regime, rate=regime.rate and to_sympy(regime.rate), choices=choices)
