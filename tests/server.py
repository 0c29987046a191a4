"""A real server in a process of its own, on a free port."""

import re
import subprocess
import sys
from pathlib import Path

APP = (sys.executable, Path(__file__).parents[1] / "app.py")


class Server:
    def __init__(self, data_dir, command=APP, cwd=None):
        self.data_dir = data_dir
        self.process = subprocess.Popen(
            [*command, "--port", "0", "--no-browser", "--data-dir", data_dir],
            stdout=subprocess.PIPE,
            text=True,
            cwd=cwd,
        )
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.communicate(timeout=30)
