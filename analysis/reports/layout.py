"""Where nodes go. Laying out here takes a hundredth of the time that it takes in a browser."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

import igraph
import numpy as np
from scipy.spatial import KDTree

from ..arrays import Flags, Floats, Integers
from ..seeded_igraph import seeded_igraph

# The room for one node and its label, in the drawing's units.
SPACING = 56.0
ASPECT, WHEEL_ASPECT = 1.8, 2.0
LARGEST_FOR_KAMADA_KAWAI, LARGEST_WITHOUT_GRID = 120, 500

Cell = tuple[int, int]


def lay_out_with_reserve(nodes: int, source: Integers, target: Integers, shown: Flags) -> Floats:
    """Pack the components of the edges shown, then fit in the nodes that the others bring."""
    visible, drawn = np.unique([source[shown], target[shown]], return_inverse=True)
    positions = np.full((nodes, 2), np.nan)
    positions[visible] = lay_out_components(len(visible), *drawn.reshape(2, -1))
    return place_newcomers(positions, source[~shown], target[~shown]).round(1)


def lay_out_wheel(nodes: int, hub: int, order: Integers) -> Floats:
    """One node in the middle, and the others in this order, evenly spaced on a wide ellipse."""
    angles = np.linspace(-np.pi / 2, 1.5 * np.pi, 720)
    rim = np.column_stack([WHEEL_ASPECT * np.cos(angles), np.sin(angles)])
    # Labels are wide, so a step sideways counts for less than a step down.
    along = np.cumsum(np.linalg.norm(np.diff(rim, axis=0, prepend=rim[:1]) * (1, 1.6), axis=1))
    spokes = order[order != hub]
    stops = np.searchsorted(along, np.linspace(0, along[-1], len(spokes), endpoint=False))
    positions = np.zeros((nodes, 2))
    positions[spokes] = rim[stops] * max(1.6 * SPACING, 1.25 * SPACING * len(spokes) / along[-1])
    return positions.round(1)


def lay_out_components(nodes: int, source: Integers, target: Integers) -> Floats:
    """Each connected component by itself, packed largest first."""
    graph = igraph.Graph(n=nodes, edges=zip(source.tolist(), target.tolist(), strict=True))
    component = np.array(graph.connected_components().membership, np.int64)
    sizes = np.bincount(component)
    edges = np.bincount(component[source], minlength=len(sizes))
    return lay_out_groups(np.argsort(np.lexsort((-edges, -sizes)))[component], source, target)


def lay_out_groups(
    groups: Integers,
    source: Integers,
    target: Integers,
    gap: tuple[float, float] = (1.3 * SPACING, 1.1 * SPACING),
    least_widths: Floats | float = 0,
) -> Floats:
    """Lay out each group by its own edges, and pack the groups in rows, in order of number.

    `groups` has an entry for each node, and `source` and `target` are positions in it.
    """
    positions = np.zeros((len(groups), 2))
    if not len(groups):
        return positions
    _, groups = np.unique(groups, return_inverse=True)
    members = _split_by(groups, groups.max() + 1)
    inside = groups[source] == groups[target]
    ends = np.column_stack([source, target])[inside]
    place_in_group = np.empty(len(groups), np.int64)
    for nodes, edges in zip(members, _split_by(groups[ends[:, 0]], len(members)), strict=True):
        place_in_group[nodes] = np.arange(len(nodes))
        positions[nodes] = _remembered(len(nodes), place_in_group[ends[edges]].tobytes())
    sizes = np.array([positions[nodes].max(axis=0) for nodes in members])
    spare = np.maximum(least_widths - sizes[:, 0], 0)
    sizes[:, 0] += spare
    positions[:, 0] += spare[groups] / 2
    return np.asarray(positions + _pack(sizes + gap)[groups])


def place_newcomers(positions: Floats, source: Integers, target: Integers) -> Floats:
    """Find free spots for nodes whose position is NaN, next to a neighbour, moving no other.

    These are the nodes that appear while a slider is dragged, with edges in that order.
    """
    known = ~np.isnan(positions[:, 0])
    cells: dict[int, Cell] = {
        node: (round(x / SPACING), round(y / SPACING))
        for node, (x, y) in enumerate(positions.tolist())
        if known[node]
    }
    taken = set(cells.values())
    width = max([24, *(column for column, _ in taken)])
    gaps = ((column, row) for row in count() for column in range(width))
    searches: dict[int, Iterator[Cell]] = {}

    def settle(node: int, cell: Cell) -> None:
        cells[node] = cell
        taken.add(cell)

    def is_clear(cell: Cell) -> bool:
        return taken.isdisjoint(
            (cell[0] + x, cell[1] + y) for x in range(-1, 3) for y in (-1, 0, 1)
        )

    for one, other in zip(source.tolist(), target.tolist(), strict=True):
        if one not in cells and other not in cells:
            settle(one, next(filter(is_clear, gaps)))
        for node, neighbour in ((one, other), (other, one)):
            if node not in cells:
                search = searches.setdefault(neighbour, _rings_around(cells[neighbour]))
                settle(node, next(cell for cell in search if cell not in taken))
    placed = np.array([cells[node] for node in range(len(positions))]).reshape(-1, 2) * SPACING
    return np.where(known[:, None], positions, placed)


def _split_by(groups: Integers, number: int) -> list[Integers]:
    ends = np.cumsum(np.bincount(groups, minlength=number))
    return np.split(np.argsort(groups, kind="stable"), ends[:-1])


@lru_cache(maxsize=2000)
def _remembered(nodes: int, ends: bytes) -> Floats:
    """A step of the slider leaves most groups as they were, and small groups have few shapes."""
    with seeded_igraph(0):
        return _lay_out(nodes, np.frombuffer(ends, np.int64).reshape(-1, 2))


def _lay_out(nodes: int, ends: Integers) -> Floats:
    """One group, with its corner at the origin."""
    if nodes <= 2:
        return np.array([[0, 0], [1.3 * SPACING, 0]])[:nodes]
    graph = igraph.Graph(n=nodes, edges=zip(*ends.T.tolist(), strict=True))
    if nodes <= LARGEST_FOR_KAMADA_KAWAI and graph.is_connected():
        positions = np.array(graph.layout_kamada_kawai(maxiter=20 * nodes).coords)
    else:
        layout = graph.layout_fruchterman_reingold(niter=150, grid=nodes > LARGEST_WITHOUT_GRID)
        positions = np.array(layout.coords)
    positions -= positions.mean(axis=0)
    # Turned so that its long side lies flat, which suits rows and wide screens.
    positions = positions @ np.linalg.eigh(positions.T @ positions)[1][:, ::-1]
    lengths = np.linalg.norm(positions[ends[:, 0]] - positions[ends[:, 1]], axis=1)
    by_edges = 1.3 * SPACING / np.median(lengths) if len(ends) else 0
    by_area = 0.42 * SPACING * math.sqrt(nodes) / np.sqrt((positions**2).sum(axis=1).mean())
    positions = _pushed_apart(positions * min(max(by_edges, by_area), 2 * by_area))
    return np.asarray(positions - positions.min(axis=0))


def _pushed_apart(positions: Floats) -> Floats:
    for _ in range(60):
        one, other = KDTree(positions).query_pairs(0.9 * SPACING, output_type="ndarray").T
        if not len(one):
            break
        # The nudge parts nodes that lie exactly on each other.
        apart = positions[one] - positions[other] + np.column_stack([np.cos(one), np.sin(other)])
        distance = np.linalg.norm(apart, axis=1, keepdims=True)
        push = apart / distance * (SPACING - distance) / 2
        np.add.at(positions, one, push)
        np.subtract.at(positions, other, push)
    return positions


def _pack(sizes: Floats) -> Floats:
    """The corner of each box: each goes as high as it fits, and then as far left."""
    unit = SPACING / 4
    spans = np.ceil(sizes[:, 0] / unit).astype(int)
    area = float(np.prod(sizes, axis=1).sum())
    width = max(math.sqrt(1.1 * area * ASPECT), min(sizes[:, 1].max() * ASPECT, sizes[:, 0].sum()))
    skyline = np.zeros(max(spans.max(), math.ceil(width / unit)) + 1)
    corners = np.empty_like(sizes)
    for box, span in enumerate(spans):
        tops = np.lib.stride_tricks.sliding_window_view(skyline, span).max(axis=1)
        left = int(tops.argmin())
        corners[box] = left * unit, tops[left]
        skyline[left : left + span] = tops[left] + sizes[box, 1]
    return corners


def _rings_around(centre: Cell) -> Iterator[Cell]:
    for reach in count(1):
        for step in range(2 * reach):
            along = step // 2 * (-1) ** step - step % 2
            for x, y in ((reach, along), (-along, reach), (-reach, -along), (along, -reach)):
                yield centre[0] + x, centre[1] + y
