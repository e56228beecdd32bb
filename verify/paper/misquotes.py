"""Does a theorem of the paper give the bound that is quoted from it? Its own bound is its formal statement's."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from symbolic import TIMEOUT, InputError
from symbolic.inference.statements import WHOLE, Statement, has_quantity, names_in
from symbolic.language.printing import latex_of, text_of
from symbolic.language.tree import FALSE, INFINITY, ONE, ZERO, Node, name, number
from symbolic.worker import best_answer
from verify.claims import Claim
from verify.drafts.quoting.answer import Quoted
from verify.drafts.quoting.judging import Judgement, Quote
from verify.drafts.quoting.reading import EPS, LITTLE_O, N, Typed, read, without_little_o
from verify.engine.asking import hypotheses
from verify.engine.parameters import Value, shown
from verify.inferences import Formal
from verify.paper import audited
from verify.paper.facts.notation import NOTATION
from verify.paper.facts.reciprocal import P, Q

_ORDER = name("s")
_HELD_EPS = name("eps_0")  # the theorem's eps as a parameter like any other
_CONSTANT = re.compile(r"[CcK](?:_\w+|\d)?")


class _Bound(NamedTuple):
    """A formula that bounds a quantity in a formal statement."""

    stated: Statement
    quantity: Node
    formula: Node
    is_upper: bool

    @property
    def given(self) -> list[Node]:
        return [c for c in (*self.stated.vocabulary.throughout, *self.stated.given) if not has_quantity(c)]

    @property
    def known(self) -> frozenset[str]:
        return names_in(self.given) | (self.stated.fixed & self.stated.names)

    @property
    def varying(self) -> frozenset[str]:
        return self.stated.names - self.stated.fixed


def judge(id: str, bound: str, at: str = "", timeout: float = TIMEOUT) -> Quoted:
    r"""Whether the claim with this id gives the bound, for all parameters or at those set by `at`.

    >>> judge("thm6", r"$n^{1-\beta/d+\varepsilon}\log n$", at="p=inf").verdict
    'proved'
    """
    claim = audited().by_id[id]
    bounds = _bounds(claim)
    typed = read(bound, bounds[0].known | P.names)
    own = _meant(id, bounds, typed)
    values = hypotheses.parse(at, claim) if at.strip() else {}
    # A bound up to a constant says nothing at one value of what grows.
    growing = N.names if N.text in own.formula.names else own.varying
    values = {text: x for text, x in values.items() if text not in growing}
    quote = _quote(own, typed.bound, _constants(id, typed.bound, own.known), values)
    as_read = without_little_o(typed.bound, own.is_upper)
    answer = Quoted(
        verdict="refuted",
        reason="",
        stated=_in_p(quote.stated),
        holds_when="false",
        latex=latex_of(as_read),
        read_as=(text_of(as_read),),
    )
    if typed.is_upper not in (None, own.is_upper):
        kind = "an upper" if own.is_upper else "a lower"
        return replace(answer, reason=f"{id} gives {kind} bound, and this is not one.")
    here = " at " + ", ".join(f"{text} = {shown(x)}" for text, x in values.items()) if values else ""
    undecided = Judgement(verdict="undecided", reason="")
    found = best_answer("verify.drafts.quoting.judging.judge", quote, timeout=timeout, undecided=undecided)
    answer = replace(answer, queries=found.queries, cut_short=found.cut_short)
    return _worded(answer, found, id, f"the {'' if own.is_upper else 'lower '}bound {text_of(as_read)}", here)


def _quote(own: _Bound, typed: Node, constants: list[str], values: Mapping[str, Value]) -> Quote:
    """The two bounds and the hypotheses, with the tuning put in, and 1/q for p."""
    tuning: dict[Node, Node] = {}
    given = []
    for condition in own.given:
        if condition.op == "==" and condition.args[0].op == "name":
            tuning[condition.args[0]] = condition.args[1].replace(tuning)
        else:
            given.append(condition)
    chosen = typed.names.union(values)
    tied = names_in(x for key, x in tuning.items() if key.text in chosen)
    is_held = EPS.text in tied.union(values)
    limits = [c.args[0] for c in given if c.op == "<" and c.args[1] == _ORDER]
    if (
        limits
        and own.quantity.text == "regret"
        and EPS.text not in own.known
        and _ORDER.text not in chosen | tied
    ):
        # KAAR's order s is the forecaster's choice, so a quote without it may take s as near its limit as it likes.
        tuning[_ORDER] = Node("+", limits[0], EPS)
    tuning |= {name(text): number(x) for text, x in values.items() if text in own.varying and x is not None}
    given = [c.replace(tuning) for c in (*given, *_settings(values))]
    stated, quoted = own.formula.replace(tuning), typed.replace(tuning).replace({P: Node("/", ONE, Q)})

    # Some eps must meet the hypotheses. If the quote ties that eps down, no smaller one may take its place.
    held = [c.replace({EPS: _HELD_EPS}) for c in given]
    if is_held:
        given, stated, quoted = held, stated.replace({EPS: _HELD_EPS}), quoted.replace({EPS: _HELD_EPS})
    elif EPS.text in own.known:
        given += [c for c in held if _HELD_EPS.text in c.names]
    given += [Node(">", name(text), ZERO) for text in constants]
    given += [Node("->", N, INFINITY)] if N.text in stated.names else []
    return Quote(
        stated=stated,
        quoted=without_little_o(quoted, own.is_upper),
        is_upper=own.is_upper,
        given=tuple(given),
        varying=own.varying,
        integers=frozenset(text for text in own.known if own.stated.vocabulary.names.get(text) in WHOLE),
        cancelled=Q.names if P.text in typed.names else frozenset(),
    )


def _worded(answer: Quoted, found: Judgement, id: str, quoted: str, here: str) -> Quoted:
    if found.verdict == "proved":
        reason = f"{id} gives {quoted} up to a constant{here or ', under its own hypotheses'}."
        return replace(answer, verdict="proved", reason=reason, holds_when="true")
    if found.verdict == "vacuous":
        return replace(answer, reason=f"{id} does not apply{here}.")
    if found.verdict == "undecided":
        reason = f"Whether {id} gives {quoted}{here} was not decided. Its own is {answer.stated}."
        return replace(answer, verdict="undecided", reason=reason, holds_when=None)
    witness = dict(_as_typed(text, x) for text, x in found.witness.items())
    example = ", ".join(f"{text} = {x}" for text, x in witness.items())
    region = None if found.region is None else _in_p(found.region)
    sentences = [f"{id} does not give {quoted}{here}: its own is {answer.stated}."]
    if found.region == FALSE:
        sentences += [] if here else ["It gives the quoted one for no parameters."]
    else:
        sentences += [f"It gives the quoted one exactly when {region}."] if region else []
        sentences += [f"It does not at {example}."] if example else []
    return replace(answer, reason=" ".join(sentences), holds_when=region, witness=witness)


def _bounds(claim: Claim) -> list[_Bound]:
    found = []
    for stated in claim.formal.values() if isinstance(claim, Formal) else ():
        for part in stated.shown:
            if part.op in ("<~", ">~") and has_quantity(part.args[0]) != has_quantity(part.args[1]):
                formula, quantity = sorted(part.args, key=has_quantity)
                found.append(
                    _Bound(stated, quantity, formula, (quantity == part.args[0]) == (part.op == "<~"))
                )
    if not found:
        theorems = ", ".join(audited().headlines)
        raise InputError(
            f"{claim.id} has no formal bound that a quote could be checked against, as {theorems} have"
        )
    return found


def _meant(id: str, bounds: list[_Bound], typed: Typed) -> _Bound:
    """The claim's bound that points the quote's way, or else its first, on the scale of the quote."""
    own = next((bound for bound in bounds if bound.is_upper == typed.is_upper), bounds[0])
    if sum(bound.is_upper == own.is_upper for bound in bounds) > 1:
        raise InputError(f"{id} has several bounds, so it is not clear which is quoted")
    if not typed.has_left or own.quantity.op not in ("+", "*", "/", "^"):
        return own
    if typed.is_scaled and own.quantity.op == "/" and own.quantity.args[1] == N:
        return own._replace(formula=Node("*", own.formula, N))
    raise InputError(f"{id} bounds {_in_p(own.quantity)}; give its bound with no left side")


def _constants(id: str, typed: Node, known: frozenset[str]) -> list[str]:
    """The names such as C, which stand for positive constants. Any other that the claim lacks is refused."""
    names = sorted((known - {Q.text}) | ({P.text} if Q.text in known else set()) | {EPS.text})
    others = sorted(typed.names.difference(names, LITTLE_O.names))
    in_exponents = names_in(part.args[-1] for part in typed.walk() if part.op in ("^", "exp"))
    if unknown := [text for text in others if not _CONSTANT.fullmatch(text) or text in in_exponents]:
        raise InputError(
            f"{id} has no {unknown[0]}; write the bound in {', '.join(names)}, with C for a constant"
        )
    return others


def _settings(values: Mapping[str, Value]) -> list[Node]:
    found = []
    for text, value in values.items():
        if text == P.text and value != 0:
            found.append(Node("==", Q, ZERO if value is None else number(1 / value)))
        else:
            found.append(FALSE if value is None or text == P.text else Node("==", name(text), number(value)))
    return found


def _as_typed(text: str, x: str) -> tuple[str, str]:
    """A name and its value, as the paper has them."""
    if text != Q.text:
        return EPS.text if text == _HELD_EPS.text else text, x
    is_fraction = re.fullmatch(r"[\d/]+", x)
    return P.text, "inf" if x == "0" else str(1 / Fraction(x)) if is_fraction else f"1/({x})"


def _in_p(node: Node) -> str:
    restyled = NOTATION.restyle(node.replace({_HELD_EPS: EPS}))
    return text_of(restyled.replace({Node("==", INFINITY, P): Node("==", P, INFINITY)}))
