"""One pass over all pairs of a block, tile by tile, on every core. No matrix of pairs is held."""

from collections.abc import Callable
from concurrent.futures import Executor
from itertools import combinations_with_replacement, product

import numpy as np

from ..arrays import Floats, Integers, Singles
from ..kernels import THREADS
from .adjusted_tiles import adjust_on_shared_samples
from .adjustment import residuals_of
from .blocks import Block, Side
from .histogram import add_to_tally, histogram_of, new_tally
from .information import BinnedPanel, information_tile, make_binned_panel
from .panels import PANEL_SIZE, Panel, make_panel
from .ranks import allow_for_ranking_again
from .strongest import StrongestPairs
from .tiles import new_scratch, score_tile

LOWER_TRIANGLE = np.tri(PANEL_SIZE, dtype=bool)

AnyPanel = Panel | BinnedPanel


def panels_of(
    block: Block, side: Side, pool: Executor, shuffle: Callable[[Floats, int], Floats] | None = None
) -> list[AnyPanel]:
    """`shuffle` takes a panel's values and its first row, and returns the values to use."""

    def prepare(start: int) -> AnyPanel:
        values = side.values[start : start + PANEL_SIZE]
        features = side.features[start : start + PANEL_SIZE]
        if shuffle and block.covariate and len(block.covariate.numbers):
            # A slope is not kept by shuffling, as group means are: shuffle what it leaves.
            values = residuals_of(values, block.covariate)
        if shuffle:
            values = shuffle(values, start)
        if block.measure.binned:
            return make_binned_panel(features, values)
        if block.covariate:
            return make_panel(features, residuals_of(values, block.covariate))
        return make_panel(features, values)

    starts = np.array_split(np.arange(0, len(side.features), PANEL_SIZE), THREADS)
    shares = pool.map(lambda share: [prepare(int(start)) for start in share], starts)
    return [panel for share in shares for panel in share]


def scan(
    block: Block,
    left: list[AnyPanel],
    right: list[AnyPanel],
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
            rows, columns = (other, one) if _complete(one) else (one, other)
            tile = _score(block, rows, columns, scratch)
            if one is other:
                np.copyto(tile, np.nan, where=LOWER_TRIANGLE[: len(tile), : len(tile)])
            add_to_tally(tile.reshape(-1), tally)
            if strongest:
                if block.measure.ranked and not _complete(rows):
                    assert isinstance(rows, Panel)
                    assert isinstance(columns, Panel)
                    allow_for_ranking_again(
                        tile,
                        rows.observed,
                        columns.observed,
                        len(rows.scores),
                        block.minimum_shared,
                    )
                strongest.offer(tile, rows.features, columns.features)
            if on_pairs:
                on_pairs(tile.size // 2 if one is other else tile.size)
        return tally

    return histogram_of(np.sum(list(pool.map(work, range(THREADS))), axis=0))


def _complete(panel: AnyPanel) -> bool:
    return isinstance(panel, Panel) and panel.complete


def _score(block: Block, rows: AnyPanel, columns: AnyPanel, scratch: Singles) -> Singles:
    """`rows` is complete only if `columns` is too."""
    height, width = len(rows.features), len(columns.features)
    tile = scratch[0, : height * width].reshape(height, width)
    if isinstance(rows, BinnedPanel) or isinstance(columns, BinnedPanel):
        assert isinstance(rows, BinnedPanel)
        assert isinstance(columns, BinnedPanel)
        information_tile(rows, columns, block.minimum_shared, tile)
    elif block.covariate and not rows.complete:
        np.matmul(rows.scores.T, columns.scores, out=tile)
        adjust_on_shared_samples(tile, rows, columns, block.covariate, block.minimum_shared)
    else:
        return score_tile(rows, columns, block.minimum_shared, scratch)
    return tile
