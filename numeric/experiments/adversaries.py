"""Label sequences that are meant to hurt. Each adversary gives several, as the columns of an array."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from numeric.engine import Engine
from numeric.experiments.balls import Ball
from numeric.experiments.designs import Design
from numeric.validation import Floats

# Binary digits after the point in `dithered`, which leave room for 2^31 rounds.
_BITS = 32


@dataclass(frozen=True, eq=False)
class Arena:
    """All that an adversary knows: the inputs, the ball, and KAAR as it is tuned."""

    design: Design
    ball: Ball
    engine: Engine

    @cached_property
    def signals(self) -> Floats:
        """Functions of the ball at the sites, cut off at the largest label."""
        return self.ball.signals().clip(-1, 1)


@dataclass(frozen=True, eq=False)
class Held:
    """Labels that are the same at every visit to a site, with a row to each site."""

    values: Floats


Labels = Floats | Held


def opposing(arena: Arena) -> Floats:
    """Each label is chosen against that round's forecast."""
    return arena.engine.opposing_labels()[:, None]


def noiseless(arena: Arena) -> Held:
    """A function of the ball, which a forecaster with too large a tau is slow to learn."""
    return Held(arena.signals)


def dithered(arena: Arena) -> Floats:
    """Labels +-1 whose running sum follows a signal's: the noise is as large as can be, and hides nothing.

    The signal is raised by what ridge regression would shrink it, so that the fit ends on the ball's edge.
    """
    energy = (arena.design.counts @ arena.signals**2).clip(np.finfo(float).eps)
    means = (arena.signals * (1 + arena.engine.tau * arena.ball.radius**2 / energy)).clip(-1, 1)
    # How many labels so far are +1, rounded. NumPy's running sum is ten times as fast in fixed point.
    shares = np.rint(np.ldexp((1 + means) / 2, _BITS)).astype(np.int64)
    positive = np.empty((arena.design.n, shares.shape[1]), dtype=bool, order="F")
    for share, column in zip(shares.T, positive.T, strict=True):
        ones = arena.design.by_round(share)
        ones[0] += 1 << (_BITS - 1)
        np.cumsum(ones, out=ones)
        ones >>= _BITS
        column[0], column[1:] = ones[0] > 0, ones[1:] > ones[:-1]
    return _as_signs(positive)


def square_waves(arena: Arena) -> Held:
    """The sign of a signal. For bumps these are the labels that the class of Eq. (41) shatters."""
    return Held(np.sign(arena.signals))


def random_signs(arena: Arena, rng: Generator, draws: int) -> Floats:
    """Independent labels +-1."""
    return _signs(rng, (arena.design.n, draws))


def noisy(arena: Arena, rng: Generator, draws: int) -> Floats:
    """Independent labels +-1 whose mean is a signal of middle scale."""
    chances = arena.design.by_round((1 + arena.signals[:, arena.signals.shape[1] // 2]) / 2)
    return _as_signs((rng.random((draws, arena.design.n)) < chances).T)


def spikes(arena: Arena, rng: Generator, draws: int) -> Held:
    """Labels 0 but at a few sites. At finite p, the ball holds taller bumps the fewer there are."""
    sites = len(arena.design.sites)
    values = np.zeros((sites, draws))
    shape = (isqrt(sites), draws)
    np.put_along_axis(values, rng.integers(sites, size=shape), _signs(rng, shape), axis=0)
    return Held(values)


def _signs(rng: Generator, shape: tuple[int, int]) -> Floats:
    return _as_signs(rng.integers(2, size=shape[::-1], dtype=bool).T)


def _as_signs(positive: NDArray[np.bool_]) -> Floats:
    """In column order, which the engine reads fastest."""
    return (2 * positive.view(np.int8) - 1).astype(float, order="F")


def every_sign_pattern(n: int) -> Floats:
    """Regret is convex in each label, so its maximum over all labels is at one of these columns.

    >>> every_sign_pattern(2)
    array([[-1., -1.,  1.,  1.],
           [-1.,  1., -1.,  1.]])
    """
    return 2.0 * np.indices((2,) * n).reshape(n, -1) - 1


# The columns of these are variants, of which the worst counts.
FIXED: dict[str, Callable[[Arena], Labels]] = {
    "opposing": opposing,
    "noiseless": noiseless,
    "dithered": dithered,
    "square waves": square_waves,
}
# The columns of these are independent draws.
RANDOM: dict[str, Callable[[Arena, Generator, int], Labels]] = {
    "random signs": random_signs,
    "noisy": noisy,
    "spikes": spikes,
}
