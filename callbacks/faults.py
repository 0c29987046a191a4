"""What a request that fails answers, which assets/connection.js shows, and what is logged of it."""

import logging
import time

from dash import Dash
from flask import Response, g, request
from werkzeug.exceptions import HTTPException

from analysis.errors import OncoWeaveError
from workspace.files import StorageError, storage_error

SLOW_SECONDS = 2

log = logging.getLogger(__name__)


def register(app: Dash) -> None:
    app.server.register_error_handler(Exception, explain)
    app.server.before_request(start_clock)
    app.server.after_request(note_if_slow)


def explain(error: Exception) -> Response | HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, OncoWeaveError):
        message, status = str(error), 507 if isinstance(error, StorageError) else 422
        log.warning("%s: %s", _described(), message)
    else:
        message, status = "Something went wrong. The server’s log has the details.", 500
        if isinstance(error, OSError):
            message, status = str(storage_error(error)), 507
        log.error("%s failed", _described(), exc_info=error)
    return Response(message, status, mimetype="text/plain")


def start_clock() -> None:
    g.started = time.monotonic()


def note_if_slow(response: Response) -> Response:
    if "started" in g and (seconds := time.monotonic() - g.started) > SLOW_SECONDS:
        log.info("%s took %.1f s", _described(), seconds)
    return response


def _described() -> str:
    """By its route and not its address, which may hold a share link's token."""
    body = request.get_json(silent=True)
    callback = f" for {body.get('output')!r:.80}" if isinstance(body, dict) else ""
    return f"{request.method} {request.url_rule}{callback}"
