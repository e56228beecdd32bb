"""Times every command, start-up included, against importing SymPy in the same run.

python benchmarks/commands.py [WORD]    # about four minutes; with a word, only the commands that hold it
"""

import json
import os
import shlex
import subprocess
import sys
import time
from itertools import cycle, islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from scan import paper

TESTS = Path(__file__).parent.parent / "tests" / "symbolic"
CORPORA = {"exact": TESTS / "claims.txt", "estimates": TESTS / "estimating" / "estimates.txt"}
COMMANDS = [
    "audit",
    "note",
    "cite ewa-crossover",
    "cite thm4",
    "cite thm6",
    "show thm9",
    "show 'Section 2.2'",
    "rate --d 1 --beta 0.4 --p 4",
    "run --d 1 --beta 1 --p 2",
    "run --d 1 --beta 0.4 --p 4 --n 2^18",
    "check '2*s/(2*s + d) >= 1/2' --assume 'd >= 1, s >= d/2'",
    "check 'sum(1/t, t, 1, T) <~ log(T)' --assume 'T >= 2'",
    "check exact-100.toml",
    "check exact-1000.toml",
    "check estimates-100.toml",
    "check estimates-1000.toml",
    "balance 'h^(2*s) + 1/(n*h)' --over h --assume 's > 0'",
    "balance 'a^s + b^t + c^u + 1/(n*a*b*c)' --over a,b,c --assume 's > 0, t > 0, u > 0'",
    "compare '1/(1 + x)' '1 - x' --in x --assume 'x > 0'",
    "scan 30-pages.tex",
    "scan 300-pages.tex",
]
VERDICTS = (0, 1, 3)  # the exit codes of a run that ended well
WORTH_REPEATING = 20  # seconds


def claim_file(corpus: Path, count: int) -> str:
    """So many entries, going round the corpus as often as it takes."""
    lines = [line for line in corpus.read_text("utf-8").splitlines() if line and not line.startswith("#")]
    last = ["integer"] if corpus == CORPORA["exact"] else ["vary", "integer"]
    entries = []
    for line in islice(cycle(lines), count):
        _, claim, assumed, *names = (cell.strip() for cell in f"{line}|".split("|"))
        entry = {"claim": claim, "assume": assumed.split(";") if assumed not in ("", "-") else []}
        entry |= {key: cell.split() for key, cell in zip(last, names, strict=False) if cell not in ("", "-")}
        entries += ["[[claim]]", *(f"{key} = {json.dumps(value)}" for key, value in entry.items())]
    return "\n".join(entries)


def write_inputs(folder: Path) -> None:
    """The claim files and the drafts that the commands name."""
    for kind, corpus in CORPORA.items():
        for count in (100, 1000):
            (folder / f"{kind}-{count}.toml").write_text(claim_file(corpus, count), "utf-8")
    for pages in (30, 300):
        (folder / f"{pages}-pages.tex").write_text(paper(pages, marks=True, cites=True), "utf-8")


def seconds(folder: Path, *arguments: str) -> float:
    """The best of three runs of Python, or the time of one long run."""
    times: list[float] = []
    while not times or (len(times) < 3 and times[0] < WORTH_REPEATING):
        start = time.perf_counter()
        done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
        times.append(time.perf_counter() - start)
        if done.returncode not in VERDICTS or "kaar-verify:" in done.stderr:
            raise RuntimeError(f"{shlex.join(arguments)}: {done.stderr}")
    return min(times)


def main(word: str = "") -> None:
    """Prints the table of docs/speed.md."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled once, as SymPy is.
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder)
        seconds(folder, "-m", "verify", "cite", "thm6")
        spent, units = {}, [seconds(folder, "-c", "import sympy")]
        for command in (command for command in COMMANDS if word in command):
            spent[command] = seconds(folder, "-m", "verify", *shlex.split(command))
            units.append(seconds(folder, "-c", "import sympy"))
    print(f"Starting Python and importing SymPy takes S = {min(units):.2f} to {max(units):.2f} s.\n")
    print("| Command | Seconds | In the S beside it | In the least S |\n|---|---|---|---|")
    # A machine's speed drifts. Of the S before and after a command, the smaller one flatters it less.
    for (command, taken), beside in zip(spent.items(), pairwise(units), strict=True):
        print(f"| `{command}` | {taken:.1f} | {taken / min(beside):.1f} | {taken / min(units):.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
