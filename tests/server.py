"""A real server in a process of its own, on a free port."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

APP = (sys.executable, Path(__file__).parents[1] / "app.py")


def free_port():
    """For a server whose address must be known before it starts."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`url` is always on 127.0.0.1; `link` is the one that it printed."""

    def __init__(self, data_dir, command=APP, cwd=None, options=(), environment=None):
        self.data_dir = data_dir
        inherited = {name: value for name, value in os.environ.items() if name != "ONCOWEAVE_KEY"}
        self.process = subprocess.Popen(
            [*command, "--port", "0", "--no-browser", "--data-dir", data_dir, *options],
            stdout=subprocess.PIPE,
            text=True,
            cwd=cwd,
            env=inherited | (environment or {}),
        )
        printed = ""
        while "Its data are in" not in printed:
            line = self.process.stdout.readline()
            assert line, "the server ended before it was ready"
            printed += line
        links = re.findall(r"https?://\S+", printed)
        self.link, self.port = links[0], int(re.search(r":(\d+)/$", links[-1])[1])
        self.url = f"http://127.0.0.1:{self.port}/"
        self.key = unquote(self.link.partition("?key=")[2]) or None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def kill(self):
        self.process.kill()
        self.process.wait(timeout=30)

    def log(self):
        return (self.data_dir / "server.log").read_text("utf-8")
