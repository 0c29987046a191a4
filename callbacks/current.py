"""The workspace of the server that is handling the current request."""

from flask import Flask, current_app

from workspace.workspace import Workspace


def attach_workspace(server: Flask, workspace: Workspace) -> None:
    server.extensions["workspace"] = workspace


def current_workspace() -> Workspace:
    workspace: Workspace = current_app.extensions["workspace"]
    return workspace


def public_url() -> str | None:
    """The base address at which colleagues reach this server, ending in a slash.

    None when only this computer can reach it.
    """
    url: str | None = current_app.config.get("PUBLIC_URL")
    return url
