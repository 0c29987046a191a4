"""The input files of a command, and a flag for each choice about how to read them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from analysis.tables.dataset import Dataset
from analysis.tables.load import load_dataset


def add_input_arguments(parser: ArgumentParser, *, drugs: bool) -> None:
    parser.add_argument("expression", type=Path, metavar="EXPRESSION")
    parser.set_defaults(drugs=[])
    if drugs:
        parser.add_argument("--drugs", type=Path, action="append", default=[])
    parser.add_argument("--annotations", type=Path, action="append", default=[])
    parser.add_argument("--log", choices=["auto", "yes", "no"], default="auto")


def load_inputs(arguments: Namespace) -> tuple[Dataset, dict[str, Any]]:
    return load_dataset(arguments.expression, arguments.drugs, arguments.annotations), {}
