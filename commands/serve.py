"""Serve the dashboard, and open it in a browser."""

import argparse
import logging
import signal
import socket
import threading
import webbrowser
from contextlib import closing
from pathlib import Path

from platformdirs import user_data_path
from waitress.server import create_server

from analysis.errors import InputError
from app import create_app
from workspace.workspace import Workspace

SERVER_THREADS = 8
# Far above the limit on a file, so that the upload route refuses those with a message of its own.
LARGEST_REQUEST = 16 * 1024**3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="Default: this computer alone.")
    parser.add_argument("--port", type=int, default=8050, help="Default: 8050. 0 picks a free one.")
    parser.add_argument(
        "--data-dir",
        type=Path,
        default=user_data_path("oncoweave"),
        metavar="DIR",
        help="Where datasets and results are kept. Default: %(default)s.",
    )
    parser.add_argument("--no-browser", action="store_true", help="Do not open a browser.")


def run(arguments: argparse.Namespace) -> None:
    host = arguments.host
    try:
        # Before the workspace opens, so that a second start leaves the first one's jobs alone.
        listener = socket.create_server((host, arguments.port))
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {host}:{arguments.port}: {error}. OncoWeave may be running "
            "already; otherwise choose another port with --port."
        ) from None
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    with listener, closing(Workspace(arguments.data_dir.resolve())) as workspace:
        server = create_server(
            create_app(workspace, host).server,
            sockets=[listener],
            threads=SERVER_THREADS,
            max_request_body_size=LARGEST_REQUEST,
        )
        address = f"http://{host}:{listener.getsockname()[1]}/"
        print(f"OncoWeave is at {address} (Ctrl-C stops it)", flush=True)
        print(f"Its data are in {arguments.data_dir}", flush=True)
        if not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()
