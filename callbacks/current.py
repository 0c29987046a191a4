"""The workspace of the server that is handling the current request."""

from flask import Flask, current_app

from workspace.workspace import Workspace


def attach_workspace(server: Flask, workspace: Workspace) -> None:
    server.extensions["workspace"] = workspace


def current_workspace() -> Workspace:
    workspace: Workspace = current_app.extensions["workspace"]
    return workspace
