"""Eq. (3) to many digits: mpmath against Arb, and its Fourier transform by quadrature, in both directions."""

from collections.abc import Callable
from functools import cache
from typing import Any

from verify.checks import explained, sampled
from verify.claims import claim
from verify.evidence import Evidence, Table
from verify.paper.sections.setting.sobolev_kernel import KERNEL, ORDERS

_VALUE_DIGITS, _FOURIER_DIGITS = 50, 30
# References and differences need more digits than are compared.
_SPARE = 10
_DISTANCES = ("0", "1e-40", "0.3", "3.4", "40")
_FOURIER_POINTS = ("0.3", "1")

Sides = Callable[[int, str, str], tuple[Any, Any]]


def _agreement(sides: Sides, variable: str, points: tuple[str, ...], digits: int, formula: str) -> Evidence:
    """Whether `sides(d, s, point)` agree to this many significant digits, for every order and point."""
    import mpmath

    rows, fewest = [], digits + _SPARE
    with mpmath.workdps(digits + _SPARE):
        for d, s in ORDERS:
            for point in points:
                found, expected = sides(d, s, point)
                gap = max(abs(found / expected - 1), mpmath.mp.eps)
                shared = max(0, int(-mpmath.log10(gap)))
                fewest = min(fewest, shared)
                rows.append((str(d), s, point, mpmath.nstr(found, digits), str(shared)))
    return sampled(
        fewest >= digits,
        f"The two sides share at least {fewest} digits in all {len(rows)} cases; {digits} were required.",
        formulas=(formula,),
        tables=(Table(("d", "s", variable, "value", "digits shared"), tuple(rows)),),
    )


@cache
def _kernel(d: int, s: str, r: str) -> Any:
    from numeric.precise import kernel_mp

    return kernel_mp(r, s=s, d=d, digits=_VALUE_DIGITS)


def _enclosed_kernel(d: int, s: str, digits: int) -> Callable[[Any], Any]:
    import mpmath

    from numeric.precise import kernel_ball

    return cache(lambda r: mpmath.mpf(kernel_ball(r, s=s, d=d, digits=digits + _SPARE)))


@claim("eq3.digits", at="Eq. (3), values", origin="repair", controls=["1e-49"])
def values(relative_error: str = "0") -> Evidence:
    """At five distances from 0 to 40, for eight pairs $(d, s)$ with $d = 1, 2, 3$, the values of Eq. (3) that
    mpmath gives are right to 50 digits.
    """
    import mpmath

    def sides(d: int, s: str, r: str) -> tuple[Any, Any]:
        return _kernel(d, s, r) * (1 + mpmath.mpf(relative_error)), _enclosed_kernel(d, s, _VALUE_DIGITS)(r)

    return explained(
        _agreement(sides, "r", _DISTANCES, _VALUE_DIGITS, KERNEL),
        "Each value is compared with the centre of an Arb ball that is sure to hold 60 correct digits.",
    )


def _convention(name: str, d: int) -> Any:
    """The forward transform's constant, over that of the unitary one."""
    import mpmath

    return {"unitary": 1, "no factor of 2 pi": (2 * mpmath.pi) ** (mpmath.mpf(d) / 2)}[name]


@cache
def _forward(d: int, s: str) -> dict[str, Any]:
    from numeric.fourier import transform_of_decaying

    kernel = _enclosed_kernel(d, s, _FOURIER_DIGITS)
    return {w: transform_of_decaying(kernel, w, d=d, digits=_FOURIER_DIGITS) for w in _FOURIER_POINTS}


@claim("eq3.fourier", at="Eq. (3), Fourier transform", origin="repair", controls=["no factor of 2 pi"])
def forward(convention: str = "unitary") -> Evidence:
    r"""Integrated numerically, the unitary Fourier transform of the kernel of Eq. (3) is
    $(1 + \|\omega\|_2^2)^{-s}$ to 30 digits, at two frequencies, for eight pairs $(d, s)$ with $d = 1, 2, 3$.
    """
    import mpmath

    def sides(d: int, s: str, w: str) -> tuple[Any, Any]:
        return _convention(convention, d) * _forward(d, s)[w], (1 + mpmath.mpf(w) ** 2) ** -mpmath.mpf(s)

    formula = r"\omega^{1-d/2} \int_0^\infty k(r) J_{d/2-1}(\omega r) r^{d/2} dr = (1 + \omega^2)^{-s}"
    return explained(
        _agreement(sides, "ω", _FOURIER_POINTS, _FOURIER_DIGITS, formula),
        r"The transform $(2\pi)^{-d/2} \int k(\|x\|) e^{-i \omega \cdot x} dx$ of a radial function is an "
        r"integral over $r$. It is summed by a double-exponential rule, whose error is estimated, not bounded.",
    )


@cache
def _inverse(d: int, s: str, r: str) -> Any:
    import mpmath

    from numeric.fourier import transform_of_analytic

    exponent = -mpmath.mpf(s)
    return transform_of_analytic(
        lambda w: mpmath.exp(exponent * _log_base(w)), r, d=d, digits=_FOURIER_DIGITS
    )


@cache
def _log_base(w: Any) -> Any:
    """log(1 + w^2), which is most of the work of a power, and the same for every order."""
    import mpmath

    return mpmath.log(1 + w * w)


@claim("eq3.inverse", at="Eq. (3), inverse transform", origin="repair", controls=["no factor of 2 pi"])
def inverse(convention: str = "unitary") -> Evidence:
    r"""Integrated numerically, the inverse unitary Fourier transform of $(1 + \|\omega\|_2^2)^{-s}$ is the
    kernel of Eq. (3) to 30 digits, at two distances, for eight pairs $(d, s)$ with $d = 1, 2, 3$.
    """

    def sides(d: int, s: str, r: str) -> tuple[Any, Any]:
        return _inverse(d, s, r) / _convention(convention, d), _kernel(d, s, r)

    formula = r"r^{1-d/2} \int_0^\infty (1 + \omega^2)^{-s} J_{d/2-1}(\omega r) \omega^{d/2} d\omega = k(r)"
    return explained(
        _agreement(sides, "r", _FOURIER_POINTS, _FOURIER_DIGITS, formula),
        r"For $s$ near $d/2$ the integrand oscillates and decays slowly. But $J$ is the real part of a Hankel "
        r"function, so the path is turned onto the ray $\arg \omega = \pi/4$, where that decays exponentially.",
    )
