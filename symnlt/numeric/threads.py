"""Blocks of rows shared among threads, and BLAS's own threads kept out of their way.

The threads live for one call. A pool that outlived it, Numba's OpenMP pool above all, would not survive a fork.
"""

import os
from _thread import LockType, start_new_thread
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import Any

from symnlt.errors import SymnltError


def checked(threads: int | None) -> int | None:
    if threads is not None and not (isinstance(threads, int) and threads >= 1):
        raise SymnltError(f"threads must be a whole number from 1 up, not {threads!r}.")
    return threads


def thread_limit() -> int:
    """The cores that this process may use, or fewer where the environment says so, as joblib's and Dask's do."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    settings = (os.environ.get(name, "").split(",")[0].strip() for name in ("OMP_NUM_THREADS", "NUMBA_NUM_THREADS"))
    return min([cores, *(int(setting) for setting in settings if setting.isdecimal() and int(setting))])


def blocks_of(start: int, stop: int, most: int, threads: int) -> range:
    """The first rows of blocks of at most `most` rows, of which each thread would get the same number."""
    count = threads * max(1, -(-(stop - start) // (most * threads)))
    return range(start, stop, max(1, -(-(stop - start) // count)))


def in_blocks(task: Callable[[slice], object], rows: range, threads: int | None) -> None:
    """Calls `task` on each block of `rows.step` rows.

    Each thread has one run of blocks, so that they share no pages. Then it helps with the far ends of the others.
    """
    count = min(threads or thread_limit(), len(rows)) if len(rows) > 1 else 1
    if count == 1:
        for start in rows:
            task(slice(start, start + rows.step))
        return
    runs = [deque(rows[len(rows) * share // count : len(rows) * (share + 1) // count]) for share in range(count)]

    def work(share: int) -> None:
        try:
            for take in [runs[share].popleft, *(run.pop for run in runs)]:
                while (start := _next(take)) is not None:
                    task(slice(start, start + rows.step))
        finally:  # after a fault or Ctrl-C, the other threads stop too
            for run in runs:
                run.clear()

    faults: list[BaseException] = []

    def help_with(share: int, busy: LockType) -> None:
        try:
            work(share)
        except BaseException as fault:
            faults.append(fault)
        finally:
            busy.release()

    with ExitStack() as helpers:
        for share in range(1, count):
            (busy := Lock()).acquire()
            try:
                start_new_thread(help_with, (share, busy))  # `Thread.start` would wait 0.3 ms to see it running
            except RuntimeError:  # Python is shutting down, or the system has no more: those that run do the rest
                break
            helpers.callback(busy.acquire)
        work(0)
    if faults:
        raise faults[0]


def _next(take: Callable[[], int]) -> int | None:
    try:
        return take()
    except IndexError:
        return None


class _BlasLimit:
    """BLAS has one setting for the whole process, so the first to come sets it and the last to leave puts it back."""

    def __init__(self) -> None:
        self.lock, self.holders, self.restore = Lock(), 0, ExitStack()

    @contextmanager
    def held(self) -> Iterator[None]:
        with self.lock:
            if not self.holders:
                self.restore.enter_context(_controller().limit(limits=1, user_api="blas"))
            self.holders += 1
        try:
            yield
        finally:
            with self.lock:
                self.holders -= 1
                if not self.holders:
                    self.restore.close()

    def after_fork(self) -> None:
        """The threads that held it do not exist in the child."""
        self.lock, self.holders = Lock(), 0
        self.restore.close()


@cache
def _controller() -> Any:
    import scipy.linalg  # noqa: F401  # it brings a BLAS of its own, and the controller sees only those that are loaded
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


_blas = _BlasLimit()
one_blas_thread = _blas.held  # our threads fill blocks as well as multiply them, and BLAS's would fight them for cores
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_blas.after_fork)
