"""Greedy hill climbing within one cluster of genes, among each gene's candidate parents."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bits, Flags, Floats, Integers
from ..kernels import kernel
from .bdeu import NONE, Counts, family_score, split_samples

# Less than this is rounding. Equal moves go to the first, which keeps directions steady.
LEAST_GAIN = 1e-7
ADD, DELETE, REVERSE = range(3)


class Search(NamedTuple):
    """One cluster's state. Row 0 of each array is gene `first`; −1 pads lists of genes."""

    first: int
    parents: Integers
    candidates: Integers
    scores: Floats
    gains: Floats
    """Genes × (add, delete, reverse) × place in `candidates` or `parents`."""
    best_gains: Floats
    """The greatest of each gene's `gains`."""
    cells: Bits


@kernel
def climb(counts: Counts, search: Search) -> bool:
    """Add, delete or reverse the edge that gains most until none gains. Was there any?"""
    first, parents = search.first, search.parents
    changed, moved = np.ones(len(parents), np.bool_), False
    while True:
        _update_gains(counts, search, changed)
        row, move, place = _best_move(search)
        if row < 0:
            return moved
        moved, changed[:] = True, False
        changed[row] = True
        if move == ADD:
            parents[row, place_of(parents[row], NONE)] = search.candidates[row, place]
            continue
        former = parents[row, place] - first
        for later in range(place + 1, parents.shape[1]):
            parents[row, later - 1] = parents[row, later]
        parents[row, -1] = -1
        if move == REVERSE:
            parents[former, place_of(parents[former], NONE)] = first + row
            changed[former] = True


@kernel
def _update_gains(counts: Counts, search: Search, changed: Flags) -> None:
    first, parents, gains, cells = search.first, search.parents, search.gains, search.cells
    for row in range(len(parents)):
        if not changed[row]:
            continue
        own, child = parents[row], first + row
        gains[row] = 0
        filled, level = split_samples(counts, own, NONE, cells)
        search.scores[row] = now = family_score(counts, child, NONE, cells, filled, level)
        for place, gene in enumerate(search.candidates[row]):
            if gene >= 0 and own[-1] < 0 and place_of(own, gene) < 0:
                gains[row, ADD, place] = (
                    family_score(counts, child, gene, cells, filled, level) - now
                )
        for place, gene in enumerate(own):
            if gene >= 0:
                filled, level = split_samples(counts, own, gene, cells)
                without = family_score(counts, child, NONE, cells, filled, level)
                gains[row, DELETE, place] = without - now

    for row in range(len(parents)):
        stale = changed[row]
        for place in range(parents.shape[1]):
            other = parents[row, place] - first
            if other < 0 or not (changed[row] or changed[other]):
                continue
            gains[row, REVERSE, place], stale = 0.0, True
            if parents[other, -1] < 0:
                filled, level = split_samples(counts, parents[other], NONE, cells)
                turned = family_score(counts, first + other, first + row, cells, filled, level)
                gained = turned - search.scores[other]
                gains[row, REVERSE, place] = gained + gains[row, DELETE, place]
        if stale:
            search.best_gains[row] = gains[row].max()


@kernel
def _best_move(search: Search) -> tuple[int, int, int]:
    """The gene's row, the move and its place; the row is −1 when no move gains."""
    gains, first = search.gains, search.first
    while True:
        row = _first_best(search.best_gains)
        if row < 0:
            return -1, 0, 0
        move, place = divmod(_first_best(gains[row].ravel()), gains.shape[2])
        if move == ADD:
            cycle = _leads_to(search, row, search.candidates[row, place] - first, NONE)
        else:
            other = search.parents[row, place] - first
            cycle = move == REVERSE and _leads_to(search, other, row, place)
        if not cycle:
            return row, move, place
        gains[row, move, place] = 0  # until the gene changes, or the next round
        search.best_gains[row] = gains[row].max()


@kernel
def _first_best(gains: Floats) -> int:
    best, chosen = 0.0, -1
    for at in range(len(gains)):
        if gains[at] > best + LEAST_GAIN:
            best, chosen = gains[at], at
    return chosen


@kernel
def _leads_to(search: Search, source: int, target: int, ignored: int) -> bool:
    """Is there a path between these rows, other than through the target's `ignored` parent?"""
    if target < 0:
        return False
    seen, waiting = np.zeros(len(search.parents), np.bool_), [target]
    while waiting:
        row = waiting.pop()
        for place in range(search.parents.shape[1]):
            parent = search.parents[row, place] - search.first
            if parent < 0 or seen[parent] or (row == target and place == ignored):
                continue
            if parent == source:
                return True
            seen[parent] = True
            waiting.append(parent)
    return False


@kernel
def place_of(genes: Integers, gene: int) -> int:
    for place in range(len(genes)):
        if genes[place] == gene:
            return place
    return -1
