"""Where z3 keeps its state. A new context takes as long to make as several easy questions to answer.

Earlier work in a context can change which model z3 finds. So each problem has its own, unless the caller
says that some problems always come together and in the same order.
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
    token = _shared.set([])
    try:
        yield
    finally:
        _shared.reset(token)


def context() -> "z3.Context":
    """The context for a problem."""
    import z3

    shared = _shared.get()
    if shared:
        return shared[0]
    gc.collect(0)  # The last context is often held by a cycle, and its 17 MB can serve again.
    new = z3.Context()
    if shared is not None:
        shared.append(new)
    return new
