"""Forecasters, and the regret that the adversaries extract from them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from numeric.engine import Engine
from numeric.experiments.adversaries import FIXED, RANDOM, Arena, Held, Labels
from numeric.experiments.held import held_excess
from numeric.validation import Floats

Forecaster = Callable[[Engine, Floats], Floats]

# With more visits to a site than this, summing them in closed form is quicker than playing them.
_LONG_RUN = 8


def clipped_kaar(engine: Engine, labels: Floats) -> Floats:
    """KAAR, cut off at the largest label."""
    return engine.forecasts(labels).clip(-1, 1)


def clipped_ridge(engine: Engine, labels: Floats) -> Floats:
    """Ridge regression on the earlier rounds, cut off at the largest label."""
    return engine.ridge(labels).clip(-1, 1)


def peeking(engine: Engine, labels: Floats) -> Floats:
    """A cheat: Algorithm 1 with the round's own label in place of the 0."""
    return engine.forecasts(labels) + engine.leverage[:, None] * labels


@dataclass(frozen=True)
class Outcome:
    """One design, played against every adversary."""

    regrets: dict[str, Floats]  # by adversary, one for each draw
    excess: float  # the largest regret against the function 0, which the log det alone bounds
    log_det: float
    allowance: float | None

    @property
    def worst(self) -> Floats:
        """The largest regret in each draw."""
        worst: Floats = np.max(list(self.regrets.values()), axis=0)
        return worst

    @property
    def certificate(self) -> float | None:
        """A bound on KAAR's regret against the ball, on these inputs, for all labels."""
        return None if self.allowance is None else self.allowance + self.log_det


def excess(engine: Engine, labels: Floats, forecaster: Forecaster = Engine.forecasts) -> Floats:
    """The forecaster's loss less that of the function 0, for each column. The labels' squares cancel."""
    forecasts = forecaster(engine, labels)
    extra: Floats = np.einsum("tj,tj->j", forecasts, forecasts) - 2 * np.einsum("tj,tj->j", forecasts, labels)
    return extra


def scored(arena: Arena, labels: Labels, forecaster: Forecaster = Engine.forecasts) -> tuple[Floats, Floats]:
    """The `excess`, and the sums of the labels at each site, which are all that a comparator's gain depends on."""
    design = arena.design
    if not isinstance(labels, Held):
        return excess(arena.engine, labels, forecaster), design.totals(labels)
    if forecaster is Engine.forecasts and design.in_runs and design.n > _LONG_RUN * len(design.sites):
        visits = design.counts.astype(float)
        return held_excess(arena.engine, labels.values, visits, arena.engine.tau), visits[
            :, None
        ] * labels.values
    return scored(arena, design.by_round(labels.values), forecaster)


def regret(arena: Arena, labels: Labels, forecaster: Forecaster = Engine.forecasts) -> Floats:
    """The forecaster's regret against the ball, for each column."""
    extra, totals = scored(arena, labels, forecaster)
    return extra + arena.ball.gain(totals)


def play(arena: Arena, rng: Generator, draws: int, forecaster: Forecaster = Engine.forecasts) -> Outcome:
    """Every adversary in turn."""
    scores = {name: scored(arena, labels(arena), forecaster) for name, labels in FIXED.items()}
    scores |= {name: scored(arena, labels(arena, rng, draws), forecaster) for name, labels in RANDOM.items()}
    excesses, totals = (np.hstack(parts) for parts in zip(*scores.values(), strict=True))
    ends = np.cumsum([len(extra) for extra, _ in scores.values()])
    regrets = dict(zip(scores, np.split(excesses + arena.ball.gain(totals), ends[:-1]), strict=True))
    regrets |= {name: np.full(draws, regrets[name].max()) for name in FIXED}
    return Outcome(
        regrets, float(excesses.max()), arena.engine.log_det, arena.ball.allowance(arena.engine.tau)
    )
