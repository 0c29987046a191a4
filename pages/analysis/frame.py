"""Controls on the left, the network in the middle, details on the right and tables below."""

from typing import Any

import dash_ag_grid
import dash_cytoscape
from dash import dcc, html

from pages.analysis.controls import search_box
from pages.analysis.form import samples_line, settings_form
from pages.analysis.ids import Id, control
from pages.analysis.screen import Screen
from pages.components import Component, empty_state, notice
from pages.sharing.dialogs import dialog
from pages.sharing.saved import saved_view

POLL_MILLISECONDS = 120


def analysis_layout(screen: Screen[Any]) -> Component:
    # Started here, so that the job runs while the browser builds the page.
    if screen.run:
        screen.run.start()
    address = str(screen.address)
    return html.Div(
        [
            dcc.Store(id=Id.VIEW, data=address),
            dcc.Store(id=Id.ADDRESS, data=address),
            dcc.Store(id=Id.REVISION, data=str(screen.revision())),
            dcc.Store(id=Id.EDITED),
            dcc.Store(id=Id.SCENE),
            dcc.Store(id=Id.HIGHLIGHT),
            dcc.Interval(id=Id.POLL, interval=POLL_MILLISECONDS, disabled=not screen.run),
            html.Aside(
                [
                    *_saved_line(screen),
                    *samples_line(screen),
                    *screen.controls(),
                    html.Div(id=Id.REMARKS),
                    *screen.folded_controls(),
                    settings_form(screen),
                ],
                className="controls stack",
            ),
            _network(screen),
            html.Aside(id=Id.DETAILS, className="details stack"),
            _tables(screen),
            *dialog(),
        ],
        className=f"analysis page-{screen.address.path[1:]}",
    )


def preloader() -> Component:
    """Makes the browser fetch an analysis page's large scripts while the user chooses files."""
    return html.Div([dcc.Graph(), dcc.Slider(0, 1), dash_ag_grid.AgGrid()], hidden=True)


def _saved_line(screen: Screen[Any]) -> list[Component]:
    view = saved_view(screen)
    return [notice([html.B(view.title), html.P(view.note, className="note")])] if view else []


def _network(screen: Screen[Any]) -> Component:
    search = search_box(screen.search_hint) if screen.search_hint else None
    zoom: list[tuple[str, str, dict[str, Any]]] = [
        ("+", "Zoom in", {"data-zoom": "1.5"}),
        ("−", "Zoom out", {"data-zoom": "0.67"}),
        ("Fit", "Show everything", {"data-zoom": "fit"}),
    ]
    waiting = empty_state("Working on it", "The network appears here as soon as it is found.")
    return html.Section(
        [
            html.Div([html.Div(id=Id.CAPTION, className="row"), search], className="toolbar"),
            html.Div(
                [
                    dash_cytoscape.Cytoscape(
                        id=Id.NETWORK,
                        elements=[],
                        layout={"name": "preset"},
                        autoRefreshLayout=False,
                        style={"position": "absolute", "inset": 0},
                    ),
                    html.Div(
                        html.Div(waiting, className="waiting"), id=Id.OVERLAY, className="overlay"
                    ),
                    html.Div(
                        [html.Span(id=Id.JOB), html.Button(id=Id.JOB_ACTION)], className="job"
                    ),
                    html.Div(
                        [html.Button(text, title=title, **data) for text, title, data in zoom],
                        className="zoom",
                    ),
                ],
                className="canvas",
            ),
            html.Div(id=Id.LEGEND, className="legend"),
        ],
        className="network",
    )


def _tables(screen: Screen[Any]) -> Component:
    tabs = dcc.RadioItems(screen.tabs(), screen.tab, id=control("tab", screen.tab), inline=True)
    download = html.A("Download CSV", id=Id.DOWNLOAD, download="", className="button")
    grid = dash_ag_grid.AgGrid(
        id=Id.GRID,
        # Rows are fetched as they scroll into view, so a table of any length costs the same.
        rowModelType="infinite",
        dashGridOptions={
            "rowHeight": 24,
            "headerHeight": 28,
            "tooltipShowDelay": 400,
            "enableCellTextSelection": True,
            "animateRows": False,
            "suppressOverlays": ["noRows", "noMatchingRows"],
            # The component's own first request is never answered, and must not hold up ours.
            "maxConcurrentDatasourceRequests": -1,
            "maxBlocksInCache": 4,
        },
        rowClassRules={"chosen": "params.data && params.data.selected"},
        style={"height": None},
        className="grid",
    )
    return html.Section([html.Div([tabs, download], className="tabs"), grid], className="tables")
