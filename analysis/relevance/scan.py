"""One pass over all pairs of a block, tile by tile, on every core. No matrix of pairs is held."""

from collections.abc import Callable
from concurrent.futures import Executor
from itertools import combinations_with_replacement, product

import numpy as np

from ..arrays import Floats, Integers
from ..kernels import THREADS
from .blocks import Block, Side
from .histogram import add_to_tally, histogram_of, new_tally
from .panels import PANEL_SIZE, Panel, make_panel
from .strongest import StrongestPairs
from .tiles import new_scratch, score_tile

LOWER_TRIANGLE = np.tri(PANEL_SIZE, dtype=bool)


def panels_of(
    side: Side, pool: Executor, shuffle: Callable[[Floats, int], Floats] | None = None
) -> list[Panel]:
    """`shuffle` takes a panel's values and its first row, and returns the values to use."""

    def prepare(start: int) -> Panel:
        values = side.values[start : start + PANEL_SIZE]
        features = side.features[start : start + PANEL_SIZE]
        return make_panel(features, shuffle(values, start) if shuffle else values)

    starts = np.array_split(np.arange(0, len(side.features), PANEL_SIZE), THREADS)
    shares = pool.map(lambda share: [prepare(int(start)) for start in share], starts)
    return [panel for share in shares for panel in share]


def scan(
    block: Block,
    left: list[Panel],
    right: list[Panel],
    pool: Executor,
    strongest: StrongestPairs | None = None,
    on_pairs: Callable[[int], None] | None = None,
) -> Integers:
    """The block's histogram, signs × steps. Its pairs are also offered to `strongest`."""
    tiles = combinations_with_replacement(left, 2) if block.within_table else product(left, right)
    remaining = iter(list(tiles))  # a list's iterator is safe to share among threads

    def work(_: int) -> Integers:
        scratch, tally = new_scratch(), new_tally()
        for one, other in remaining:
            rows, columns = (other, one) if one.complete else (one, other)
            tile = score_tile(rows, columns, block.minimum_shared, scratch)
            if one is other:
                np.copyto(tile, np.nan, where=LOWER_TRIANGLE[: len(tile), : len(tile)])
            add_to_tally(tile.reshape(-1), tally)
            if strongest:
                strongest.offer(tile, rows.features, columns.features)
            if on_pairs:
                on_pairs(tile.size // 2 if one is other else tile.size)
        return tally

    return histogram_of(np.sum(list(pool.map(work, range(THREADS))), axis=0))
