"""A scene as the screen shows it: cut at its level, with its stylesheet applied."""

from collections import defaultdict
from dataclasses import dataclass, replace

from ..scene import Json, Scene, styled

# What Cytoscape uses where no rule applies.
_NODE_DEFAULTS: Json = {
    "shape": "ellipse",
    "width": 30,
    "height": 30,
    "background-color": "#999999",
    "border-color": "#000000",
    "border-width": 0,
    "label": "",
    "color": "#000000",
    "font-size": 16,
    "font-weight": "normal",
    "text-valign": "top",
    "padding": 0,
}
_EDGE_DEFAULTS: Json = {
    "width": 3,
    "line-color": "#999999",
    "line-style": "solid",
    "curve-style": "haystack",
    "target-arrow-shape": "none",
    "target-arrow-color": "#999999",
    "opacity": 1,
}
_LETTER_WIDTH, _LINE_HEIGHT = 0.6, 1.3


@dataclass(frozen=True)
class Node:
    id: str
    classes: str
    x: float
    y: float
    width: float
    height: float
    shape: str
    fill: str
    border: str
    border_width: float
    label: str
    label_colour: str
    font_size: float
    bold: bool
    label_side: str
    """Of the node: top, center or bottom."""
    padding: float


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    classes: str
    width: float
    colour: str
    opacity: float
    line_style: str
    arrow: str
    """Its colour, or empty for none."""
    bends: bool
    """Whether it gives way to an edge in the other direction."""


@dataclass(frozen=True)
class Drawing:
    regions: list[Node]
    """Compound nodes, each around its children."""
    nodes: list[Node]
    edges: list[Edge]


def styled_node(scene: Scene, data: Json) -> Node:
    style = _NODE_DEFAULTS | _given(styled(scene.style, "node", data))
    return Node(
        id=data.get("id", ""),
        classes=data.get("classes", ""),
        x=data.get("x", 0),
        y=data.get("y", 0),
        width=style["width"],
        height=style["height"],
        shape=style["shape"],
        fill=style["background-color"],
        border=style["border-color"],
        border_width=style["border-width"],
        label=style["label"],
        label_colour=style["color"],
        font_size=style["font-size"],
        bold=style["font-weight"] == "bold",
        label_side=style["text-valign"],
        padding=style["padding"],
    )


def styled_edge(scene: Scene, data: Json) -> Edge:
    style = _EDGE_DEFAULTS | _given(styled(scene.style, "edge", data))
    pointed = style["target-arrow-shape"] != "none" and style["curve-style"] != "haystack"
    return Edge(
        source=data.get("source", ""),
        target=data.get("target", ""),
        classes=data.get("classes", ""),
        width=style["width"],
        colour=style["line-color"],
        opacity=style["opacity"],
        line_style=style["line-style"],
        arrow=style["target-arrow-color"] if pointed else "",
        bends=style["curve-style"] == "bezier",
    )


def drawing_of(scene: Scene) -> Drawing:
    """What `cut` in assets/network.js leaves on the screen."""
    edges = [edge for edge in scene.edges if edge["level"] >= scene.cut]
    wanted = {edge[end] for edge in edges for end in ("source", "target")}
    wanted |= {node["id"] for node in scene.nodes if "level" in node and node["level"] >= scene.cut}
    nodes, children = [], defaultdict(list)
    for data in scene.nodes:
        if data["id"] in wanted:
            nodes.append(styled_node(scene, data))
            children[data.get("parent")].append(nodes[-1])
    regions = [
        _around(styled_node(scene, data), children[data["id"]])
        for data in scene.nodes
        if data["id"] in children
    ]
    leaves = [node for node in nodes if node.id not in children]
    return Drawing(regions, leaves, [styled_edge(scene, edge) for edge in edges])


def _given(style: Json) -> Json:
    return {name: value for name, value in style.items() if value is not None}


def _around(region: Node, children: list[Node]) -> Node:
    """As in Cytoscape, a region holds its children's labels too."""
    xs, ys = list[float](), list[float]()
    for node in children:
        half = max(node.width, _LETTER_WIDTH * node.font_size * len(node.label)) / 2
        xs += node.x - half, node.x + half
        ys += node.y - node.height / 2, node.y + node.height / 2 + _LINE_HEIGHT * node.font_size
    return replace(
        region,
        x=(min(xs) + max(xs)) / 2,
        y=(min(ys) + max(ys)) / 2,
        width=max(xs) - min(xs) + 2 * region.padding,
        height=max(ys) - min(ys) + 2 * region.padding,
    )
