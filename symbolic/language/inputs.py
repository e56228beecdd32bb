"""Reads all the formulas of a problem together, since each can settle what another means."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, TypeAlias

from symbolic.language.names import constants
from symbolic.language.names.lists import comma_notes
from symbolic.language.names.slips import Shared, refuse_run_together, refuse_shifted, refuse_unused
from symbolic.language.parser import parse, reading_notes
from symbolic.language.printing import text_of
from symbolic.language.sympy_bridge import assumed_by, from_sympy
from symbolic.language.tree import BINDERS, InputError, Node, every, is_whole, name, operands

if TYPE_CHECKING:
    import sympy

Formula: TypeAlias = "str | Node | sympy.Expr"
Definitions: TypeAlias = "Mapping[str, Formula] | None"

_OUTER_COMMA = re.compile(r"(?<!\\),(?![^{]*\})")


def is_latex(formula: Formula) -> bool:
    """A string is LaTeX if it holds a dollar sign or a backslash."""
    return isinstance(formula, str) and ("\\" in formula or "$" in formula)


def tree_of(formula: Formula, quantities: frozenset[str] = frozenset(), known: Collection[str] = ()) -> Node:
    """The tree of plain text, of LaTeX or of a SymPy expression. The `quantities` are read as calls.

    The names in `known` are variables, so that in LaTeX they multiply a bracket that follows them.
    """
    if isinstance(formula, Node):
        return formula
    if not isinstance(formula, str):
        return from_sympy(formula)
    if not is_latex(formula):
        return parse(formula, quantities)
    from symbolic.language.latex.readings import parse_latex  # its tables would slow every start

    return parse_latex(formula, quantities, known)


def names_in(
    formula: Formula, quantities: frozenset[str] = frozenset(), *, sure: bool = False
) -> frozenset[str]:
    """The names in a formula. With `sure`, not the c of LaTeX's c(1 + x), which may be a function."""
    if not is_latex(formula):
        return tree_of(formula, quantities).names
    from symbolic.language.latex.readings import names_in_latex

    names, standing = names_in_latex(str(formula), quantities)
    return standing if sure else names


def variable(text: str) -> str:
    """The one spelling of a variable's name."""
    node = tree_of(text)
    if node.op != "name":
        raise InputError(f"'{text}' is not the name of a variable")
    return node.text


def variables(texts: Sequence[str]) -> list[str]:
    """The names, of which one text may hold several: "h, tau". A `Shared` text gives `Shared` names."""
    found = []
    for text in _listed(texts):
        for part in _OUTER_COMMA.split(str(text).replace("$", "")):
            spelt = variable(f"${part}$" if "$" in str(text) else part)
            found.append(Shared(spelt) if isinstance(text, Shared) else spelt)
    return list(dict.fromkeys(found))


def _listed(texts: Sequence[Formula]) -> Sequence[Formula]:
    return [texts] if isinstance(texts, str) else texts


