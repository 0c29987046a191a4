"""A card for each file of a dataset, and the panel that shows how the selected one was read."""

from typing import Any

from dash import html

from analysis.tables.dataset import Direction
from analysis.tables.report import Mark, Preview, TableReport
from analysis.tables.wording import counted
from pages.components import Component, notice
from pages.data.actions import Action, action_button
from pages.data.corrections import ROLES, corrections
from pages.data.samples import sample_matching
from workspace.datasets import DatasetRecord, StoredFile

_LEGEND: dict[Mark, str] = {
    "header": "Header",
    "id": "Ids",
    "label": "Labels",
    "value": "Values",
    "descriptive": "Descriptive",
    "skipped": "Skipped",
}


def file_card(
    record: DatasetRecord, file: StoredFile, report: TableReport, *, selected: bool
) -> Component:
    address = _address(record, file)
    role = "File" if report.problem and report.role == "unused" else ROLES[report.role]
    parts: list[Component] = [
        html.Span(role, className="role"),
        html.A(file.name, href=address, title=file.name, className="file-name"),
    ]
    if report.samples:
        parts.append(html.Span(report.size))
    if report.problem:
        text = "Has a question for you" if report.problem.choice else "Cannot be used yet"
        parts.append(html.Span(text, className="trouble"))
    elif matching := report.matching:
        found, lacking = len(matching.pairs), len(matching.unmatched_samples)
        text = f"Matches {found:,} of {counted(found + lacking, 'sample')}"
        look = "partial" if lacking else "complete"
        parts.append(html.A(text, href=f"{address}&tab=samples", className=look))
    elif report.role == "expression":
        scales = {"log": "Now on a log scale", "counts": "Counts, now as log CPM"}
        text = scales.get(report.read_as.scale or "", "Values as in the file")
        parts.append(html.Span(text, title=report.scale, className="muted"))
    if report.role == "drugs" and not report.problem:
        parts.append(_direction(file, report))
    return html.Div(parts, className="file-card selected" if selected else "file-card")


def _address(record: DatasetRecord, file: StoredFile) -> str:
    return f"./?dataset={record.id}&file={file.key}"


def _direction(file: StoredFile, report: TableReport) -> Component:
    chosen, proposed = file.choices.direction, report.read_as.direction
    buttons = []
    for direction in (Direction.SENSITIVE, Direction.RESISTANT):
        change = {"choice": "direction", "value": None if direction == chosen else direction}
        suggested = direction == proposed and not chosen
        properties: dict[str, Any] = {
            "aria-pressed": str(direction == chosen).lower(),
            "className": "proposed" if suggested else "",
            "title": "Proposed from the table's names. Click to confirm." if suggested else None,
        }
        text = direction + "?" * suggested
        buttons.append(
            action_button(text, Action.CHOOSE, {"file": file.key, **change}, **properties)
        )
    return html.Div(["Higher is more", *buttons], className="direction")


def file_panel(record: DatasetRecord, file: StoredFile, report: TableReport, tab: str) -> Component:
    address, matching = _address(record, file), report.matching
    on_samples = matching is not None and (
        tab in ("samples", "all-samples") or (not tab and not matching.pairs)
    )
    tabs = {"table": "How it was read"} | ({"samples": "Sample matching"} if matching else {})
    shown = "samples" if on_samples else "table"
    links = [
        html.A(title, href=f"{address}&tab={name}", className="current" if name == shown else "")
        for name, title in tabs.items()
    ]
    warning = f"Remove {file.name} from this dataset?"
    remove = action_button(
        "Remove this file", Action.REMOVE, {"file": file.key, "confirm": warning}, className="link"
    )
    parts: list[Component] = [html.Div([html.Nav(links), remove], className="panel-tabs")]
    if problem := report.problem:
        answers = [
            action_button(
                meaning, Action.CHOOSE, {"file": file.key, "choice": problem.choice, "value": value}
            )
            for value, meaning in problem.answers.items()
        ]
        aside: dict[str, object] = {"file": file.key, "choice": "role", "value": "unused"}
        if len(record.files) > 1 and report.role != "expression":
            answers.append(action_button("Go on without this file", Action.CHOOSE, aside))
        question = html.Div([html.P(problem.message), html.Div(answers, className="row")])
        parts.append(notice(question, "warning" if problem.choice else "error"))
    if matching and on_samples:
        parts.append(
            sample_matching(
                file, matching, None if tab == "all-samples" else f"{address}&tab=all-samples"
            )
        )
    else:
        table = [*_repairs(report), *(_preview(report.preview) if report.preview else [])]
        sides = [html.Div(table, className="file-table"), corrections(file, report)]
        parts.append(html.Div(sides, className="file-reading"))
    return html.Section(parts, className="file-panel")


def _repairs(report: TableReport) -> list[Component]:
    repairs = [html.Li(repair) for repair in report.repairs]
    return [html.Ul(repairs, className="repairs")] if repairs else []


def _preview(preview: Preview) -> list[Component]:
    """The top left of the file, with each cell marked by the part that it plays."""
    used: set[Mark] = set()

    def cell(text: str, row: Mark, column: Mark) -> Component:
        mark = "skipped" if "skipped" in (row, column) else column if row == "value" else row
        used.add(mark)
        return html.Td(text, className=mark if mark != "header" else f"header over-{column}")

    rows = [
        html.Tr([html.Th(number), *map(cell, texts, [mark] * len(texts), preview.column_marks)])
        for number, mark, texts in zip(
            preview.row_numbers, preview.row_marks, preview.cells, strict=True
        )
    ]
    legend = [html.Span(name, className=mark) for mark, name in _LEGEND.items() if mark in used]
    return [
        html.Div(
            [html.Span("The start of the file:", className="muted"), *legend], className="marks"
        ),
        html.Div(html.Table(html.Tbody(rows)), className="preview", tabIndex=0),
    ]
