"""The comparisons to make: each table with itself, and with every other on their shared samples."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from ..arrays import Flags, Floats, Integers
from ..tables.dataset import Dataset
from .correlation import minimum_shared


@dataclass(frozen=True, eq=False)
class Side:
    """The features of one table that can have a value in a block, incomplete ones first."""

    features: Integers
    values: Floats

    def rows_of(self, features: Integers) -> Integers:
        """Each feature's row in `values`, or −1 if it is not on this side."""
        rows = np.full(max(self.features.max(initial=0), features.max(initial=0)) + 1, -1)
        rows[self.features] = np.arange(len(self.features))
        return rows[features]


@dataclass(frozen=True, eq=False)
class Block:
    left: Side
    right: Side
    minimum_shared: int

    @property
    def within_table(self) -> bool:
        return self.left is self.right

    @property
    def pairs(self) -> int:
        left, right = len(self.left.features), len(self.right.features)
        return left * (left - 1) // 2 if self.within_table else left * right


def blocks_by_kind(dataset: Dataset, kept: Flags) -> dict[str, list[Block]]:
    """A kind is the pair of its features' types, such as "gene-drug"."""
    tables = dataset.tables
    starts = np.cumsum([0] + [len(table.ids) for table in tables])
    sides: dict[tuple[int, bytes], Side] = {}

    def side(number: int, samples: Flags) -> Side:
        key = number, samples.tobytes()
        if key not in sides:
            wanted = kept[starts[number] : starts[number + 1]]
            sides[key] = _side(tables[number].values, wanted, samples, starts[number])
        return sides[key]

    blocks: dict[str, list[Block]] = {}
    for first, second in combinations_with_replacement(range(len(tables)), 2):
        samples = tables[first].matched & tables[second].matched
        kind = f"{tables[first].kind}-{tables[second].kind}"
        fewest = minimum_shared(int(samples.sum()))
        block = Block(side(first, samples), side(second, samples), fewest)
        blocks.setdefault(kind, []).append(block)
    return blocks


def _side(values: Floats, wanted: Flags, samples: Flags, start: int) -> Side:
    if not samples.all():
        values = values[:, samples]
    observed = values.shape[1] - np.isnan(values).sum(axis=1)
    lowest = np.fmin.reduce(values, axis=1, initial=np.inf)
    highest = np.fmax.reduce(values, axis=1, initial=-np.inf)
    rows = np.flatnonzero(
        wanted & (observed >= minimum_shared(values.shape[1])) & (highest > lowest)
    )
    rows = rows[np.argsort(observed[rows] == values.shape[1], kind="stable")]
    return Side(rows + start, np.ascontiguousarray(values[rows]))
