"""Input sequences in the cube [-1, 1]^d."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csc_array

from numeric.kernel import kernel_matrix
from numeric.validation import Floats, Integers

_Number = TypeVar("_Number", bound=np.generic)

_CLUSTERS = 4
_CLUSTER_RADIUS = 1 / 8


@dataclass(frozen=True, eq=False)
class Design:
    """Round t shows sites[visits[t]], and every site is shown."""

    sites: Floats
    visits: Integers

    @property
    def n(self) -> int:
        """The number of rounds."""
        return len(self.visits)

    @property
    def d(self) -> int:
        """The dimension."""
        return int(self.sites.shape[1])

    @property
    def points(self) -> Floats:
        """The input of each round."""
        return self.by_round(self.sites)

    @cached_property
    def counts(self) -> Integers:
        """The number of visits to each site."""
        return np.bincount(self.visits)

    @cached_property
    def in_runs(self) -> bool:
        """Whether the sites come in their order, each with all its visits in a row."""
        return bool((self.visits[1:] >= self.visits[:-1]).all())

    def by_round(self, values: NDArray[_Number]) -> NDArray[_Number]:
        """Values with a row to each site, spread to a row for each round."""
        return np.repeat(values, self.counts, axis=0) if self.in_runs else values.take(self.visits, axis=0)

    def totals(self, labels: Floats) -> Floats:
        """The sum of the labels at each site, for each column."""
        if self.in_runs:
            return np.add.reduceat(labels, np.cumsum(self.counts) - self.counts)
        return np.asarray(self._incidence @ labels)

    def weighted_kernel(self, s: float) -> Floats:
        """A matrix over the sites with the same nonzero eigenvalues as the kernel matrix of all n rounds."""
        roots = np.sqrt(self.counts)
        weighted: Floats = kernel_matrix(self.sites, s=s) * roots * roots[:, None]
        return weighted

    def effective_dimension(self, s: float, taus: Floats) -> Floats:
        """Eq. (2) at each tau."""
        parts = [np.linalg.eigvalsh(block) for block in self._blocks(s)]
        eigenvalues = np.concatenate(parts).clip(0)[:, None]
        dimensions: Floats = (eigenvalues / (eigenvalues + taus)).sum(axis=0)
        return dimensions

    def spectrum(self, s: float) -> tuple[Floats, Floats]:
        """The eigenvalues of `weighted_kernel`, the largest first, and a column for each one's vector."""
        parts = [np.linalg.eigh(block) for block in self._blocks(s)]
        values, vectors = np.concatenate([part.eigenvalues for part in parts]), parts[0].eigenvectors
        if len(parts) == 2:
            even, odd = (part.eigenvectors / np.sqrt(2) for part in parts)
            vectors = np.block([[even, odd], [even[::-1], -odd[::-1]]])
        order = np.argsort(-values)
        return values[order], vectors.take(order, axis=1)

    def _blocks(self, s: float) -> list[Floats]:
        """`weighted_kernel` on even and on odd vectors, if the design is its own mirror image, and else whole.

        A lattice is, as a rule, and the eigenvalues of its two halves take a quarter of the time.
        """
        matrix, (half, odd_one) = self.weighted_kernel(s), divmod(len(self.sites), 2)
        sites, counts = self.sites, self.counts
        mirrored = np.array_equal(sites, -sites[::-1]) and np.array_equal(counts, counts[::-1])
        if odd_one or not mirrored:
            return [matrix]
        near, far = matrix[:half, :half], matrix[:half, ::-1][:, :half]
        return [near + far, near - far]

    @cached_property
    def _incidence(self) -> "csc_array[np.float64]":
        return csc_array((np.ones(self.n), self.visits, np.arange(self.n + 1)))


def _in_runs(sites: Floats, n: int) -> Design:
    """Each round goes to the site whose share of the time holds its middle, so the two ends are treated alike."""
    return Design(sites, np.arange(1, 2 * n, 2) * len(sites) // (2 * n))


def _in_order(sites: Floats) -> Floats:
    return sites[np.lexsort(sites.T[::-1])]


def centres(shape: tuple[int, ...]) -> Floats:
    """The centres of equal cells, so many along each axis, in lexicographic order."""
    cells = np.indices(shape).reshape(len(shape), -1).T
    points: Floats = (2 * cells + 1 - np.array(shape)) / np.array(shape)
    return points


def largest_side(sites: int, d: int) -> int:
    """The side of the largest lattice with at most so many sites, to the 15 digits of a float.

    >>> largest_side(1000, 3), largest_side(999, 3)
    (10, 9)
    """
    side = round(float(sites ** (1 / d)))
    return side - 1 if side**d > sites else side


def lattice(side: int, d: int, n: int, rng: Generator | None = None) -> Design:
    """The centres of side^d equal cells, in order, each repeated until n rounds are filled.

    >>> lattice(2, 1, 5).points.ravel()
    array([-0.5, -0.5,  0.5,  0.5,  0.5])
    """
    return _in_runs(centres((side,) * d), n)


def doubled(side: int, d: int, n: int, rng: Generator | None = None) -> Design:
    """Half of the lattice's sites, each shown twice as often.

    Under a rough kernel, much of a point's leverage is its own, and only a second visit can exploit it.
    """
    return _in_runs(centres((side,) * (d - 1) + (max(side // 2, 1),)), n)


def shuffled(side: int, d: int, n: int, rng: Generator) -> Design:
    """The rounds of the lattice in random order."""
    design = lattice(side, d, n)
    return Design(design.sites, rng.permutation(design.visits))


def scattered(side: int, d: int, n: int, rng: Generator) -> Design:
    """As many sites as the lattice has, drawn uniformly and sorted."""
    return _in_runs(_in_order(rng.uniform(-1, 1, (side**d, d))), n)


def clustered(side: int, d: int, n: int, rng: Generator) -> Design:
    """As many sites as the lattice has, drawn from a few small cubes and sorted."""
    centres = rng.uniform(_CLUSTER_RADIUS - 1, 1 - _CLUSTER_RADIUS, (_CLUSTERS, d))
    offsets = rng.uniform(-_CLUSTER_RADIUS, _CLUSTER_RADIUS, (side**d, d))
    return _in_runs(_in_order(rng.choice(centres, side**d) + offsets), n)


DESIGNS: dict[str, Callable[[int, int, int, Generator], Design]] = {
    "lattice": lattice,
    "doubled": doubled,
    "shuffled": shuffled,
    "sorted": scattered,
    "clustered": clustered,
}
