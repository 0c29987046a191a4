"""Ranks, for Spearman's correlation."""

import math

import numpy as np

from ..arrays import Floats, Integers, Singles
from ..kernels import kernel, summing_kernel

# Ranking again on the shared samples turns a feature by about √missing / shared radians, and moves
# a correlation by a small part of that. This many times the whole angle is allowed for.
ALLOWANCE = np.float32(1.5)


def ranks_of(values: Floats) -> Floats:
    """Each row's ranks among its observed values, from 1; ties share their mean rank."""
    # Infinity sorts last as NaN does, but lets NumPy sort with vector instructions.
    return _mean_ranks(values, np.argsort(np.fmin(values, np.inf), axis=1))


@kernel
def _mean_ranks(values: Floats, order: Integers) -> Floats:
    ranks = np.empty(values.shape)
    samples = values.shape[1]
    for row in range(len(values)):
        start = 0
        while start < samples:
            value, end = values[row, order[row, start]], start + 1
            while end < samples and values[row, order[row, end]] == value:
                end += 1
            for position in range(start, end):
                ranks[row, order[row, position]] = (start + end + 1) / 2 + 0 * value  # keeps NaN
            start = end
    return ranks


@kernel
def rank_again(ranks: Floats, partner: Floats, again: Floats, below: Floats) -> None:
    """Put in `again` the ranks among the samples that the partner has too. Nothing is sorted.

    A rank falls by one for each lost sample below it, and by a half for each that ties with it.
    `below` is room for twice the samples, and two more.
    """
    lost = 0
    for sample in range(len(ranks)):
        again[sample] = ranks[sample]
        lost += (partner[sample] != partner[sample]) & (ranks[sample] == ranks[sample])
    if lost <= 8:
        for sample in range(len(ranks) if lost else 0):
            gone = ranks[sample]
            if partner[sample] != partner[sample] and gone == gone:
                for other in range(len(ranks)):
                    again[other] -= 0.5 * (ranks[other] > gone) + 0.5 * (ranks[other] >= gone)
        return
    below[:] = 0
    for sample in range(len(ranks)):
        if partner[sample] != partner[sample] and ranks[sample] == ranks[sample]:
            below[int(2 * ranks[sample])] += 0.5
            below[int(2 * ranks[sample]) + 1] += 0.5
    total = 0.0
    for slot in range(len(below)):
        total += below[slot]
        below[slot] = total
    for sample in range(len(ranks)):
        rank = ranks[sample] if ranks[sample] == ranks[sample] else 0.0
        again[sample] -= below[np.uint32(np.int32(2 * rank))]


@summing_kernel
def allow_for_ranking_again(
    tile: Singles, row_observed: Singles, column_observed: Singles, samples: int, fewest: int
) -> None:
    """Raise each value to the most that it may be once ranked on the pair's shared samples."""
    whole, least = np.float32(samples), np.float32(fewest)
    allowances = np.empty(tile.shape[1], np.float32)
    for row in range(len(tile)):
        for column in range(len(allowances)):
            missing = whole + whole - row_observed[row] - column_observed[column]
            allowances[column] = ALLOWANCE * math.sqrt(missing) / max(whole - missing, least)
        for column in range(len(allowances)):
            most = math.sqrt(abs(tile[row, column])) + allowances[column]
            tile[row, column] = np.float32(1) if most > 1 else most * most
