"""The panel on the right: the selected context, cluster or gene, or else an overview."""

import numpy as np
import pandas as pd
from dash import dcc, html

from analysis.contexts import details as selected
from analysis.contexts.view import ContextView
from analysis.reports.context_plots import heatmap_figure
from analysis.reports.context_scene import cluster_keys, vertex_keys
from pages.analysis.screen import Details, Selection
from pages.analysis.selecting import details_heading, link_to
from pages.components import (
    Component,
    Content,
    change_view,
    counted,
    explained,
    facts,
    listing,
    notice,
    plot,
)
from pages.contexts.state import EDIT_ERROR, EditAction, edit_button, edit_field
from pages.contexts.tables import (
    CROSSTALK,
    DRIVEN,
    INTERFERENCE,
    MEMBERS,
    P_VALUE,
    Q_VALUE,
    SAMPLES,
)

HEATMAP_GENES = 24
MOST_LISTED = 60


def vertex_at(view: ContextView, key: str) -> pd.Series | None:
    found = np.flatnonzero(np.array(vertex_keys(view.vertices), dtype=object) == key)
    return view.vertices.iloc[found[0]] if len(found) else None


def details(view: ContextView, selection: Selection) -> Details:
    if not selection.of:
        return Details(_overview(view))
    vertex = vertex_at(view, selection.of[0]) if selection.pick != "gene" else None
    if vertex is None:
        gene = selection.of[0] if selection.pick == "gene" else selection.of[0].partition(":")[2]
        return Details(_absent(view, gene))
    if selection.pick == "cluster":
        return Details(_cluster(view, vertex["cluster"]), [f"cluster:{vertex['cluster']}"])
    content = _context(view, vertex) if vertex["is_driver"] else _heading(view, vertex)
    if vertex["driven_by"]:
        drivers = selected.drivers_of(view, vertex["vertex"])
        drivers = drivers.assign(
            id=drivers["source"], label=drivers["source_label"], state=drivers["source_state"]
        )
        content += [html.H3(f"Driven by {len(drivers):,}"), _gene_list(drivers)]
    lit = list(selection.of)
    if selection.pick == "node":
        driven = view.edges[view.edges["source_vertex"] == vertex["vertex"]]
        lit += vertex_keys(driven, "target", "target_state")
    return Details(content, lit)


def _overview(view: ContextView) -> list[Component]:
    counts = view.counts()
    return [
        html.H2("What was mined"),
        facts(
            ("Samples", f"{len(view.dataset.samples):,}", "The samples of the expression table."),
            ("Genes", f"{counts['genes']:,}", "The most variable, with one probe each."),
            ("Drivers tried", f"{counts['candidates']:,}", "Each a gene in one state."),
        ),
        html.H2("How to read it"),
        html.P(
            "A context is the set of samples in which a driver gene is up, down or neutral. Its "
            "arrows lead to the genes that keep to one state in those samples, and rarely in the "
            "others. Linked contexts form a cluster."
        ),
        html.P("Click a cluster or a large node for its samples and heatmap. Scroll to zoom."),
    ]


def _absent(view: ContextView, gene: str) -> list[Component]:
    found = selected.search_genes(view, gene)
    found = found[found["id"] == gene]
    if found.empty:
        return [details_heading(gene, ""), notice("This dataset has no such gene.", "warning")]
    shown = found.dropna(subset="vertex")
    links = [link_to(key, "node", key) for key in vertex_keys(shown)]
    status = ["It is in the network as ", *links] if links else f"It is {found['status'].iat[0]}."
    return [details_heading(found["label"].iat[0], gene), notice(status)]


def _heading(view: ContextView, vertex: pd.Series) -> list[Component]:
    cluster = link_to(
        f"cluster {vertex['cluster']}", "cluster", cluster_keys(view)[vertex["cluster"]]
    )
    role = "Context" if vertex["is_driver"] else "Driven gene"
    title = f"{vertex['label']} {vertex['state']}"
    return [details_heading(title, [f"{role} in ", cluster, f" · {vertex['id']}"])]


def _context(view: ContextView, vertex: pd.Series) -> list[Component]:
    context = view.contexts[view.contexts["vertex"] == vertex["vertex"]].iloc[0]
    found = selected.context_details(view, vertex["vertex"], HEATMAP_GENES)
    bound = "≤ " if context["p_is_bound"] else ""
    return [
        *_heading(view, vertex),
        facts(
            ("Samples", f"{context['samples']:,}", SAMPLES.explanation),
            ("Driven", f"{context['driven']:,}", DRIVEN.explanation),
            ("p", f"{bound}{context['p_value']:.2g}", P_VALUE.explanation),
            ("q", f"{context['q_value']:.2g}", Q_VALUE.explanation),
        ),
        *_samples_and_genes(found, found.genes.iloc[1:], "Driven genes"),
    ]


