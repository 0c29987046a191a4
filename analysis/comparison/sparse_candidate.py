"""Sparse Candidate (Friedman 1999): restrict each gene to a few parents, climb, and repeat.

Genes are numbered in their H-CORE order. A cycle cannot leave a cluster, and the score is a sum
over genes, so each cluster is a search of its own.
"""

from itertools import pairwise

import numpy as np

from ..arrays import Flags, Floats, Integers
from ..kernels import kernel
from .bdeu import NONE, Counts, empty_cells, family_score, single_parent_scores, split_samples
from .climbing import LEAST_GAIN, Search, climb, place_of

# Candidates are chosen from this many of a gene's best single parents.
SHORTLIST = 200


def learn_network(counts: Counts, bounds: Integers, max_parents: int, candidates: int) -> Integers:
    """The parents of each gene, padded with −1. Clusters start at `bounds`."""
    parents = np.full((bounds[-1], max_parents), -1)
    for first, end in pairwise(bounds.tolist()):
        genes = end - first
        search = Search(
            first=first,
            parents=parents[first:end],
            candidates=np.empty((genes, candidates), np.int64),
            scores=np.zeros(genes),
            gains=np.zeros((genes, 3, max(candidates, max_parents))),
            best_gains=np.zeros(genes),
            cells=empty_cells(counts, max_parents),
        )
        shortlists = _shortlists(counts, first, end)
        while True:
            restrict(counts, search, shortlists)
            if not climb(counts, search):
                break
    return parents


def _shortlists(counts: Counts, first: int, end: int) -> Integers:
    """For each gene of a cluster, its best single parents among the genes before `end`."""
    scores = np.empty((end - first, end))
    single_parent_scores(counts, first, scores)
    shortlists = np.empty((end - first, min(SHORTLIST, end)), np.int64)
    last = end - shortlists.shape[1]
    _take_best(scores, np.partition(scores, last, axis=1)[:, last].copy(), shortlists)
    return shortlists


@kernel
def _take_best(scores: Floats, cuts: Floats, best: Integers) -> None:
    """Ties at the cut go to the first genes, where `argpartition` would choose by processor."""
    for row in range(len(scores)):
        above, tied = 0, best.shape[1] - 1
        for gene in range(scores.shape[1]):
            if scores[row, gene] > cuts[row]:
                best[row, above] = gene
                above += 1
        for gene in range(scores.shape[1]):
            if tied < above:
                break
            if scores[row, gene] == cuts[row]:
                best[row, tied] = gene
                tied -= 1


@kernel
def restrict(counts: Counts, search: Search, shortlists: Integers) -> None:
    """A gene's candidates are those that would add most to its present parents' score."""
    cells, best = search.cells, np.empty(search.candidates.shape[1])
    below = np.empty(len(shortlists), np.bool_)
    for row in range(len(shortlists)):
        parents, chosen = search.parents[row], search.candidates[row]
        chosen[:], best[:] = NONE, -np.inf
        if parents[-1] != NONE:
            continue
        _mark_descendants(search, row, below)
        filled, level = split_samples(counts, parents, NONE, cells)
        for gene in shortlists[row]:
            if place_of(parents, gene) >= 0 or (
                gene >= search.first and below[gene - search.first]
            ):
                continue
            score = family_score(counts, search.first + row, gene, cells, filled, level)
            at = len(best)
            while at > 0 and score > best[at - 1] + LEAST_GAIN:
                at -= 1
                if at + 1 < len(best):
                    best[at + 1], chosen[at + 1] = best[at], chosen[at]
            if at < len(best):
                best[at], chosen[at] = score, gene


@kernel
def _mark_descendants(search: Search, source: int, below: Flags) -> None:
    """These cannot become parents, so they must not use up the places of candidates."""
    parents = search.parents
    below[:] = False
    below[source] = growing = True
    while growing:
        growing = False
        for row in range(len(parents)):
            for place in range(parents.shape[1]):
                parent = parents[row, place] - search.first
                if parent >= 0 and below[parent] and not below[row]:
                    below[row] = growing = True
