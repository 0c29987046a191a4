"""Which of a table's samples joined the expression table, and pairing the rest by hand."""

from dash import dcc, html

from analysis.tables.report import MatchReport, Pair
from analysis.tables.wording import listed
from pages.components import Component, Content
from pages.data.actions import Action, action_button
from workspace.datasets import StoredFile

_MOST_ROWS = 60


def sample_matching(file: StoredFile, matching: MatchReport, in_full: str | None) -> Component:
    """`in_full` is the address of the uncut lists, or None when these are they."""
    sides = [_unmatched(file, matching, in_full), _matched(file, matching.pairs, in_full)]
    return html.Div([html.Div(side, className="stack") for side in sides], className="matching")


def _unmatched(file: StoredFile, matching: MatchReport, in_full: str | None) -> list[Component]:
    names, samples = matching.unmatched_names, matching.unmatched_samples
    parts: list[Component] = [html.H3(f"Only in this table, and left out ({len(names):,})")]
    if names and samples:
        own = dcc.Dropdown(list(names), id={"pair": "name", "file": file.key}, placeholder="Name")
        other = dcc.Dropdown(
            samples, id={"pair": "sample", "file": file.key}, placeholder="Expression sample"
        )
        parts.append(html.Div(["Pair", own, "with", other], className="pair-form"))
    rows: list[list[Content]] = [
        [name, [_pair_button(f"Pair with {sample}", file, name, sample) for sample in names[name]]]
        for name in sorted(names, key=lambda name: not names[name])
    ]
    parts += _table(["Name", "Similar names" * any(names.values())], rows, in_full)
    parts.append(html.H3(f"Only in the expression table ({len(samples):,})"))
    if samples:
        staying = listed(samples, 12 if in_full else len(samples))
        parts.append(html.P(f"These stay in the dataset: {staying}.", className="muted staying"))
    return parts


def _matched(file: StoredFile, pairs: list[Pair], in_full: str | None) -> list[Component]:
    """The pairs that took most judgement come first."""
    order = {"by hand": 0, "spelling": 2, "exact": 3}
    rows: list[list[Content]] = [
        [pair.name, pair.sample, pair.rule, _pair_button("Unpair", file, pair.name, "")]
        for pair in sorted(pairs, key=lambda pair: order.get(pair.rule, 1))
    ]
    headings = ["In this table", "Expression sample", "Matched by", ""]
    return [html.H3(f"Matched ({len(pairs):,})"), *_table(headings, rows, in_full)]


def _pair_button(text: str, file: StoredFile, name: str, sample: str) -> Component:
    details: dict[str, object] = {"file": file.key, "name": name, "sample": sample}
    return action_button(text, Action.PAIR, details, className="link")


def _table(headings: list[str], rows: list[list[Content]], in_full: str | None) -> list[Component]:
    if not rows:
        return []
    head = html.Thead(html.Tr([html.Th(heading) for heading in headings]))
    shown = rows[:_MOST_ROWS] if in_full else rows
    body = [html.Tr([html.Td(cell) for cell in row]) for row in shown]
    if len(shown) < len(rows):
        more = html.A(f"Show all {len(rows):,}", href=in_full)
        body.append(html.Tr(html.Td(more, colSpan=len(headings))))
    return [html.Div(html.Table([head, html.Tbody(body)]), className="pairs", tabIndex=0)]
