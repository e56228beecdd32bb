"""Takes the O-terms out of a comparison, which then becomes an estimate between two plain expressions."""

from symbolic.language.tree import Node, fold, signed_sum

# What "A <= O(B)" and "A >= Omega(B)" say. Unlike "=", they bound A itself and not its absolute value.
_ONE_SIDED = {("<=", "O"): "<~", ("<~", "O"): "<~", (">=", "Omega"): ">~", (">~", "Omega"): ">~"}
# Whoever writes A = 1 - Omega(x) means that A is below 1, and not only that far from it.
_SIGNED = {"Omega": ">~", "Theta": "~="}


def has_landau(node: Node) -> bool:
    """Whether an O-term is still somewhere in the node."""
    return any(part.op == "landau" for part in node.walk())


def without_landau(op: str, left: Node, right: Node) -> Node | None:
    """A = B + O(C) as A - B = O(C), and A <= B + O(C) as A - B <~ C. None if it has no such form."""
    if left.op == right.op == "landau" and left.text == "O" and right.text in ("O", "o"):
        left = left.args[0]  # O(A) = O(B): whatever is O(A) is O(B)
    parts = _terms(right, False)
    errors = [(minus, part) for minus, part in parts if part.op == "landau"]
    known = [(minus, part) for minus, part in parts if part.op != "landau"]
    if has_landau(left) or any(has_landau(part) for _, part in known):
        return None
    if not errors:
        return Node(op, left, right)
    minus, kind = errors[0][0], errors[0][1].text
    sizes = [part.args[0] for _, part in errors]
    if len(errors) > 1:
        if kind not in ("O", "o") or any((m, part.text) != (minus, kind) for m, part in errors):
            return None
        sizes = [Node("abs", size) for size in sizes]
    excess = Node("-", left, signed_sum(known)) if known else left
    shortfall = Node("-", signed_sum(known), left)
    if op == "==" and minus and kind in _SIGNED:
        return Node(_SIGNED[kind], shortfall, *sizes)
    if op == "==":
        return Node(kind, excess, fold("+", sizes))
    if known and op in ("<~", ">~"):
        return None  # In A <~ B + O(C) a constant multiplies B too, so B cannot be moved across.
    if minus:
        op, excess = op.translate(str.maketrans("<>", "><")), shortfall
    return Node(_ONE_SIDED[op, kind], excess, fold("+", sizes)) if (op, kind) in _ONE_SIDED else None


def _terms(node: Node, minus: bool) -> list[tuple[bool, Node]]:
    """The terms of a sum, each with whether it is subtracted. B*(1 + O(C)) gives B*1 and O(abs(B)*C)."""
    if node.op in ("+", "-"):
        return _terms(node.args[0], minus) + _terms(node.args[1], minus != (node.op == "-"))
    if node.op == "neg":
        return _terms(node.args[0], not minus)
    if node.op != "*" or has_landau(node.args[0]) == has_landau(node.args[1]):
        return [(minus, node)]
    factor, rough = sorted(node.args, key=has_landau)
    terms = _terms(rough, minus)
    if any(part.op == "landau" and part.text not in ("O", "o") for _, part in terms):
        return [(minus, node)]  # the sign of the factor would matter
    return [(sign, _scaled(part, factor)) for sign, part in terms]


def _scaled(term: Node, factor: Node) -> Node:
    if term.op == "landau":
        return Node("landau", _scaled(term.args[0], Node("abs", factor)), text=term.text)
    return factor if term.text == "1" else Node("*", factor, term)
