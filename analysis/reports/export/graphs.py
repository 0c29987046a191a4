"""The whole network as GraphML and SIF."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

import pandas as pd

from ..report import Report
from ..spreadsheet import as_text
from .drawing import drawing_of
from .formats import Files
from .text import printable


def attribute_type(column: pd.Series) -> str:
    """GraphML and CX2 have the same names for these."""
    kinds = {"b": "boolean", "i": "long", "u": "long", "f": "double"}
    return kinds.get(column.dtype.kind, "string")


def sif_files(report: Report) -> Files:
    """SIF has only names, so nodes that share one get their id after it."""
    nodes, edges = report.graph.nodes, report.graph.edges
    names = nodes["name"].astype("str")
    names = names.mask(names.duplicated(keep=False), names + " (" + nodes.index.astype("str") + ")")
    names = as_text(names.map(printable))
    source, target = (names.reindex(edges[end]).tolist() for end in ("source", "target"))
    lines = [*map("\t".join, zip(source, edges["interaction"].tolist(), target, strict=True))]
    linked = {*source, *target}
    lines += [name for name in names.tolist() if name not in linked]
    return {"network.sif": "".join(f"{line}\n" for line in lines).encode()}


def graphml_files(report: Report) -> Files:
    return {"network.graphml": "\n".join(_graphml(report)).encode()}


def _graphml(report: Report) -> Iterator[str]:
    """Written by column: networkx's writer builds a tree, at kilobytes for each edge."""
    graph, drawn = report.graph, drawing_of(report.scene).nodes
    places = pd.DataFrame(
        [(node.x, node.y) for node in drawn], [node.id for node in drawn], ["x", "y"], float
    )
    nodes, edges = graph.nodes.join(places), graph.edges.drop(columns=["source", "target"])
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    yield '<key id="name" for="graph" attr.name="name" attr.type="string"/>'
    for element, table in ("node", nodes), ("edge", edges):
        for name, column in table.items():
            described = f'attr.name="{name}" attr.type="{attribute_type(column)}"'
            yield f'<key id="{element}_{name}" for="{element}" {described}/>'
    yield f'<graph edgedefault="{"directed" if graph.directed else "undirected"}">'
    yield f'<data key="name">{_escaped(report.title)}</data>'
    for key, *data in zip(map(_escaped, nodes.index), *_data("node", nodes), strict=True):
        yield f'<node id="{key}">{"".join(data)}</node>'
    ends = (_written(graph.edges[end], "{}") for end in ("source", "target"))
    for source, target, *data in zip(*ends, *_data("edge", edges), strict=True):
        yield f'<edge source="{source}" target="{target}">{"".join(data)}</edge>'
    yield "</graph>\n</graphml>\n"


def _data(element: str, table: pd.DataFrame) -> list[list[str]]:
    return [
        _written(column, f'<data key="{element}_{name}">{{}}</data>')
        for name, column in table.items()
    ]


def _written(column: pd.Series, form: str) -> list[str]:
    """Each distinct value is escaped once. A missing one gives nothing."""
    codes, values = column.factorize()
    spell = _escaped if attribute_type(column) == "string" else lambda value: str(value).lower()
    texts = [*(form.format(spell(value)) for value in values.tolist()), ""]
    return [texts[code] for code in codes.tolist()]


def _escaped(text: object) -> str:
    return escape(printable(text), {'"': "&quot;"})
