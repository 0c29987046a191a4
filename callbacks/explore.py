"""Wiring of the Explore page's pasted list."""

from dash import Dash, Input, Output, State
from dash.exceptions import PreventUpdate

from pages.analysis.ids import Id
from pages.explore.controls import FRESH


def register(app: Dash) -> None:
    app.callback(
        Output(Id.EDITED, "data"),
        Input(Id.USE_LIST, "n_clicks"),
        State(Id.LIST, "value"),
        prevent_initial_call=True,
    )(use_list)


def use_list(clicks: int | None, text: str | None) -> dict[str, object]:
    if not clicks:
        raise PreventUpdate
    return FRESH | {"genes": (text or "").strip() or None, "reopen": True}
