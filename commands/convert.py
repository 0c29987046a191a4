"""Print a table as it was understood, as CSV."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from analysis.tables.load import load_dataset


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(arguments: Namespace) -> None:
    print(load_dataset(arguments.file).features.to_csv())
