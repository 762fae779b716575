import os
import signal
import sys
from functools import partial

import pytest

from symnlt.cli import workers
from symnlt.cli.output import Output
from symnlt.notes.voice import Voice

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
CONICS = [f"{n}x^2+3xy-y^2+x={n}" for n in range(1, 9)]
LINES = [
    "y=x/0",
    *CONICS,
    "x^2+y^2=1/0",
    "x^2/k+y^2=1",
    "x^2+y^2=4arctan(1/5)-arctan(1/239)-pi/4",
    "y=x^3",
    *CONICS[:3],
]


@pytest.fixture
def two_workers(monkeypatch):
    def start():
        monkeypatch.setattr(workers, "_TRIAL", 0)
        monkeypatch.setattr(workers, "_workers_for", lambda *_: 2)

    return start


def pids_of(tasks):
    """Runs tasks that are given a function which records their process."""
    output = Output("json", None, False, False, Voice())
    record = partial(output.add, list, lambda: {"pid": os.getpid()})
    assert list(workers.refusals([partial(task, record) for task in tasks], output)) == [None] * len(tasks)
    return [int(line.split()[1][:-1]) for line in output.records]


@pytest.mark.parametrize("options", ["classify", "classify --format json", "derive --steps --format latex"])
def test_workers_write_what_one_process_does(cli, folder, monkeypatch, two_workers, options):
    (folder / "list.txt").write_text("\n".join(LINES))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    alone = cli(*options.split(), "--file", "list.txt")
    assert "line 1:" in alone.err and "line 10:" in alone.err and "^^^" in alone.err
    two_workers()
    assert cli(*options.split(), "--file", "list.txt") == alone


def test_the_tasks_after_the_trial_run_in_other_processes(two_workers):
    two_workers()
    first, *rest = pids_of([lambda record: record()] * 12)
    assert first == os.getpid() and len(rest) == 11 and first not in rest


def test_the_work_of_a_killed_worker_is_still_done(two_workers):
    def fatal_to_a_worker(record, parent=os.getpid()):  # noqa: B008
        if os.getpid() != parent:
            os.kill(os.getpid(), signal.SIGKILL)
        record()

    two_workers()
    assert pids_of([fatal_to_a_worker] * 12) == [os.getpid()] * 12
