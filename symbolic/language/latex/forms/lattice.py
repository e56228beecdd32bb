r"""Between two numbers, \wedge and \vee are min and max. Between two conditions they are left to the grammar."""

from typing import TYPE_CHECKING

from symbolic.language.grammar import BINDING, RELATIONS
from symbolic.language.latex.tokens import CLOSERS, CLOSING
from symbolic.language.tokens import Token
from symbolic.language.tree import Node

if TYPE_CHECKING:
    from symbolic.language.latex.reader import Reader

_LATTICE = {r"\wedge": "min", r"\land": "min", r"\vee": "max", r"\lor": "max"}


def read(reader: "Reader", left: Node, floor: int) -> Node | None:
    """The min or max that goes on from `left`, if one comes next."""
    token = reader.next
    op = _LATTICE.get(reader.text[token.start : token.end]) if token.text in ("and", "or") else None
    if op is None or left.is_condition or floor > BINDING["<"]:
        return None
    if floor == BINDING["<"] and _joins_comparisons(reader):
        return None
    reader.take()
    right = reader.formula(BINDING["<"])
    others = {"+", "-", "min", "max"} - {op}
    is_loose = any(side.op in others and _is_bare(reader, side) for side in (left, right))
    if is_loose or _ends_in_a_term(reader, left):
        raise reader.error(token, r"ambiguous; write \min or \max, or put brackets round each operand")
    reader.infixed.append(reader.build(token, op, left, right))
    return reader.infixed[-1]


def refuse_chain(reader: "Reader", token: Token, joined: Node) -> None:
    r"""Refuses "a \le b \wedge c \le d", which was read as logic, where it may well be a chain through a min."""
    if reader.text[token.start : token.end] not in (r"\wedge", r"\vee"):
        return
    before, after = _next_to(reader, joined.args[0], -1), _next_to(reader, joined.args[1], 0)
    if before is None or after is None:
        return
    (a, b), (c, d), signs = before.args, after.args, before.op + after.op
    turns = "!" in signs or ("<" in signs and ">" in signs)
    # As in 0 < x \wedge x < 1, x > 0 \wedge y > 1, 0 < x \wedge 0 < y and x = a \vee x = b.
    is_logic = b == c or not (b.names or d.names) or (a == c and (not a.names or before.op == "=="))
    if not turns and not is_logic:
        function = "min" if joined.op == "and" else "max"
        raise reader.error(token, rf"ambiguous; write \{function}\{{a, b\}} or \text{{ {joined.op} }}")


def _next_to(reader: "Reader", side: Node, end: int) -> Node | None:
    """The comparison at one end of a condition, unless a bracket shuts it off."""
    while side.op in ("and", "or") and side.args and not reader.is_bracketed(side):
        side = side.args[end]
    return side if side.op in RELATIONS and not reader.is_bracketed(side) else None


def _is_bare(reader: "Reader", side: Node) -> bool:
    """Whether nothing shows where this sum, min or max ends."""
    is_infix = side.op in ("+", "-") or any(side is other for other in reader.infixed)
    return is_infix and not reader.is_bracketed(side)


def _ends_in_a_term(reader: "Reader", node: Node) -> bool:
    r"""Whether it ends in the term of a \sum, which may go on."""
    while node.op in ("*", "/", "neg") and not reader.is_bracketed(node):
        node = node.args[-1]
    return node.op == "sum" and not reader.is_bracketed(node)


def _joins_comparisons(reader: "Reader") -> bool:
    r"""Whether a comparison follows the \wedge that comes next, before its clause ends."""
    depth = 0
    for token in reader.tokens[reader.position + 1 :]:
        depth += (token.text in CLOSERS) - (token.text in CLOSING)
        if token.text in (*RELATIONS, "in", "notin", "->", "true", "false"):
            return True
        if depth < 0 or (depth == 0 and token.text in (",", "implies", "iff")):
            break
    return False
