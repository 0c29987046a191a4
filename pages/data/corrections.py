"""A control for each choice about how a file is read. Each shows what is in force."""

from typing import Any

from dash import dcc, html

from analysis.tables.choices import Choices
from analysis.tables.report import TableReport
from pages.components import Component
from pages.data.actions import Action, action_button
from workspace.datasets import StoredFile

ROLES = {
    "expression": "Expression",
    "drugs": "Drug response",
    "annotations": "Sample annotations",
    "unused": "Not used",
}
_SCALES = {
    "expression": {
        "none": "As in the file",
        "log": "log2(x + 1)",
        "counts": "Counts: log2(CPM + 1)",
    },
    "drugs": {"none": "As in the file", "log": "log10(x)"},
}
_SEPARATORS = {name: name.capitalize() for name in ("tab", "comma", "semicolon", "bar", "space")}
_DEFAULTS = {"bad_cells": "stop", "repeated_ids": "keep", "repeated_samples": "keep"}

Options = dict[str, dict[str, str]]


def shown_value(report: TableReport, choice: str) -> str | list[str] | None:
    """A choice in force, as its control holds it."""
    value = getattr(report.read_as, choice)
    if choice == "value_column" and report.read_as.samples_in == "long":
        return str(value[-1]) if value else None
    if isinstance(value, tuple):
        return list(value)
    return _DEFAULTS.get(choice) if value is None else str(value)


def corrections(file: StoredFile, report: TableReport) -> Component:
    def controls(options: Options) -> list[Component]:
        return [_control(file, report, choice, values) for choice, values in options.items()]

    parts = controls(_usual_options(report))
    if report.scale:
        parts.append(html.P(report.scale, className="muted"))
    if rare := _rare_options(report):
        needed = bool(report.problem) or any(getattr(file.choices, choice) for choice in rare)
        folded = [html.Summary("More corrections"), html.Div(controls(rare), className="stack")]
        parts.append(html.Details(folded, open=needed))
    if file.choices != Choices():
        parts.append(action_button("Undo my changes", Action.RESET, {"file": file.key}))
    return html.Div(parts, className="corrections stack")


def _usual_options(report: TableReport) -> Options:
    options = {"role": ROLES}
    if len(report.sheets) > 1:
        options["sheet"] = {sheet: sheet for sheet in report.sheets}
    if not report.preview or report.role == "unused" or report.format == "CLS":
        return options
    options["samples_in"] = {"columns": "Columns", "rows": "Rows"}
    if report.role in _SCALES:
        options["samples_in"]["long"] = "A long table"
        if report.read_as.samples_in == "long":
            options["value_column"] = _columns(report)
        options["scale"] = _SCALES[report.role]
    return options


def _rare_options(report: TableReport) -> Options:
    preview, options = report.preview, {}
    if report.role == "unused" or report.format == "CLS":
        return {}
    if preview:
        rows = range(1, max(preview.row_numbers) + 1)
        options["header_row"] = {str(row): f"Row {row}" for row in rows} | {"0": "No header"}
        options["id_column"] = columns = _columns(report)
        if report.role in _SCALES:
            options["label_column"] = {"": "None"} | {name: name for name in report.descriptions}
            if report.read_as.samples_in == "long":
                options["sample_column"] = columns
            else:
                options["descriptive_column"] = options["value_column"] = columns
            options["repeated_ids"] = {
                "keep": "Keep apart",
                "average": "Average",
                "most-variable": "Keep the most variable",
            }
            options["repeated_samples"] = {"keep": "Keep apart", "average": "Average"}
            options["bad_cells"] = {"stop": "Ask me", "missing": "Read as missing"}
    if report.read_as.separator:
        options["separator"] = _SEPARATORS
    return options | {"decimal": {"point": "Point: 1.5", "comma": "Comma: 1,5"}}


def _columns(report: TableReport) -> dict[str, str]:
    headings = report.preview.headings if report.preview else {}
    return {f"#{place}": heading or f"Column {place}" for place, heading in headings.items()}


def _control(
    file: StoredFile, report: TableReport, choice: str, values: dict[str, str]
) -> Component:
    value, field = shown_value(report, choice), Choices.model_fields[choice]
    several = isinstance(value, list)
    # A dropdown clears a value that is not among its options, which would count as a choice.
    held = value if isinstance(value, list) else [] if value is None else [value]
    values = values | {each: each for each in held if each not in values}
    options: Any = [{"label": label, "value": each} for each, label in values.items()]
    dropdown = dcc.Dropdown(
        options,
        value,
        id={"choice": choice, "file": file.key},
        multi=several,
        clearable=several,
        searchable=len(values) > 10,
        placeholder="None" if several else "Choose",
    )
    title = "Also values" if choice == "value_column" and several else field.title
    hint = (field.description or "").capitalize()
    if choice == "samples_in" and report.oriented_by:
        hint = f"Judged from {report.oriented_by}"
    return html.Label([html.Span(title, title=hint), dropdown], className=f"control {choice}")