class Inputs:
    """The trees of a problem as it was typed, with no definition put in yet.

    `declared` maps "integer", "vary", "tuned" and "pinned" to the names given under each.
    """

    def __init__(
        self,
        subject: Iterable[Formula],
        assume: Sequence[Formula],
        define: Mapping[str, Formula],
        declared: Mapping[str, list[str]],
        quantities: frozenset[str],
    ) -> None:
        subject, assume = list(subject), _listed(assume)
        sources = {variable(key): body for key, body in define.items()}
        if len(sources) < len(define):
            raise InputError("a name is defined twice, in two spellings")
        named = set(sources).union(*declared.values())
        formulas = [*subject, *assume, *sources.values()]
        known = named
        if any(map(is_latex, formulas)):
            known = named.union(*(names_in(formula, quantities, sure=True) for formula in formulas))
        self.subject = [tree_of(formula, quantities, known) for formula in subject]
        assumed = [tree_of(formula, quantities, known) for formula in assume]
        self.bodies = {key: tree_of(body, quantities, known) for key, body in sources.items()}
        self.pinned = [key for key in declared["pinned"] if not self.bodies[key].is_condition]
        users = [*self.subject, *assumed, *map(name, self.pinned)]
        _join_epsilons(self.bodies, users)
        self.needed = _in_order_of_need(self.bodies, users)
        self.defined = frozenset(self.bodies).difference(self.pinned)

        read = [*zip([*subject, *assume], self.subject + assumed, strict=True)]
        self.read_as = tuple(text_of(node) for formula, node in read if is_latex(formula))
        for key in (key for key in self.needed if key in sources):
            read.append((sources[key], self.bodies[key]))
            self.read_as += (f"{key} = {text_of(self.bodies[key])}",) if is_latex(sources[key]) else ()
        assumed += _assumed_by_symbols([formula for formula, _ in read], self.bodies)
        self.assumptions, self.whole = _without_integers(assumed, self.defined)
        # SymPy has constants of its own, so its symbols are variables whatever they are called.
        symbols = [node.names for formula, node in read if hasattr(formula, "free_symbols")]
        self.variables = constants.bounded(self.subject, assumed).union(named, *symbols)

        used = frozenset(self.needed).union(*(node.names for _, node in read))
        plain = [node for formula, node in read if isinstance(formula, str) and not is_latex(formula)]
        # Whatever is tuned is tuned against n, even where n was typed only as part of nh.
        beside = used | {"n"} if declared["tuned"] else used
        beside |= {part.args[1].text for node in plain for part in node.walk() if part.op in BINDERS}
        self.notes = refuse_run_together(plain, beside, named, assumed)
        for formula, node in read:
            if isinstance(formula, str) and node in plain:
                self.notes += [*reading_notes(formula), *(comma_notes(node) if "," in formula else ())]
        refuse_shifted(self.bodies, every(*self.subject).names - every(*assumed).names)
        in_doubt = sorted(used.intersection(constants.VALUES).difference(self.bodies))
        self.notes += [constants.note(text, text in self.variables) for text in in_doubt]
        refuse_unused(variables(list(define)), "define", used | quantities)
        for role in ("integer", "vary"):
            refuse_unused(declared[role], role, used | quantities)


def _join_epsilons(bodies: dict[str, Node], users: list[Node]) -> None:
    """eps and epsilon print alike, so where both occur, one is defined as the other."""
    if {"eps", "epsilon"} <= set(bodies).union(*(node.names for node in [*users, *bodies.values()])):
        alias, kept = ("eps", "epsilon") if "epsilon" in bodies else ("epsilon", "eps")
        bodies.setdefault(alias, name(kept))


def _assumed_by_symbols(formulas: list[Formula], defined: Collection[str]) -> list[Node]:
    found = [node for f in formulas if hasattr(f, "free_symbols") for node in assumed_by(f)]
    return [node for node in dict.fromkeys(found) if node.names.isdisjoint(defined)]


def _without_integers(assumed: list[Node], defined: Collection[str]) -> tuple[list[Node], list[str]]:
    """Parts the variables that are assumed to be whole from the other assumptions."""
    others, whole = [], []
    for node in assumed:
        parts = operands("and", node)
        marks = [
            part
            for part in parts
            if part.args and part.args[0].op == "name" and part == is_whole(part.args[0])
        ]
        marks = [part for part in marks if part.names.isdisjoint(defined)]
        whole += [part.args[0].text for part in marks]
        rest = [part for part in parts if part not in marks]
        if not marks or rest:
            others.append(every(*rest) if marks else node)
    return others, whole


def _in_order_of_need(bodies: Mapping[str, Node], users: list[Node]) -> list[str]:
    """The definitions that are used, each after those that it uses."""
    needs: dict[str, frozenset[str]] = {}
    pending = [key for node in users for key in node.names]
    while pending:
        if (key := pending.pop()) in bodies and key not in needs:
            needs[key] = bodies[key].names
            pending += needs[key]
    try:
        return [key for key in TopologicalSorter(needs).static_order() if key in bodies]
    except CycleError as error:
        raise InputError(f"the definitions go round in a circle: {' -> '.join(error.args[1])}") from None
