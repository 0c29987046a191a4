"""Folding near-duplicate terms, of which an ontology has many, into the best of them."""

import numpy as np

from ..arrays import Integers
from ..kernels import kernel


@kernel
def fold_hits(
    group: Integers, starts: Integers, genes: Integers, gene_count: int, similarity: float
) -> Integers:
    """For each hit, the hit that stands for it: the first leader that is like it, or else itself.

    Hits come group by group, best first, and hit i has `genes[starts[i] : starts[i + 1]]`. Two
    are alike when the Jaccard index of their genes reaches `similarity`.
    """
    leader = np.full(len(group), -1)
    last_led_by = np.full(gene_count, -1)
    for hit in range(len(group)):
        if leader[hit] >= 0:
            continue
        leader[hit] = hit
        size = starts[hit + 1] - starts[hit]
        for at in range(starts[hit], starts[hit + 1]):
            last_led_by[genes[at]] = hit
        for other in range(hit + 1, len(group)):
            if group[other] != group[hit]:
                break
            if leader[other] >= 0:
                continue
            shared = 0
            for at in range(starts[other], starts[other + 1]):
                shared += last_led_by[genes[at]] == hit
            if shared / (size + starts[other + 1] - starts[other] - shared) >= similarity:
                leader[other] = hit
    return leader
