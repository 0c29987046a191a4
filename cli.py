"""OncoWeave's analyses without a browser."""

import argparse
import importlib
import os
import sys
from types import ModuleType
from typing import cast

from analysis.errors import OncoWeaveError
from analysis.version import __version__

# Each is a module of `commands`. Only the one in use is imported, so that it starts quickly.
COMMANDS = {
    "serve": "open the dashboard",
    "relevance": "find relevance networks (Butte 2000)",
    "contexts": "mine cellular contexts (Sen 2009)",
    "compare": "compare contexts with Bayesian networks and conventional clustering",
    "rank": "rank every gene and drug against one of them",
    "among": "find the network among a list of genes or drugs",
    "convert": "print a table as it was understood",
}


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--version", action="version", version=f"OncoWeave {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if words[:1] == [name]:
            module = _load(name)
            command.description = module.__doc__
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    arguments = parser.parse_args(words)
    try:
        arguments.run(arguments)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Nothing more can be written, even at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OncoWeaveError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _load(command: str) -> ModuleType:
    # igraph imports pyplot if it can, which takes a third of a second and is of no use here.
    hidden = "matplotlib" not in sys.modules
    sys.modules.setdefault("matplotlib", cast(ModuleType, None))
    try:
        return importlib.import_module(f"commands.{command}")
    finally:
        if hidden:
            del sys.modules["matplotlib"]


if __name__ == "__main__":
    sys.exit(main())
