"""Puts a view of the mined contexts on the shared analysis page."""

from functools import lru_cache

import pandas as pd
from dash import html

from analysis.arrays import Integers
from analysis.contexts.changes import edge_changes
from analysis.contexts.details import search_genes
from analysis.contexts.mining import mine_contexts
from analysis.contexts.parameters import ContextParameters, ViewSettings
from analysis.contexts.result import ContextResult
from analysis.contexts.view import ContextView, view_contexts
from analysis.enrichment.gene_sets import Groups
from analysis.enrichment.groups import context_groups
from analysis.reports.context_scene import cluster_map, context_scene, vertex_keys
from analysis.reports.methods.contexts import context_report
from analysis.reports.report import Report
from analysis.reports.scene import Json, Scene
from analysis.tables.wording import counted
from pages.analysis import gene_sets
from pages.analysis.parts import Details, Picture, Table
from pages.analysis.screen import MOST_SEARCH_RESULTS, Changes, Screen
from pages.analysis.selecting import select
from pages.components import Component, change_view, empty_state, facts, notice
from pages.contexts import controls, details, tables
from pages.contexts.cards import context_cards
from pages.contexts.conditioning import (
    Condition,
    condition_controls,
    condition_details,
    conditioned,
)
from pages.contexts.samples import drug_table
from pages.contexts.state import EditAction, Shown, edit_button
from workspace.analyses import CONTEXTS
from workspace.cluster_edits import UNEDITED, EditHistory

MOST_CLUSTERS_DRAWN = 150

_shared_view = lru_cache(maxsize=4)(view_contexts)
_shared_mining = lru_cache(maxsize=1)(mine_contexts)


class ContextScreen(Screen[ContextParameters]):
    settings = ContextParameters
    analysis = CONTEXTS
    group_title = "Cluster"

    @property
    def history(self) -> EditHistory:
        return EditHistory(self.folder)

    @property
    def condition(self) -> Condition:
        """The user's own, while nothing else is selected."""
        return Condition() if self.selection.of else self.address.read(Condition)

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

    def folded_controls(self) -> list[Component]:
        return [condition_controls(self.dataset, self.address.read(Condition))]

    def tabs(self) -> dict[str, str]:
        return {
            "clusters": "Clusters",
            "contexts": "Contexts",
            "edges": "Edges",
            "cluster_samples": "Samples",
            "sample_enrichment": "Enrichment",
            gene_sets.TAB: gene_sets.TITLE,
            **({"drugs": "Drugs"} if self.record.has_drugs else {}),
            **({"changes": "Gained and lost"} if self.is_subset else {}),
            "cluster_edges": "Hierarchy",
            "genes_left_out": "Left out",
        }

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

    def own_details(self) -> Details:
        if self.condition:
            return condition_details(self.view, self.condition, self.address)
        if self.selection.of or self.tab != "changes":
            return details.details(self.view, self.address, self.gene_sets)
        changes = self._changes()["change"]
        numbers = facts(
            (
                "Gained",
                f"{(changes == 'gained').sum():,}",
                "Edges that all the samples do not give.",
            ),
            (
                "Lost",
                f"{(changes == 'lost').sum():,}",
                "Edges of all the samples that are gone here.",
            ),
        )
        return Details([html.H2("Against all samples"), numbers])

    def own_table(self, tab: str) -> Table:
        view = self.view
        if tab == "changes":
            return tables.changes_table(self._changes())
        if tab != "drugs":
            return tables.table(view, tab, self.selection, self.gene_sets)
        if self.condition:
            return drug_table(view, conditioned(view, self.condition).inside)
        return drug_table(view, details.selected_samples(view, self.selection))

    def gene_rows(self) -> Integers:
        return self.view.result.genes.kept

    def gene_groups(self) -> Groups:
        return context_groups(self.view)

    def nodes_of(self, genes: Integers) -> list[str]:
        return vertex_keys(self.view.vertices[self.view.vertices["row"].isin(genes)])

    def search(self, text: str) -> list[tuple[str, Changes]]:
        found = search_genes(self.view, text, MOST_SEARCH_RESULTS).fillna({"state": ""})
        return [
            (f"{label} {state} · {status}", select("node", f"{state}:{gene}"))
            for gene, label, state, status in found[["id", "label", "state", "status"]].to_numpy()
        ]

    def subject_line(self) -> str:
        return f"contexts at p ≤ {self.view.settings.p_value:g}"

    def slider_title(self) -> str:
        return "P-value"

    def pinned(self) -> dict[str, list[str]]:
        return {"edits": [self.edit_state]}

    @property
    def has_selection(self) -> bool:
        return bool(self.selection.of or self.condition)

    def sample_level(self) -> str:
        annotation = f", with their {self.view.group_by}" if self.view.group_by else ""
        return (
            f"the names of all {len(self.dataset.samples):,} samples{annotation}, the clusters "
            "that they belong to, and their z-scores for the genes in the heatmaps."
        )

    def cards(self, scene: Scene, with_samples: bool) -> dict[str, Json]:
        return super().cards(scene, with_samples) | context_cards(self.view, scene, with_samples)

    def report(self, scene: Scene) -> Report:
        vertex = details.selected_vertex(self.view, self.selection)
        cluster, plots = "" if vertex is None else vertex["cluster"], self.details().plots
        # The report draws the heatmap of a selected cluster itself.
        own = (
            {"context_heatmap": plots["heatmap"]}
            if plots and self.selection.pick != "cluster"
            else {}
        )
        return context_report(
            self.view,
            self.provenance,
            scene,
            self.gene_sets.result,
            cluster=cluster,
            more_plots=own,
        )

    def _changes(self) -> pd.DataFrame:
        """Mining all the samples again takes a moment, so it needs no job."""
        result = _shared_mining(self.whole_dataset, self.with_all_samples)
        return edge_changes(_shared_view(self.whole_dataset, result, self.view.settings), self.view)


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
        elif len(drawn):
            caption.append(change_view("Map", {"draw": "map"}, title="One circle for each cluster"))
            if shown.unfolded:
                caption.append(change_view("Fold small ones", {"unfolded": None}))
            elif folded:
                caption.append(
                    change_view(f"Show {counted(folded, 'small one')}", {"unfolded": True})
                )
        if folded and (shown.unfolded or shown.draw == "map"):
            caption.append(notice(f"The largest {len(drawn)} are drawn."))
    if not whole:
        advice = "" if focused else " Open a cluster for more."
        caption.append(notice(f"Only the cleanest edges and their genes are drawn.{advice}"))
    return caption
