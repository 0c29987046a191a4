"""Adjusted r̂² of every pair between two panels of residuals, where values are missing.

Residuals are those of a feature's own samples. On the fewer samples that a pair shares they no
longer sum to zero in each group, so the annotation is fitted again from sums.
"""

import numpy as np

from ..arrays import Singles
from ..kernels import summing_kernel
from .adjustment import Covariate, partial_r2
from .correlation import FEWEST_SAMPLES
from .panels import Panel
from .tiles import REDO, TRUSTED_VARIANCE


@summing_kernel
def adjust_on_shared_samples(
    tile: Singles, rows: Panel, columns: Panel, covariate: Covariate, minimum_shared: int
) -> None:
    """`tile` comes in as the product of the scores, and goes out as r̂²."""
    order, borders, numbers = covariate
    samples, width = columns.scores.shape
    scores, one = columns.scores, np.float32(1)
    present = np.ones((samples, width), np.float32) if columns.complete else columns.present
    # Over all groups, over one group, and with the numeric annotation z.
    xx, yy = np.empty(width, np.float32), np.empty(width, np.float32)
    shared, terms = np.empty(width, np.float32), np.empty(width, np.float32)
    n, x, y = np.empty(width, np.float32), np.empty(width, np.float32), np.empty(width, np.float32)
    with_z = np.empty((4, width), np.float32)
    room = np.empty((4, samples))
    for row in range(len(tile)):
        xy, values = tile[row], rows.values[row]
        xx[:], yy[:], shared[:], terms[:] = 1, 1, 0, -1
        whole_samples = whole_groups = 0
        for group in range(len(borders) - 1):
            members = order[borders[group] : borders[group + 1]]
            whole = columns.complete
            for sample in members:
                whole &= values[sample] == values[sample]
            if whole and not len(numbers):
                whole_samples, whole_groups = whole_samples + len(members), whole_groups + 1
                continue
            n[:], x[:], y[:] = 0, 0, 0
            for sample in members:
                score = rows.scores[sample, row]
                if values[sample] != values[sample]:
                    for column in range(width):
                        yy[column] -= scores[sample, column] * scores[sample, column]
                    continue
                for column in range(width):
                    there = present[sample, column]
                    n[column] += there
                    x[column] += score * there
                    y[column] += scores[sample, column]
                    xx[column] -= score * score * (one - there)
            for column in range(width):
                share = one / max(n[column], one)
                xx[column] -= x[column] * x[column] * share
                yy[column] -= y[column] * y[column] * share
                xy[column] -= x[column] * y[column] * share
                shared[column] += n[column]
                terms[column] += min(n[column], one)
        if len(numbers):
            with_z[:] = 0
            for sample in range(samples):
                if values[sample] == values[sample]:
                    z, score = np.float32(numbers[sample]), rows.scores[sample, row]
                    for column in range(width):
                        with_z[0, column] += z * present[sample, column]
                        with_z[1, column] += z * z * present[sample, column]
                    for column in range(width):
                        with_z[2, column] += z * score * present[sample, column]
                        with_z[3, column] += z * scores[sample, column]
            for column in range(width):
                mean = with_z[0, column] / n[column]
                zz = with_z[1, column] - mean * with_z[0, column]
                xz, yz = with_z[2, column] - mean * x[column], with_z[3, column] - mean * y[column]
                trusted = zz > TRUSTED_VARIANCE * with_z[1, column]
                xx[column] = xx[column] - xz * xz / zz if trusted else np.float32(0)
                yy[column] -= yz * yz / zz
                xy[column] -= xz * yz / zz
                terms[column] += trusted
        doubts = False
        for column in range(width):
            count = shared[column] + np.float32(whole_samples)
            free = count - terms[column] - np.float32(whole_groups)
            doubtful = (xx[column] < TRUSTED_VARIANCE) | (yy[column] < TRUSTED_VARIANCE)
            value = REDO if doubtful else xy[column] * abs(xy[column]) / (xx[column] * yy[column])
            enough = (count >= minimum_shared) & (free >= FEWEST_SAMPLES)
            xy[column] = value if enough else np.float32(np.nan)
            doubts |= doubtful
        for column in range(width if doubts else 0):
            if xy[column] == REDO:
                xy[column] = partial_r2(values, columns.values[column], covariate, room)[0]
