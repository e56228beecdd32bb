"""Between trees and SymPy, which is imported only when one of its expressions is asked for."""

from fractions import Fraction
from typing import TYPE_CHECKING

from symbolic.language.tree import (
    ASYMPTOTIC,
    FALSE,
    INFINITY,
    ONE,
    PI,
    SIGNS,
    TRUE,
    ZERO,
    InputError,
    Node,
    fold,
    is_whole,
    name,
    number,
)

if TYPE_CHECKING:
    import sympy

_SYMPY_NAMES = {"sqrt": "sqrt", "abs": "Abs", "min": "Min", "max": "Max", "log": "log", "exp": "exp"}
_SYMPY_NAMES |= {"and": "And", "or": "Or", "not": "Not", "implies": "Implies", "iff": "Equivalent"}
_SYMPY_NAMES |= {"floor": "floor", "ceil": "ceiling"}
_SIGN_OF = {
    "zero": "==",
    "positive": ">",
    "negative": "<",
    "nonnegative": ">=",
    "nonpositive": "<=",
    "nonzero": "!=",
}
_OPS = {theirs: ours for ours, theirs in _SYMPY_NAMES.items()}


def to_sympy(node: Node) -> "sympy.Expr":
    """The tree in SymPy, which may cancel and so lose a pole."""
    import sympy

    from symbolic.language.sympy_symbol import Symbol

    if node.op in ASYMPTOTIC:
        raise InputError("an estimate or a limit has no form in SymPy")
    args = [to_sympy(arg) for arg in node.args]
    match node.op:
        case "pi" | "inf":
            return sympy.pi if node.op == "pi" else sympy.oo
        case "call":
            return sympy.Function(node.text)(*args)
        case "sum":
            return sympy.Sum(args[0], (args[1], sympy.ceiling(args[2]), sympy.floor(args[3])))
        case "integral":
            return sympy.Integral(args[0], tuple(args[1:]))
        case "name":
            return Symbol(node.text)
        case "number":
            return sympy.Rational(*Fraction(node.text).as_integer_ratio())
        case "root":
            return sympy.rootof(
                sympy.Poly(args[:0:-1], sympy.Symbol("x")).sqf_part(), args[0] - 1, radicals=True
            )
        case "neg":
            return -args[0]
        case "+" | "-":
            return args[0] + (args[1] if node.op == "+" else -args[1])
        case "*":
            return args[0] * args[1]
        case "/":
            return args[0] / args[1]
        case "^":
            return args[0] ** args[1]
    return sympy.Rel(*args, node.op) if node.op in SIGNS else getattr(sympy, _SYMPY_NAMES[node.op])(*args)


def from_sympy(x: "sympy.Basic | Fraction | int") -> Node:
    """The tree of a SymPy expression or of an exact number."""
    if isinstance(x, Fraction | int):
        return number(x)
    import sympy

    if not isinstance(x, sympy.Basic):
        raise InputError(f"expected text or a SymPy expression, not {type(x).__name__}")
    if x.is_Symbol:
        return name(x.name)
    if x.is_Rational or x.is_Float:
        return number(Fraction(str(x)))
    if x.is_Add:
        terms = x.as_ordered_terms()
        first = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
        terms.remove(first)
        total = from_sympy(first)
        for term in terms:
            negative = term.could_extract_minus_sign()
            total = Node("-" if negative else "+", total, from_sympy(-term if negative else term))
        return total
    if x.is_Mul or x.is_Pow:
        return _product(x)
    if isinstance(x, sympy.CRootOf):
        return root(x.index + 1, [int(c) for c in reversed(x.poly.all_coeffs())])
    if x.is_Relational:
        return Node(x.rel_op, *map(from_sympy, x.args))
    if type(x).__name__ in _OPS:
        return Node(_OPS[type(x).__name__], *map(from_sympy, x.args))
    if isinstance(x, sympy.Sum | sympy.Integral) and all(len(limits) == 3 for limits in x.limits):
        op, total = type(x).__name__.lower(), from_sympy(x.function)
        ends = {sympy.oo: INFINITY, -sympy.oo: Node("neg", INFINITY)}
        for limits in x.limits:
            total = Node(op, total, *(ends.get(part) or from_sympy(part) for part in limits))
        return total
    if isinstance(x, sympy.core.function.AppliedUndef):
        return Node("call", *map(from_sympy, x.args), text=x.name)
    constants = {sympy.E: Node("exp", ONE), sympy.pi: PI, sympy.true: TRUE, sympy.false: FALSE}
    if x not in constants:
        raise InputError(f"{x} cannot be written in the input syntax")
    return constants[x]


def assumed_by(x: "sympy.Basic") -> list[Node]:
    """What the symbols of a SymPy expression assume, as conditions. A whole number equals its floor."""
    conditions = []
    for symbol in sorted(x.free_symbols, key=str):
        node = from_sympy(symbol)
        known = (op for quality, op in _SIGN_OF.items() if getattr(symbol, f"is_{quality}"))
        conditions += [Node(op, node, ZERO) for op in known][:1]
        if symbol.is_integer:
            conditions.append(is_whole(node))
        if symbol.is_even or symbol.is_odd or symbol.is_prime or symbol.is_real is False:
            raise InputError(f"of what the symbol {symbol} assumes, only a sign and being whole can be used")
    return conditions


def root(rank: int, coefficients: list[int]) -> Node:
    """The polynomial's real root of this rank, from 1 for the least. The constant coefficient comes first."""
    return Node("root", number(rank), *map(number, coefficients))


def without_repeated_roots(coefficients: list[int]) -> list[int]:
    """The polynomial with each root once. Arb lists the roots of any other by multiplicity, and not by size."""
    from flint import fmpz_poly

    polynomial = fmpz_poly(coefficients)
    if polynomial.degree() > 1:
        polynomial //= polynomial.gcd(polynomial.derivative())
    return [int(c) for c in polynomial.coeffs()]


def count_real_roots(coefficients: list[int]) -> int:
    """How many different real roots the polynomial has. The constant coefficient comes first."""
    from flint import fmpz_poly

    return sum(z.imag == 0 for z, _ in fmpz_poly(coefficients).complex_roots())


def _product(x: "sympy.Expr") -> Node:
    coefficient, rest = x.as_coeff_Mul()
    scale = Fraction(str(coefficient))
    above = [number(abs(scale.numerator))] if abs(scale.numerator) != 1 else []
    below = [number(scale.denominator)] if scale.denominator != 1 else []
    for factor in rest.as_ordered_factors():
        base, exponent = factor.args if factor.is_Pow else (factor, 1)
        inverted = factor.is_Pow and factor.exp.is_Rational and exponent < 0
        exponent = -exponent if inverted else exponent
        power = from_sympy(base)
        if exponent != 1:
            power = Node("sqrt", power) if 2 * exponent == 1 else Node("^", power, from_sympy(exponent))
        (below if inverted else above).append(power)
    product = Node("/", fold("*", above), fold("*", below)) if below else fold("*", above)
    return Node("neg", product) if scale < 0 else product
