"""A long batch on all cores. What is written, and its order, are those of one process."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from time import perf_counter

from symnlt.cli.output import Output, Share
from symnlt.errors import SymnltError

Task = Callable[[], object]

_TRIAL = 0.05  # seconds of work from which the rest is judged
_REPAYING = 0.2  # seconds of work that repay a worker


def refusals(tasks: Sequence[Task], output: Output | None = None) -> Iterator[SymnltError | None]:
    """Does each task, and gives its refusal if it has one. Tasks that only add to `output` may be shared out."""
    start, done = perf_counter(), 0
    for task in tasks:
        yield _attempt(task)
        done += 1
        if (spent := perf_counter() - start) > _TRIAL:
            break
    if output and done < len(tasks) and (count := _workers_for(len(tasks) - done, spent / done)) > 1:
        for share, refusal in _shared(tasks[done:], output, count):
            output.take(share)
            yield refusal
            done += 1
    yield from map(_attempt, tasks[done:])


def _attempt(task: Task) -> SymnltError | None:
    try:
        task()
    except SymnltError as error:
        return error
    return None


def _workers_for(tasks: int, seconds_each: float) -> int:
    from symnlt.numeric.threads import thread_limit

    # Workers are forked, so that they start at once and have the tasks. Python holds that to be safe only on Linux.
    if sys.platform != "linux":
        return 1
    return min(thread_limit(), tasks, int(tasks * seconds_each / _REPAYING))


def _shared(tasks: Sequence[Task], output: Output, count: int) -> Iterator[tuple[Share, SymnltError | None]]:
    """Workers take the tasks in turn. It stops short if one fails, or if a sandbox allows no more processes."""
    from multiprocessing import get_context
    from multiprocessing.connection import Connection

    def work(first: int) -> None:
        for each in inboxes:  # with no reader left in here, a worker ends when its parent does
            each.close()
        with suppress(BaseException):  # Ctrl-C, or a fault that the parent will meet for itself
            for task in tasks[first::count]:
                share = output.held_back()
                outbox.send((share, _attempt(task)))

    context = get_context("fork")
    inboxes: list[Connection] = []
    with suppress(OSError, EOFError), ExitStack() as stack:
        for first in range(count):
            inbox, outbox = context.Pipe(duplex=False)
            inboxes.append(stack.enter_context(inbox))
            with outbox:
                worker = context.Process(target=work, args=(first,), daemon=True)
                worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
        for place in range(len(tasks)):
            yield inboxes[place % count].recv()
