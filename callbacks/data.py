"""Wiring of the Data page."""

from dash import Dash


def register(app: Dash) -> None:
    """Call `app.callback(...)(function)` and `app.server.add_url_rule` here."""
