"""Shares tasks among worker processes, which leave as soon as they are no longer wanted."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from symbolic.worker import work_in_place
from verify.claims import RunError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Answer = TypeVar("Answer")


def can_fork() -> bool:
    """Whether a worker can start as a copy of this process, and so need not load the paper again.

    A copy of another thread's locks would never be released, and NumPy has already counted its threads.
    """
    return sys.platform == "linux" and threading.active_count() == 1 and "numpy" not in sys.modules


def in_processes(
    task: Callable[[str], Answer],
    batches: Sequence[Sequence[str]],
    workers: int,
    on_done: Callable[[str, Answer], None] = lambda id, answer: None,
    meanwhile: Callable[[], object] = lambda: None,
) -> dict[str, Answer]:
    """The task's answer for each id. Each batch goes to one worker, in order; this process does `meanwhile`."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import get_context

    context = get_context("fork") if can_fork() else get_context("spawn")
    # The workers leave when this pipe closes: at the end, after a crash or an interrupt, or if this process
    # is killed. So nobody waits minutes for an experiment, and no other process is touched.
    watched, held = context.Pipe(duplex=False)
    answers: dict[str, Answer] = {}
    with watched, ProcessPoolExecutor(workers, context, _start_worker, (watched, held)) as pool, held:
        try:
            started = [pool.submit(_answered, task, batch) for batch in batches]
            meanwhile()
            for done in as_completed(started):
                for id, answer in done.result().items():
                    answers[id] = answer
                    on_done(id, answer)
        except BrokenExecutor:
            raise RunError("a worker process died, for lack of memory or at its limit of time") from None
    return answers


def _answered(task: Callable[[str], Answer], batch: Sequence[str]) -> dict[str, Answer]:
    return {id: task(id) for id in batch}


def _start_worker(watched: "Connection", held: "Connection") -> None:
    def leave_when_closed() -> None:
        watched.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    held.close()
    threading.Thread(target=leave_when_closed, daemon=True).start()
    # One BLAS thread each: the workers fill the cores, and figures do not depend on their number.
    os.environ.update(dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"))
    work_in_place()
    gc.freeze()  # or the collector would copy every page that is shared with the parent
