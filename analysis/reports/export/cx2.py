"""Cytoscape Exchange 2: the network as it is drawn, for Cytoscape, Cytoscape Web and NDEx."""

import html
import json
from collections.abc import Sequence

import pandas as pd

from ...version import __version__
from ..report import Graph, Report
from ..scene import Json
from .drawing import Drawing, Edge, Node, drawing_of, styled_edge, styled_node
from .formats import Files
from .graphs import attribute_type

CLASS = "class"


def cx2_files(report: Report) -> Files:
    """Where the drawing is only a part of the network, a second file holds it all, unplaced."""
    drawing, graph = drawing_of(report.scene), report.graph
    files = {"network.cx2": _as_drawn(report, drawing)}
    drawn = {node.id for node in drawing.nodes}
    if len(drawing.edges) < len(graph.edges) or not drawn.issuperset(graph.nodes.index):
        edge = _edge_look(styled_edge(report.scene, {"width": 1}))
        edge["EDGE_TARGET_ARROW_SHAPE"] = "triangle" if graph.directed else "none"
        label = _mapping("PASSTHROUGH", "name", "string")
        style = _style(_node_look(styled_node(report.scene, {})), edge, {"NODE_LABEL": label}, {})
        files["network_whole.cx2"] = _document(report, graph, style, [])
    return files


def _as_drawn(report: Report, drawing: Drawing) -> bytes:
    shapes, whole = drawing.nodes + drawing.regions, report.graph
    nodes = _nullable(whole.nodes).reindex([node.id for node in shapes])
    nodes["shown_label"] = pd.array([node.label for node in shapes], "str")
    nodes["name"] = nodes["name"].fillna(nodes["shown_label"])
    ends = pd.DataFrame(
        [(edge.source, edge.target) for edge in drawing.edges],
        columns=["source", "target"],
        dtype="str",
    )
    among = whole.edges["source"].isin(nodes.index) & whole.edges["target"].isin(nodes.index)
    known = _nullable(whole.edges[among]).astype({"source": "str", "target": "str"})
    edges = ends.merge(known, how="left", on=["source", "target"])

    # CX2 has no compound nodes, and Cytoscape draws nodes over edges: a region is an empty frame.
    looks = [_node_look(node) for node in drawing.nodes]
    looks += [_node_look(node) | {"NODE_BACKGROUND_OPACITY": 0.0} for node in drawing.regions]
    node_default, node_mappings = _mapped(nodes, shapes, looks)
    edge_default, edge_mappings = _mapped(edges, drawing.edges, [*map(_edge_look, drawing.edges)])
    node_mappings["NODE_LABEL"] = _mapping("PASSTHROUGH", "shown_label", "string")
    places = [{"x": node.x, "y": node.y, "z": 1} for node in drawing.nodes]
    places += [{"x": node.x, "y": node.y, "z": 0} for node in drawing.regions]
    style = _style(node_default, edge_default, node_mappings, edge_mappings)
    return _document(report, Graph(nodes, edges, whole.directed), style, places)


def _nullable(table: pd.DataFrame) -> pd.DataFrame:
    """So that counts and flags keep their type beside a region, which has none."""
    kinds = {"long": "Int64", "boolean": "boolean", "double": "float64", "string": "str"}
    return table.astype({name: kinds[attribute_type(column)] for name, column in table.items()})


def _document(report: Report, graph: Graph, style: Json, places: list[Json]) -> bytes:
    nodes = graph.nodes.assign(represents=graph.nodes.index)
    edges = graph.edges.drop(columns=["source", "target"])
    ends = (nodes.index.get_indexer(pd.Index(graph.edges[end])) for end in ("source", "target"))
    about = {
        "name": report.title,
        # NDEx shows these two as HTML.
        "description": html.escape(f"{report.methods} Command: {report.command}"),
        "reference": html.escape(" ".join(report.references)),
        "generatedBy": f"OncoWeave {__version__}",
    }
    declared = {
        "networkAttributes": {name: {"d": "string"} for name in about},
        "nodes": {name: {"d": attribute_type(column)} for name, column in nodes.items()},
        "edges": {name: {"d": attribute_type(column)} for name, column in edges.items()},
    }
    aspects: dict[str, Sequence[object]] = {
        "attributeDeclarations": [declared],
        "networkAttributes": [about],
        "nodes": [
            {"id": number, "v": values} | (places[number] if places else {})
            for number, values in enumerate(_records(nodes))
        ],
        "edges": [
            {"id": number, "s": int(source), "t": int(target), "v": values}
            for number, (source, target, values) in enumerate(
                zip(*ends, _records(edges), strict=True)
            )
        ],
        "visualProperties": [style],
        "visualEditorProperties": [{"properties": {"nodeSizeLocked": False}}],
    }
    document = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": name, "elementCount": len(of)} for name, of in aspects.items()]},
        *({name: elements} for name, elements in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]
    return json.dumps(document, separators=(",", ":"), allow_nan=False).encode()


