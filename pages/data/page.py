"""The page's frame: stored datasets on the left, and a new or an open dataset beside them."""

from pathlib import Path
from typing import Any

from dash import dcc, html

from analysis.errors import OncoWeaveError
from analysis.tables.limits import MAX_BYTES
from analysis.tables.report import TableReport
from analysis.tables.wording import counted
from pages.address import Address
from pages.components import Component, notice
from pages.data.actions import Action, DataId, action_button
from pages.data.files import file_card, file_panel
from workspace.datasets import DatasetRecord, DatasetStore
from workspace.shares import ShareStore
from workspace.views import ViewStore
from workspace.workspace import Workspace

_ROLE_ORDER = ("expression", "drugs", "annotations", "unused")


def layout(workspace: Workspace, address: Address) -> Component:
    page = html.Div(content(workspace.datasets, address), id=DataId.PAGE, className="data-page")
    busy = html.Div("Working…", id=DataId.BUSY, role="status", hidden=True)
    return html.Div([dcc.Store(id=DataId.ACTION), page, busy])


def content(store: DatasetStore, address: Address, error: str = "") -> list[Component]:
    dataset_id = address.get("dataset")
    try:
        reports = store.reports(dataset_id) if dataset_id else None
        if reports is None:
            body = _start()
        else:
            body = _dataset(store.record(dataset_id), reports, address, store.folder(dataset_id))
    except OncoWeaveError as problem:
        body, error = _start(), str(problem)
    errors = [notice(error, "error")] if error else []
    return [_stored(store.records(), dataset_id), html.Div([*errors, *body], className="data-main")]


def _stored(records: list[DatasetRecord], current: str) -> Component:
    links = [
        html.A(
            [html.Strong(record.name), html.Span(_size(record), className="muted")],
            href=f"./?dataset={record.id}",
            className="stored current" if record.id == current else "stored",
        )
        for record in records
    ]
    new = html.A("+ New dataset", href="./", className="button")
    nothing = [] if links else [html.P("What you add is kept here.", className="muted")]
    return html.Aside([new, html.H2("Your datasets"), *links, *nothing], className="stored-list")


def _size(record: DatasetRecord) -> str:
    if not record.ready:
        return "Needs your attention"
    counts = {"sample": record.samples, "gene": record.genes, "drug": record.drugs}
    return " · ".join(
        counted(count, noun).replace(" ", "\N{NO-BREAK SPACE}")
        for noun, count in counts.items()
        if count
    )


def _start() -> list[Component]:
    zone = _drop_zone(
        "",
        html.H1("Drop your files here"),
        html.P(
            "An expression table, with drug responses and sample annotations if you have them. "
            "Add them all at once, as you downloaded or saved them."
        ),
        html.Span("Choose files", className="button primary"),
        html.P(
            "CSV, TSV, Excel, GCT, RES, CLS, PCL, GEO series matrix or Parquet, also as gz or "
            f"zip; up to {MAX_BYTES / 10**9:g} GB each.",
            className="muted",
        ),
    )
    examples = [
        _example(
            "cell-lines", "Cell lines and drugs", "Find relevance networks of genes and drugs"
        ),
        _example("tumours", "Tumours", "Find the cellular contexts of tumour types"),
    ]
    heading = html.H2("Or try an example")
    return [html.Div([zone, heading, html.Div(examples, className="examples")], className="start")]


def _example(name: str, title: str, purpose: str) -> Component:
    heading = html.Span(
        [html.Strong(title), html.Span("Simulated", className="badge")], className="row"
    )
    parts = [heading, html.Span(purpose, className="muted")]
    return action_button(parts, Action.EXAMPLE, {"name": name}, id=f"example-{name}")


def _drop_zone(dataset_id: str, *invitation: Component) -> Component:
    """Dash has no file input that streams, so assets/upload.js puts one in the empty slot."""
    settings: dict[str, Any] = {"data-dataset": dataset_id, "data-max-bytes": MAX_BYTES}
    status = html.Div(id=DataId.UPLOAD_STATUS, role="status")
    slot = html.Span(className="file-slot")
    return html.Label([slot, *invitation, status], className="drop-zone", **settings)


def _dataset(
    record: DatasetRecord, reports: dict[str, TableReport], address: Address, folder: Path
) -> list[Component]:
    keys = sorted(reports, key=lambda key: _ROLE_ORDER.index(reports[key].role))
    troubled = [key for key in keys if reports[key].problem]
    selected = next((key for key in (address.get("file"), *troubled, *keys) if key in reports), "")
    files = {file.key: file for file in record.files}
    cards = [file_card(record, files[key], reports[key], selected=key == selected) for key in keys]
    if not record.simulated:
        more = html.Strong("+ Add files"), html.Span("Drop or choose", className="muted")
        cards.append(_drop_zone(record.id, *more))
    parts = [_heading(record, folder), html.Div(cards, className="file-cards")]
    if not (record.ready or troubled):
        advice = "A dataset needs an expression table. Add one, or change the role of a file."
        parts.append(notice(advice, "warning"))
    if selected:
        parts.append(file_panel(record, files[selected], reports[selected], address.get("tab")))
    return parts


def _heading(record: DatasetRecord, folder: Path) -> Component:
    def opener(text: str, path: str, button_id: DataId, look: str) -> Component:
        if record.ready:
            return html.A(text, id=button_id, href=f".{path}?dataset={record.id}", className=look)
        return html.Button(text, id=button_id, disabled=True, title="Settle the files below first")

    name = dcc.Input(record.name, id={"rename": record.id}, debounce=True, maxLength=120)
    warning = f"Delete {record.name}, with its files and results? This cannot be undone."
    if views := [f"“{view.title}”" for view in ViewStore(folder).all()]:
        warning += f"\n\nThese saved views go too: {', '.join(views)}."
    if links := [f"“{share.title}”" for share in ShareStore(folder).all()]:
        warning += f"\n\nThese shared links will stop working: {', '.join(links)}."
    details = [
        html.Span(_size(record), className="muted"),
        html.Label("Rename", htmlFor=f'{{"rename":"{record.id}"}}', className="rename"),
        action_button(
            "Read again",
            Action.READ_AGAIN,
            {},
            className="link",
            title="From the files as you added them",
        ),
        action_button("Delete", Action.DELETE, {"confirm": warning}, className="link"),
    ]
    title = [
        html.Label([html.Span("Name", className="unseen"), name]),
        html.Div(details, className="row dataset-details"),
    ]
    return html.Div(
        [
            html.Div(title, className="dataset-title"),
            opener("Mine contexts", "/contexts", DataId.OPEN_CONTEXTS, "button"),
            opener(
                "Find relevance networks", "/relevance", DataId.OPEN_RELEVANCE, "button primary"
            ),
        ],
        className="dataset-heading",
    )
