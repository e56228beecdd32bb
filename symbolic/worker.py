"""Runs a job in a second process, because neither z3 nor FLINT nor SymPy can always be interrupted.

A job is a generator of ever better answers. The system ends the process when the job has used up its
processor time or its memory, and then the last answer stands. A pause or a busy machine thus costs a job
nothing. A process that ended well, and is still small, is kept for the next job.

Only Linux enforces the limit on memory. Windows has no timer for processor time, so there the clock is used.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from typing import Any, BinaryIO, TypeVar

from symbolic.language.tree import InputError
from symbolic.limits import MAX_MEMORY
from symbolic.memory import keep_freed_memory
from symbolic.results import Cutoff, Explained
from symbolic.smt.contexts import one_context

if sys.platform != "win32":
    import resource

Result = TypeVar("Result", bound=Explained)
_WATCHDOG_EXIT = 1  # the status with which faulthandler ends a process
_local = threading.local()


def time_limit(seconds: float) -> float:
    """The seconds, if they can be a time limit."""
    if not (isinstance(seconds, int | float) and 0 < seconds <= 1e6):
        raise InputError(f"the time limit must be above 0 and at most a million seconds, not {seconds}")
    return seconds


def best_answer(job: str, *args: object, timeout: float, undecided: Result) -> Result:
    """What `job(*args, timeout)`, given as "module.function", last yielded, with `cut_short` filled in.

    If it yielded nothing, the answer is `undecided`, with a reason that says what stopped the job.
    """
    answer, cutoff = _run(job, args, timeout)
    if answer is not None:
        return replace(answer, cut_short=cutoff or answer.cut_short)  # type: ignore[no-any-return]
    why = {
        "time": f"it needs more than the time limit of {timeout:g} s",
        "memory": f"it needs more than {MAX_MEMORY / 1e9:g} GB of memory",
        "crash": "the solver crashed",
        None: "it is too large",
    }
    return replace(undecided, reason=f"It was not settled: {why[cutoff]}.", cut_short=cutoff)


def work_in_place() -> None:
    """Runs this thread's jobs in this process from now on, with no limit but z3's steps and the caller's own."""
    _local.in_place = True
    sys.setrecursionlimit(10_000)
    sys.set_int_max_str_digits(0)
    keep_freed_memory()


@contextmanager
def in_place(wanted: bool = True) -> Iterator[None]:
    """The same for one block, which spares our own fixed questions a new process. Never for users' input."""
    before = getattr(_local, "in_place", False)
    _local.in_place = before or wanted
    try:
        yield
    finally:
        _local.in_place = before


def _answers(job: str, args: tuple[object, ...], timeout: float) -> Iterator[Any]:
    module, _, function = job.rpartition(".")
    answers: Iterator[Any] = getattr(import_module(module), function)(*args, timeout)
    return answers


def _run(job: str, args: tuple[object, ...], timeout: float) -> tuple[Any, Cutoff | None]:
    if getattr(_local, "in_place", False):
        answers = list(_answers(job, args, time_limit(timeout)))
        return (answers[-1] if answers else None), None
    request = pickle.dumps((job, args, time_limit(timeout)))
    worker = getattr(_local, "worker", None)
    if worker is None or worker.owner != os.getpid() or worker.process.poll() is not None:
        worker = _Worker()
    # The worker is put back only once it has finished, so an interrupt cannot leave a stale answer in it.
    _local.worker = answer = None
    try:
        worker.send(request)
        kind, content = worker.receive()
        while kind == "answer":
            answer = content
            kind, content = worker.receive()
        if kind == "done" and content:
            _local.worker = worker
    except (EOFError, pickle.UnpicklingError, BrokenPipeError):
        return answer, _cause_of_death(worker.process.wait())
    finally:
        if _local.worker is None:
            worker.stop()
    if kind == "error":
        raise content
    return answer, "memory" if kind == "full" else None


def _cause_of_death(status: int) -> Cutoff:
    if sys.platform == "win32":
        return "time" if status == _WATCHDOG_EXIT else "crash"
    # FLINT and GMP abort when they are refused memory, and the system kills a process when it has none left.
    causes: dict[int, Cutoff] = {signal.SIGPROF: "time", signal.SIGABRT: "memory", signal.SIGKILL: "memory"}
    return causes.get(-status, "crash")


class _Worker:
    def __init__(self) -> None:
        self.owner = os.getpid()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from symbolic.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ
            | {
                "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
                "PYTHONHASHSEED": "0",  # fixes the order of sets, and with it the witnesses
                "OPENBLAS_NUM_THREADS": "1",  # each thread would reserve a share of the memory
            },
        )
        self.stop = weakref.finalize(self, _stop, self.process, self.owner)

    def send(self, request: bytes) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(request)
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout is not None
        return pickle.load(self.process.stdout)


def _stop(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if owner == os.getpid():
        with suppress(OSError), process:
            process.kill()


def serve() -> None:
    """The worker's side: answers requests until there are no more."""
    # The replies move to a descriptor of their own, and whatever a library prints goes the way of stderr.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    work_in_place()
    _limit_memory()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        _send(replies, *_work(replies, *pickle.load(sys.stdin.buffer)))


def _work(replies: BinaryIO, job: str, args: tuple[object, ...], timeout: float) -> tuple[str, object]:
    """Sends the job's answers, and returns how it ended: "done" (and whether to go on), "full" or "error"."""
    try:
        answers = _answers(job, args, timeout)
        with time_limited(timeout), one_context():
            for answer in answers:
                _send(replies, "answer", answer)
    except InputError as error:
        return "error", error
    except Exception as error:
        # z3 has one type of error for every cause, and a library that finds no room fails to load.
        if isinstance(error, MemoryError) or _peak_memory() > MAX_MEMORY / 2:
            return "full", None
        import traceback

        return "error", RuntimeError(f"the prover failed: {error!r}\n{traceback.format_exc()}")
    return "done", _peak_memory() < MAX_MEMORY / 4


def _send(replies: BinaryIO, kind: str, content: object) -> None:
    replies.write(pickle.dumps((kind, content)))
    replies.flush()


@contextmanager
def time_limited(seconds: float) -> Iterator[None]:
    """Ends the whole process if the block takes so much processor time. 0 sets no limit."""
    _limit_time(seconds)
    try:
        yield
    finally:
        _limit_time(0)


def _limit_time(seconds: float) -> None:
    """Ends this process after so many seconds, or never for 0. It needs no lock that a library could hold."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def _limit_memory() -> None:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        inherited, hard = resource.getrlimit(resource.RLIMIT_AS)
        if inherited == resource.RLIM_INFINITY or inherited > MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, hard))


def _peak_memory() -> int:
    """In bytes, where there is a limit to set it against."""
    if sys.platform != "linux":
        return 0
    # getrusage would count the memory of the caller too, from which this process was forked.
    with open("/proc/self/status", "rb") as status:
        return 1024 * int(status.read().partition(b"VmHWM:")[2].split()[0])
