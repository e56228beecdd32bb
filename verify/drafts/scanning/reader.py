"""One link as a question for the prover: its LaTeX, its mark and its printed conditions in the plain syntax."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from symbolic import InputError
from symbolic.files import Question
from symbolic.files.names import Context
from symbolic.language.inputs import is_latex, names_in, tree_of, variable, variables
from symbolic.language.latex.readings import draft_readings
from symbolic.language.printing import text_of
from symbolic.language.tree import SIGNS, Node, every, name, operands, some
from verify.drafts.scanning.marks import Mark
from verify.drafts.tex.formulas.chains import Link

_ITERATE = re.compile(r"[^(\[|]*\^\s*\{?\s*[a-z01]\s*(?:[-+]\s*\d)?\s*\}?")  # x^t, which a mark makes a power
_TERM = re.compile(r"\bterm_\d+")
_WORD = re.compile(r"^[a-z]{3,}\s")  # as in "even n > 2", which is no product
# A condition that only names a constant, or the space of a variable, does not limit where a lemma may be used.
_NO_LIMIT = re.compile(
    r"(?!.*\b(?:large|small)\b)(?:some\s+(?:[a-z]+\s+)*[CcK](?![A-Za-z])|[CcK]\S*\s*>\s*0).*"
    r"|(?!some)[\w\s,\\]+\\in\s*\\math(?:cal\s*\{?\w\}?|bb\s*\{?R\}?(?:\^\{?\w\}?)?)"
)


class Reader:
    """Turns LaTeX into the plain syntax. What the prover cannot look into gets a name for the whole draft."""

    def __init__(self) -> None:
        self.terms: dict[str, Node] = {}
        self.meanings: dict[str, str] = {}
        self.unread: dict[Link, str] = {}  # a printed condition that may limit the link

    def question(
        self, id: str, link: Link, mark: Mark, beside: Sequence[Link] = (), users: Sequence[Mark] = ()
    ) -> Question:
        """The link under the mark's clauses, without its premises.

        `beside` are the links of its display, and `users` the marks that lend an unmarked link their hypotheses.
        """
        question = Question(
            id=id,
            text=link.latex,
            line=link.place.line,
            at=mark.text("at") or str(link.place),
            source=mark.text("source"),
            proof="A definition." if link.is_definition else mark.text("proof"),
        )
        try:
            return self._completed(question, link, mark, beside, users)
        except InputError as error:
            return replace(question, fault=str(error))

    def _completed(
        self, question: Question, link: Link, mark: Mark, beside: Sequence[Link], users: Sequence[Mark]
    ) -> Question:
        if not link.left or not link.right:
            raise InputError(f"nothing stands on one side of {link.relation}")
        if link.unexpanded:
            raise InputError(f"{link.unexpanded} is defined in a way that only TeX can expand")
        assume = [self._clause(text) for text in mark.all("assume")]
        printed, remarks, is_restricted = self._printed(link)
        assume += printed
        define = {key: self._clause(body) for key, body in mark.definitions.items()}
        context = Context(assume, mark.all("integer"), mark.all("vary"), define, mark.all("quantities"))
        described = context.used_by(define.values()).union(map(variable, define), variables(context.integer))
        tree = self._tree(link.latex, described.union(variables(context.vary)))
        assume += self._in_some_use(users, mark, tree.names)

        text = text_of(tree)
        terms = list(dict.fromkeys(_TERM.findall(" ".join([text, *assume, *define.values()]))))
        stands_alone = not mark.labels and not question.is_on_trust
        # A lone symbol of which nothing is said is defined somewhere in the prose.
        lone = [side.text for side in tree.args if side.op == "name" and list(tree.walk()).count(side) == 1]
        unknown = sorted(set(lone) - described - {"e", "pi"}) if stands_alone else []
        # A condition that could not be read may rule out any counterexample.
        is_doubted = is_restricted and tree.op in SIGNS
        restricted = sorted(tree.names - {"e", "pi", *define}) if is_doubted else []
        if context.vary:  # A quantity varies, so the constants are spared if any other name will do.
            moving = {*variables(context.vary), *terms, *lone[:1]}
            restricted = [symbol for symbol in restricted if symbol in moving] or restricted
        context = replace(
            context, assume=assume, quantities=[*context.quantities, *terms, *unknown, *restricted]
        )
        remarks += [f"{term} stands for {self.meanings[term]}." for term in terms]
        remarks += [
            f"Nothing is said of {symbol}: add uses, or source or proof to take this on trust."
            for symbol in unknown
        ]
        question = context.applied(replace(question, text=text, notes=(f"Read as: {text}", *remarks)))
        if not stands_alone:
            return question
        # So may a link beside it, if that is the range of a symbol, as in "..., \quad 0 < x < y".
        doubted = tree.names if is_restricted else tree.names & _bounded(beside) - described
        return replace(question, quantities=question.quantities | doubted)

    def _printed(self, link: Link) -> tuple[list[str], list[str], bool]:
        """What the display itself assumes for the link, a remark on each, and whether any could not be read."""
        given = [self._tree(hypothesis, ()) for hypothesis in link.given]
        if link.converse:
            given = [some(every(*given), self._tree(link.converse, ()))]
        assume = list(map(text_of, given))
        remarks = [f"By the arrow, this is assumed: {text}" for text in assume]
        is_restricted = bool(link.reasons)
        if link.reasons:
            self.unread[link] = link.reasons[0]
        for condition in link.conditions:
            if tree := self._condition(condition):
                assume.append(text_of(tree))
                remarks.append(f"Its printed condition is assumed: {assume[-1]}")
                continue
            is_restricted = True
            remarks.append(f"Its printed condition could not be read: {condition}")
            if not _NO_LIMIT.fullmatch(condition):
                # As a hypothesis that nothing else implies, it lets only a link with the same words use this one.
                self.unread.setdefault(link, condition)
                term = self._term(condition, "a number that is positive just when that condition holds")
                assume.append(f"{term.text} > 0")
        return assume, remarks, is_restricted

    def _condition(self, latex: str) -> Node | None:
        with suppress(InputError):
            tree = None if _WORD.match(latex) else self._tree(latex, ())
            return tree if tree and tree.is_condition else None
        return None

    def _in_some_use(self, users: Sequence[Mark], shared: Mark, names: frozenset[str]) -> list[str]:
        """That one of the users' own ranges for these names holds, unless some user gives none."""
        cases = []
        for user in users:
            texts = [text for text in user.all("assume") if text not in shared.all("assume")]
            try:
                parts = [part for text in texts for part in operands("and", tree_of(self._clause(text)))]
            except InputError:
                continue  # The fault is that user's alone.
            cases.append([part for part in parts if part.op in SIGNS and part.names <= names])
        common = [part for case in cases[:1] for part in case if all(part in other for other in cases)]
        rests = [[part for part in case if part not in common] for case in cases]
        either = [some(*(every(*rest) for rest in rests))] if rests and all(rests) else []
        return list(map(text_of, [*common, *either]))

    def _clause(self, text: str) -> str:
        """A formula in a comment is plain or LaTeX. Without a backslash, it may still be LaTeX, as f(x) is."""
        try:
            names_in(text)
            return text
        except InputError as error:
            try:
                return text_of(self._tree(text, ()))
            except InputError as in_latex:
                raise in_latex if is_latex(text) else error from None

    def _tree(self, latex: str, known: Collection[str]) -> Node:
        try:
            return tree_of(latex if "$" in latex else f"${latex}$", known=known)
        except InputError as error:
            if re.search(r"\\(?:ll|gg)\b", latex):
                raise
            readings = [
                reading
                for reading in draft_readings(latex, known)
                if not any(_ITERATE.fullmatch(part.latex) for part in reading.opaque.values())
            ]
            if not readings or not readings[0].opaque:
                raise
            if len(readings) > 1:
                both = " or ".join(reading.text for reading in readings[:2])
                raise InputError(f"ambiguous; it may be {both}") from error
        opaque = readings[0].opaque.items()
        return readings[0].tree.replace(
            {name(key): self._term(key, part.latex, part.nonnegative) for key, part in opaque}
        )

    def _term(self, key: str, meaning: str, nonnegative: bool = False) -> Node:
        if key not in self.terms:
            term = name(f"term_{len(self.terms) + 1}")
            self.terms[key] = Node("abs", term) if nonnegative else term
            self.meanings[term.text] = meaning
        return self.terms[key]


def _bounded(links: Sequence[Link]) -> set[str]:
    """The symbols that stand alone on one side of a link, and not on its other."""
    found = set()
    for link in links:
        for side, other in ((link.left, link.right), (link.right, link.left)):
            with suppress(InputError):
                found |= set() if side in other else {variable(f"${side}$")}
    return found
