"""Builds the Dash app. `python app.py` serves it."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dash import Dash

    from workspace.workspace import Workspace


def create_app(workspace: "Workspace", host: str) -> "Dash":
    # Imported here because every spawned worker imports this file, and has no use for Dash.
    from pathlib import Path

    from dash import Dash

    from callbacks import analysis, contexts, data, guard, router, tables
    from callbacks.current import attach_workspace
    from pages.shell import app_layout

    app = Dash(
        __name__,
        title="OncoWeave",
        update_title="",
        assets_folder=str(Path(__file__).parent / "assets"),
        suppress_callback_exceptions=True,
    )
    app.layout = app_layout()
    attach_workspace(app.server, workspace)
    guard.protect(app.server, host)
    for wiring in (router, data, analysis, contexts, tables):
        wiring.register(app)
    return app


if __name__ == "__main__":
    import cli

    sys.exit(cli.main(["serve", *sys.argv[1:]]))
