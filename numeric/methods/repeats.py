"""Runs of one repeated point. To later rounds, c labels at a point are their mean with noise tau/c.

Take a run whose site has ridge forecast m and variance w tau when the run starts. After j labels
with sum S, the ridge forecast is (m + w S)/(1 + j w), the leverage is w/(1 + (j + 1) w), and so
KAAR's forecast is (m + w S)/(1 + (j + 1) w).
"""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from numeric.validation import Floats, Integers

# Rounds handled at once: few enough for the cache, and for running sums to lose nothing that matters.
_CHUNK = 2**13


def spans(n: int, size: int) -> Iterator[slice]:
    """Slices of this size that cover range(n)."""
    return (slice(start, min(start + size, n)) for start in range(0, n, size))


class Runs:
    """The inputs as sites, each shown `counts` times in a row. The sites may be the caller's own array."""

    def __init__(self, points: Floats) -> None:
        self.n = len(points)
        moved = np.ones(self.n + 1, dtype=bool)
        np.not_equal(points[1:, 0], points[:-1, 0], out=moved[1:-1])
        for coordinate in points.T[1:]:
            moved[1:-1] |= coordinate[1:] != coordinate[:-1]
        self.repeats = not moved.all()
        if self.repeats:
            self._edges = np.flatnonzero(moved)
            self.counts, self.sites = np.diff(self._edges), points[self._edges[:-1]]
        else:
            self.counts, self.sites = np.broadcast_to(np.intp(1), self.n), points

    def noise(self, tau: float) -> Floats:
        """The noise in the mean label of each run."""
        return tau / self.counts if self.repeats else np.broadcast_to(tau, self.n)

    def means(self, labels: Floats) -> Floats:
        """The mean label of each run, for labels of shape (n, k)."""
        if not self.repeats:
            return labels
        means: Floats = np.add.reduceat(labels, self._edges[:-1]) / self.counts[:, None]
        return means

    def forecasts(self, labels: Floats, priors: Floats, w: Floats, *, shrink: bool) -> Floats:
        """KAAR's forecast in every round, or without shrink the ridge forecast. Overwrites priors and w."""
        if not self.repeats:
            if shrink:
                w += 1
                priors /= w[:, None]
            return priors
        # In column order NumPy's inner loops run along the rounds, and not across a few sequences.
        forecasts = np.empty(labels.shape, order="F")
        for runs, rounds in self._chunks():
            sums = forecasts[rounds]
            _sum_earlier(labels[rounds], out=sums)
            firsts = self._edges[runs] - rounds.start
            sums -= self._spread(sums[firsts], runs)
            weight = self._spread(w[runs], runs)[:, None]
            sums *= weight
            sums += self._spread(priors[runs], runs)
            sums /= 1 + weight * (self._positions(runs, rounds)[:, None] + shrink)
        return forecasts

    def leverage(self, w: Floats) -> Floats:
        if not self.repeats:
            return w / (1 + w)
        leverage = np.empty(self.n)
        for runs, rounds in self._chunks():
            weight = self._spread(w[runs], runs)
            leverage[rounds] = weight / (1 + weight * (self._positions(runs, rounds) + 1))
        return leverage

    def opposing_labels(self, leads: Floats) -> Floats:
        """Labels that oppose the forecasts, from each run's m/w: see `opposing_sum`."""
        if not self.repeats:
            return np.where(leads > 0, -1.0, 1.0)
        labels = np.empty(self.n)
        for runs, rounds in self._chunks():
            positions = self._positions(runs, rounds)
            level = self._spread(np.ceil(leads[runs]), runs)
            pushed = np.where(level > 0, -1.0, 1.0)
            alternating = 1 - 2 * ((positions + np.clip(level, -self.n, self.n).astype(np.intp)) & 1)
            labels[rounds] = np.where(positions < np.abs(level), pushed, alternating)
        return labels

    def _chunks(self) -> Iterator[tuple[slice, slice]]:
        """Whole runs and their rounds, about a chunk of rounds at a time."""
        cuts = np.unique(np.searchsorted(self._edges, [*range(0, self.n, _CHUNK), self.n])).tolist()
        for first, last in itertools.pairwise(cuts):
            yield slice(first, last), slice(self._edges[first], self._edges[last])

    def _spread(self, values: Floats, runs: slice) -> Floats:
        """One value for each of these runs, as something that broadcasts over their rounds."""
        return values.copy() if len(values) == 1 else np.repeat(values.T, self.counts[runs], axis=-1).T

    def _positions(self, runs: slice, rounds: slice) -> Integers:
        """How many rounds of its own run precede each round."""
        return np.arange(rounds.start, rounds.stop) - np.repeat(self._edges[runs], self.counts[runs])


def _sum_earlier(values: Floats, *, out: Floats) -> None:
    """The sum of the rows before each row. One running sum over a long run would lose a digit per decade."""
    out[0] = 0
    for span in spans(len(values) - 1, _CHUNK):
        sums = out[1:][span]
        sums[:] = np.cumsum(_whole_if_signs(values[span]), axis=0)
        if span.start:
            sums += out[span.start]


def _whole_if_signs(values: Floats) -> Floats | NDArray[np.int64]:
    """Labels are often +-1, and NumPy's running sum of integers is ten times as fast, with the same result."""
    signs = np.abs(values) == 1
    return values.astype(np.int64) if signs.all() else values


def opposing_sum(lead: float, count: int) -> int:
    """The sum of a run's labels when each opposes the sign of lead + (the sum so far), +1 on a tie.

    The labels first push that number into (-1, 0], and then alternate +1, -1.

    >>> opposing_sum(2.5, 2), opposing_sum(2.5, 4), opposing_sum(0.0, 5), opposing_sum(-1e9, 3)
    (-2, -2, 1, 3)
    """
    level = math.ceil(lead)
    if abs(level) >= count:
        return -count if level > 0 else count
    return (count - level) % 2 - level