def _records(table: pd.DataFrame) -> list[Json]:
    columns = (column.astype(object).where(column.notna(), None) for _, column in table.items())
    names = list(table)
    return [
        {str(name): value for name, value in zip(names, row, strict=True) if value is not None}
        for row in zip(*(column.tolist() for column in columns), strict=True)
    ]


def _mapped(
    table: pd.DataFrame, elements: Sequence[Node | Edge], looks: list[Json]
) -> tuple[Json, Json]:
    """Defaults and mappings, which a user can edit, and in `table` the columns that they read."""
    classes = [element.classes or "plain" for element in elements]
    table[CLASS] = pd.array(classes, "str")
    default, mappings = looks[0] if looks else {}, {}
    for name in default:
        values = [look[name] for look in looks]
        by_class = dict(zip(classes, values, strict=True))
        if any(by_class[own] != value for own, value in zip(classes, values, strict=True)):
            column = name.lower()
            table[column] = values
            mappings[name] = _mapping("PASSTHROUGH", column, attribute_type(table[column]))
        elif any(value != default[name] for value in by_class.values()):
            entries = [{"v": own, "vp": value} for own, value in by_class.items()]
            mappings[name] = _mapping("DISCRETE", CLASS, "string", map=entries)
    return default, mappings


def _mapping(kind: str, attribute: str, of_type: str, **more: object) -> Json:
    return {"type": kind, "definition": {"attribute": attribute, "type": of_type} | more}


def _style(node: Json, edge: Json, node_mappings: Json, edge_mappings: Json) -> Json:
    default = {"network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"}, "node": node, "edge": edge}
    return {"default": default, "nodeMapping": node_mappings, "edgeMapping": edge_mappings}


def _node_look(node: Node) -> Json:
    facing = {"top": "bottom", "center": "center", "bottom": "top"}
    return {
        "NODE_SHAPE": node.shape,
        "NODE_WIDTH": float(node.width),
        "NODE_HEIGHT": float(node.height),
        "NODE_BACKGROUND_COLOR": _hexadecimal(node.fill),
        "NODE_BACKGROUND_OPACITY": 1.0,
        "NODE_BORDER_COLOR": _hexadecimal(node.border),
        "NODE_BORDER_WIDTH": float(node.border_width),
        "NODE_LABEL_COLOR": _hexadecimal(node.label_colour),
        "NODE_LABEL_FONT_SIZE": round(node.font_size),
        "NODE_LABEL_FONT_FACE": {
            "FONT_FAMILY": "sans-serif",
            "FONT_STYLE": "normal",
            "FONT_WEIGHT": "bold" if node.bold else "normal",
        },
        "NODE_LABEL_POSITION": {
            "HORIZONTAL_ALIGN": "center",
            "HORIZONTAL_ANCHOR": "center",
            "VERTICAL_ALIGN": facing[node.label_side],
            "VERTICAL_ANCHOR": node.label_side,
            "JUSTIFICATION": "center",
            "MARGIN_X": 0,
            "MARGIN_Y": 0,
        },
    }


def _edge_look(edge: Edge) -> Json:
    return {
        "EDGE_WIDTH": float(edge.width),
        "EDGE_LINE_COLOR": _hexadecimal(edge.colour),
        "EDGE_LINE_STYLE": edge.line_style,
        "EDGE_OPACITY": float(edge.opacity),
        "EDGE_TARGET_ARROW_SHAPE": "triangle" if edge.arrow else "none",
        "EDGE_TARGET_ARROW_COLOR": _hexadecimal(edge.arrow or edge.colour),
    }


def _hexadecimal(colour: str) -> str:
    return "#FFFFFF" if colour == "white" else colour.upper()
