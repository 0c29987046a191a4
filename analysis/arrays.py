"""Short names for array types, and array steps that several analyses take."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint64]


def turns(owners: NDArray[np.integer]) -> Integers:
    """For each item, how many earlier items have the same owner."""
    order = np.argsort(owners, kind="stable")
    turn = np.empty(len(owners), np.int64)
    turn[order] = np.arange(len(owners)) - np.searchsorted(owners[order], owners[order])
    return turn
