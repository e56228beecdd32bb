"""What the best function of a ball gains, on given labels, over forecasting 0."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from scipy.sparse import csc_array

from numeric.experiments.bumps import Bump
from numeric.experiments.designs import Design
from numeric.experiments.rough.bounds import allowance
from numeric.experiments.rough.setting import Setting
from numeric.validation import Floats

# Halves an interval of at most 150 in the logarithm down to rounding.
_BISECTIONS = 56


class Ball(Protocol):
    """A class of comparators, seen at the sites of a design."""

    radius: float

    def gain(self, totals: Floats) -> Floats:
        """sum y^2 - sum (y - f(x))^2 for some f in the ball, from each column of the labels' sums by site."""

    def signals(self) -> Floats:
        """The values at the sites of functions in the ball, a column to each scale, the coarsest first."""

    def allowance(self, tau: float) -> float | None:
        """What, added to log det(I + K/tau), bounds KAAR's regret for all labels. None if nothing is known."""


class KernelBall:
    """The closed ball of the kernel's own space. Its gain is the exact maximum."""

    def __init__(self, design: Design, *, s: float, radius: float) -> None:
        self.design, self.radius = design, radius
        eigenvalues, vectors = design.spectrum(s)
        self._eigenvalues = eigenvalues[:, None].clip(0)
        # Orthonormal when summed over the rounds.
        self._modes = vectors / np.sqrt(design.counts)[:, None]

    def gain(self, totals: Floats) -> Floats:
        # The best function is ridge regression with the least penalty that keeps it in the ball.
        eigenvalues = self._eigenvalues
        energy = (self._modes.T @ totals) ** 2
        low = np.full(totals.shape[1], 1e-18 * eigenvalues[0])
        high = low + np.sqrt((eigenvalues * energy).sum(axis=0)) / self.radius
        for _ in range(_BISECTIONS):
            middle = np.sqrt(low * high)
            inside = (eigenvalues * energy / (eigenvalues + middle) ** 2).sum(axis=0) <= self.radius**2
            low, high = np.where(inside, low, middle), np.where(inside, middle, high)
        fitted = eigenvalues / (eigenvalues + high)
        gain: Floats = (energy * fitted * (2 - fitted)).sum(axis=0)
        return gain

    def signals(self) -> Floats:
        ranks = np.array(scales(len(self._modes), 1)) - 1
        signals: Floats = self.radius * self._modes[:, ranks] * np.sqrt(self._eigenvalues[ranks, 0])
        return signals

    def allowance(self, tau: float) -> float:
        return tau * self.radius**2


class SobolevBall:
    """The open ball of W_p^beta, searched over sums of bumps only, so that its gain is a lower bound.

    `sides` lists the grids tried, by their cells per axis; `s` is that of the forecaster.
    """

    def __init__(
        self,
        design: Design,
        bump: Bump,
        sides: Sequence[int],
        *,
        beta: float,
        p: float,
        s: float,
        radius: float,
    ) -> None:
        self.design, self.bump, self.beta, self.p, self.s, self.radius = design, bump, beta, p, s, radius
        self._grids = {side: self._bumps(side) for side in sides}

    def height(self, side: int, share: float = 1.0) -> float:
        """How tall the bumps may be, if this share of the grid's cells have one."""
        return self.radius * self.bump.height(side, self.design.d, self.beta, self.p, share)

    def gain(self, totals: Floats) -> Floats:
        gain: Floats = np.max([self._gain(side, totals) for side in self._grids], axis=0)
        return gain

    def signals(self) -> Floats:
        """Bumps of full height, whose signs alternate along every axis."""
        columns = []
        for side, bumps in self._grids.items():
            parity = np.indices((side,) * self.design.d).sum(axis=0).ravel() % 2
            columns.append(self.height(side) * (bumps.T @ (1.0 - 2 * parity)))
        return np.column_stack(columns)

    def allowance(self, tau: float) -> float | None:
        if self.radius != 1 or not self.design.d / self.p < self.beta <= self.design.d / 2:
            return None
        return allowance(Setting(self.design.d, self.beta, self.p, self.s), self.design.n, tau)

    def _bumps(self, side: int) -> "csc_array[np.float64]":
        """The value of each cell's bump at each site."""
        sites, d = self.design.sites, self.design.d
        position = (sites + 1) * (side / 2)
        cells = position.astype(np.intp).clip(0, side - 1)
        values = self.bump(np.linalg.norm(position - cells - 0.5, axis=1))
        rows = np.ravel_multi_index(tuple(cells.T), (side,) * d)
        return csc_array((values, rows, np.arange(len(sites) + 1)), shape=(side**d, len(sites)))

    def _gain(self, side: int, totals: Floats) -> Floats:
        bumps = self._grids[side]
        # In place where it can be, since the finest grid makes the largest arrays of a rough game.
        overlaps = np.asarray(bumps @ totals)
        np.abs(overlaps, out=overlaps)
        masses = (bumps.power(2) @ self.design.counts).clip(np.finfo(float).tiny)[:, None]
        # Cells that get no bump leave room for taller bumps in the others.
        used, columns = np.unique(np.count_nonzero(overlaps, axis=0).clip(1), return_inverse=True)
        limits = np.array([self.height(side, count / len(overlaps)) for count in used])
        heights = overlaps / masses
        np.minimum(heights, limits[columns], out=heights)
        matched = np.einsum("ij,ij->j", heights, overlaps)
        gain: Floats = 2 * matched - masses[:, 0] @ np.square(heights, out=heights)
        return gain


def scales(side: int, d: int) -> list[int]:
    """Cells per axis of grids up to this one, each with at least four times the cells of the last.

    >>> scales(64, d=1), scales(12, d=2)
    ([1, 4, 16, 64], [1, 3, 6, 12])
    """
    step = 4 if d == 1 else 2
    return sorted({side // step**k for k in range(side.bit_length())} - {0})
