"""r̂² of every pair between two panels, in single precision.

One matrix product gives r for complete features. Where values are missing, the sums over the
shared samples are the full sums less the missing samples' share, so the extra work grows with
the missing cells alone.
"""

import numpy as np

from ..arrays import Floats, Integers, Singles
from ..kernels import summing_kernel
from .correlation import signed_r2
from .panels import PANEL_SIZE, Panel

# When less of a feature's variance than this is left on the shared samples, single precision is
# mostly rounding error, and can turn a constant into an edge. Those pairs are computed again.
TRUSTED_VARIANCE = np.float32(0.004)
# How far a value in a tile can then be from the exact one.
TILE_ERROR = 5e-4
REDO = np.float32(2)
# The rows of a tile whose sums are turned at once, and so the floats in a cache line.
STRIP = 16
SUM, SQUARES = range(2)
ZERO, ONE = np.float32(0), np.float32(1)


def new_scratch() -> Singles:
    """Room for a tile, and for the sums of its rows over its columns' samples."""
    size = (3, PANEL_SIZE * PANEL_SIZE)
    # Starting on a cache line spares every vector load from straddling two.
    room = np.empty(size[0] * size[1] + 16, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][: size[0] * size[1]].reshape(size)


def score_tile(rows: Panel, columns: Panel, minimum_shared: int, scratch: Singles) -> Singles:
    """Rows × columns of r̂², NaN where a pair has none. `rows` is complete only if both are."""
    height, width = len(rows.features), len(columns.features)
    tile = scratch[0, : height * width].reshape(height, width)
    np.matmul(rows.scores.T, columns.scores, out=tile)
    if rows.complete:
        _square(tile.reshape(-1))
    elif columns.complete:
        _square_on_rows_samples(tile, rows, columns)
    else:
        row_sums = scratch[1:].reshape(-1)[: width * 2 * height].reshape(width, 2, height)
        _square_on_shared_samples(tile, rows, columns, np.float32(minimum_shared), row_sums)
    return tile


@summing_kernel
def _square(r: Singles) -> None:
    for pair in range(len(r)):
        r[pair] *= abs(r[pair])


@summing_kernel
def _square_on_rows_samples(tile: Singles, rows: Panel, columns: Panel) -> None:
    """Against complete columns, a row's own mean and length still hold."""
    height, width = tile.shape
    y = np.zeros((1, 2, width), np.float32)
    for row in range(height):
        _sums_where_observed(columns.scores, rows.listed, rows.observed, row, y, 0)
        per_sample, doubts = ONE / rows.observed[row], False
        for column in range(width):
            spread = y[0, SQUARES, column] - y[0, SUM, column] * y[0, SUM, column] * per_sample
            value = tile[row, column] * abs(tile[row, column]) / spread
            tile[row, column] = REDO if spread < TRUSTED_VARIANCE else value
            doubts |= spread < TRUSTED_VARIANCE
        if doubts:
            _redo(tile, row, rows.values, columns.values)


@summing_kernel
def _square_on_shared_samples(
    tile: Singles, rows: Panel, columns: Panel, minimum_shared: np.float32, row_sums: Singles
) -> None:
    height, width = tile.shape
    for column in range(width):
        _sums_where_observed(
            rows.scores, columns.listed, columns.observed, column, row_sums, column
        )
    # Those sums run down the tile, and are turned to run across it. The spare floats keep the
    # rows of `x` from falling into the same few lines of the cache.
    x = np.empty((STRIP, 2, width + STRIP), np.float32)
    y, shared = np.zeros((1, 2, width), np.float32), np.zeros(width, np.float32)
    for row in range(height):
        at = row % STRIP
        if at == 0:
            for column in range(width):
                for below in range(min(STRIP, height - row)):
                    x[below, SUM, column] = row_sums[column, SUM, np.uint64(row + below)]
                    x[below, SQUARES, column] = row_sums[column, SQUARES, np.uint64(row + below)]
        _sums_where_observed(columns.scores, rows.listed, rows.observed, row, y, 0)
        _count_shared(columns.present, columns.observed, rows.listed, rows.observed, row, shared)
        doubts = False
        for column in range(width):
            n, sum_x, sum_y = shared[column], x[at, SUM, column], y[0, SUM, column]
            product = n * tile[row, column] - sum_x * sum_y
            spread_x = n * x[at, SQUARES, column] - sum_x * sum_x
            spread_y = n * y[0, SQUARES, column] - sum_y * sum_y
            value = product * abs(product) / (spread_x * spread_y)
            doubtful = (spread_x < n * TRUSTED_VARIANCE) | (spread_y < n * TRUSTED_VARIANCE)
            value = REDO if doubtful else value
            tile[row, column] = value if n >= minimum_shared else np.float32(np.nan)
            doubts |= doubtful
        if doubts:
            _redo(tile, row, rows.values, columns.values)


@summing_kernel
def _redo(tile: Singles, row: int, row_values: Floats, column_values: Floats) -> None:
    for column in range(len(column_values)):
        if tile[row, column] == REDO:
            tile[row, column] = signed_r2(row_values[row], column_values[column])[0]


@summing_kernel
def _sums_where_observed(
    scores: Singles, listed: Integers, observed: Singles, feature: int, sums: Singles, to: int
) -> None:
    """Σz and Σz² of each column of `scores`, over the samples that one feature has."""
    count, full, sign = _listing(len(scores), observed[feature])
    for first in range(0, max(count, 1), 4):
        (a, b, c, d), (has_a, has_b, has_c, has_d) = _four(listed, feature, first, count)
        for column in range(scores.shape[1]):
            za, zb = has_a * scores[a, column], has_b * scores[b, column]
            zc, zd = has_c * scores[c, column], has_d * scores[d, column]
            total = sums[to, SUM, column] if first else ZERO
            squares = sums[to, SQUARES, column] if first else full
            sums[to, SUM, column] = total + sign * (za + zb + zc + zd)
            sums[to, SQUARES, column] = squares + sign * (za * za + zb * zb + zc * zc + zd * zd)


@summing_kernel
def _count_shared(
    present: Singles,
    totals: Singles,
    listed: Integers,
    observed: Singles,
    row: int,
    shared: Singles,
) -> None:
    count, full, sign = _listing(len(present), observed[row])
    for first in range(0, max(count, 1), 4):
        (a, b, c, d), (has_a, has_b, has_c, has_d) = _four(listed, row, first, count)
        for column in range(len(shared)):
            some = has_a * present[a, column] + has_b * present[b, column]
            some += has_c * present[c, column] + has_d * present[d, column]
            shared[column] = (shared[column] if first else full * totals[column]) + sign * some


@summing_kernel
def _listing(samples: int, observed: float) -> tuple[int, np.float32, np.float32]:
    """How many samples are listed, and whether to take them from the full sums or add them up."""
    if 2 * observed < samples:
        return int(observed), ZERO, ONE
    return samples - int(observed), ONE, -ONE


@summing_kernel
def _four(
    listed: Integers, feature: int, first: int, count: int
) -> tuple[tuple[int, int, int, int], tuple[np.float32, ...]]:
    """Four samples a sweep saves loads and stores. Past the end, sample 0 stands in, weightless."""
    left = count - first
    samples = (
        listed[feature, first] if left > 0 else 0,
        listed[feature, first + 1] if left > 1 else 0,
        listed[feature, first + 2] if left > 2 else 0,
        listed[feature, first + 3] if left > 3 else 0,
    )
    weights = np.float32(left > 0), np.float32(left > 1), np.float32(left > 2), np.float32(left > 3)
    return samples, weights
