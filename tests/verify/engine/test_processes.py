import os
import subprocess
import sys

import pytest

from verify.claims import Claim, RunError, Settings
from verify.engine import processes, runner

# A process of its own, since one that has loaded NumPy or started a thread does not fork.
SHARED_AND_ALONE = """
from verify.engine import processes, runner
from verify.paper import audited

assert processes.can_fork()
shared = runner.verdicts(audited(), ["thm3"])
runner.can_fork = lambda: False
assert len(shared) > runner._WORTH_FORKING and shared == runner.verdicts(audited(), ["thm3"])
"""


def endless():
    while True:
        pass


class Stalling:
    by_id = {"a": Claim(id="a", at="Section 1", statement="So.", check=endless)}  # noqa: RUF012


def stall(id):
    runner._MOST_SECONDS = 0.1
    return runner._examine_by_id(Stalling, Settings(), id)


def test_each_task_is_answered_while_this_process_does_its_own_work():
    own, done = [], {}
    answers = processes.in_processes(
        str.upper, [["a", "b"], ["c"]], 2, done.__setitem__, lambda: own.append(os.getpid())
    )
    assert answers == done == {"a": "A", "b": "B", "c": "C"}
    assert own == [os.getpid()]


def test_a_check_that_never_ends_fails_the_run():
    with pytest.raises(RunError, match="limit of time"):
        processes.in_processes(stall, [["a"]], 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_forked_workers_give_the_results_of_one_process():
    subprocess.run([sys.executable, "-c", SHARED_AND_ALONE], check=True)
