from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from numeric import factorise, kaar, kernel_matrix
from numeric.experiments import adversaries, game
from numeric.experiments.adversaries import Arena
from numeric.experiments.balls import KernelBall, SobolevBall, scales
from numeric.experiments.bumps import CONE
from numeric.experiments.designs import DESIGNS, doubled, lattice

seeds = st.integers(0, 2**32)
design_names = st.sampled_from(list(DESIGNS))


def kernel_arena(design, s, tau, radius=1.0):
    return Arena(design, KernelBall(design, s=s, radius=radius), factorise(design.points, s=s, tau=tau))


def cone_ball(design, p, s=0.6):
    sides = scales(round(len(design.sites) ** (1 / design.d)), design.d)
    return SobolevBall(design, CONE, sides, beta=0.4, p=p, s=s, radius=1)


@given(design_names, st.integers(1, 3), st.integers(2, 4), st.integers(0, 50), seeds)
def test_designs_show_every_site_about_equally_often(name, d, side, extra, seed):
    design = DESIGNS[name](side, d, side**d + extra, np.random.default_rng(seed))
    assert design.points.shape == (side**d + extra, d)
    assert np.abs(design.points).max() <= 1
    assert len(design.counts) == len(design.sites)
    assert 1 <= design.counts.min() >= design.counts.max() - 1


@given(design_names, st.sampled_from([(3, 31), (4, 31), (4, 32), (6, 72)]), seeds)
def test_effective_dimension_is_the_trace_over_all_rounds(name, size, seed):
    side, n = size
    design = DESIGNS[name](side, 2, n, np.random.default_rng(seed))
    kernel, taus = kernel_matrix(design.points, s=1.4), np.array([0.01, 3])
    traces = [np.trace(np.linalg.solve(kernel + tau * np.eye(n), kernel)) for tau in taus]
    assert design.effective_dimension(1.4, taus) == pytest.approx(traces)


@given(design_names, st.sampled_from([(3, 31), (4, 31), (4, 34), (6, 64)]), seeds)
def test_the_spectrum_gives_back_the_matrix(name, size, seed):
    design = DESIGNS[name](size[0], 2, size[1], np.random.default_rng(seed))
    values, vectors = design.spectrum(1.4)
    assert (np.diff(values) <= 0).all()
    assert vectors.T @ vectors == pytest.approx(np.eye(len(values)))
    assert vectors * values @ vectors.T == pytest.approx(design.weighted_kernel(1.4))


@given(design_names, st.sampled_from([0.1, 1, 3]), seeds)
def test_the_kernel_balls_gain_is_a_general_optimisers(name, radius, seed):
    rng = np.random.default_rng(seed)
    design = DESIGNS[name](4, 1, 11, rng)
    labels = rng.uniform(-1, 1, 11)
    features = np.linalg.cholesky(kernel_matrix(design.sites, s=0.8))[design.visits]
    best = minimize(
        lambda w: ((labels - features @ w) ** 2).sum(),
        np.zeros(features.shape[1]),
        constraints={"type": "ineq", "fun": lambda w: radius**2 - w @ w},
        method="SLSQP",
        tol=1e-12,
    )
    gain = KernelBall(design, s=0.8, radius=radius).gain(design.totals(labels[:, None]))
    assert gain == pytest.approx(labels @ labels - best.fun, abs=1e-6)


def test_a_large_ball_fits_the_site_means_and_zero_labels_gain_nothing():
    ball = KernelBall(lattice(2, 1, 4), s=1, radius=1e6)
    assert ball.gain(np.array([[1, -2], [0, 0.0]]).T) == pytest.approx([2.5, 0])


def test_the_kernel_balls_signals_lie_on_its_edge():
    design = lattice(5, 2, 60)
    signals = KernelBall(design, s=1.5, radius=2).signals()
    norms = np.einsum("ij,ij->j", signals, np.linalg.solve(kernel_matrix(design.sites, s=1.5), signals))
    assert norms == pytest.approx(4)


def test_cones_gain_the_holder_amount_on_distinct_points():
    labels = np.random.default_rng(0).choice([-1.0, 1.0], (256, 1))
    height = (2 / 256) ** 0.4 / 2
    assert cone_ball(lattice(256, 1, 256), inf).gain(labels) == pytest.approx(256 * (2 * height - height**2))


@pytest.mark.parametrize("d", [1, 2])
def test_the_sobolev_ball_fits_its_own_signals_exactly(d):
    ball = cone_ball(lattice(16, d, 16**d), 4)
    signals = ball.signals()
    assert ball.gain(signals) == pytest.approx((signals**2).sum(axis=0))


