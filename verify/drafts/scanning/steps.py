"""Marked displays as questions for the prover, one for each link."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from symbolic.files import Entry, Question
from verify.drafts.scanning.marks import Mark
from verify.drafts.scanning.reader import Reader
from verify.drafts.tex.displays import Display
from verify.drafts.tex.formulas.chains import Link


@dataclass(frozen=True)
class Step:
    """A link that is a claim of the draft: it is marked, or a marked one uses it."""

    link: Link
    question: Question
    unread: str = ""  # a printed condition of its own, or of a premise, that could not be read

    def tempered(self, entry: Entry) -> Entry:
        """The prover's answer, but for a failure that the unread condition may rule out."""
        if not self.unread or entry.verdict not in ("refuted", "undefined", "gap"):
            return entry
        reason = f"It depends on a printed condition that could not be read: {self.unread}."
        return replace(entry, verdict="undecided", reason=reason, decision=None)


def steps(displays: Sequence[Display], marks: Mapping[Display, Mark]) -> list[Step]:
    """The claims of a draft in its order. A display that is used but not marked is taken on trust."""
    ids, reader = _ids(displays), Reader()
    labelled: dict[str, list[Link]] = defaultdict(list)
    for display in displays:
        for link in _claimed(display):
            for label in link.labels:
                labelled[label].append(link)

    questions: dict[Link, Question] = {}
    users: dict[Link, list[Mark]] = defaultdict(list)
    for display, mark in marks.items():
        for link in _claimed(display):
            questions[link] = reader.question(ids[link], link, mark, beside=display.links)
        for label in mark.labels:
            for link in labelled.get(label, ()):
                users[link].append(mark)
    marked = set(questions)
    for link in (link for link in users if link not in marked):
        questions[link] = reader.question(ids[link], link, _in_common(users[link]), users=users[link])

    def premises(label: str) -> list[Link]:
        # An unmarked link that cannot be read is only left out, unless its display has no other.
        readable = [link for link in labelled[label] if link in marked or not questions[link].fault]
        return readable or labelled[label]

    needed, unread = set(marked), dict(reader.unread)
    for display, mark in marks.items():
        unknown = [label for label in mark.labels if not labelled.get(label)]
        used = [link for label in mark.labels if label not in unknown for link in premises(label)]
        needed.update(used)
        for link in _claimed(display):
            uses = () if link.is_definition else tuple(dict.fromkeys(ids[other] for other in used))
            fault = questions[link].fault or (_no_label(unknown[0], labelled) if unknown else "")
            questions[link] = replace(questions[link], uses=uses, fault=fault)
            for other in (other for other in used if other in reader.unread):
                unread.setdefault(link, reader.unread[other])
    return [Step(link, questions[link], unread.get(link, "")) for link in ids if link in needed]


def _claimed(display: Display) -> list[Link]:
    return [link for link in display.links if link.is_claimed]


def _ids(displays: Sequence[Display]) -> dict[Link, str]:
    """A link is named by its label or else its place, and numbered if it shares that."""
    stems = {link: next(iter(link.labels), str(link.place)) for display in displays for link in display.links}
    total, seen = Counter(stems.values()), Counter[str]()
    ids = {}
    for link, stem in stems.items():
        seen[stem] += 1
        ids[link] = stem if total[stem] == 1 else f"{stem}, link {seen[stem]}"
    return ids


def _in_common(users: Sequence[Mark]) -> Mark:
    """An unmarked display is taken to hold under what all its users assume, whatever any of them lets vary."""
    shared = {
        keyword: [text for text in users[0].all(keyword) if all(text in user.all(keyword) for user in users)]
        for keyword in ("assume", "integer", "define")
    }
    varying = (
        [text for user in users for text in user.all("vary")] if all(u.all("vary") for u in users) else []
    )
    quantities = [text for user in users for text in user.all("quantities")]
    proof = ["The draft displays it, and no mark checks it."]
    return Mark(shared | {"vary": varying, "quantities": quantities, "proof": proof})


def _no_label(label: str, labelled: Mapping[str, list[Link]]) -> str:
    close = get_close_matches(label, [known for known, links in labelled.items() if links], n=1)
    hint = f"; did you mean {close[0]}?" if close else ""
    return f"it uses {label}, but no displayed relation has that label{hint}"
