"""Where a printed network's labels go, so that none covers another or a node. Units are points."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ...arrays import Flags, Floats
from ..scene import shortened
from .drawing import Drawing, Node
from .text import printable

GAP, CLEARANCE, WORD_SPACE, PAGE_EDGE = 0.6, 1.4, 1.2, 3.0
POINTS_PER_EDGE = 14
LONGEST_NAME = 32

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


@dataclass(frozen=True)
class Label:
    node: Node
    text: str
    size: float
    box: Box


def text_width(text: str, size: float, bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def box_of(node: Node) -> Box:
    across, down = node.width / 2, node.height / 2
    return node.x - across, node.y - down, node.x + across, node.y + down


def place_labels(
    wanted: Sequence[Node], drawing: Drawing, names: Mapping[str, str], page_width: float
) -> list[Label]:
    """Labels for as many of `wanted` as have room, the first ones first.

    A label that the screen shortens is then written out from `names`, if there is room and it
    does not thereby come to cover a line.
    """
    # A label keeps further from other nodes than from its own, so that it is clear whose it is.
    nodes = np.reshape([box_of(node) for node in drawing.nodes], (-1, 4))
    nodes += CLEARANCE * np.array([-1, -1, 1, 1])
    taken = np.vstack([np.full((len(wanted), 4), np.nan), nodes])
    own = {node.id: len(wanted) + at for at, node in enumerate(drawing.nodes)}
    lines = _points_on_lines(drawing)
    placed: dict[int, Label] = {}
    covered: dict[int, int] = {}

    def place(at: int, text: str) -> None:
        node = wanted[at]
        boxes = _places(node, text_width(text, node.font_size, node.bold), page_width)
        hits = _overlaps(boxes + WORD_SPACE * np.array([-1, 0, 1, 0]), taken)
        hits[:, [at, own.get(node.id, at)]] = False
        if len(free := boxes[~hits.any(axis=1)]):
            around = np.array([[*free[:, :2].min(axis=0), *free[:, 2:].max(axis=0)]])
            crossed = _overlaps(free, lines[_overlaps(around, lines)[0]]).sum(axis=1)
            best = crossed.argmin() if node.id in own else 0
            if covered.setdefault(at, crossed[best]) or not crossed[best]:
                taken[at] = free[best]
                placed[at] = Label(node, text, node.font_size, tuple(taken[at].tolist()))

    for at, node in enumerate(wanted):
        place(at, printable(node.label))
    for at in list(placed):
        if wanted[at].label.endswith("…") and wanted[at].id in names:
            place(at, printable(shortened(names[wanted[at].id], LONGEST_NAME)))
    return list(placed.values())


def _overlaps(boxes: Floats, others: Floats) -> Flags:
    left, top, right, bottom = boxes.T[:, :, np.newaxis]
    across = (others[:, 0] < right) & (others[:, 2] > left)
    return np.asarray(across & (others[:, 1] < bottom) & (others[:, 3] > top))


def _points_on_lines(drawing: Drawing) -> Floats:
    """Along edges and frames, as boxes without size. A label covers as few of them as it can."""
    at = {node.id: (node.x, node.y) for node in drawing.regions + drawing.nodes}
    edges = np.reshape([(at[edge.source], at[edge.target]) for edge in drawing.edges], (-1, 2, 2))
    points = [np.linspace(edges[:, 0], edges[:, 1], POINTS_PER_EDGE).reshape(-1, 2)]
    for left, top, right, bottom in map(box_of, drawing.regions):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        points += [np.linspace(a, b, int(4 * math.dist(a, b))) for a, b in pairwise(corners)]
    return np.tile(np.vstack(points), 2)


def _places(node: Node, width: float, page_width: float) -> Floats:
    """The screen's place first."""
    left, top, right, bottom = box_of(node)
    height, last = node.font_size, page_width - width - PAGE_EDGE
    centred, middle = min(max(node.x - width / 2, PAGE_EDGE), last), node.y - height / 2
    sides = {"bottom": bottom + GAP, "top": top - GAP - height, "center": middle}
    corners = [(centred, sides[side]) for side in (node.label_side, "bottom", "top")]
    corners += [(right + 2 * GAP, middle), (left - 2 * GAP - width, middle)]
    corners += [(x, sides[side]) for side in ("bottom", "top") for x in (left, right - width)]
    corners += [(centred, sides["bottom"] + CLEARANCE), (centred, sides["top"] - CLEARANCE)]
    boxes = [(x, y, x + width, y + height) for x, y in corners if PAGE_EDGE <= x <= last]
    return np.reshape(boxes, (-1, 4))
