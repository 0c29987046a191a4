"""How far two methods' groups hold the same genes or samples (Sen 2009, section 3.4)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from ..arrays import Integers
from ..enrichment.hypergeometric import fisher_greater

Members = Mapping[str, Integers]

GIANT_GENES, GIANT_SHARE = 100, 1 / 3


def components_of(source: Integers, target: Integers, genes: int) -> Integers:
    """Each gene's connected component, from 0 for the largest; −1 for a gene without edges."""
    links = coo_array((np.ones(len(source), bool), (source, target)), (genes, genes))
    component = connected_components(links, directed=False)[1]
    sizes = np.bincount(component)
    number = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes > 1, number, -1)[component]


def is_one_giant(components: Integers) -> bool:
    """Is the largest component too large to be one process, and much of the whole network?"""
    largest, linked = np.count_nonzero(components == 0), np.count_nonzero(components >= 0)
    return bool(largest > max(GIANT_GENES, GIANT_SHARE * linked))


def degrees_of_overlap(first: Members, second: Members, total: int) -> pd.DataFrame:
    """A row for each pair of groups with members in common, out of `total` items.

    `overlap` is the paper's degree of overlap, √(common / size · common / other_size), and
    `p_value` the hypergeometric chance of at least that many in common.
    """
    items = 1 + max((own.max(initial=0) for own in (*first.values(), *second.values())), default=0)
    left, right = _incidence(first, items), _incidence(second, items)
    pairs = (left @ right.T).tocoo()
    common = pairs.data
    size, other_size = left.sum(axis=1)[pairs.row], right.sum(axis=1)[pairs.col]
    overlap = common / np.sqrt(size * other_size)
    columns = {
        "group": pd.Index(list(first), dtype="str")[pairs.row],
        "other_group": pd.Index(list(second), dtype="str")[pairs.col],
        "common": common,
        "size": size,
        "other_size": other_size,
        "overlap": overlap,
        "p_value": fisher_greater(common, total, size, other_size),
    }
    order = np.lexsort((pairs.col, -overlap, pairs.row))
    return pd.DataFrame({name: column[order] for name, column in columns.items()})


def _incidence(groups: Members, items: int) -> csr_array:
    members = np.concatenate([np.zeros(0, np.int64), *groups.values()])
    starts = np.cumsum([0, *map(len, groups.values())])
    return csr_array((np.ones(len(members), np.int64), members, starts), (len(groups), items))
