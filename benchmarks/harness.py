"""What every benchmark shares: a timer, and one row of the report."""

import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One comparison. The ratio is theirs / ours, so higher is better; a row with no target is only reported."""

    work: str
    peer: str
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "s"  # or "B"


def best(call, repeat=5):
    """The shortest of a few runs, in seconds."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def in_turns(*calls, repeat=7, pick=statistics.median):
    """The median time of each call. They take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[best(call, 1) for call in calls] for _ in range(repeat)]
    return [pick(times) for times in zip(*rounds, strict=True)]


def each(work, inputs):
    """The time that each input takes, in seconds."""
    times = []
    for given in inputs:
        start = time.perf_counter()
        work(given)
        times.append(time.perf_counter() - start)
    return times
