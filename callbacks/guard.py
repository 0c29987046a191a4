"""Keeps out whoever lacks the access key, and other websites open in a user's browser."""

import logging
from urllib.parse import quote, urlencode, urlsplit

from flask import Flask, Response, request

from pages.sign_in import sign_in_page
from workspace.access import Access

LOOPBACK_NAMES = {"127.0.0.1", "localhost", "::1"}
READING_METHODS = {"GET", "HEAD", "OPTIONS"}
# Everything else needs the key, so a route that is added later is closed from the start.
OPEN_ENDPOINTS = {"health", "shared"}
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")
COOKIE_SECONDS = 30 * 24 * 3600
HEADERS = {
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}

log = logging.getLogger(__name__)


def protect(server: Flask, access: Access) -> None:
    def check() -> Response | None:
        if access.key is None and (refusal := _refuse_other_computers(access)):
            return refusal
        if request.method not in READING_METHODS and not _from_this_site(access):
            return _refusal("Requests from other sites are refused.")
        if access.key and (refusal := _ask_for_key(access)):
            return refusal
        # Without its last slash, a prefix would lead relative addresses astray.
        return None if request.environ["PATH_INFO"] else _to_plain_address(access)

    # Ahead of Dash's own handlers, which have been registered already.
    server.before_request_funcs.setdefault(None, []).insert(0, check)

    @server.after_request
    def add_headers(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def _refuse_other_computers(access: Access) -> Response | None:
    # A site that points its own name at this address (DNS rebinding) still sends that name.
    # Where there is a key, such a site has no cookie, and so any name will do.
    named = urlsplit(f"//{request.host}").hostname in LOOPBACK_NAMES | {access.host.lower()}
    if named and not any(header in request.headers for header in PROXY_HEADERS):
        return None
    return _refusal(
        f"This server answers only on its own computer, as {access.host}. "
        "Behind a proxy, start it with --public-url."
    )


def _from_this_site(access: Access) -> bool:
    """Browsers send at least one of these headers with a write; a script need not."""
    origin = request.headers.get("Origin")
    site = request.headers.get("Sec-Fetch-Site", "same-origin")
    own = {request.host, urlsplit(access.public_url or request.host_url).netloc}
    return site == "same-origin" and (origin is None or urlsplit(origin).netloc in own)


def _ask_for_key(access: Access) -> Response | None:
    reading = request.method in READING_METHODS
    if reading and request.endpoint in OPEN_ENDPOINTS:
        return None
    given = request.args.get("key") if reading else None
    if request.method == "POST" and request.mimetype == "application/x-www-form-urlencoded":
        given = request.form.get("key")
    headers = request.headers
    admitted = access.admits(headers.get("Cookie", ""), headers.get("Authorization", ""))
    if given is not None and access.is_key(given):
        return _signed_in(access)
    if admitted:
        return None if given is None else _to_plain_address(access)
    if given is not None:
        log.warning("A wrong access key was given from %s", request.remote_addr)
    if "text/html" in headers.get("Accept", ""):
        response = Response(sign_in_page(wrong=given is not None), 401)
    else:
        response = _refusal("The access key is needed. Reload the page to enter it.", 401)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _signed_in(access: Access) -> Response:
    response = _to_plain_address(access)
    public = urlsplit(access.public_url or "")
    response.set_cookie(
        *access.cookie,
        max_age=COOKIE_SECONDS,
        path=access.prefix or "/",
        secure=public.scheme == "https",
        httponly=True,
        # Not Strict, or a colleague's link in an e-mail would ask for the key every time.
        samesite="Lax",
    )
    log.info("Signed in from %s", request.remote_addr)
    return response


def _to_plain_address(access: Access) -> Response:
    """Without the key, which would otherwise travel with every link copied from the address bar."""
    query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "key"])
    address = f"{access.prefix}/{quote(request.path.lstrip('/'))}?{query}".removesuffix("?")
    return Response(status=303, headers={"Location": address})


def _refusal(reason: str, status: int = 403) -> Response:
    return Response(reason, status, mimetype="text/plain")
