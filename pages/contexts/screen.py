"""Puts a view of the mined contexts on the shared analysis page."""

from functools import lru_cache

import pandas as pd
from dash import html

from analysis.contexts.details import search_genes
from analysis.contexts.parameters import ViewSettings
from analysis.contexts.result import ContextResult
from analysis.contexts.view import ContextView, view_contexts
from analysis.reports.context_scene import cluster_map, context_scene
from pages.analysis.screen import MOST_SEARCH_RESULTS, Details, Picture, Screen, Table
from pages.components import Component, change_view, counted, empty_state, notice
from pages.contexts import controls, details, tables
from pages.contexts.state import EditAction, Shown, edit_button
from workspace.analyses import CONTEXTS
from workspace.cluster_edits import UNEDITED, EditHistory

MOST_CLUSTERS_DRAWN = 150

_shared_view = lru_cache(maxsize=4)(view_contexts)


class ContextScreen(Screen):
    analysis = CONTEXTS
    tabs = tables.TABS
    search_hint = "Find a gene"

    @property
    def history(self) -> EditHistory:
        return EditHistory(self.run.workspace.datasets.folder(self.run.record.id))

    @property
    def edit_state(self) -> str:
        return self.address.read(Shown).edits or self.history.current()

    @property
    def view(self) -> ContextView:
        result, settings = self.required("contexts", ContextResult), self.address.read(ViewSettings)
        return _shared_view(
            self.dataset, result, settings, self.history.read(self.edit_state).edits
        )

    def controls(self) -> list[Component]:
        return controls.controls(self.dataset, self.address.read(ViewSettings))

    def legend(self) -> list[tuple[str, str]]:
        return [
            ("dot up", "Up"),
            ("dot down", "Down"),
            ("dot neutral", "Neutral"),
            ("dot driver", "Driver"),
            ("arrow", "Drives"),
            ("region", "Cluster"),
            ("region enriched", "Enriched: group’s samples / cluster’s"),
        ]

    def picture(self) -> Picture:
        view, shown = self.view, self.address.read(Shown)
        focus = details.vertex_at(view, shown.focus) if shown.focus else None
        clusters = view.clusters.head(MOST_CLUSTERS_DRAWN)
        if focus is not None:
            clusters = view.clusters[view.clusters["cluster"] == focus["cluster"]]
        elif not shown.unfolded and shown.draw == "genes":
            clusters = view.clusters[view.clusters["leading"]]
        names = clusters["cluster"].tolist()
        scene, whole = (
            (cluster_map(view, names), True) if shown.draw == "map" else context_scene(view, names)
        )
        remarks: list[Component] = [notice(view.explanation)] if view.explanation and names else []
        if self.edit_state != UNEDITED:
            remarks.append(
                html.Button("Undo the last cluster edit", id=edit_button(EditAction.UNDO))
            )
        return Picture(
            scene,
            controls.slider(view),
            _caption(view, shown, clusters, focus is not None, whole),
            html.Div([*remarks, *controls.enrichment_plot(view)], className="stack"),
            None if names else empty_state("No contexts here", view.explanation),
        )

    def details(self) -> Details:
        return details.details(self.view, self.selection)

    def table(self, tab: str) -> Table:
        return tables.table(self.view, tab, self.selection)

    def search(self, text: str) -> dict[str, str]:
        found = search_genes(self.view, text, MOST_SEARCH_RESULTS).fillna({"state": ""})
        return {
            f"{state}:{gene}": f"{label} {state} · {status}"
            for gene, label, state, status in found[["id", "label", "state", "status"]].to_numpy()
        }


def _caption(
    view: ContextView, shown: Shown, drawn: pd.DataFrame, focused: bool, whole: bool
) -> list[Component]:
    if focused:
        caption = [change_view("← All clusters", {"focus": None}), html.H2(drawn["label"].iat[0])]
    else:
        caption = [html.H2(counted(len(view.clusters), "cluster"))]
        folded = len(view.clusters) - len(drawn)
        if shown.draw == "map":
            caption.append(change_view("Show genes", {"draw": None}))
            caption.append(html.Span("A solid arrow is one way: a hierarchy.", className="muted"))
        elif len(drawn):
            caption.append(change_view("Map", {"draw": "map"}, title="One circle for each cluster"))
            if shown.unfolded:
                caption.append(change_view("Fold small ones", {"unfolded": None}))
            elif folded:
                caption.append(change_view(f"Show {folded:,} small ones", {"unfolded": True}))
        if folded and (shown.unfolded or shown.draw == "map"):
            caption.append(notice(f"The largest {len(drawn)} are drawn."))
    if not whole:
        advice = "" if focused else " Select a cluster to open it."
        caption.append(
            notice(f"Only the best connected genes and cleanest edges are drawn.{advice}")
        )
    return caption
