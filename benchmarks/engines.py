"""Times the KAAR engines against a bare LAPACK Cholesky, celerite2 and scikit-learn, all in one run.

python benchmarks/engines.py               # about two minutes
python benchmarks/engines.py --no-rivals
"""

import argparse
import math
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.linalg.lapack import dpotrf
from threadpoolctl import threadpool_info

from numeric import KAAR, factorise, kaar, sobolev_kernel
from numeric.validation import Floats

N, TAU = 8192, 10.0
Job = Callable[[], Any]


def seconds(job: Job, repeats: int) -> float:
    """The best of several runs: of many more if the job is short, and of fewer if it is long."""
    times: list[float] = []
    while sum(times) < 0.2 or (len(times) < repeats and sum(times) < 10):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def bare_cholesky() -> float:
    """T: the factorisation alone, in place, of a matrix that is already in memory."""
    matrix = np.full((N, N), 0.5, order="F")
    np.fill_diagonal(matrix, 2)
    return seconds(lambda: dpotrf(matrix, lower=True, clean=False, overwrite_a=True), repeats=1)


def play(x: Floats, y: Floats, *, s: float, tau: float) -> None:
    learner = KAAR(d=x.shape[1], s=s, tau=tau)
    for point, label in zip(x, y, strict=True):
        learner.predict(point)
        learner.update(point, label)


def fit_scikit_learn(x: Floats, y: Floats, *, s: float, tau: float) -> None:
    """The same kernel and the same factorisation. It stops there, short of the forecasts."""
    from sklearn.gaussian_process import GaussianProcessRegressor
    from sklearn.gaussian_process.kernels import Matern

    nu = s - x.shape[1] / 2
    kernel = Matern(length_scale=math.sqrt(2 * nu), length_scale_bounds="fixed", nu=nu)
    noise = tau / sobolev_kernel(0, s=s, d=x.shape[1])
    GaussianProcessRegressor(kernel, alpha=noise, optimizer=None).fit(x, y)


def celerite(x: Floats, y: Floats, *, s: float, tau: float) -> Floats:
    """KAAR's forecasts from celerite2's factorisation. At s = 2 its kernel is an approximation."""
    from celerite2 import GaussianProcess, driver, terms

    diagonal = float(sobolev_kernel(0, s=s, d=1))
    if s == 1:
        term = terms.RealTerm(a=diagonal, c=1)
    else:
        term = terms.Matern32Term(sigma=math.sqrt(diagonal), rho=math.sqrt(3))
    process = GaussianProcess(term)
    process.compute(x, diag=tau)
    # Its public methods stop at the likelihood, which takes this same triangular solve.
    surprises = driver.solve_lower(x, process._c, process._U, process._W, y[:, None], y[:, None].copy())
    return (y - surprises[:, 0]) * (tau / process._d)


def job_on(method: Callable[..., object], x: Floats, s: float) -> Job:
    return partial(method, x, np.random.default_rng(1).choice([-1.0, 1.0], len(x)), s=s, tau=TAU)


def scattered(n: int, d: int) -> Floats:
    return np.random.default_rng(0).uniform(-1, 1, (n, d))


def monotone(n: int) -> Floats:
    return np.sort(scattered(n, 1)[:, 0])


def eight_sequences(x: Floats, y: Floats, *, s: float, tau: float) -> None:
    factorise(x, s=s, tau=tau).forecasts(np.broadcast_to(y[:, None], (len(y), 8)))


def large_jobs() -> Iterator[tuple[str, Job]]:
    yield f"Any inputs, n = {N}, d = 2, s = 1.3", job_on(kaar, scattered(N, 2), 1.3)
    runs = np.repeat(scattered(2048, 3), 2**13, axis=0)
    yield "2048 runs, n = 2^24, d = 3, s = 2.3", job_on(kaar, runs, 2.3)
    yield "Lattice, n = 2^20, d = 1, s = 0.6", job_on(kaar, np.linspace(-1, 1, 2**20), 0.6)
    line = monotone(2**20)
    for s in 0.6, 1, 1.3, 2, 2.5, 3:
        yield f"Monotone, n = 2^20, d = 1, s = {s}", job_on(kaar, line, s)
    yield "`factorise` and 8 sequences, monotone, n = 2^20, s = 2", job_on(eight_sequences, line, 2)
    shuffled = np.random.default_rng(0).permutation(np.repeat(scattered(128, 2), 2**11, axis=0))
    yield "128 sites shuffled, n = 2^18, d = 2, s = 1.3", job_on(kaar, shuffled, 1.3)
    yield "`KAAR`, 4096 rounds, d = 2, s = 1.3", job_on(play, scattered(4096, 2), 1.3)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def race(name: str, ours: Job, theirs: Job, repeats: int, *more: str) -> None:
    our_time, their_time = seconds(ours, repeats), seconds(theirs, repeats)
    row(name, f"{1000 * our_time:,.2f}", f"{1000 * their_time:,.2f}", f"{their_time / our_time:.2f}", *more)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--no-rivals", action="store_true", help="leave celerite2 and scikit-learn out")
    parser.add_argument("--repeats", type=int, default=3, help="report the best of this many runs")
    args = parser.parse_args()
    repeats = max(args.repeats, 1)

    pools = {(pool.get("architecture"), pool["num_threads"]) for pool in threadpool_info()}
    blas = ", ".join(f"{architecture} kernel, {threads} threads" for architecture, threads in pools)
    unit = min(bare_cholesky() for _ in range(repeats))
    print(f"T = {unit:.2f} s (BLAS: {blas}).")

    header("Work", "Seconds", "In T", "Peak MiB")
    for name, job in large_jobs():
        taken = seconds(job, repeats)
        row(name, f"{taken:.2f}", f"{taken / unit:.2f}", f"{peak_megabytes(job):.0f}")
    if args.no_rivals:
        return

    header("Monotone, d = 1", "`kaar`, ms", "celerite2, ms", "Times faster", "Forecasts differ by")
    for s in 1, 2:
        for n in 100, 10**4, 10**5, 2**20, 2**22:
            x = monotone(n)
            ours, theirs = job_on(kaar, x, s), job_on(celerite, x, s)
            race(f"n = {n:,}, s = {s}", ours, theirs, repeats, f"{np.abs(ours() - theirs()).max():.0e}")

    header("Any inputs, d = 2", "`kaar`, ms", "scikit-learn, ms", "Times faster")
    for s in 1.3, 2.5:
        for n in 10, 100, 1000, N:
            x = scattered(n, 2)
            race(f"n = {n}, nu = {s - 1:g}", job_on(kaar, x, s), job_on(fit_scikit_learn, x, s), repeats)


if __name__ == "__main__":
    main()