def _cluster(view: ContextView, name: str) -> list[Component]:
    cluster, keys = view.clusters.iloc[view.cluster_number(name)], cluster_keys(view)
    found = selected.cluster_details(view, name, HEATMAP_GENES)
    enriched = f"Enriched in {cluster['enriched_in']}" if cluster["enriched_in"] else "Not enriched"
    content: list[Component] = [
        details_heading(f"Cluster {name}", enriched if view.group_by else ""),
        facts(
            ("Contexts", f"{cluster['contexts']:,}", "Its drivers, each in one state."),
            ("Genes", f"{cluster['vertices']:,}", "Drivers and driven genes."),
            ("Samples", f"{cluster['samples']:,}", MEMBERS.explanation),
        ),
        html.Div(change_view("Open cluster", {"focus": keys[name], "draw": None})),
        _editing(view, name),
    ]
    for end, other, verb in (("source", "target", "Drives"), ("target", "source", "Driven by")):
        linked = view.cluster_edges[view.cluster_edges[end] == name].head(MOST_LISTED)
        links = [
            link_to(f"{cluster} ({count:,})", "cluster", keys[cluster])
            for cluster, count in zip(linked[other], linked["edges"], strict=True)
        ]
        if links:
            title = explained(verb, "Other clusters, and the number of edges between them.")
            content.append(html.Div([title, *links], className="names"))
    return [*content, *_samples_and_genes(found, found.genes, "Genes, drivers first")]


def _editing(view: ContextView, name: str) -> Component:
    keys, own = cluster_keys(view), view.contexts[view.contexts_in(name)]
    others = view.clusters[view.clusters["cluster"] != name]
    clusters = dict(zip(others["cluster"].map(keys), others["label"], strict=True))
    labels = own["driver_label"] + " " + own["state"]
    drivers = dict(zip(vertex_keys(own, "driver"), labels, strict=True))
    fields = {
        EditAction.NAME: dcc.Input("", "text", id=edit_field("name"), placeholder="A name for it"),
        EditAction.MERGE: dcc.Dropdown(
            clusters, id=edit_field("merge"), multi=True, placeholder="With clusters…"
        ),
        EditAction.SPLIT: dcc.Dropdown(
            drivers, id=edit_field("split"), multi=True, placeholder="Where loosest, or choose…"
        ),
    }
    rows = [
        html.Div(
            [field, html.Button(action.title(), id=edit_button(action.value))], className="edit"
        )
        for action, field in fields.items()
    ]
    body = html.Div([*rows, html.Div(id=EDIT_ERROR)], className="stack")
    return html.Details([html.Summary("Name, merge or split"), body], className="settings")


def _samples_and_genes(found: selected.Details, genes: pd.DataFrame, title: str) -> list[Component]:
    inside = found.samples[found.samples["inside"]]
    summary = counted(len(inside), "sample")
    if not pd.api.types.is_numeric_dtype(inside["group"]) and inside["group"].notna().any():
        common = inside["group"].value_counts().head(3)
        summary += ": " + ", ".join(f"{count} {group}" for group, count in common.items())
        summary += "…" if common.sum() < len(inside) else ""
    return [
        plot(heatmap_figure(found), id="heatmap"),
        html.Details([html.Summary(summary), html.P(", ".join(inside["sample"]))]),
        html.H3(title),
        _gene_list(genes),
    ]


def _gene_list(genes: pd.DataFrame) -> Component:
    first = genes.head(MOST_LISTED)
    rows: list[list[Content]] = [
        [
            link_to(f"{label} {state}", "node", key),
            *("" if pd.isna(n) else f"{n:.2f}" for n in rest),
        ]
        for key, (label, state, *rest) in zip(
            vertex_keys(first),
            first[["label", "state", "interference", "crosstalk"]].to_numpy(),
            strict=True,
        )
    ]
    if len(genes) > len(first):
        rows.append([f"and {len(genes) - len(first):,} more, in the Edges tab", "", ""])
    headings = [explained(each.heading, each.explanation) for each in (INTERFERENCE, CROSSTALK)]
    return listing(["", *headings], rows)
