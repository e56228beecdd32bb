"""Writing to the terminal: users' text stays text, and piped output is plain."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING
from unicodedata import category

if TYPE_CHECKING:
    from rich.console import Console


def printable(text: str) -> str:
    r"""The text with control characters spelt out, so that it cannot drive the terminal.

    >>> printable("β \x1b[2J")
    'β \\x1b[2J'
    >>> printable("no\xa0break") == "no\xa0break"
    True
    """
    return "".join(c if c.isprintable() or c == "\n" or category(c) == "Zs" else ascii(c)[1:-1] for c in text)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup in what it is given."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


@contextmanager
def progress(total: int, every: int = 1) -> Iterator[Callable[[str], None]]:
    """Call the result at each step. It moves a bar on standard error or, piped, prints `every` so many steps."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    errors = console(stderr=True)
    parts = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}")
    bar = Progress(*parts, console=errors, transient=True, disable=not errors.is_terminal)
    task = bar.add_task("", total=total)

    def step(description: str) -> None:
        # The bar has a thread, so it appears only now: until then, workers can still be forked.
        bar.start()
        bar.update(task, advance=1, description=description)
        done = int(bar.tasks[0].completed)
        if not errors.is_terminal and done % every == 0:
            errors.print(f"{done} of {total}: {description}")

    try:
        yield step
    finally:
        bar.stop()


def columns(rows: Sequence[Sequence[str]]) -> str:
    """The rows as aligned text. A narrow terminal may fold a line, but no cell is ever cut short.

    >>> print(columns([("n", "regret"), ("1,024", "7.5")]))
    n      regret
    1,024  7.5
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def print_json(document: object) -> None:
    """Prints strict JSON, in which any control character is escaped."""
    print(json.dumps(document, indent=2, allow_nan=False))
