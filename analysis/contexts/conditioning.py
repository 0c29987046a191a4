"""In-silico conditioning: which genes a set of samples M drives (Sen 2009, section 2.2).

A *vertex* is a gene in a state, numbered 3 · gene + state + 1, where `gene` is a row of the states.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bits, Flags, Floats, Integers
from ..enrichment.hypergeometric import upper_tail
from ..kernels import bit_count, kernel
from .parameters import ContextParameters
from .states import DOWN, NEUTRAL, UP, States

Indices = NDArray[np.int32]

NEVER = np.iinfo(np.int32).max
"""The overlap needed by a vertex that no set of that size can drive."""


@dataclass(frozen=True, eq=False)
class Driven:
    """One entry for each set of samples and vertex that it drives, set by set."""

    set: Indices
    vertex: Indices
    interference: Floats
    """δ of Equation 1: the share of M in which the gene is not in the state."""
    crosstalk: Floats
    """η of Equation 2: the share of the other samples in which it is."""


class Conditioner:
    """The states, arranged so that any set of samples can be tested against every vertex."""

    def __init__(self, states: States, parameters: ContextParameters) -> None:
        self.states = states
        self.parameters = parameters
        self.samples: int = states.shape[1]
        packed = np.stack([_packed(states == state) for state in (DOWN, NEUTRAL, UP)], axis=1)
        packed = packed.reshape(3 * len(states), -1)
        self.sizes: Integers = np.bitwise_count(packed).sum(axis=1, dtype=np.int64)
        """How many samples each vertex has."""
        # Only vertices of about its own size can be driven by a set: sorted, they are one slice.
        self.by_size: Integers = np.argsort(self.sizes, kind="stable")
        self._bits = np.ascontiguousarray(packed[self.by_size].T)
        self._distinct, self._repeats = np.unique(self.sizes, return_counts=True)

    def samples_of(self, vertices: Integers) -> Flags:
        """Vertices × samples: M for each of these as a driver."""
        genes, states = np.divmod(vertices, 3)
        return np.asarray(self.states[genes] == (states - 1).astype(np.int8)[:, None])

    def needed_overlap(self, size: int) -> Indices:
        """How many samples each vertex of `by_size` must share with a set to be driven by it."""
        return np.repeat(self._table_row(size)[0], self._repeats)

    def expected_driven(self, size: int) -> float:
        """The mean number of genes that a random set of this size drives, exactly."""
        return float((self._table_row(size)[1] * self._repeats).sum())

    def count_driven(self, sets: Flags, drivers: Integers) -> Integers:
        """How many genes each set (a row of flags) drives, besides that of its driver vertex."""
        counts, nothing = np.zeros(len(sets), np.int64), np.empty(0, np.int32)
        for rows, scan in self._scans(sets, drivers):
            counts[rows] = _scan(*scan, rows, nothing, nothing)
        return counts

    def driven(self, sets: Flags, drivers: Integers) -> Driven:
        """The genes that `count_driven` counts."""
        counts = self.count_driven(sets, drivers)
        starts = np.cumsum(counts) - counts
        vertex, overlap = np.empty((2, counts.sum()), np.int32)
        for rows, scan in self._scans(sets, drivers):
            _scan(*scan, starts[rows], vertex, overlap)
        size = np.repeat(sets.sum(axis=1), counts)
        return Driven(
            set=np.repeat(np.arange(len(sets), dtype=np.int32), counts),
            vertex=vertex,
            interference=(size - overlap) / size,
            crosstalk=(self.sizes[vertex] - overlap) / (self.samples - size),
        )

    def _scans(
        self, sets: Flags, drivers: Integers
    ) -> Iterator[tuple[Integers, tuple[Bits, Integers, Bits, Integers, Indices]]]:
        sizes, packed = sets.sum(axis=1), _packed(sets)
        for size in np.unique(sizes):
            rows = np.flatnonzero(sizes == size)
            needed = self.needed_overlap(int(size))
            yield rows, (packed[rows], drivers[rows] // 3, self._bits, self.by_size, needed)

    def _table_row(self, size: int) -> tuple[Indices, Floats]:
        return _needed_overlaps(
            size,
            self._distinct,
            self.samples,
            _most_below(self.parameters.interference, size),
            _most_below(self.parameters.crosstalk, self.samples - size),
            self.parameters.overlap_p,
        )


def _most_below(share: float, whole: int) -> int:
    """The largest count with count / whole < share, in integers: 1 of 5 is not below 0.2."""
    numerator, denominator = Fraction(str(share)).as_integer_ratio()
    return (numerator * whole - 1) // denominator


def _packed(flags: Flags) -> Bits:
    octets = np.zeros((len(flags), 8 * -(-flags.shape[1] // 64)), np.uint8)
    octets[:, : -(-flags.shape[1] // 8)] = np.packbits(flags, axis=1)
    return octets.view(np.uint64)


@kernel
def _needed_overlaps(
    size: int, vertex_sizes: Integers, samples: int, absent: int, outside: int, overlap_p: float
) -> tuple[Indices, Floats]:
    """The least overlap that passes all three tests, and the chance that a random set has it.

    A driven gene may be out of its state in `absent` samples of the set (interference), and in
    its state in `outside` of the others (crosstalk).
    """
    needed = np.full(len(vertex_sizes), NEVER, np.int32)
    chance = np.zeros(len(vertex_sizes))
    for position, marked in enumerate(vertex_sizes):
        least = max(size - absent, marked - outside, size * marked // samples)
        for overlap in range(least, min(size, marked) + 1):
            tail = upper_tail(overlap, samples, marked, size)
            if tail < overlap_p * (1 - 1e-9):  # a tail of exactly 1/20 is not below 0.05
                needed[position], chance[position] = overlap, tail
                break
    return needed, chance


@kernel
def _scan(
    sets: Bits,
    own_genes: Integers,
    bits: Bits,
    vertices: Integers,
    needed: Indices,
    starts: Integers,
    found: Indices,
    found_overlaps: Indices,
) -> Integers:
    """Count what sets of one size drive and, if `found` has room, list it from `starts` on."""
    first, last = 0, len(needed)
    while first < last and needed[first] == NEVER:
        first += 1
    while first < last and needed[last - 1] == NEVER:
        last -= 1
    needed, vertices = needed[first:last], vertices[first:last]
    counts = np.zeros(len(sets), np.int64)
    overlaps = np.empty(last - first, np.int32)
    for row in range(len(sets)):
        overlaps[:] = 0
        for word in range(sets.shape[1]):
            mask, theirs = sets[row, word], bits[word, first:last]
            for position in range(len(overlaps)):
                overlaps[position] += bit_count(mask & theirs[position])
        for position in range(len(overlaps)):
            if overlaps[position] >= needed[position] and vertices[position] // 3 != own_genes[row]:
                if len(found):
                    found[starts[row] + counts[row]] = vertices[position]
                    found_overlaps[starts[row] + counts[row]] = overlaps[position]
                counts[row] += 1
    return counts
