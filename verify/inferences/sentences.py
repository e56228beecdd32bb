"""A claim's statement, proof and numbers, printed from the formulas that are checked."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from symbolic.inference.statements import AGAINST_ZERO, NUMBERS, WHOLE, Statement, has_quantity, names_in
from symbolic.inference.steps import Cases, Follows, Induction, Setting, Step
from symbolic.inference.typesetting import with_constant
from symbolic.language.printing import in_words, text_of
from symbolic.language.tree import ESTIMATES, INFINITY, ZERO, InputError, Node, name, number, operands
from verify.inferences.notation import Notation

BOUND = "the bound"
_PIECE = re.compile(r"\$[^$]*\$|`([^`]+)`|\{(\w+)\}")
_SLOT = re.compile(r"<(\w+)>")
_MATHEMATICS = re.compile(r"[$<>=^≤≥≲≳]|\b(log|ln)\b")


@dataclass(frozen=True)
class PowerIn:
    """For `numbers`: the exponent of the one power in an abbreviation, or in the BOUND."""

    where: str


def filled(template: str, notation: Notation, phrases: Mapping[str, str]) -> str:
    """The template with its {placeholders} and its formulas in backticks typeset."""

    def piece(match: re.Match[str]) -> str:
        if match[1]:
            formula = notation.vocabulary.read(match[1])
            return f"${notation.typesetter.latex(formula)}$"
        if match[2] and match[2] not in {**notation.phrases, **phrases}:
            raise InputError(f"nothing is known as {match[0]} in: {template}")
        return {**notation.phrases, **phrases}[match[2]] if match[2] else match[0]

    return _PIECE.sub(piece, " ".join(template.split()))


def listing(notation: Notation, formulas: Sequence[str], *, constant: bool = False) -> str:
    """The formulas as prose. With `constant`, estimates are written with C."""
    trees = [notation.vocabulary.read(text) for text in formulas]
    return notation.typesetter.listing(map(with_constant, trees) if constant else trees)


def abbreviations(notation: Notation, let: Mapping[str, str]) -> dict[str, str]:
    """Each abbreviation as an equation."""
    equations = {
        short: Node("==", name(short), notation.vocabulary.read(text)) for short, text in let.items()
    }
    return {short: notation.typesetter.listing([equation]) for short, equation in equations.items()}


def sentence(template: str, notation: Notation, phrases: Mapping[str, str], *, formulas_only: bool) -> str:
    """The statement, which has to show each of the phrases. With `formulas_only` it may add no mathematics."""
    if missing := [key for key, phrase in phrases.items() if phrase and f"{{{key}}}" not in template]:
        raise InputError(f"this statement leaves out {{{missing[0]}}}: {template}")
    if formulas_only:
        quoted = [notation.vocabulary.read(text) for text in re.findall(r"`([^`]+)`", template)]
        if _MATHEMATICS.search(template) or any(
            part.op not in ("name", "call") for q in quoted for part in q.walk()
        ):
            raise InputError(
                f"a statement gets its formulas from placeholders, and may not add any: {template}"
            )
    return filled(template, notation, phrases)


def worded(notation: Notation, let: Mapping[str, str], tuning: Iterable[str], shown: Sequence[str]) -> str:
    """The template of a theorem, in the notation's words for the quantity that it bounds.

    There <M> is the quantity's argument, and <tuning> lists the tuning and the objects that are abbreviated.
    """
    read, wordings = notation.vocabulary.read, notation.wordings
    subject = next(
        (side for side in read(shown[0]).args if side.op == "call" and side.text in wordings), None
    )
    if subject is None:
        raise InputError(f"the notation has no words for a statement of {shown[0]}")
    wording = wordings[subject.text]
    args = dict(zip(notation.vocabulary.quantities[subject.text].parameters, subject.args, strict=True))
    objects = {short: wordings[value.text] for short in let if (value := read(let[short])).text in wordings}
    unworded = [
        short for short in let if short not in objects and notation.vocabulary.names.get(short) not in NUMBERS
    ]
    for key, arg in args.items():
        if f"<{key}>" not in wording and (arg != name(key) or key in unworded):
            raise InputError(f"the words for a statement of {subject.text} are about any {key}")
    tuned = [words.replace("<it>", f"{{{short}}}") for short, words in objects.items()]
    slots = {key: f"`{text_of(arg)}`" for key, arg in args.items()}
    slots["tuning"] = in_words([*tuned, *(f"{{{key}}}" for key in tuning)])
    put = in_words([f"{{{short}}}" for short in let if short not in objects])
    opening = f"Let {{given}}, and put {put}." if put else "Let {given}."
    return f"{opening} {_SLOT.sub(lambda slot: slots[slot[1]], wording)}"


def afterword(notation: Notation, statements: Sequence[Statement], tuned: Collection[str] = ()) -> str:
    """Sentences after the statement: which names are integers, what else is assumed, and what C may depend on.

    The `tuned` names are functions of other fixed names, and so need not be listed.
    """
    names = frozenset[str]().union(*(stated.names for stated in statements)) - set(notation.counts.split())
    whole = [name(text) for text in sorted(names) if notation.vocabulary.names[text] in WHOLE]
    verb = "is an integer" if len(whole) == 1 else "are integers"
    on_integers = f" Here {notation.typesetter.listing(whole)} {verb}." if whole else ""
    standing = [c for c in _standing(notation, names) if not c.names <= set(notation.counts.split())]
    throughout = f" Throughout, {notation.typesetter.listing(standing)}." if standing else ""
    return on_integers + throughout + _on_the_constant(notation, statements, tuned)


def _standing(notation: Notation, names: Collection[str]) -> list[Node]:
    """What the notation assumes of every statement with these names."""
    sorts = notation.vocabulary.names
    signed = [text for text in sorted(names) if sorts[text] in AGAINST_ZERO]
    return [*notation.vocabulary.throughout, *(Node(AGAINST_ZERO[sorts[x]], name(x), ZERO) for x in signed)]


def _on_the_constant(notation: Notation, statements: Sequence[Statement], tuned: Collection[str]) -> str:
    fixed = frozenset[str]().union(*(stated.fixed for stated in statements if stated.has_constant))
    if not any(stated.has_constant for stated in statements):
        return ""
    relations = {condition.op for stated in statements for condition in stated.shown}
    if {"<~", ">~"} <= relations:
        raise InputError("one C cannot be both large and small: write each estimate of a statement with <~")
    in_order = dict.fromkeys(text for text in [*sorted(notation.vocabulary.ambient), *notation.fixed.split()])
    shown = [name(*notation.restyle(name(text)).names) for text in in_order if text in fixed - {*tuned}]
    sources = [notation.typesetter.listing([each]) for each in shown]
    if any(c.op in ESTIMATES and c.op != "o" for stated in statements for c in stated.given):
        sources.append("the constants of the hypotheses")
    allowed = f"depends only on {in_words(sources)}" if sources else "is absolute"
    # One C need not serve two estimates: a negative bound wants a small one, and a positive bound a large one.
    written = sum(c.op in ("<~", ">~") for stated in statements for c in stated.shown)
    subject = {0: "Each constant", 1: "The constant $C > 0$"}.get(
        written, "Each $C > 0$ is a constant of its own, which"
    )
    return f" {subject} {allowed}."


def paragraphs(step: Step, notation: Notation, phrases: Mapping[str, str]) -> Iterator[str]:
    """The proof for a person. Cases and inductions are announced; an inference comes after its premises."""
    if isinstance(step, Follows):
        phrases = {**phrases, **abbreviations(notation, step.let)}
    own = []
    if isinstance(step, Follows | Cases | Induction):
        phrases = {**phrases, "claim": listing(notation, step.shown)} if step.shown else phrases
        own = [filled(step.why, notation, phrases)] if step.why else []
    if isinstance(step, Follows) and step.let:
        yield f"Put {in_words(list(abbreviations(notation, step.let).values()))}."
    within = [paragraph for part in step.parts for paragraph in paragraphs(part, notation, phrases)]
    yield from [*within, *own] if isinstance(step, Follows) else [*own, *within]


def naming_all(uses: Sequence[str], proof: Sequence[str]) -> list[str]:
    """The proof, with a last sentence for the premises that its author did not name."""
    unnamed = [f"[[{id}]]" for id in uses if not any(f"[[{id}]]" in paragraph for paragraph in proof)]
    if not unnamed:
        return list(proof)
    return [*proof, f"This {'also uses' if proof else 'follows from'} {in_words(unnamed)}."]


@dataclass(frozen=True)
class Parameters:
    """The hypotheses on plain numbers, in the input syntax, for `cite --at`."""

    given: list[str]
    integer: list[str]
    infinite: list[str]


def parameters(notation: Notation, setting: Setting) -> Parameters:
    """The hypotheses that mention no quantity. `p <= inf` among them says that p may be infinite."""
    assumed = dict.fromkeys([*_standing(notation, setting.goal.names), *setting.given])
    plain = [condition for condition in assumed if not has_quantity(condition)]
    restyled = [part for condition in plain for part in operands("and", notation.restyle(condition))]
    finite = [condition for condition in restyled if INFINITY not in condition.args]
    return Parameters(
        list(map(text_of, finite)),
        sorted(text for text in names_in(finite) if notation.vocabulary.names.get(text) in WHOLE),
        [c.args[0].text for c in restyled if c.op == "<=" and c.args[1] == INFINITY],
    )


def number_in(wanted: str | PowerIn, notation: Notation, setting: Setting) -> str:
    """An abbreviation's value, or an exponent of the statement, in the input syntax."""
    where = wanted if isinstance(wanted, str) else wanted.where
    if where != BOUND and name(where) not in setting.let:
        raise InputError(f"a number comes from an abbreviation or from the bound, and {where} is neither")
    found = setting.shown[0].args[1].replace(setting.let) if where == BOUND else setting.let[name(where)]
    if isinstance(wanted, PowerIn):
        exponents = [power.args[1] for power in _powers(found)] or [_plain_exponent(found)]
        if len(exponents) > 1:
            raise InputError(f"{text_of(found)} holds more than one power")
        found = exponents[0]
    return text_of(notation.restyle(found))


def _plain_exponent(node: Node) -> Node:
    """1 for n*log(n), and 0 for log(n)."""
    factors = operands("*", node)
    plain = [factor for factor in factors if factor.op not in ("log", "number")]
    if len(plain) > 1 or any(factor.op != "name" for factor in plain):
        raise InputError(f"write {text_of(node)} as a power, so that its exponent can be cited")
    return number(len(plain))


def _powers(node: Node) -> Iterator[Node]:
    if node.op == "^":
        yield node
    elif node.op in ("+", "*"):
        for arg in node.args:
            yield from _powers(arg)
