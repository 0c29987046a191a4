"""Nodes and edges on matplotlib axes whose units are points, with y downwards."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.patches import Ellipse, FancyBboxPatch, Patch, Polygon

from .drawing import Edge, Node

CORNERS: dict[str, list[tuple[float, float]]] = {
    "rectangle": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    "diamond": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "triangle": [(0, -1), (1, 1), (-1, 1)],
    "hexagon": [(-0.5, -1), (0.5, -1), (1, 0), (0.5, 1), (-0.5, 1), (-1, 0)],
}
BEND = 0.12


def draw_nodes(axes: Axes, nodes: Sequence[Node], name: str, layer: int) -> None:
    patches = PatchCollection(
        [_outline(node) for node in nodes],
        facecolors=[node.fill for node in nodes],
        edgecolors=[node.border if node.border_width else "none" for node in nodes],
        linewidths=[node.border_width for node in nodes],
        zorder=layer,
        gid=name,
        clip_on=False,
    )
    axes.add_collection(patches, autolim=False)


def draw_edges(axes: Axes, edges: Sequence[Edge], nodes: Mapping[str, Node], name: str) -> None:
    pairs = {(edge.source, edge.target) for edge in edges}
    lines, heads = [], []
    for edge in edges:
        # Points are complex numbers, so that times 1j is a quarter turn.
        source, target = nodes[edge.source], nodes[edge.target]
        start, end = complex(source.x, source.y), complex(target.x, target.y)
        bent = edge.bends and (edge.target, edge.source) in pairs
        control = (start + end) / 2 + bent * BEND * 1j * (end - start)
        heading = (end - control) / (abs(end - control) or 1)
        if edge.arrow:
            length = 1.8 + 2.2 * edge.width
            tip = end - heading * _reach(target, heading)
            end, side = tip - heading * length, 0.42j * length * heading
            heads.append([(point.real, point.imag) for point in (tip, end + side, end - side)])
        along = np.linspace(0, 1, 16 if bent else 2)
        line = (1 - along) ** 2 * start + 2 * along * (1 - along) * control + along**2 * end
        lines.append(np.column_stack([line.real, line.imag]))
    if lines:
        strokes = LineCollection(
            lines,
            colors=[to_rgba(edge.colour, edge.opacity) for edge in edges],
            linewidths=[edge.width for edge in edges],
            linestyles=[edge.line_style for edge in edges],
        )
        axes.add_collection(strokes, autolim=False).set(zorder=2, gid=name, clip_on=False)
    if heads:
        colours = [to_rgba(edge.arrow, edge.opacity) for edge in edges if edge.arrow]
        arrows = PolyCollection(heads, facecolors=colours, linewidths=0, zorder=2, clip_on=False)
        axes.add_collection(arrows, autolim=False).set_gid(f"{name}-arrows")


def _outline(node: Node) -> Patch:
    across, down = node.width / 2, node.height / 2
    if node.shape in CORNERS:
        return Polygon(
            np.multiply(CORNERS[node.shape], (across, down)) + np.array([node.x, node.y])
        )
    if node.shape == "round-rectangle":
        rounding = f"round,pad=0,rounding_size={min(3, across / 2, down / 2):f}"
        return FancyBboxPatch((node.x - across, node.y - down), node.width, node.height, rounding)
    return Ellipse((node.x, node.y), node.width, node.height)


def _reach(node: Node, heading: complex) -> float:
    """From a node's centre to its outline."""
    square = node.shape.endswith("rectangle") and heading
    stretch = 1 / max(math.fabs(heading.real), math.fabs(heading.imag)) if square else 1
    return (stretch * node.width + node.border_width) / 2
