"""A recursion over n points, cut into lanes of consecutive points that NumPy steps through side by side.

A lane cannot start until the one before it ends. So a first pass sums up each lane as a map from its start
to its end, a scan over those maps finds every start, and a second pass runs from the true starts.
"""

import math
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple, Self

import numpy as np
from scipy.linalg.lapack import dtbtrs

from numeric.methods.repeats import spans
from numeric.validation import Floats

# A step through all lanes costs Python about as much as this many lanes of one number cost the scan.
_LANES_PER_STEP = 140
# More such lanes than this, and the arrays of one step leave a core's cache.
_MOST_LANES = 16000
# This many lanes are dealt at once, within the cache.
_TILE = 512


@dataclass(frozen=True)
class Lanes:
    """How n points are dealt out. The last lane is padded."""

    n: int
    length: int

    @classmethod
    def of(cls, n: int, *, width: int) -> Self:
        """The best cut for a state of this many numbers."""
        # With an odd length, the lanes do not compete for the same lines of the cache.
        return cls(n, max(math.isqrt(n * width // _LANES_PER_STEP), n * width // _MOST_LANES) | 1)

    @property
    def count(self) -> int:
        return -(-self.n // self.length)

    def deal(self, values: Floats, *, padding: float = 0.0) -> Floats:
        """Turn n rows of shape S into an array of shape (length, *S, count)."""
        dealt = np.empty((self.length, *values.shape[1:], self.count))
        for lanes in spans(self.count, _TILE):
            self._fill(
                dealt[..., lanes], values[lanes.start * self.length : lanes.stop * self.length], padding
            )
        return dealt

    def deal_noise(self, noise: Floats) -> Floats:
        """One noise for all points arrives as a broadcast number, and stays one number in each step."""
        return self.deal(noise, padding=1.0) if noise.strides[0] else np.full(self.length, noise[0])

    def deal_falls(self, x: Floats, *, out: Floats) -> None:
        """Deal minus the distance from each of n monotone points to the next, with zeros after the last."""
        high, low = (x[1:], x[:-1]) if x[0] < x[-1] else (x[:-1], x[1:])
        for lanes in spans(self.count, _TILE):
            rows = slice(lanes.start * self.length, lanes.stop * self.length)
            self._fill(out[:, lanes], low[rows] - high[rows], 0.0)

    def _fill(self, dealt: Floats, values: Floats, padding: float) -> None:
        by_lane = np.moveaxis(dealt, -1, 0)
        full, rest = divmod(len(values), self.length)
        by_lane[:full] = values[: full * self.length].reshape(by_lane[:full].shape)
        if full < len(by_lane):
            by_lane[full:] = padding
            by_lane[full:, :rest] = values[full * self.length :]

    def gather(self, dealt: Floats) -> Floats:
        """The inverse of `deal`, in a new array."""
        by_lane = np.moveaxis(dealt, -1, 0).copy()
        return by_lane.reshape(self.length * self.count, *dealt.shape[1:-1])[: self.n]


def _product(*stacks: Floats) -> Floats:
    """Matrix products, stack by stack. For 1-by-1 matrices plain multiplication is many times faster."""
    return reduce(np.multiply if stacks[0].shape[-1] == 1 else np.matmul, stacks)


class Stretch(NamedTuple):
    """What stretches of observations do to a Kalman filter. Each field stacks a matrix for each stretch.

    A covariance P at the start becomes A (I + P J)^-1 P A' + C at the end.
    """

    carry: Floats  # A: how the mean at the end depends on a start that is known exactly
    spread: Floats  # C: the covariance at the end, from such a start
    information: Floats  # J: what the observations tell about the start

    def part(self, which: slice) -> "Stretch":
        return Stretch(self.carry[which], self.spread[which], self.information[which])

    def discount(self, start: Floats) -> Floats:
        """(I + P J)^-1: the share of the mean at a start with covariance P that the observations leave."""
        if start.shape[-1] == 1:
            return 1 / (1 + start * self.information)
        return np.asarray(np.linalg.inv(np.eye(start.shape[-1]) + start @ self.information), float)

    def end(self, start: Floats, discount: Floats) -> Floats:
        """The covariance at the end, from that at the start."""
        end = _product(self.carry, _product(discount, start), self.carry.mT)
        return (end + end.mT) / 2 + self.spread

    def then(self, later: "Stretch") -> "Stretch":
        """Each stretch joined to the one that follows it."""
        discount = later.discount(self.spread)
        carried = _product(discount, self.carry)
        return Stretch(
            _product(later.carry, carried),
            later.end(self.spread, discount),
            _product(self.carry.mT, later.information, carried) + self.information,
        )


def boundary_covariances(stretches: Stretch, first: Floats) -> Floats:
    """The covariance before, between and after these consecutive stretches, by joining them in pairs."""
    count = len(stretches.carry)
    covariances = np.empty((count + 1, *first.shape))
    if count > 1:
        pairs = stretches.part(slice(0, -1, 2)).then(stretches.part(slice(1, None, 2)))
        covariances[::2] = boundary_covariances(pairs, first)
    else:
        covariances[0] = first
    leading, starts = stretches.part(slice(0, None, 2)), covariances[:-1:2]
    covariances[1::2] = leading.end(starts, leading.discount(starts))
    return covariances


def starting_means(transfers: Floats, ends: Floats) -> Floats:
    """Solve start[i + 1] = transfers[i] start[i] + ends[i] from start[0] = 0, as one banded system.

    The transfers have shape (count, m, m); the ends and the starts have shape (m, k, count).
    """
    m, k, count = ends.shape
    if k == 0:  # SciPy's dtbtrs writes out of bounds without a right-hand side
        return ends
    band = np.zeros((count, m, 2 * m))
    for column in range(m):
        band[:, column, m - column : 2 * m - column] = -transfers[:, :, column]
    known = np.zeros((k, count, m))
    known[:, 1:] = ends[..., :-1].transpose(1, 2, 0)
    starts, _ = dtbtrs(band.reshape(-1, 2 * m).T, known.reshape(k, count * m).T, uplo="L", diag="U")
    return np.ascontiguousarray(starts.T.reshape(k, count, m).transpose(2, 0, 1))
