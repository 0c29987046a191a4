"""Wiring that every analysis page shares. Each callback reopens its screen from the address."""

import base64
import html
import json
from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, Output, State, ctx, no_update, set_props
from dash.exceptions import PreventUpdate

from analysis.errors import OncoWeaveError
from callbacks.current import current_workspace, public_url
from pages.address import Address
from pages.analysis.frame import POLL_MILLISECONDS
from pages.analysis.gene_sets import Libraries
from pages.analysis.ids import ANY_CONTROL, Id, setting
from pages.analysis.job import job_line
from pages.analysis.legend import legend
from pages.analysis.parts import Details
from pages.analysis.screen import Screen
from pages.analysis.screens import open_screen
from pages.analysis.selecting import details_heading
from pages.components import empty_state, notice, plot_id
from pages.relevance.evidence import subset_links
from pages.sharing.saved import arranged_picture, saved_arrangement
from pages.shell import ShellId
from workspace.gene_sets import GeneSetFiles

PATIENT_MILLISECONDS = 5000

Outputs = tuple[Any, ...]


def register(app: Dash) -> None:
    view, address = Input(Id.VIEW, "data"), Input(Id.ADDRESS, "data")
    revision, at = Input(Id.REVISION, "data"), State(Id.ADDRESS, "data")
    app.callback(
        Output(Id.JOB, "children"),
        Output(Id.JOB, "className"),
        Output(Id.JOB_ACTION, "children"),
        Output(Id.POLL, "disabled"),
        Input(Id.POLL, "n_intervals"),
        Input(Id.JOB_ACTION, "n_clicks"),
        State(Id.JOB_ACTION, "children"),
        State(Id.REVISION, "data"),
        at,
        # Dash drops an answer once it has asked again, so a slow server must not be asked again.
        running=[(Output(Id.POLL, "interval"), PATIENT_MILLISECONDS, POLL_MILLISECONDS)],
    )(follow_job)
    app.callback(
        Output(Id.SCENE, "data"),
        Output(Id.CAPTION, "children"),
        Output(Id.REMARKS, "children"),
        Output(Id.OVERLAY, "children"),
        Output(Id.LEGEND, "children"),
        view,
        revision,
    )(draw)
    app.callback(Output(Id.DETAILS, "children"), Output(Id.HIGHLIGHT, "data"), address, revision)(
        describe_selection
    )
    app.callback(
        Output(Id.SEARCH, "options"),
        Input(Id.SEARCH, "search_value"),
        at,
        prevent_initial_call=True,
    )(search)
    app.callback(
        Output(Id.FORM_ERROR, "children"),
        Input(Id.APPLY, "n_clicks"),
        State(setting(ALL), "value"),
        at,
        prevent_initial_call=True,
    )(apply_settings)
    app.callback(
        Output(Id.LASSO, "children"),
        Input(plot_id("scatter"), "selectedData"),
        at,
        prevent_initial_call=True,
    )(offer_subset)
    app.callback(
        Output(Id.GENE_SET_ERROR, "children"),
        Input(Id.GENE_SET_UPLOAD, "contents"),
        State(Id.GENE_SET_UPLOAD, "filename"),
        at,
        prevent_initial_call=True,
    )(add_gene_sets)

    for function, inputs in {
        "show": [Input(Id.SCENE, "data")],
        "edited": [Input(Id.EDITED, "data")],
        "drag": [Input(Id.SLIDER, "drag_value")],
        "release": [Input(Id.SLIDER, "value")],
        "type": [Input(Id.SLIDER_BOX, "value")],
        "find": [Input(Id.SEARCH, "value")],
        "control": [Input(ANY_CONTROL, "value")],
        "point": [Input(plot_id(ALL), "clickData")],
        "highlight": [Input(Id.HIGHLIGHT, "data")],
    }.items():
        app.clientside_callback(ClientsideFunction("analysis", function), *inputs)


def follow_job(_tick: int, _clicks: int, action: str, shown: str, address: str) -> Outputs:
    try:
        run = screen_at(address).run
    except OncoWeaveError as error:
        return str(error), "error", "", True
    if run is None:
        raise PreventUpdate
    # A click may arrive together with a tick.
    if Id.JOB_ACTION in ctx.triggered_prop_ids.values():
        run.cancel() if action == "Cancel" else run.retry()
    # The status is read first: a job that ends in between is then seen on the next tick.
    status, revision = run.start(), str(run.revision())
    line = job_line(status, revision != "0")
    if revision != shown:
        # Not an output, or Dash would hold back the drawing while any poll is under way.
        set_props(Id.REVISION, {"data": revision})
    return line.content, line.tone, line.action, not status.active


def draw(address: str, revision: str) -> Outputs:
    if revision == "0":
        raise PreventUpdate
    try:
        screen = screen_at(address)
        arrangement = saved_arrangement(screen)
        picture = arranged_picture(screen, arrangement)
    except OncoWeaveError as error:
        return no_update, None, None, empty_state("This view cannot be shown", str(error)), None
    scene = vars(picture.scene) | {"legend": None, "slider": picture.slider, "address": address}
    scene["extent"] = arrangement.extent
    return scene, picture.caption, picture.remarks, picture.overlay, legend(picture.scene)


def describe_selection(address: str, revision: str) -> Outputs:
    if revision == "0":
        raise PreventUpdate
    tab = ""
    try:
        screen = screen_at(address)
        tab = screen.tab
        details = screen.details()
    except OncoWeaveError as error:
        details = Details([details_heading("Cannot be shown", ""), notice(str(error), "warning")])
    return details.content, {"nodes": details.nodes, "tab": tab, "address": address}


def search(text: str | None, address: str) -> list[dict[str, str]]:
    screen = screen_at(address)
    if not text or not screen.revision():
        raise PreventUpdate
    # The dropdown filters its options again, by `search`.
    return [
        {"value": json.dumps(changes), "label": label, "search": text}
        for label, changes in screen.search(text)
    ]


def offer_subset(lassoed: dict[str, Any] | None, address: str) -> object:
    samples = [
        html.unescape(point["text"])
        for point in (lassoed or {}).get("points", [])
        if "text" in point
    ]
    if not samples:
        raise PreventUpdate
    return subset_links(Address.parse(address), samples)


def add_gene_sets(contents: str | None, name: str, address: str) -> object:
    if not contents:
        raise PreventUpdate
    try:
        screen = screen_at(address)
        key = GeneSetFiles(screen.folder).add(name, base64.b64decode(contents.partition(",")[2]))
    except OncoWeaveError as error:
        return notice(str(error), "error")
    set_props(
        Id.EDITED, {"data": {"sets": [*dict.fromkeys([*screen.address.read(Libraries).sets, key])]}}
    )
    return None


def apply_settings(clicks: int | None, _values: list[Any], address: str) -> object:
    if not clicks:
        raise PreventUpdate
    given = {field["id"]["setting"]: field.get("value") for field in ctx.states_list[0]}
    try:
        screen = screen_at(address)
        parameters = screen.settings.from_user(
            {name: value for name, value in given.items() if value != ""}
        )
        parameters.prepare(screen.whole_dataset)
    except OncoWeaveError as error:
        return notice(str(error), "error")
    # On a lab's server, someone else may be waiting for the job that this one replaces.
    if screen.run and parameters != screen.parameters and public_url() is None:
        screen.run.cancel()
    set_props(ShellId.GO_TO, {"data": str(screen.address.with_settings(parameters))})
    return None


def screen_at(address: str) -> Screen[Any]:
    return open_screen(current_workspace(), Address.parse(address))
