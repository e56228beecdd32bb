"""Every engine, and the learner, against Algorithm 1."""

import tracemalloc
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.linalg import cholesky, solve_triangular

from numeric import KAAR, factorise, kaar, kernel_matrix, sobolev_kernel
from numeric.oracle import algorithm1, algorithm1_on
from numeric.precise import kernel_ball

# The documented agreement, as a share of max |y|, for n k(0)/tau up to CONDITION.
AGREEMENT, CONDITION = 1e-9, 1e6
# SciPy's K is up to 1e-13 off near r = 2, so an oracle built on it is itself only that good up to here.
SCIPY_CONDITION = 1e4


class Game(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    s: float
    tau: float


def game_on(draw, x, nu, condition):
    d, generator = x.shape[1], np.random.default_rng(draw(st.integers(0, 99)))
    signs = generator.choice([-1.0, 1.0], len(x))
    y = draw(
        st.sampled_from([signs, np.ones(len(x)), np.sin(3 * x[:, 0] + 1), signs * 1e7 * np.cos(x[:, 0])])
    )
    ratio = draw(st.just(condition) | st.floats(-3, np.log10(condition)).map(lambda power: 10.0**power))
    return Game(x, y, d / 2 + nu, len(x) * sobolev_kernel(0, s=d / 2 + nu, d=d) / ratio)


@st.composite
def small_games(draw, most=90, condition=SCIPY_CONDITION, orders=st.floats(0.03, 8)):  # noqa: B008
    """Any inputs, with runs, scattered duplicates and near duplicates."""
    shape = st.tuples(st.integers(1, most), st.integers(1, 3))
    sites = draw(arrays(float, shape, elements=st.floats(-1, 1), fill=st.nothing()))
    generator = np.random.default_rng(draw(st.integers(0, 99)))
    x = sites[generator.integers(0, len(sites), draw(st.integers(1, most)))]
    x = np.repeat(x, generator.integers(1, draw(st.integers(2, 6)), len(x)), axis=0)[:most]
    x = x + draw(st.sampled_from([0, 0, 1e-15, 1e-9, 1e-4])) * generator.normal(size=x.shape)
    return game_on(draw, x, draw(orders), condition)


def line_inputs(kind, n, generator):
    uniform = generator.uniform(-1, 1, n)
    return {
        "lattice": np.linspace(-1, 1, n),
        "a lattice far from 0": np.linspace(-1, 1, n) + 1e9,
        "a short lattice": np.linspace(1 - 1e-9, 1, n),
        "nearly a lattice": np.linspace(-1, 1, n) + 1e-7 * uniform,
        "uniform": np.sort(uniform),
        "duplicates": np.repeat(np.sort(uniform), generator.integers(1, 3, n)),
        "near duplicates": np.sort(uniform.round(1) / 2 + 1e-10 * np.arange(n)),
        "one cluster": 0.5 + np.arange(n) * 2.0**-53,
        "many scales": np.geomspace(1e-40, 1, n),
        "wide": 20 * np.sort(uniform),
        "vast": 1e149 * np.sort(uniform),
        "far apart": np.cumsum(generator.choice([1e-3, 1, 100], n)),
    }[kind]


LINE_KINDS = [
    *["lattice", "a lattice far from 0", "a short lattice", "nearly a lattice", "uniform"],
    *["duplicates", "near duplicates", "one cluster", "many scales", "wide", "vast", "far apart"],
]


LINE_ORDERS = {
    "rough": st.just(0.01) | st.floats(1e-6, 0.5),
    "whole": st.sampled_from([0.5, 1.5, 2.5]),
    "smooth": st.floats(0.5, 3.5),
    "near a half": st.builds(
        lambda k, by: k / 2 + by, st.integers(1, 6), st.sampled_from([0, 1e-15, -1e-15, 1e-7, -1e-7])
    ),
}


@st.composite
def line_games(draw, kinds=LINE_KINDS, orders=st.one_of(*LINE_ORDERS.values())):  # noqa: B008
    generator = np.random.default_rng(draw(st.integers(0, 99)))
    x = line_inputs(draw(st.sampled_from(kinds)), draw(st.integers(512, 578)), generator)
    nu = draw(orders)
    return game_on(draw, draw(st.sampled_from([1, -1])) * x[:, None], nu, CONDITION)


@st.composite
def revisit_games(draw):
    generator = np.random.default_rng(draw(st.integers(0, 99)))
    sites = generator.uniform(-1, 1, (draw(st.integers(3, 60)), draw(st.integers(1, 3))))
    sites[1] = sites[0] + 1e-11
    visits = np.cumsum(generator.integers(1, len(sites), draw(st.integers(512, 578)))) % len(sites)
    x = np.repeat(sites[visits], generator.integers(1, draw(st.integers(2, 3)), len(visits)), axis=0)
    return game_on(draw, x, draw(st.floats(0.01, 8)), CONDITION)


games = small_games() | line_games() | revisit_games()


def by_learner(x, y, *, s, tau):
    learner, forecasts = KAAR(d=x.shape[1], s=s, tau=tau), []
    for point, label in zip(x, y, strict=True):
        forecasts.append(learner.predict(point))
        learner.update(point, label)
    return np.array(forecasts)


def assert_agree(found, expected, y):
    assert np.abs(found - expected).max() <= AGREEMENT * np.abs(y).max()


def assert_plays_algorithm1(game):
    """In games too long for n linear solves: some rounds by those, and all by a plain Cholesky factor."""
    x, y, s, tau = game
    forecasts, matrix = kaar(x, y, s=s, tau=tau), kernel_matrix(x, s=s)
    shifted = matrix + tau * np.eye(len(x))
    for t in 64, 65, len(x) // 2, len(x) - 1:
        printed = np.append(y[:t], 0) @ np.linalg.solve(shifted[: t + 1, : t + 1], matrix[t, : t + 1])
        assert_agree(forecasts[t], printed, y)
    lower = cholesky(shifted, lower=True)
    ridge = np.tril(lower, -1) @ solve_triangular(lower, y, lower=True)
    assert_agree(forecasts, ridge * tau / lower.diagonal() ** 2, y)


@pytest.mark.parametrize("play", [kaar, by_learner])
@given(small_games())
def test_agreement_with_algorithm1(play, game):
    x, y, s, tau = game
    assert_agree(play(x, y, s=s, tau=tau), algorithm1(x, y, s=s, tau=tau), y)


@pytest.mark.parametrize("play", [kaar, by_learner])
@given(small_games(most=24, condition=CONDITION, orders=st.floats(1e-6, 2) | st.floats(1e-6, 50)))
def test_agreement_with_algorithm1_on_arbs_kernel_over_the_whole_range(play, game):
    x, y, s, tau = game
    r, where = np.unique(np.hypot.reduce(x[:, None] - x, axis=-1, initial=0), return_inverse=True)
    matrix = np.array([float(kernel_ball(float(v), s=s, d=x.shape[1], digits=17)) for v in r])[where]
    assert_agree(play(x, y, s=s, tau=tau), algorithm1_on(matrix, y, tau=tau), y)


def test_clusters_at_the_distance_where_scipys_bessel_function_jumps():
    x = np.array([-1, -1 + 1e-9, 1, 1 + 1e-9, -1 - 1e-9, 1 - 1e-9])
    y, tau = np.array([1.0, -1, 1, -1, 1, 1]), 6 * sobolev_kernel(0, s=1.4, d=1) / CONDITION
    matrix = np.array([[float(kernel_ball(abs(a - b), s=1.4, d=1)) for a in x] for b in x])
    assert_agree(kaar(x, y, s=1.4, tau=tau), algorithm1_on(matrix, y, tau=tau), y)


@pytest.mark.parametrize("kind", LINE_KINDS)
@pytest.mark.parametrize("orders", LINE_ORDERS)
@settings(max_examples=5)
@given(data=st.data())
def test_the_line_engine(kind, orders, data):
    game = data.draw(line_games([kind], LINE_ORDERS[orders]))
    assert factorise(game.x, s=game.s, tau=game.tau).method == "line"
    assert_plays_algorithm1(game)


@settings(max_examples=20)
@given(revisit_games())
def test_the_revisit_engine(game):
    assert factorise(game.x, s=game.s, tau=game.tau).method == "revisits"
    assert_plays_algorithm1(game)


@pytest.mark.parametrize(
    ("x", "s"),
    [
        (np.random.default_rng(0).uniform(-1, 1, (1500, 2)), 1.3),
        (np.linspace(-1, 1, 600), 4.01),
        (np.linspace(-1, 1, 600)[[1, 0, *range(2, 600)]], 0.7),
        (np.arange(600) * 5e-324, 0.501),
    ],
    ids=["scattered", "too smooth for the line", "not quite monotone", "subnormal gaps"],
)
def test_inputs_without_usable_structure_are_factorised_densely(x, s):
    assert factorise(x, s=s, tau=1).method == "dense"
    assert_plays_algorithm1(Game(x, np.cos(np.arange(len(x))), s, 1.0))


def test_the_learner_over_several_panels_and_with_idle_questions():
    x = np.random.default_rng(0).uniform(-1, 1, (1100, 2))
    y = np.sin(5 * x[:, 0])
    learner, forecasts = KAAR(d=2, s=1.3, tau=0.1), []
    for t, (point, label) in enumerate(zip(x, y, strict=True)):
        forecasts.append(learner.predict(point))
        if t % 3 == 0:
            learner.predict(-point)
        learner.update(point, label)
    assert_agree(np.array(forecasts), kaar(x, y, s=1.3, tau=0.1), y)


def test_long_and_ragged_runs_match_the_same_rounds_shown_one_by_one():
    counts = [20_000, 1, 3, 9000, 1, 8192, 500]
    x = np.repeat([0.0, 0.5, 0.0, -0.7, 0.5, 0.2, 0.0], counts)
    y = np.random.default_rng(0).uniform(0, 1, len(x))
    # This kernel cannot tell 1e-13 from 0, but the engine sees no runs.
    jittered = x + 1e-13 * (np.arange(len(x)) % 2)
    runs, singly = factorise(x, s=2, tau=1), factorise(jittered, s=2, tau=1)
    assert (runs.method, singly.method) == ("dense", "revisits")
    assert_agree(runs.forecasts(y), singly.forecasts(y), y)
    assert runs.leverage == pytest.approx(singly.leverage, rel=AGREEMENT)


@pytest.mark.parametrize("columns", [1, 2])
def test_rounding_does_not_build_up_over_a_long_run(columns):
    # Two sites that the kernel cannot tell apart. One running sum is 3e-11 off here, and 1e-9 at 2^26 rounds.
    n, w = 2**22, 0.25
    x, t = np.repeat([0, 1e-100], n // 2), np.arange(n)[:, None]
    engine = factorise(x, s=1, tau=sobolev_kernel(0, s=1, d=1) / w)
    found = engine.forecasts(np.full((n, columns), 0.9))
    assert np.abs(found - 0.9 * w * t / (1 + (t + 1) * w)).max() <= 1e-12


@given(games, st.floats(0, 1))
def test_no_forecast_depends_on_its_own_label_or_a_later_one(game, share):
    x, y, s, tau = game
    t = int(share * (len(y) - 1))
    changed = np.append(y[:t], np.full(len(y) - t, -1e30))
    before, after = (kaar(x, labels, s=s, tau=tau)[: t + 1] for labels in (y, changed))
    assert np.array_equal(before, after)


@given(games)
def test_an_engine_serves_many_label_sequences(game):
    x, y, s, tau = game
    engine, columns = factorise(x, s=s, tau=tau), np.stack([y, y[::-1]], axis=1)
    expected = np.stack([kaar(x, column, s=s, tau=tau) for column in columns.T], axis=1)
    assert_agree(engine.forecasts(columns), expected, y)
    assert_agree((1 - engine.leverage)[:, None] * engine.ridge(columns), expected, y)


@given(games)
def test_the_regret_identity_and_the_bounds_that_follow(game):
    x, y, s, tau = game
    y = y / np.abs(y).max()
    engine, matrix, n = factorise(x, s=s, tau=tau), kernel_matrix(x, s=s), len(y)
    h, mu = engine.leverage, engine.ridge(y)
    alpha = np.linalg.solve(matrix + tau * np.eye(n), y)
    best = np.sum((y - matrix @ alpha) ** 2) + tau * alpha @ matrix @ alpha
    excess = np.sum((y - engine.forecasts(y)) ** 2) - best
    eigenvalues, slack = np.linalg.eigvalsh(matrix), n * AGREEMENT

    assert excess == pytest.approx(np.sum(h * y**2 - h * (1 - h) * mu**2), abs=slack)
    assert engine.log_det == pytest.approx(np.log1p(eigenvalues / tau).sum(), abs=slack)
    assert excess <= engine.log_det + slack
    effective_dimension = np.sum(eigenvalues / (eigenvalues + tau))
    assert engine.log_det <= (1 + np.log1p(n * matrix[0, 0] / tau)) * effective_dimension + slack


@given(games)
def test_opposing_labels_oppose(game):
    engine = factorise(game.x, s=game.s, tau=game.tau)
    labels = engine.opposing_labels()
    assert np.array_equal(np.abs(labels), np.ones(len(labels)))
    # A forecast at the level of rounding has no sign to speak of.
    assert (labels * engine.forecasts(labels)).max() <= 1e-15


@pytest.mark.parametrize("s", [0.8, 1, 2, 3])
def test_opposing_labels_oppose_along_a_line_of_runs(s):
    generator = np.random.default_rng(0)
    x = np.repeat(np.sort(generator.uniform(-40, 40, 700)), generator.integers(1, 8, 700))
    engine = factorise(x, s=s, tau=0.5)
    labels = engine.opposing_labels()
    assert engine.method == "line"
    assert (labels * engine.forecasts(labels)).max() <= 1e-15


def test_ties_are_opposed_with_plus_one():
    assert factorise([0] * 4 + [1] * 3, s=1, tau=1).opposing_labels().tolist() == [1, -1, 1, -1, 1, -1, 1]


@pytest.mark.parametrize(
    "x",
    [np.zeros(9), np.linspace(1, -1, 600), np.arange(600) % 7, np.cos(np.arange(200))],
    ids=["run", "line", "revisits", "dense"],
)
@pytest.mark.parametrize("tau", [1e20, 1e300])
@pytest.mark.parametrize("s", [0.8, 1, 2.3, 3])
def test_a_huge_tau_loses_no_digits(x, tau, s):
    engine, diagonal = factorise(x, s=s, tau=tau), sobolev_kernel(0, s=s, d=1)
    assert engine.leverage * tau == pytest.approx(diagonal, rel=1e-13)
    assert engine.log_det * tau == pytest.approx(len(x) * diagonal, rel=1e-13)
    labels = engine.opposing_labels()
    limit = np.tril(kernel_matrix(x, s=s), -1) @ labels
    assert engine.forecasts(labels) * tau == pytest.approx(limit, abs=AGREEMENT)


@pytest.mark.parametrize("s", [0.6, 1.3, 2.5])
def test_the_line_engine_holds_its_accuracy_over_many_blocks(s):
    n = 2**15
    x, y = np.linspace(-1, 1, n), np.random.default_rng(0).choice([-1.0, 1.0], n)
    tau = n * sobolev_kernel(0, s=s, d=1) / CONDITION
    lattice = factorise(x, s=s, tau=tau)
    # A far point adds nothing, but ends the lattice and moves every block and every exponential.
    general = kaar(np.append(-1e3, x), np.append(0, y), s=s, tau=tau)[1:]
    assert_agree(lattice.forecasts(y), general, y)


@pytest.mark.parametrize("s", [1, 2, 3])
@pytest.mark.parametrize("kind", ["lattice", "duplicates", "near duplicates"])
def test_the_filter_and_the_sum_of_exponentials_agree_on_a_long_game(s, kind):
    # The two share no arithmetic. Steps in the labels show errors in the gains, which random signs average out.
    x = line_inputs(kind, 40_000, np.random.default_rng(0))
    y, tau = np.sign(np.sin(np.arange(len(x)) / 3000)), len(x) * sobolev_kernel(0, s=s, d=1) / CONDITION
    assert_agree(kaar(x, y, s=s, tau=tau), kaar(x, y, s=np.nextafter(s, 0), tau=tau), y)


@pytest.mark.parametrize("s", [1, 2, 3])
@pytest.mark.parametrize("w", [1e-6, 0.5])
def test_a_million_near_duplicates_act_as_one_point(s, w):
    t = np.arange(10**6)
    found = kaar(1e-40 * t, np.ones(len(t)), s=s, tau=sobolev_kernel(0, s=s, d=1) / w)
    assert_agree(found, w * t / (1 + (t + 1) * w), 1)


@pytest.mark.parametrize("s", [1, 2, 3])
def test_games_too_long_for_a_filter_are_played_in_blocks(monkeypatch, s):
    monkeypatch.setattr("numeric.engine._MOST_FILTERED", 599)
    monkeypatch.setattr("numeric.engine._FILTERS", {s - 0.5: None})
    x = line_inputs("uniform", 600, np.random.default_rng(0))
    assert_plays_algorithm1(Game(x, np.cos(9 * x), s, 1e-3))


@pytest.mark.parametrize("s", [0.7, 2])
@pytest.mark.parametrize("sites", [5, 600])
def test_runs_can_be_scored_from_their_mean_labels(s, sites):
    engine, means = factorise(np.repeat(np.arange(sites) / 99, 3), s=s, tau=2), np.cos(np.arange(sites))
    ridge, w = engine.at_sites(means)
    assert_agree(ridge, engine.ridge(np.repeat(means, 3))[::3], means)
    assert w / (1 + w) == pytest.approx(engine.leverage[::3], rel=AGREEMENT)


def peak_floats(x, s):
    y = np.ones(len(x))
    kaar(x[:600], y[:600], s=s, tau=1)  # builds the tables
    tracemalloc.start()
    kaar(x, y, s=s, tau=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 8


def test_memory_is_one_matrix_when_dense_and_a_few_vectors_otherwise():
    generator = np.random.default_rng(0)
    assert peak_floats(generator.uniform(-1, 1, (3000, 2)), 1.3) < 1.3 * 3000**2
    assert peak_floats(np.sort(generator.uniform(-1, 1, 2**15)), 0.6) < 20 * 2**15
    assert peak_floats(np.repeat(generator.uniform(-1, 1, (64, 3)), 2**14, axis=0), 2) < 2 * 2**20
