"""Compiling numeric loops, and running them on every core."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar, cast

import numba
from threadpoolctl import threadpool_limits

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# Follows the process's CPU affinity, and NUMBA_NUM_THREADS where a site sets it.
THREADS: int = numba.config.NUMBA_NUM_THREADS


def kernel(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Compile to machine code that is cached on disk and runs without the interpreter's lock."""
    compiled = numba.njit(function, cache=True, nogil=True, error_model="numpy")
    return cast(Callable[Arguments, Returned], compiled)


def summing_kernel(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """A kernel whose floating-point sums may be regrouped, which lets them use vector units."""
    compiled = numba.njit(
        function, cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"}
    )
    return cast(Callable[Arguments, Returned], compiled)


@contextmanager
def all_cores() -> Iterator[ThreadPoolExecutor]:
    """A thread per core. BLAS keeps to one thread meanwhile, or the two would compete."""
    with threadpool_limits(1, user_api="blas"):
        pool = ThreadPoolExecutor(THREADS)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
