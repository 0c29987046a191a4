"""The workspace and the address of the server that is handling the current request."""

from urllib.parse import urlsplit

from flask import Flask, current_app, request

from callbacks.guard import LOOPBACK_NAMES
from workspace.access import Access
from workspace.workspace import Workspace


def attach(server: Flask, workspace: Workspace, access: Access) -> None:
    server.extensions.update(workspace=workspace, access=access)


def current_workspace() -> Workspace:
    workspace: Workspace = current_app.extensions["workspace"]
    return workspace


def public_url() -> str | None:
    """The base address at which colleagues reach this server, ending in a slash.

    None when only this computer can reach it.
    """
    access: Access = current_app.extensions["access"]
    if access.on_every_address and urlsplit(request.host_url).hostname not in LOOPBACK_NAMES:
        # It has just worked from another computer, which this computer's own name may not.
        return request.host_url
    return access.public_url


def base_url() -> str:
    """For links: the public address, or else the one that works on this computer."""
    return public_url() or request.host_url
