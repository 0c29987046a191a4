"""The installed `oncoweave` command.

The wheel holds the whole tree under `oncoweave/`, while the modules import each other as they do
in a checkout (`from analysis import …`). So this folder goes first on the path.
"""

import os
import sys
from pathlib import Path

from platformdirs import user_cache_path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).parent))
    # numba's cache remembers a kernel's import name. The one beside the source is left to
    # notebooks, which import the same files as `oncoweave.analysis`.
    cache = Path(os.environ.get("NUMBA_CACHE_DIR", user_cache_path("oncoweave")))
    os.environ["NUMBA_CACHE_DIR"] = str(cache / "oncoweave-command")

    import cli

    return cli.main()
