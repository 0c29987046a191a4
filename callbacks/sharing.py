"""Wiring of the dialogs that save, share and export the view on screen."""

import base64
import io
import zipfile
from typing import Any

from dash import ALL, Dash, Input, Output, State, ctx, html, no_update, set_props
from dash.exceptions import PreventUpdate

from analysis.errors import OncoWeaveError
from analysis.reports.export.formats import export
from callbacks.analysis import screen_at
from callbacks.current import base_url, public_url
from pages.analysis.ids import Id
from pages.analysis.screen import Screen
from pages.components import Component, notice
from pages.sharing.dialogs import (
    Action,
    DialogId,
    export_button,
    export_dialog,
    link_line,
    share_button,
    share_dialog,
)
from pages.sharing.frozen import frozen_page
from pages.sharing.saved import arranged_picture, pinned_query
from workspace.shares import ShareStore
from workspace.views import Arrangement, SavedView, ViewStore

Snapshot = dict[str, Any]


def register(app: Dash) -> None:
    at, snapshot = State(Id.ADDRESS, "data"), State(DialogId.SNAPSHOT, "data")
    app.callback(
        Output(DialogId.BODY, "children"),
        Input(DialogId.SNAPSHOT, "data"),
        at,
        prevent_initial_call=True,
    )(open_dialog)
    outputs = [
        Output(DialogId.OUTCOME, "children", allow_duplicate=True),
        Output(DialogId.FILE, "data", allow_duplicate=True),
    ]
    fields = [
        State(each, "value") for each in (DialogId.TITLE, DialogId.NOTE, DialogId.WITH_SAMPLES)
    ]
    app.callback(
        *outputs,
        Input(share_button(ALL), "n_clicks"),
        *fields,
        State(DialogId.SAVED, "data"),
        snapshot,
        at,
        prevent_initial_call=True,
    )(save_or_share)
    app.callback(
        *outputs, Input(export_button(ALL), "n_clicks"), snapshot, at, prevent_initial_call=True
    )(export_view)


def open_dialog(snapshot: Snapshot | None, address: str) -> Component:
    if not snapshot:
        raise PreventUpdate
    screen = screen_at(address)
    if snapshot["dialog"] == "export":
        return export_dialog(screen)
    return share_dialog(screen, reachable=public_url() is not None)


def save_or_share(
    _clicks: object,
    title: str,
    note: str,
    ticked: list[str],
    saved: dict[str, Any] | None,
    snapshot: Snapshot,
    address: str,
) -> tuple[object, object]:
    action = Action(_clicked())
    try:
        screen = screen_at(address)
        view = SavedView(
            **(saved if saved and action != Action.SAVE_NEW else {}),
            title=title or "",
            note=note or "",
            page=screen.address.path[1:],
            query=pinned_query(screen),
            arrangement=Arrangement.model_validate(snapshot),
        )
        if action == Action.FILE:
            page = frozen_page(screen, view, bool(ticked))
            done = f"Saved to your downloads ({len(page) / 1e6:.1f} MB). It opens in any browser."
            return notice(done), _download(page, f"oncoweave_{view.page}.html")
        if action == Action.LINK:
            page = frozen_page(screen, view, bool(ticked))
            # A link from a saved view leaves that view as it was saved.
            view_id = view.id if saved else _save(screen, view, snapshot).id
            share = ShareStore(screen.folder).add(page, view_id, view.title, bool(ticked))
            link = link_line(f"{base_url()}shared/{share.token}")
            return notice(
                [link, "Whoever has it sees this copy. Revoke it under Saved views."]
            ), no_update
        _save(screen, view, snapshot)
        return notice(
            ["Saved. ", html.A("See your saved views", href=f"./views?dataset={screen.record.id}")]
        ), no_update
    except OncoWeaveError as error:
        return notice(str(error), "error"), no_update


def export_view(_clicks: object, snapshot: Snapshot, address: str) -> tuple[object, object]:
    name = _clicked()
    try:
        screen = screen_at(address)
        report = screen.report(arranged_picture(screen, Arrangement.model_validate(snapshot)).scene)
        files = export(report, name)
    except OncoWeaveError as error:
        return notice(str(error), "error"), no_update
    stem = f"oncoweave_{screen.address.path[1:]}"
    if len(files) == 1:
        ((file_name, content),) = files.items()
        download = _download(content, f"{stem}_{file_name}")
    else:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for file_name, content in files.items():
                archive.writestr(file_name, content)
        download = _download(packed.getvalue(), f"{stem}_{name}.zip")
    return notice(f"Saved to your downloads: {', '.join(files)}."), download


def _clicked() -> str:
    # Buttons also report when they appear, with no click.
    if len(ctx.triggered) != 1 or not ctx.triggered[0]["value"]:
        raise PreventUpdate
    return str(*ctx.triggered_id.values())


def _save(screen: Screen[Any], view: SavedView, snapshot: Snapshot) -> SavedView:
    view = ViewStore(screen.folder).save(view, base64.b64decode(snapshot.get("thumbnail", "")))
    set_props(DialogId.SAVED, {"data": {"id": view.id, "version": view.version}})
    set_props(Id.EDITED, {"data": view.query | {"view": view.id}})
    return view


def _download(content: bytes, name: str) -> dict[str, object]:
    return {"content": base64.b64encode(content).decode(), "filename": name, "base64": True}
