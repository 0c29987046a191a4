"""Compiling numeric loops, and running them on every core."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import ParamSpec, TypeVar, cast

import numba
import numpy as np
from threadpoolctl import ThreadpoolController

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


# Looking for the libraries takes milliseconds. NumPy's BLAS, which kernels use, is there at once.
_libraries = cache(ThreadpoolController)


@contextmanager
def all_cores() -> Iterator[ThreadPoolExecutor]:
    """A thread per core. BLAS keeps to one thread meanwhile, or the two would compete."""
    with _libraries().limit(limits=1, user_api="blas"):
        pool = ThreadPoolExecutor(THREADS)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)


@kernel
def bit_count(word: np.uint64) -> np.int32:
    """The compiler knows this pattern, and puts the processor's own instruction in its place.

    Numba's disk cache does not notice an edit here in the kernels of other files that call this.
    After one, delete their `__pycache__` folders.
    """
    pairs, nibbles = np.uint64(0x5555555555555555), np.uint64(0x3333333333333333)
    word = word - ((word >> np.uint64(1)) & pairs)
    word = (word & nibbles) + ((word >> np.uint64(2)) & nibbles)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int32((word * np.uint64(0x0101010101010101)) >> np.uint64(56))
