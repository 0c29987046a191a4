"""Butte's r̂², in double precision: the value that is reported for an edge."""

import math

import numpy as np

from ..arrays import Floats, Integers
from ..kernels import summing_kernel

FEWEST_SAMPLES = 5
ENOUGH_SAMPLES = 30


def minimum_shared(samples: int) -> int:
    """The samples that a pair must share to have a value, when its two tables share `samples`."""
    return min(ENOUGH_SAMPLES, max(FEWEST_SAMPLES, math.ceil(samples / 2)))


@summing_kernel
def signed_r2(x: Floats, y: Floats) -> tuple[float, int]:
    """r̂² = r² · r / abs(r) over the samples that both have, and the number of those samples.

    NaN if either is constant there. Values are measured from the first shared sample, so a
    constant is exactly zero and no large mean cancels the digits that matter.
    """
    first = 0
    while first < len(x) and (math.isnan(x[first]) or math.isnan(y[first])):
        first += 1
    if first == len(x):
        return math.nan, 0
    origin_x, origin_y = x[first], y[first]
    shared = 0
    sum_x = sum_y = sum_xx = sum_yy = sum_xy = 0.0
    for sample in range(len(x)):
        both = (x[sample] == x[sample]) & (y[sample] == y[sample])
        dx = (x[sample] if both else origin_x) - origin_x
        dy = (y[sample] if both else origin_y) - origin_y
        shared += both
        sum_x += dx
        sum_y += dy
        sum_xx += dx * dx
        sum_yy += dy * dy
        sum_xy += dx * dy
    spread_x = shared * sum_xx - sum_x * sum_x
    spread_y = shared * sum_yy - sum_y * sum_y
    if spread_x <= 0 or spread_y <= 0:
        return math.nan, shared
    r = (shared * sum_xy - sum_x * sum_y) / (math.sqrt(spread_x) * math.sqrt(spread_y))
    return r * abs(r), shared


@summing_kernel
def signed_r2_of_pairs(
    left: Floats, right: Floats, left_rows: Integers, right_rows: Integers
) -> tuple[Floats, Integers]:
    values = np.empty(len(left_rows))
    shared = np.empty(len(left_rows), np.int64)
    for pair in range(len(left_rows)):
        values[pair], shared[pair] = signed_r2(left[left_rows[pair]], right[right_rows[pair]])
    return values, shared
