"""Changes to the address that select something, and the controls inside the details."""

from dash import dcc, html

from analysis.tables.dataset import Dataset
from pages.analysis.ids import control
from pages.components import Component, Content, change_view


def select(pick: str, *of: str) -> dict[str, object]:
    return {"pick": pick, "of": list(of)}


def link_to(content: Content, pick: str, *of: str) -> Component:
    return change_view(content, select(pick, *of), className="link")


def details_heading(title: Content, subtitle: Content) -> Component:
    nothing = {"pick": None, "of": None}
    close = change_view("×", nothing, className="close", title="Clear the selection")
    return html.Div([close, html.H2(title), html.P(subtitle, className="muted")])


def annotation_choice(
    dataset: Dataset, label: Content, name: str, value: str, none: str = ""
) -> Component:
    """Nothing where there are no annotations. `none` is what to call choosing none of them."""
    options = {column: column for column in dataset.annotations} | ({"": none} if none else {})
    listed = [{"value": column, "label": text} for column, text in options.items()]
    choice = dcc.Dropdown(listed, value, id=control(name), clearable=False)
    return html.Label([label, choice], className="setting", hidden=dataset.annotations.empty)
