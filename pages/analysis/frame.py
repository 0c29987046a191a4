"""Controls on the left, the network in the middle, details on the right and tables below."""

from typing import Any

import dash_ag_grid
import dash_cytoscape
from dash import dcc, html

from pages.analysis.form import settings_form
from pages.analysis.ids import Id
from pages.analysis.screen import Screen
from pages.components import Component, empty_state

POLL_MILLISECONDS = 150


def analysis_layout(screen: Screen) -> Component:
    # Started here, so that the job runs while the browser builds the page.
    screen.run.start()
    address = str(screen.address)
    return html.Div(
        [
            dcc.Store(id=Id.VIEW, data=address),
            dcc.Store(id=Id.ADDRESS, data=address),
            dcc.Store(id=Id.REVISION, data=str(screen.run.revision())),
            dcc.Store(id=Id.EDITED),
            dcc.Store(id=Id.SCENE),
            dcc.Store(id=Id.HIGHLIGHT),
            dcc.Interval(id=Id.POLL, interval=POLL_MILLISECONDS),
            html.Aside(
                [*screen.controls(), html.Div(id=Id.REMARKS), settings_form(screen.run.parameters)],
                className="controls stack",
            ),
            _network(screen),
            html.Aside(id=Id.DETAILS, className="details stack"),
            _tables(screen),
        ],
        className="analysis",
    )


def slider_with_box(heading: Component) -> Component:
    """The range and value arrive with the result."""
    box = dcc.Input(id=Id.SLIDER_BOX, type="text", inputMode="numeric", debounce=True)
    return html.Div(
        [
            html.Label([heading, box], className="slider-heading"),
            dcc.Slider(0, 1, id=Id.SLIDER, marks=None, allow_direct_input=False, disabled=True),
        ]
    )


def _network(screen: Screen) -> Component:
    search = dcc.Dropdown(id=Id.SEARCH, options=[], placeholder=screen.search_hint, maxHeight=320)
    zoom: list[tuple[str, str, dict[str, Any]]] = [
        ("+", "Zoom in", {"data-zoom": "1.5"}),
        ("−", "Zoom out", {"data-zoom": "0.67"}),
        ("Fit", "Show everything", {"data-zoom": "fit"}),
    ]
    legend = [
        html.Span([html.I(className=f"swatch {look}"), meaning])
        for look, meaning in screen.legend()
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
            html.Div(legend, className="legend"),
        ],
        className="network",
    )


def _tables(screen: Screen) -> Component:
    tabs = dcc.RadioItems(screen.tabs, next(iter(screen.tabs)), id=Id.TAB, inline=True)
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
            # The component's own first request is never answered, and must not hold up ours.
            "maxConcurrentDatasourceRequests": -1,
            "maxBlocksInCache": 4,
        },
        rowClassRules={"chosen": "params.data && params.data.selected"},
        style={"height": None},
        className="grid",
    )
    return html.Section([html.Div([tabs, download], className="tabs"), grid], className="tables")
