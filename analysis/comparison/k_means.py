"""k-means on samples' inner products, so that its cost does not grow with the number of genes."""

import numpy as np

from ..arrays import Floats, Integers
from ..kernels import kernel

STARTS = 10


def k_means(products: Floats, clusters: int, seed: int) -> Integers:
    """The best of several k-means++ starts, each improved by Hartigan's method."""
    random = np.random.default_rng([seed, clusters])
    starts = [_spread_out(products, draws) for draws in random.random((STARTS, clusters))]
    scatter = [_hartigan(products, labels, clusters) for labels in starts]
    return starts[np.argmin(scatter)]


@kernel
def _spread_out(products: Floats, draws: Floats) -> Integers:
    """Each centre is a sample, drawn by its squared distance from the centres before it."""
    samples = len(products)
    labels, nearest = np.zeros(samples, np.int64), np.ones(samples)
    for cluster in range(len(draws)):
        centre, remaining = 0, draws[cluster] * nearest.sum()
        while centre < samples - 1 and remaining >= nearest[centre]:
            remaining -= nearest[centre]
            centre += 1
        for sample in range(samples):
            lengths = products[sample, sample] + products[centre, centre]
            distance = max(lengths - 2 * products[centre, sample], 0.0)
            if cluster == 0 or distance < nearest[sample]:
                labels[sample], nearest[sample] = cluster, distance
    return labels


@kernel
def _hartigan(products: Floats, labels: Integers, clusters: int) -> float:
    """Move single samples while that lowers the within-cluster sum of squares, and return it."""
    samples = len(products)
    # Each cluster's size, the product of its sum with each sample, and that with itself.
    sizes, along, squares = np.zeros(clusters), np.zeros((clusters, samples)), np.zeros(clusters)
    for sample in range(samples):
        _shift(products[sample], sample, labels[sample], 1.0, sizes, along, squares)
    moved = True
    while moved:
        moved = False
        for sample in range(samples):
            own = best = labels[sample]
            if sizes[own] == 1:
                continue
            length, least = products[sample, sample], np.inf
            for cluster in range(clusters):
                size = max(sizes[cluster], 1.0)
                distance = length - 2 * along[cluster, sample] / size + squares[cluster] / size**2
                if cluster == own:  # a hair cheaper, so that rounding cannot make moves cycle
                    cost = distance * size / (size - 1) - 1e-9 * (length + 1e-3)
                else:
                    cost = distance * sizes[cluster] / (size + 1)
                if cost < least:
                    best, least = cluster, cost
            if best != own:
                _shift(products[sample], sample, own, -1.0, sizes, along, squares)
                _shift(products[sample], sample, best, 1.0, sizes, along, squares)
                labels[sample], moved = best, True
    scatter = 0.0
    for sample in range(samples):
        scatter += products[sample, sample] - squares[labels[sample]] / sizes[labels[sample]] ** 2
    return scatter


@kernel
def _shift(
    row: Floats,
    sample: int,
    cluster: int,
    sign: float,
    sizes: Floats,
    along: Floats,
    squares: Floats,
) -> None:
    """Add a sample to a cluster, or take it out."""
    sizes[cluster] += sign
    squares[cluster] += 2 * sign * along[cluster, sample] + row[sample]
    for other in range(len(row)):
        along[cluster, other] += sign * row[other]
