"""Where z3 keeps its state. A new context takes 17 MB, and as long to make as several easy questions to answer.

Earlier work in a context can change which model z3 finds. So only problems that always come together, and in
the same order, share one: those of one job of the prover, or of one claim of a paper.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import z3

_shared: ContextVar["list[z3.Context] | None"] = ContextVar("shared", default=None)


@contextmanager
def one_context() -> Iterator[None]:
    """The problems that this block solves in its own process and thread share a context."""
    made: list[z3.Context] = []
    token = _shared.set(made)
    try:
        yield
    finally:
        _shared.reset(token)
        if made:
            made.clear()
            gc.collect(1)  # Cycles often hold the context, and its memory can serve the next one.


def context() -> "z3.Context":
    """The context for a problem: the shared one, or else one of its own."""
    import z3

    shared = _shared.get()
    if shared is None:
        return z3.Context()
    if not shared:
        shared.append(z3.Context())
        # The collector may free an earlier problem's terms from another thread, while z3 works on this one.
        z3.Z3_enable_concurrent_dec_ref(shared[0].ref())
    return shared[0]
