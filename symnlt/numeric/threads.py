"""Blocks of rows shared among threads.

The threads live for one call. A pool that outlived it, Numba's OpenMP one above all, would not survive a fork.
"""

import os
from collections.abc import Callable
from threading import Event, Thread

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
    """Calls `task` on each block of `rows.step` rows. Each thread takes one run of blocks, so they share no pages."""
    count = min(threads or thread_limit(), len(rows)) if len(rows) > 1 else 1
    if count == 1:
        for start in rows:
            task(slice(start, start + rows.step))
        return
    stop = Event()
    errors: list[BaseException] = []

    def work(share: int) -> None:
        try:
            for start in rows[len(rows) * share // count : len(rows) * (share + 1) // count]:
                if not stop.is_set():
                    task(slice(start, start + rows.step))
        except BaseException as error:  # Ctrl-C too: it is raised again below
            errors.append(error)
            stop.set()

    helpers = [Thread(target=work, args=(share,)) for share in range(1, count)]
    try:
        for helper in helpers:
            helper.start()
        work(0)
        for helper in helpers:
            helper.join()
    finally:
        stop.set()
    if errors:
        raise errors[0]
