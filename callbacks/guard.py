"""Keeps other websites out. Any page in the user's browser can send requests to this server."""

from urllib.parse import urlsplit

from flask import Flask, Response, request

LOOPBACK_NAMES = {"127.0.0.1", "localhost", "::1"}
READING_METHODS = {"GET", "HEAD", "OPTIONS"}


def protect(server: Flask, host: str) -> None:
    names = LOOPBACK_NAMES | {host.lower()}

    def refuse_other_sites() -> Response | None:
        # A site that points its own name at this address (DNS rebinding) still sends that name.
        if urlsplit(f"//{request.host}").hostname not in names:
            return _refusal(f"This server answers only as {host}.")
        if request.method not in READING_METHODS and not _from_this_site():
            return _refusal("Requests from other sites are refused.")
        return None

    # Ahead of Dash's own handlers, which have been registered already.
    server.before_request_funcs.setdefault(None, []).insert(0, refuse_other_sites)

    @server.after_request
    def forbid_framing(response: Response) -> Response:
        response.headers["X-Frame-Options"] = "DENY"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response


def _from_this_site() -> bool:
    """Browsers send at least one of these headers with a write; a script need not."""
    origin = request.headers.get("Origin")
    site = request.headers.get("Sec-Fetch-Site", "same-origin")
    return site == "same-origin" and (origin is None or urlsplit(origin).netloc == request.host)


def _refusal(reason: str) -> Response:
    return Response(reason, 403, mimetype="text/plain")
