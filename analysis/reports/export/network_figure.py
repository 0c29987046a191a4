"""A network on a journal's page: the screen's arrangement, with type that can be read in print."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from ...arrays import Floats
from ..scene import INK, Scene
from .drawing import Drawing, Node, drawing_of, styled_edge, styled_node
from .labels import Label, box_of, place_labels, text_width
from .page import FULL_HEIGHT, FULL_WIDTH, POINTS_PER_INCH, TYPE_SIZE
from .shapes import draw_edges, draw_nodes
from .text import printable

SMALLEST_TYPE, SMALLEST_TITLE, LARGEST_TYPE = 5.0, 6.0, 8.0
THINNEST_LINE, SLIMMED, LABEL_SHARE = 0.25, 0.75, 0.75
# Points for each unit of the scene. Below the second, labels begin to lack room.
LARGEST_SCALE, ROOMY_SCALE, LARGEST_SYMBOLS = 1.0, 0.5, 0.5
MOST_STRETCH, FRAME_ROOM = 1.6, 20.0
LARGE_PAGE_SCALE, LARGEST_PAGE = 0.75, 14_000  # PDF's limit is 14,400 points
MARGIN, LEGEND_ROW, SWATCH = 16.0, 12.0, 15.0


def network_figures(scene: Scene, names: Mapping[str, str]) -> dict[str, Figure]:
    """One that fits the page and, if labels had to be left out of it, a larger one as well."""
    drawing = drawing_of(scene)
    _, extent = _bounds(drawing)
    room = np.array([FULL_WIDTH, FULL_HEIGHT - 3 * LEGEND_ROW]) - 2 * MARGIN
    scale = min(LARGEST_SCALE, *room / extent)
    # A screen is wide and a page is tall: spreading nodes downwards makes room for more labels.
    stretch = min(MOST_STRETCH, room[1] / extent[1] / scale, max(1, ROOMY_SCALE / scale))
    figure, unlabelled = _page(scene, _stretched(drawing, stretch), names, scale)
    figures = {"network": figure}
    larger = min(max(LARGE_PAGE_SCALE, 1.5 * scale), LARGEST_PAGE / extent.max())
    if unlabelled and larger > scale:
        figures["network_large"], _ = _page(scene, drawing, names, larger)
    return figures


def _stretched(drawing: Drawing, stretch: float) -> Drawing:
    regions = [replace(it, y=it.y * stretch, height=it.height * stretch) for it in drawing.regions]
    return Drawing(regions, [replace(it, y=it.y * stretch) for it in drawing.nodes], drawing.edges)


def _page(
    scene: Scene, drawing: Drawing, names: Mapping[str, str], scale: float
) -> tuple[Figure, int]:
    """The figure, and how many labels it had no room for."""
    corner, extent = _bounds(drawing)
    width, height = extent * scale + 2 * MARGIN
    width = max(width, FULL_WIDTH)
    origin = np.array([(width - extent[0] * scale) / 2, MARGIN]) - corner * scale
    # Type stops shrinking before the drawing does, so nodes give up some room to it.
    symbols = min(SLIMMED * scale, LARGEST_SYMBOLS)
    frames = [replace(it, width=it.width + FRAME_ROOM) for it in drawing.regions]
    regions = [_printed(frame, scale, origin, scale) for frame in frames]
    nodes = [_printed(node, scale, origin, symbols) for node in drawing.nodes]
    edges = [replace(edge, width=_line(edge.width, symbols)) for edge in drawing.edges]

    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    draw_nodes(axes, regions, "regions", layer=1)
    draw_edges(axes, edges, {node.id: node for node in regions + nodes}, "edges")
    draw_nodes(axes, nodes, "nodes", layer=3)

    degree = Counter(end for edge in edges for end in (edge.source, edge.target))
    kind = Counter(node.classes for node in nodes)
    # Large nodes first, then those of a rare kind, such as the few genes among many drugs.
    by_weight = sorted(nodes, key=lambda node: (-node.width, kind[node.classes], -degree[node.id]))
    wanted = [node for node in regions + by_weight if node.label]
    labels = place_labels(wanted, Drawing(regions, nodes, edges), names, width)
    _write(axes, labels)

    unlabelled = len(wanted) - len(labels)
    remark = f"{len(labels):,} of {len(wanted):,} labels shown" if unlabelled else ""
    remark = remark if nodes else "No network at these settings"
    height = _legend(axes, scene, remark, height + LEGEND_ROW / 3, width) + LEGEND_ROW * 0.75
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    figure.set_size_inches(width / POINTS_PER_INCH, height / POINTS_PER_INCH)
    return figure, unlabelled


def _bounds(drawing: Drawing) -> tuple[Floats, Floats]:
    """The top left corner and the size."""
    boxes = np.array([box_of(node) for node in drawing.regions + drawing.nodes] or [(0, 0, 1, 1)])
    corner = boxes[:, :2].min(axis=0)
    return corner, boxes[:, 2:].max(axis=0) - corner


def _printed(node: Node, scale: float, origin: Floats, symbols: float) -> Node:
    smallest = SMALLEST_TITLE if node.bold else SMALLEST_TYPE
    # A little smaller than on the screen, where labels may overlap.
    size = node.font_size * scale * (1 if node.bold else LABEL_SHARE)
    return replace(
        node,
        x=origin[0] + node.x * scale,
        y=origin[1] + node.y * scale,
        width=node.width * symbols,
        height=node.height * symbols,
        border_width=node.border_width and _line(node.border_width, symbols),
        font_size=round(max(smallest, min(size, LARGEST_TYPE)), 1),
    )


def _line(width: float, scale: float) -> float:
    return max(THINNEST_LINE, width * scale)


def _write(axes: Axes, labels: Sequence[Label]) -> None:
    # The screen outlines letters in white. That would turn text into curves, so a veil lies below.
    veils = [
        [(left, top), (right, top), (right, bottom), (left, bottom)]
        for left, top, right, bottom in (
            label.box for label in labels if label.node.label_side != "center"
        )
    ]
    veil = PolyCollection(veils, facecolors="white", alpha=0.8, linewidths=0, zorder=2.5)
    axes.add_collection(veil, autolim=False).set_gid("behind-labels")
    for label in labels:
        left, _, right, bottom = label.box
        axes.text(
            (left + right) / 2,
            bottom - 0.17 * label.size,
            label.text,
            size=label.size,
            color=label.node.label_colour,
            weight="bold" if label.node.bold else "normal",
            ha="center",
            zorder=4,
        )


def _legend(axes: Axes, scene: Scene, remark: str, y: float, page_width: float) -> float:
    """Entries in rows from `y` down. Gives the last row's place."""
    x = MARGIN

    def write(text: str, indent: float) -> float:
        nonlocal x, y
        width = indent + text_width(text, TYPE_SIZE)
        if x > MARGIN and x + width > page_width - MARGIN:
            x, y = MARGIN, y + LEGEND_ROW
        axes.text(x + indent, y, text, size=TYPE_SIZE, color=INK, va="center_baseline")
        start, x = x, x + width + 10
        return start

    for number, entry in enumerate(scene.legend):
        data, name = {"classes": entry.classes}, f"legend-{number}"
        if entry.element == "node":
            node = styled_node(scene, data)
            size, start = min(9, max(6, 0.33 * node.width)), write(printable(entry.meaning), 12)
            node = replace(node, x=start + 5, y=y, width=size, height=size)
            draw_nodes(axes, [replace(node, border_width=node.border_width * 0.45)], name, 3)
        else:
            edge, start = styled_edge(scene, data), write(printable(entry.meaning), SWATCH + 3)
            point = replace(styled_node(scene, {}), y=y, width=0, border_width=0)
            ends = {"from": replace(point, x=start), "to": replace(point, x=start + SWATCH)}
            edge = replace(edge, source="from", target="to", width=max(0.7, edge.width * 0.45))
            draw_edges(axes, [edge], ends, name)
    if remark:
        write(remark, 0)
    return y
