"""Eq. (3) to any precision: in mpmath, and as an Arb ball that is sure to hold the true value."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias, TypeVar

import flint
import mpmath

from numeric.validation import InputError, as_dimension

# A float counts at its exact binary value, so write "1.3" or Fraction(13, 10) for the decimal.
Exact: TypeAlias = Fraction | int | float | str | mpmath.mpf
_Ball = TypeVar("_Ball", flint.arb, flint.acb)

_GUARD_DIGITS = 10
_GUARD_BITS = 48
_MAX_BITS = 2**16


def kernel_mp(r: Exact, *, s: Exact, d: int, digits: int = 50) -> mpmath.mpf:
    """Eq. (3), or its limit at r = 0, with at least this many correct digits.

    >>> mpmath.nstr(kernel_mp(1, s="1.3", d=2), 30)
    '0.393763879662252603991691663092'
    """
    distance, smoothness, order = _exact_arguments(r, s, d)
    with mpmath.workdps(digits + _GUARD_DIGITS):
        x, s_, nu = (_to_mpf(value) for value in (distance, smoothness, order))
        if distance == 0:
            return 2 ** (nu - s_) * mpmath.gamma(nu) / mpmath.gamma(s_)
        return 2 ** (1 - s_) / mpmath.gamma(s_) * x**nu * mpmath.besselk(-nu, x)


def kernel_ball(r: Exact, *, s: Exact, d: int, digits: int = 50) -> flint.arb:
    """An enclosure of Eq. (3), or of its limit at r = 0, whose radius is below 10^-digits of its size.

    >>> kernel_ball(0, s=1, d=1).str(20)  # sqrt(pi/2)
    '[1.2533141373155002512 +/- 7.89e-21]'
    """
    distance, smoothness, order = _exact_arguments(r, s, d)

    def printed() -> flint.arb:
        x, s_, nu = (_to_ball(value) for value in (distance, smoothness, order))
        if distance == 0:
            return 2 ** (nu - s_) * nu.gamma() / s_.gamma()
        return 2 ** (1 - s_) / s_.gamma() * x**nu * x.bessel_k(-nu)

    return enclose(printed, digits)


def enclose(formula: Callable[[], _Ball], digits: int) -> _Ball:
    """A formula's nonzero value, at whatever precision leaves this many digits after cancellation."""
    wanted = 10 * digits // 3 + 2
    bits = wanted + _GUARD_BITS
    while bits < 2 * (_MAX_BITS + wanted):
        with flint.ctx.workprec(bits):
            ball = formula()
        if ball.rel_accuracy_bits() >= wanted:
            return ball
        bits *= 2
    raise InputError(f"Arb cannot enclose this value to {digits} digits")


def _to_mpf(value: Fraction) -> mpmath.mpf:
    return mpmath.mpf(value.numerator) / value.denominator


def _to_ball(value: Fraction) -> flint.arb:
    return flint.arb(flint.fmpq(value.numerator, value.denominator))


def _to_fraction(value: Exact) -> Fraction:
    if isinstance(value, mpmath.mpf):
        if not mpmath.isfinite(value):
            raise ValueError(value)
        return Fraction(*map(int, mpmath.libmp.to_rational(value._mpf_)))
    return Fraction(value)


def _exact_arguments(r: Exact, s: Exact, d: int) -> tuple[Fraction, Fraction, Fraction]:
    """r, s and s - d/2."""
    try:
        distance, smoothness = _to_fraction(r), _to_fraction(s)
    except (ValueError, OverflowError, TypeError, ZeroDivisionError):
        raise InputError(f"r and s must be finite rational numbers, but are {r!r} and {s!r}") from None
    order = smoothness - Fraction(as_dimension(d), 2)
    if distance < 0 or order <= 0:
        raise InputError(f"Eq. (3) needs r >= 0 and s > d/2, but r = {r}, s = {s} and d = {d}")
    return distance, smoothness, order
