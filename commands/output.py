"""What every analysis command leaves behind: a progress bar, tables, summary.json, exports."""

import argparse
import json
import platform
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numba
import numpy as np
import pandas as pd
import rich.console
import rich.progress

from analysis.errors import InputError
from analysis.progress import Progress
from analysis.reports.export.formats import FORMATS, export
from analysis.reports.report import Provenance, Report
from analysis.reports.spreadsheet import to_csv
from analysis.tables.dataset import Dataset
from analysis.version import __version__


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="The folder for the results."
    )
    parser.add_argument(
        "--export",
        action="append",
        default=[],
        type=str.lower,
        choices=[*FORMATS, "bundle", "all"],
        metavar="FORMAT",
        help=f"Also write {', '.join(FORMATS)}, bundle or all. Repeatable.",
    )


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Drawn on standard error when that is a terminal."""
    console = rich.console.Console(stderr=True)
    with rich.progress.Progress(
        console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda stage, done: bar.update(task, description=stage, completed=done)


def write_results(
    arguments: argparse.Namespace,
    dataset: Dataset,
    summary: dict[str, Any],
    tables: dict[str, pd.DataFrame],
) -> None:
    """Write NAME.csv for each table, then summary.json with the versions and sample counts."""
    folder = arguments.out
    _spare_inputs(arguments, [*(f"{name}.csv" for name in tables), "summary.json"])
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        (folder / f"{name}.csv").write_text(to_csv(table), encoding="utf-8", newline="")
    samples = {"samples": len(dataset.samples)}
    if dataset.drugs:
        with_drugs = np.any([table.matched for table in dataset.drugs], axis=0)
        samples["samples_with_drugs"] = int(with_drugs.sum())
    versions = {"oncoweave": __version__, "python": platform.python_version()} | {
        library.__name__: library.__version__ for library in (np, pd, numba)
    }
    text = json.dumps(samples | summary | {"versions": versions}, indent=2, ensure_ascii=False)
    (folder / "summary.json").write_text(text + "\n", encoding="utf-8")


def write_exports(
    arguments: argparse.Namespace, provenance: Provenance, build: Callable[[Provenance], Report]
) -> None:
    """The report is only built, and its network laid out, when `--export` asks for it."""
    # `write_results` has written the CSV files.
    wanted = [name for name in FORMATS if {name, "all"} & {*arguments.export} and name != "csv"]
    provenance = replace(
        provenance,
        gene_set_files=tuple(map(str, arguments.gene_sets)),
        with_go=not arguments.no_go,
        edits_file=str(vars(arguments).get("edits") or ""),
    )
    if {"bundle", "all"} & {*arguments.export}:
        # Imported here because it brings in every analysis.
        from commands.bundle import write_command_bundle

        print(f"Exported {write_command_bundle(arguments, provenance)}")
    if not wanted:
        return
    report = build(provenance)
    for name in wanted:
        files = export(report, name)
        _spare_inputs(arguments, files)
        for file, content in files.items():
            (arguments.out / file).write_bytes(content)
        print(f"Exported {', '.join(files)}")


def _spare_inputs(arguments: argparse.Namespace, names: Iterable[str]) -> None:
    """Annotations are often called groups.csv or clusters.csv, and so are results."""
    inputs = [arguments.expression, *arguments.drugs, *arguments.annotations, *arguments.gene_sets]
    for target in (arguments.out / name for name in names):
        if target.exists() and any(map(target.samefile, inputs)):
            raise InputError(
                f"A result would replace the input file {target}. Choose another folder for --out."
            )
