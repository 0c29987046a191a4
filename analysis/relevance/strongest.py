"""Keeping the strongest pairs of a pass, bounded in number, whatever order the tiles come in."""

import threading

import numpy as np

from ..arrays import Integers, Singles
from ..kernels import kernel

# A pair is one integer that sorts by strength and then by its two features, so that ties fall
# the same way on any number of threads.
FEATURE_BITS = 20
MOST_FEATURES = 1 << FEATURE_BITS
STRENGTH_UNIT = 1 << 22
GROUP = 8


class StrongestPairs:
    """Collects up to `limit` pairs at or above `floor`, and raises the floor as it fills."""

    def __init__(self, limit: int, floor: float = 0.0) -> None:
        self.limit = limit
        self.floor = floor
        self._keys = [np.empty(0, np.int64)]
        self._count = 0
        self._lock = threading.Lock()

    def offer(self, tile: Singles, row_features: Integers, column_features: Integers) -> None:
        keys = _keys_from(tile, np.float32(self.floor), row_features, column_features)
        with self._lock:
            self._keys.append(keys)
            self._count += len(keys)
            if self._count > 2 * self.limit:
                self._prune()

    def pairs(self) -> tuple[Integers, Integers]:
        """The earlier and the later feature of each pair kept, in order of those features."""
        self._prune()
        pairs = np.sort(~self._keys[0] & (MOST_FEATURES**2 - 1))
        return pairs >> FEATURE_BITS, pairs & (MOST_FEATURES - 1)

    def _prune(self) -> None:
        keys = np.concatenate(self._keys)
        if len(keys) >= self.limit:
            keys.partition(len(keys) - self.limit)
            keys = keys[-self.limit :]
            self.floor = max(self.floor, (int(keys[0]) >> 2 * FEATURE_BITS) / STRENGTH_UNIT)
        self._keys, self._count = [keys], len(keys)


@kernel
def _keys_from(
    tile: Singles, floor: np.float32, row_features: Integers, column_features: Integers
) -> Integers:
    values = tile.reshape(-1)
    # Few pairs reach the floor, so they are flagged by vector and the flags read eight at a time.
    groups = np.zeros(len(values) // GROUP + 1, np.uint64)
    flags = groups.view(np.uint8)
    count = 0
    for pair in range(len(values)):
        flags[pair] = abs(values[pair]) >= floor
    hit_groups = np.empty(len(groups), np.uint32)
    for group in range(len(groups)):
        hit_groups[count] = group
        count += groups[group] != 0
    hits = np.empty(count * GROUP + 1, np.uint32)
    found = 0
    for group in hit_groups[:count]:
        for pair in range(group * GROUP, (group + 1) * GROUP):
            hits[found] = pair
            found += flags[pair]

    keys = np.empty(found, np.int64)
    width = np.uint32(len(column_features))
    for hit in range(found):
        one, other = row_features[hits[hit] // width], column_features[hits[hit] % width]
        features = min(one, other) << FEATURE_BITS | max(one, other)
        strength = int(abs(values[hits[hit]]) * STRENGTH_UNIT)
        keys[hit] = strength << 2 * FEATURE_BITS | (MOST_FEATURES**2 - 1 - features)
    return keys
