"""The hypergeometric upper tail, which is also the one-sided Fisher test.

SciPy's is too slow to import and to call for a table that follows a slider.
"""

import math

import numpy as np

from ..arrays import Floats, Integers
from ..kernels import kernel


def fisher_greater(overlap: Integers, total: int, marked: Integers, drawn: Integers) -> Floats:
    """`upper_tail` for arrays, which are broadcast together."""
    overlap, marked, drawn = np.broadcast_arrays(overlap, marked, drawn)
    tails = _upper_tails(overlap.flatten(), total, marked.flatten(), drawn.flatten())
    return tails.reshape(overlap.shape)


@kernel
def _upper_tails(overlap: Integers, total: int, marked: Integers, drawn: Integers) -> Floats:
    tails = np.empty(len(overlap))
    for test in range(len(overlap)):
        tails[test] = upper_tail(overlap[test], total, marked[test], drawn[test])
    return tails


@kernel
def upper_tail(overlap: int, total: int, marked: int, drawn: int) -> float:
    """The chance that `drawn` of `total` items include at least `overlap` of the `marked` ones."""
    if overlap * total > marked * drawn:
        return _far_tail(overlap, total, marked, drawn)
    return 1.0 - _far_tail(drawn - overlap + 1, total, total - marked, drawn)


@kernel
def _far_tail(overlap: int, total: int, marked: int, drawn: int) -> float:
    """A tail that starts above the mean, so that its terms shrink and the sum can stop early."""
    if overlap > min(marked, drawn):
        return 0.0
    others = total - marked
    term = math.exp(
        _log_choose(marked, overlap)
        + _log_choose(others, drawn - overlap)
        - _log_choose(total, drawn)
    )
    tail = 0.0
    while term > 1e-17 * tail:
        tail += term
        term *= (marked - overlap) * (drawn - overlap)
        overlap += 1
        term /= overlap * (others - drawn + overlap)
    return tail


@kernel
def _log_choose(items: int, chosen: int) -> float:
    return math.lgamma(items + 1) - math.lgamma(chosen + 1) - math.lgamma(items - chosen + 1)
