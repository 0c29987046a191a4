"""Correcting for many tests."""

import numpy as np

from ..arrays import Floats


def benjamini_hochberg(p_values: Floats) -> Floats:
    """The q-value of each test, in the shape given: the least of p · tests / rank from it on."""
    flat = p_values.ravel()
    descending = np.argsort(flat)[::-1]
    ranks = np.arange(flat.size, 0, -1)
    q_values = np.empty(flat.size)
    q_values[descending] = np.minimum.accumulate(flat[descending] * (flat.size / ranks))
    return q_values.reshape(p_values.shape)
