from itertools import combinations

import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from analysis.reports.layout import SPACING, lay_out_groups, place_newcomers


@given(st.lists(st.integers(2, 30), min_size=1, max_size=8), st.integers(0, 99))
def test_groups_never_overlap_nor_do_nodes_and_the_first_is_top_left(sizes, seed):
    parts = [
        nx.connected_watts_strogatz_graph(size, min(size, 6), 0.5, seed=seed) for size in sizes
    ]
    source, target = np.array(nx.disjoint_union_all(parts).edges).T
    groups = np.repeat(np.arange(len(sizes)), sizes)
    positions = lay_out_groups(groups, source, target)
    boxes = [(positions[groups == g].min(0), positions[groups == g].max(0)) for g in set(groups)]
    for (low, high), (other_low, other_high) in combinations(boxes, 2):
        assert (low - other_high >= SPACING).any() or (other_low - high >= SPACING).any()
    assert pdist(positions).min() > SPACING / 2
    assert boxes[0][0].tolist() == [0, 0]
    np.testing.assert_array_equal(positions, lay_out_groups(groups, source, target))


def test_newcomers_move_nobody_and_take_free_spots_near_their_neighbour():
    positions = np.full((40, 2), np.nan)
    positions[:2] = [[3, 4], [80, 4]]
    source, target = np.array([(0, node) for node in range(2, 38)] + [(38, 39)]).T
    placed = place_newcomers(positions, source, target)
    np.testing.assert_array_equal(placed[:2], positions[:2])
    assert pdist(placed).min() >= SPACING / 2
    assert np.abs(placed[2:38]).max() <= 4 * SPACING
