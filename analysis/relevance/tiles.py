"""r̂² of every pair between two panels, in single precision.

One matrix product gives r for complete features. Where values are missing, the sums over the
shared samples are the full sums less the missing samples' share, so the extra work grows with
the missing cells alone.
"""

import numpy as np

from ..arrays import Singles
from ..kernels import summing_kernel
from .correlation import signed_r2
from .panels import PANEL_SIZE, Panel

# When less of a feature's variance than this is left on the shared samples, single precision is
# mostly rounding error, and can turn a constant into an edge. Those pairs are computed again.
TRUSTED_VARIANCE = np.float32(0.004)
# How far a value in a tile can then be from the exact one.
TILE_ERROR = 5e-4
REDO = np.float32(2)
# Sums are prepared for this many rows at a time, so that they stay in the fastest cache.
STRIP = 16
SUM, SQUARES, COUNT = range(3)


def new_scratch() -> Singles:
    """Room for a tile, and for the sums of its rows over its columns' samples."""
    size = (4, PANEL_SIZE * PANEL_SIZE)
    # Starting on a cache line spares every vector load from straddling two.
    room = np.empty(size[0] * size[1] + 16, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][: size[0] * size[1]].reshape(size)


def score_tile(rows: Panel, columns: Panel, minimum_shared: int, scratch: Singles) -> Singles:
    """Rows × columns of r̂², NaN where a pair has none. Quickest with complete `columns`."""
    height, width = len(rows.features), len(columns.features)
    tile = scratch[0, : height * width].reshape(height, width)
    np.matmul(rows.scores.T, columns.scores, out=tile)
    if rows.complete and columns.complete:
        _square(tile.reshape(-1))
    else:
        row_sums = scratch[1:].reshape(-1)[: width * 3 * height].reshape(width, 3, height)
        _square_on_shared_samples(tile, rows, columns, np.float32(minimum_shared), row_sums)
    return tile


@summing_kernel
def _square(r: Singles) -> None:
    for pair in range(len(r)):
        r[pair] *= abs(r[pair])


@summing_kernel
def _square_on_shared_samples(
    tile: Singles, rows: Panel, columns: Panel, minimum_shared: np.float32, row_sums: Singles
) -> None:
    height, width = tile.shape
    x = np.zeros((STRIP, 2, width), np.float32)
    x[:, SQUARES] = 1
    y = np.empty((STRIP, 3, width), np.float32)
    if not columns.complete:
        _sums_where_observed(columns, 0, width, rows, False, row_sums)

    for top in range(0, height, STRIP):
        strip = tile[top : top + STRIP]
        _sums_where_observed(rows, top, len(strip), columns, True, y)
        if not columns.complete:
            for column in range(width):
                for row in range(len(strip)):
                    x[row, SUM, column] = row_sums[column, SUM, np.uint64(top + row)]
                    x[row, SQUARES, column] = row_sums[column, SQUARES, np.uint64(top + row)]
        for row in range(len(strip)):
            doubts = False
            for column in range(width):
                n, sum_x, sum_y = y[row, COUNT, column], x[row, SUM, column], y[row, SUM, column]
                product = n * strip[row, column] - sum_x * sum_y
                spread_x = n * x[row, SQUARES, column] - sum_x * sum_x
                spread_y = n * y[row, SQUARES, column] - sum_y * sum_y
                value = product * abs(product) / (spread_x * spread_y)
                doubtful = (spread_x < n * TRUSTED_VARIANCE) | (spread_y < n * TRUSTED_VARIANCE)
                value = REDO if doubtful else value
                strip[row, column] = value if n >= minimum_shared else np.float32(np.nan)
                doubts |= doubtful
            for column in range(width if doubts else 0):
                if strip[row, column] == REDO:
                    exact, _ = signed_r2(rows.values[top + row], columns.values[column])
                    strip[row, column] = exact


@summing_kernel
def _sums_where_observed(
    panel: Panel, first: int, features: int, other: Panel, counted: bool, sums: Singles
) -> None:
    """Σz, Σz² and n of each feature of `other`, on the samples of some features of `panel`."""
    scores, present, totals = other.scores, other.present, other.observed
    samples, width = scores.shape
    for row in range(features):
        observed = int(panel.observed[first + row])
        # Start from the full sums and take the missing samples away, or add up the observed.
        full, sign = (0, 1) if 2 * observed < samples else (1, -1)
        start, step = np.float32(full), np.float32(sign)
        for column in range(width):
            sums[row, SUM, column] = 0
            sums[row, SQUARES, column] = start
        if counted and other.complete:
            for column in range(width):
                sums[row, COUNT, column] = observed
        elif counted:
            for column in range(width):
                sums[row, COUNT, column] = start * totals[column]
        for position in range(min(observed, samples - observed)):
            sample = panel.listed[first + row, position]
            for column in range(width):
                z = scores[sample, column]
                sums[row, SUM, column] += step * z
                sums[row, SQUARES, column] += step * z * z
            if counted and not other.complete:
                for column in range(width):
                    sums[row, COUNT, column] += step * present[sample, column]
