"""A context's p-value: the chance that a random set of as many samples drives as many genes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Floats, Integers
from ..kernels import all_cores, kernel
from ..progress import Progress, unreported
from .conditioning import NEVER, Conditioner

Counters = NDArray[np.unsignedinteger]

RESAMPLES_PER_BATCH = 500
VERTICES_PER_TILE = 1024
# A size is not resampled when the chance of even one hit in all the resamples is below this.
NEGLIGIBLE = 1e-9
SMALLEST_P = 1e-300


@dataclass(frozen=True, eq=False)
class _Tile:
    """Vertices of like size, few enough to stay in the processor's cache."""

    in_state: NDArray[np.uint8]
    """Samples × vertices."""
    needed: Counters
    """The overlap needed in a set of 1, 2… samples, up to the largest that can drive any."""


def context_p_values(
    conditioner: Conditioner, sizes: Integers, driven: Integers, progress: Progress = unreported
) -> tuple[Floats, Flags]:
    """P-values of sets with these sizes and numbers of driven genes, and which are upper bounds.

    p = (hits + 1) / (resamples + 1). With no hit, Markov's inequality bounds the same chance by
    E[driven] / driven, and the smaller of the two is taken.
    """
    resamples = conditioner.parameters.resamples
    distinct, size_row = np.unique(sizes, return_inverse=True)
    expected = np.array([conditioner.expected_driven(int(size)) for size in distinct])
    resampled = expected * resamples >= NEGLIGIBLE
    at_least = resample(conditioner, distinct[resampled], progress)

    hits = np.where(driven == 0, resamples, 0)
    looked_up = resampled[size_row]
    hits[looked_up] = at_least[(np.cumsum(resampled) - 1)[size_row[looked_up]], driven[looked_up]]
    estimate = (hits + 1) / (resamples + 1)
    markov_bound = np.maximum(expected[size_row] / np.maximum(driven, 1), SMALLEST_P)
    return np.where(hits == 0, np.minimum(estimate, markov_bound), estimate), hits == 0


def resample(
    conditioner: Conditioner, sizes: Integers, progress: Progress = unreported
) -> Integers:
    """Sizes × (0…genes): how many resamples of each size drive at least that many genes.

    The first m samples of a random order are a random set of m, so one order serves every size,
    and a vertex's overlap grows by one addition from each size to the next.
    """
    resamples, seed = conditioner.parameters.resamples, conditioner.parameters.seed
    tiles = _tiles(conditioner, sizes)
    largest = int(sizes.max(initial=0))

    def count_batch(start: int) -> NDArray[np.int32]:
        batch = min(RESAMPLES_PER_BATCH, resamples - start)
        draws = np.random.default_rng([seed, start]).random((largest, batch))
        orders = _random_orders(draws, conditioner.samples)
        driven = np.zeros(orders.shape, np.int32)
        for tile in tiles:
            _add_driven(orders, tile.in_state, tile.needed, driven)
        return driven[:, sizes - 1]

    exactly = np.zeros((len(sizes), len(conditioner.states) + 1), np.int64)
    row_starts = np.arange(len(sizes)) * exactly.shape[1]
    starts = range(0, resamples, RESAMPLES_PER_BATCH)
    with all_cores() as pool:
        for done, driven in enumerate(pool.map(count_batch, starts), 1):
            np.add.at(exactly.ravel(), (driven + row_starts).ravel(), 1)
            progress("Resampling", done / len(starts))
    return np.cumsum(exactly[:, ::-1], axis=1)[:, ::-1]


def _tiles(conditioner: Conditioner, sizes: Integers) -> list[_Tile]:
    largest = int(sizes.max(initial=0))
    counter = np.min_scalar_type(largest + 1)  # narrow counters fill more lanes of a vector
    never = np.iinfo(counter).max
    needed = np.full((largest, len(conditioner.sizes)), never, counter)
    for size in sizes:
        row = conditioner.needed_overlap(int(size))
        needed[size - 1] = np.where(row == NEVER, never, row)
    drivable = np.flatnonzero((needed != never).any(axis=0))

    tiles = []
    for start in range(0, len(drivable), VERTICES_PER_TILE):
        columns = drivable[start : start + VERTICES_PER_TILE]
        in_state = conditioner.samples_of(conditioner.by_size[columns]).view(np.uint8).T
        steps = np.flatnonzero((needed[:, columns] != never).any(axis=1))[-1] + 1
        overlaps = np.ascontiguousarray(needed[:steps, columns])
        tiles.append(_Tile(np.ascontiguousarray(in_state), overlaps))
    return tiles


@kernel
def _random_orders(draws: Floats, samples: int) -> Integers:
    """The first steps of a Fisher–Yates shuffle for each column of uniform `draws`."""
    steps, resamples = draws.shape
    orders = np.empty((resamples, steps), np.int64)
    deck = np.empty(samples, np.int64)
    for order in range(resamples):
        for sample in range(samples):
            deck[sample] = sample
        for step in range(steps):
            pick = step + int(draws[step, order] * (samples - step))
            orders[order, step] = deck[pick]
            deck[pick] = deck[step]
    return orders


@kernel
def _add_driven(
    orders: Integers,
    in_state: NDArray[np.uint8],
    needed: Counters,
    driven: NDArray[np.int32],
) -> None:
    """Add to `driven` (orders × sizes) how many of a tile's vertices each prefix drives."""
    vertices = needed.shape[1]
    overlaps = np.empty(vertices, needed.dtype)
    for order in range(len(orders)):
        overlaps[:] = 0
        for step in range(len(needed)):
            sample = orders[order, step]
            any_driven = False
            for vertex in range(vertices):
                overlaps[vertex] += in_state[sample, vertex]
                any_driven |= overlaps[vertex] >= needed[step, vertex]
            if any_driven:
                count = 0
                for vertex in range(vertices):
                    count += overlaps[vertex] >= needed[step, vertex]
                driven[order, step] += count