def test_a_lone_spike_gets_a_taller_bump_at_finite_p_only():
    design, spike = lattice(1024, 1, 1024), np.eye(1024)[:, [500]]
    finite, holder = cone_ball(design, 4), cone_ball(design, inf)
    assert finite.gain(spike) > 3 * 2 * finite.height(1024)
    assert holder.gain(spike) < 2 * holder.height(1024)


@given(design_names, st.sampled_from([0.05, 1, 30]), seeds)
def test_labels_are_legal_and_no_adversary_beats_the_enumeration_or_the_certificate(name, tau, seed):
    rng = np.random.default_rng(seed)
    arena = kernel_arena(DESIGNS[name](4, 1, 8, rng), 1.2, tau, radius=2)
    labels = [make(arena) for make in adversaries.FIXED.values()]
    labels += [make(arena, rng, 3) for make in adversaries.RANDOM.values()]
    assert np.abs(np.vstack([getattr(y, "values", y).reshape(-1, 1) for y in labels])).max() <= 1
    outcome = game.play(arena, rng, 3)
    worst = game.regret(arena, adversaries.every_sign_pattern(8)).max()
    assert outcome.worst.max() - 1e-9 <= worst <= outcome.certificate
    assert outcome.excess <= outcome.log_det


@given(design_names, st.integers(1, 2), st.integers(100, 400), st.sampled_from([0.05, 1, 3000]), seeds)
def test_held_labels_score_as_if_every_round_were_played(name, d, n, tau, seed):
    rng = np.random.default_rng(seed)
    arena = kernel_arena(DESIGNS[name](3, d, n, rng), 1.7, tau)
    values = rng.uniform(-1, 1, (len(arena.design.sites), 2))
    in_full = game.regret(arena, arena.design.by_round(values))
    assert game.regret(arena, adversaries.Held(values)) == pytest.approx(in_full, abs=1e-9 * n)


def test_excess_is_the_difference_of_the_two_losses():
    arena = kernel_arena(lattice(3, 1, 10), 1, 2)
    labels = np.random.default_rng(0).uniform(-1, 1, 10)
    losses = (labels - kaar(arena.design.points, labels, s=1, tau=2)) ** 2 - labels**2
    assert game.excess(arena.engine, labels[:, None]) == pytest.approx(losses.sum())


def test_the_peeking_forecaster_is_ridge_regression_on_its_own_label_too():
    design, labels = lattice(5, 1, 5), np.array([[1, -1, 1, 1, -0.5]]).T
    kernel = kernel_matrix(design.points, s=1)
    fitted = kernel @ np.linalg.solve(kernel + 2 * np.eye(5), labels)
    assert game.peeking(factorise(design.points, s=1, tau=2), labels)[-1] == pytest.approx(fitted[-1])


def test_clipping_binds_when_a_smooth_kernel_extrapolates():
    engine, labels = factorise([0, 0.01, 0.015], s=3, tau=1e-9), np.array([[-1.0, 1, 1]]).T
    assert engine.ridge(labels)[-1] > 1
    assert game.clipped_ridge(engine, labels)[-1] == 1
    assert game.clipped_kaar(engine, 100 * labels)[-1] == 1


@given(design_names, seeds)
def test_dithered_labels_keep_their_running_sum_within_one_of_the_raised_signals(name, seed):
    design, tau = DESIGNS[name](8, 1, 500, np.random.default_rng(seed)), 4
    arena = kernel_arena(design, 1, tau)
    raised = arena.signals * (1 + tau / (design.counts @ arena.signals**2))
    wanted = raised.clip(-1, 1)[design.visits].cumsum(axis=0)
    # Fixed point rounds each round's mean by up to 2^-32.
    assert np.abs(adversaries.dithered(arena).cumsum(axis=0) - wanted).max() <= 1 + design.n * 2.0**-32


def test_dithered_labels_all_but_reach_the_certificate():
    outcome = game.play(kernel_arena(lattice(32, 1, 4096), 1, 16), np.random.default_rng(0), 2)
    assert 0.99 < outcome.regrets["dithered"][0] / outcome.certificate < 1


def test_second_visits_hurt_a_rough_kernel_more_than_distinct_points():
    def excess(design):
        arena = Arena(design, cone_ball(design, 4), factorise(design.points, s=0.6, tau=2))
        return game.excess(arena.engine, adversaries.opposing(arena))

    assert excess(doubled(1024, 1, 1024)) > 2 * excess(lattice(1024, 1, 1024))
