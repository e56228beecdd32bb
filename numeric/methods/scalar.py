"""The filter of `markov` at s = 1, where its state is one number and most of its arithmetic falls away.

Take k(0) = 1, and let u and V be the mean and the variance at a point once its label is seen. The next point,
a gap h away and with noise r, has the variance P = a^2 V + 1 - a^2, where a = exp(-h). With g = r/(P + r),

    KAAR's forecast is a g u,  the new u is that forecast plus label P/(P + r),  and the new V is g P.

Fresh memory costs as much as the arithmetic, so nearly every step writes over what it has just read.
"""

import numpy as np

from numeric.kernel import Kernel
from numeric.methods.lanes import Lanes, Stretch, boundary_covariances, starting_means
from numeric.methods.repeats import opposing_sum, spans
from numeric.validation import Floats, Integers, require_memory

# This many points at a time become Python's numbers.
_TILE = 2**14


class ScalarFactor:
    """P and a g at every point. In each array the last axis is the lane."""

    def __init__(self, x: Floats, noise: Floats, kernel: Kernel) -> None:
        require_memory(2 * len(x), f"filtering {len(x)} points")
        self._lanes = lanes = Lanes.of(len(x), width=1)
        self._unit, self._noises = kernel.diagonal, lanes.deal_noise(noise) / kernel.diagonal
        planes = np.empty((2, lanes.length + 1, lanes.count))
        self._keeps, self._variance = planes[:, :-1]
        # The gap after one lane's last point is the gap before the next lane's first.
        falls = planes[1]
        lanes.deal_falls(x, out=falls[1:])
        falls[0, 0], falls[0, 1:] = 0, falls[-1, :-1]

        stretches = self._summarise()
        starts = boundary_covariances(stretches, np.ones((1, 1)))[:-1]
        self._transfers = stretches.carry * stretches.discount(starts)
        left, share = starts.flatten(), np.empty(lanes.count)
        for a, loss, r in zip(self._keeps, self._variance, self._noises, strict=True):
            left *= a
            left *= a
            variance = np.subtract(left, loss, out=loss)
            np.divide(r, np.add(variance, r, out=share), out=share)
            np.multiply(variance, share, out=left)
            a *= share

    @property
    def variance(self) -> Floats:
        variance = self._lanes.gather(self._variance)
        variance *= self._unit
        return variance

    def ridge(self, labels: Floats) -> tuple[Floats, Floats]:
        return self.forecasts(labels, shrink=False), self.variance

    def forecasts(self, labels: Floats, *, shrink: bool) -> Floats:
        """The ridge forecasts, or with shrink those times g."""
        dealt = self._lanes.deal(labels)
        mean, take = np.zeros(dealt.shape[1:]), np.empty(self._lanes.count)
        for label, keep, variance, r in zip(dealt, self._keeps, self._variance, self._noises, strict=True):
            label *= np.divide(variance, np.add(variance, r, out=take), out=take)
            mean *= keep
            mean += label
        mean = starting_means(self._transfers, mean[None])[0]
        following = np.empty_like(mean)
        for taken, keep, variance, r in zip(dealt, self._keeps, self._variance, self._noises, strict=True):
            mean *= keep
            np.add(mean, taken, out=following)
            taken[:] = mean if shrink else mean * (1 + variance / r)
            mean, following = following, mean
        return self._lanes.gather(dealt)

    def opposing_leads(self, counts: Integers, tau: float) -> Floats:
        columns = counts, self.variance, self._lanes.gather(self._keeps)
        leads, mean = np.empty(len(counts)), 0.0
        for rows in spans(len(counts), _TILE):
            found = []
            for count, variance, keep in zip(*(column[rows].tolist() for column in columns), strict=True):
                forecast, weight = keep * mean, variance / tau
                growth = 1 + count * weight
                lead = forecast * growth / variance * tau
                found.append(lead)
                mean = forecast + weight * opposing_sum(lead, count) / growth
            leads[rows] = found
        return leads

    def _summarise(self) -> Stretch:
        """Turn -h into a and a^2 - 1, and run each lane from a start that is known exactly."""
        summary = np.zeros((3, self._lanes.count))
        carry, spread, information = summary
        carry += 1
        share, spare = np.empty((2, self._lanes.count))
        for a, loss, r in zip(self._keeps, self._variance, self._noises, strict=True):
            np.add(np.expm1(loss, out=loss), 1, out=a)
            loss *= np.add(a, 1, out=spare)
            spread *= a
            spread *= a
            spread -= loss
            carry *= a
            np.add(spread, r, out=share)
            information += np.divide(np.square(carry, out=spare), share, out=spare)
            np.divide(r, share, out=share)
            spread *= share
            carry *= share
        return Stretch(*summary[..., None, None])
