"""Dash components as plain data, for a page that has no Dash: text, tables and figures only."""

from dash import dcc, html

from pages.components import Component, Content

KEPT = {"Div", "Span", "P", "B", "I", "H2", "H3", "Dl", "Dt", "Dd", "Details", "Summary"}
KEPT |= {"Table", "Thead", "Tbody", "Tr", "Th", "Td"}


def static(content: Content) -> object:
    """Controls are dropped, with the choices that they offer. A link to a selection stays text."""
    if isinstance(content, list | tuple):
        return [static(each) for each in content]
    if not isinstance(content, Component):
        return None if content is None else str(content)
    given = content.to_plotly_json()["props"]
    if isinstance(content, dcc.Graph):
        return {"figure": given["figure"]}
    if isinstance(content, html.Button) and given.get("className") == "link":
        return static(given["children"])
    if type(content).__name__ not in KEPT or "live-only" in (given.get("className") or ""):
        return None
    kept = {name: given[name] for name in ("className", "title", "style") if given.get(name)}
    return kept | {"tag": type(content).__name__.lower(), "children": static(given["children"])}
