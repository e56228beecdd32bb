import gc
import weakref

import pytest

from symbolic import check, worker
from symbolic.smt.contexts import one_context
from symbolic.smt.solver import Solver


def new_solver():
    return Solver(frozenset("x"), frozenset(), 1)


def test_only_the_problems_of_one_block_share_a_context():
    with one_context():
        first, second = new_solver().context, new_solver().context
    with one_context():
        later = new_solver().context
    contexts = [first, later, new_solver().context, new_solver().context]
    assert first is second
    assert len(set(map(id, contexts))) == 4


def test_a_context_that_only_a_cycle_holds_is_freed_as_its_block_ends():
    gc.disable()
    try:
        with one_context():
            cycle = [new_solver()]
            cycle.append(cycle)
            context = weakref.ref(cycle[0].context)
            gc.collect(0)  # as any long problem would, which makes the cycle older
            del cycle
        assert context() is None
    finally:
        gc.enable()


def test_jobs_run_in_place_only_inside_the_block(monkeypatch):
    def no_process():
        raise ChildProcessError

    monkeypatch.setattr(worker, "_Worker", no_process)
    monkeypatch.setattr(worker._local, "worker", None, raising=False)
    with worker.in_place():
        assert check("x^2 >= 0").verdict == "proved"
    with pytest.raises(ChildProcessError), worker.in_place(wanted=False):
        check("x^2 >= 0")
