"""Wiring of the Status page, and the health route."""

import shutil

from dash import ALL, Dash, Input, Output, ctx
from flask import Response, jsonify

from callbacks.current import current_workspace
from pages.components import Component
from pages.status import StatusId, cancel_button, disk_use, queue
from workspace.files import StorageError, atomic_write

LEAST_FREE_BYTES = 100 * 10**6


def register(app: Dash) -> None:
    app.server.add_url_rule("/health", view_func=health)
    app.callback(
        Output(StatusId.QUEUE, "children"),
        Input(StatusId.QUEUE_POLL, "n_intervals"),
        prevent_initial_call=True,
    )(show_queue)
    app.callback(
        Output(StatusId.DISK, "children"),
        Input(StatusId.DISK_POLL, "n_intervals"),
        prevent_initial_call=True,
    )(show_disk_use)
    app.callback(Input(cancel_button(ALL), "n_clicks"), prevent_initial_call=True)(cancel)


def show_queue(_tick: int) -> Component:
    return queue(current_workspace().jobs)


def show_disk_use(_tick: int) -> list[Component]:
    return disk_use(current_workspace())


def cancel(_clicks: object) -> None:
    # Buttons also report when they appear, with no click.
    if len(ctx.triggered) == 1 and ctx.triggered[0]["value"]:
        current_workspace().jobs.cancel(ctx.triggered_id["cancel"])


def health() -> tuple[Response, int]:
    """Open without the key, so it names no dataset, path or version."""
    workspace, problems = current_workspace(), []
    try:
        with atomic_write(workspace.root / "health-check") as file:
            file.write(bytes(4096))
        if shutil.disk_usage(workspace.root).free < LEAST_FREE_BYTES:
            problems.append("the disk is nearly full")
    except (StorageError, OSError):
        problems.append("the data folder cannot be written")
    if not workspace.jobs.can_start_workers:
        problems.append("workers cannot be started")
    return jsonify(healthy=not problems, problems=problems), 503 if problems else 200
