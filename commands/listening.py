"""The web server: waitress, with care for the request bodies that it stores before we see them."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast
from wsgiref.types import WSGIApplication

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import Error

from analysis.errors import InputError
from workspace.access import Access

THREADS = 8
# A browser keeps up to six open. Windows can watch 512 sockets.
MOST_CONNECTIONS = 500
# Far above the limit on a file, so that the upload route refuses those with a message of its own.
LARGEST_REQUEST = 16 * 1024**3
LARGEST_WITHOUT_KEY = 16 * 1024
# Answers up to this size wait in memory, so that pages still open when the disk is full.
LARGEST_ANSWER_IN_MEMORY = 64 * 1024**2


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {host}:{port}: {error}. OncoWeave may be running "
            "already; otherwise choose another port with --port."
        ) from None


def web_server(app: WSGIApplication, listener: socket.socket, access: Access) -> Callable[[], None]:
    """Call the result to serve until Ctrl-C."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is not None:
                shown = (self.headers.get(name, "") for name in ("COOKIE", "AUTHORIZATION"))
                self.body_rcv.buf = _Body(self, admitted=access.admits(*shown))

    class Channel(HTTPChannel):
        parser_class = Parser

    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=MOST_CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_REQUEST,
        outbuf_overflow=LARGEST_ANSWER_IN_MEMORY,
        # Taken off where it is there, so a proxy may pass it on or not.
        url_prefix=access.prefix,
        # None is trusted, but the guard has to see them to notice a proxy.
        clear_untrusted_proxy_headers=False,
    )
    cast(Any, server).channel_class = Channel
    return server.run


class _RefusalError(Error):
    def __init__(self, code: int, reason: str, body: str) -> None:
        super().__init__(body)
        self.code, self.reason = code, reason

    def to_response(self, ident: str | None = None) -> Any:
        headers = [("Content-Type", "text/plain; charset=utf-8")]
        return f"{self.code} {self.reason}", headers, self.body.encode()


class _Body(OverflowableBuffer):
    """What cannot be kept is still read to its end, since a browser hears no answer before that."""

    def __init__(self, request: HTTPRequestParser, *, admitted: bool) -> None:
        super().__init__(request.adj.inbuf_overflow)
        self._request, self._admitted = request, admitted

    def append(self, s: bytes) -> None:
        if self._request.error:
            return
        if not self._admitted and len(self) + len(s) > LARGEST_WITHOUT_KEY:
            advice = "The access key is needed. Reload the page to enter it."
            self._request.error = _RefusalError(401, "Unauthorized", advice)
            return
        try:
            super().append(s)
        except OSError:
            advice = "The server’s disk for temporary files is full. Nothing was stored."
            self._request.error = _RefusalError(507, "Insufficient Storage", advice)

    def close(self) -> None:
        # Closing writes out what is buffered, which fails once more on a full disk.
        with suppress(OSError):
            super().close()
