"""Timing and memory, measured the same way in every benchmark."""

import time
import tracemalloc
from collections.abc import Callable


def best_of(runs: int, work: Callable[[], object]) -> float:
    """Seconds of the quickest run, which is the one least disturbed."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def peak_megabytes(work: Callable[[], object]) -> float:
    """What the work allocates at its peak, arrays included, beyond what was there before."""
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6
