"""Print a table as it was understood, as CSV, and its repairs on standard error."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import pandas as pd

from analysis.reports.spreadsheet import to_csv
from analysis.tables.annotations import typed_annotations
from analysis.tables.choices import Choices, Source
from analysis.tables.features import unique
from analysis.tables.reading import Reading
from analysis.tables.study import assign_roles
from commands.inputs import add_choice_arguments, tell, with_choices


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--role",
        choices=["expression", "drugs", "annotations"],
        help="what the table holds; by default, judged from its content",
    )
    parser.add_argument(
        "--log",
        choices=["auto", "yes", "no"],
        help="scale the values as an analysis would; by default they stay as in the file",
    )
    add_choice_arguments(parser, "Seldom needed.")


def run(arguments: Namespace) -> None:
    source = Source(arguments.file, arguments.file.name, Choices(role=arguments.role))
    reading = Reading(with_choices([source], arguments)[0])
    assign_roles([reading])
    table = pd.DataFrame()
    with reading.step():
        if reading.report.role == "annotations":
            table = _annotations(reading)
        elif not reading.report.problem:
            table = _measurements(reading, scaled=bool(arguments.log or arguments.scale))
    tell([reading.report], several=False)
    sys.stdout.buffer.write(to_csv(table).encode())


def _measurements(reading: Reading, *, scaled: bool) -> pd.DataFrame:
    table = reading.measurements([])
    values = reading.scaled(table).values if scaled else table.values
    names = pd.DataFrame({"id": table.ids, "label": table.labels})
    return pd.concat([names, pd.DataFrame(values, columns=unique(table.samples.names))], axis=1)


def _annotations(reading: Reading) -> pd.DataFrame:
    axis = reading.annotations([])
    columns = typed_annotations(axis.details, reading.file.grid.decimal, reading.report.repairs)
    return pd.concat([pd.DataFrame({"sample": axis.names}), pd.DataFrame(columns)], axis=1)
