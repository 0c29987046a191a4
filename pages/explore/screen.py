"""Puts a ranking, or the network among a pasted list, on the shared analysis page. No job runs."""

from functools import cached_property, lru_cache

import numpy as np
from dash import html

from analysis.arrays import Integers
from analysis.enrichment.gene_sets import Groups
from analysis.relevance.explore.names import FeatureList, features_listed
from analysis.relevance.explore.neighbourhood import neighbourhood, network_among
from analysis.relevance.explore.ranking import Ranking, rank_against
from analysis.relevance.parameters import RankingParameters
from analysis.relevance.view import EdgeFilter, RelevanceView
from analysis.reports.methods.listed import list_groups, list_report
from analysis.reports.methods.ranking import ranking_groups, ranking_report, ranking_rows
from analysis.reports.ranking_plots import volcano_figure
from analysis.reports.relevance_scene import relevance_scene
from analysis.reports.report import Report
from analysis.reports.scene import Scene
from analysis.tables.dataset import Dataset
from analysis.tables.lookup import find_feature
from analysis.tables.wording import listed
from pages.analysis import gene_sets
from pages.analysis.controls import search_box, slider_with_box
from pages.analysis.parts import Details, Picture, Table
from pages.analysis.screen import Changes
from pages.components import Component, change_view, empty_state, notice, plot
from pages.explore import controls
from pages.explore.controls import FRESH, Subject
from pages.explore.tables import ranking_table
from pages.relevance import details, tables
from pages.relevance.caption import caption, nothing_here
from pages.relevance.controls import slider, threshold_title
from pages.relevance.filters import doubt_filters
from pages.relevance.sharing import AssociationScreen

_shared_neighbourhood = lru_cache(maxsize=4)(neighbourhood)


class ExploreScreen(AssociationScreen[RankingParameters]):
    settings = RankingParameters
    search_hint = ""
    group_title = "Genes"

    @property
    def subject(self) -> Subject:
        return self.address.read(Subject)

    @cached_property
    def ranking(self) -> Ranking | None:
        if not self.subject.feature:
            return None
        feature = find_feature(self.dataset, self.subject.feature)
        return rank_against(self.dataset, feature, self.parameters)

    @property
    def view(self) -> RelevanceView:
        chosen = self.address.read(EdgeFilter)
        if self.ranking:
            return _shared_neighbourhood(self.ranking, chosen)
        return _among(self.dataset, self.subject.genes, self.parameters, chosen)

    @property
    def pasted(self) -> FeatureList:
        return features_listed(self.dataset, self.subject.genes)

    def tabs(self) -> dict[str, str]:
        kinds = [table.kind.value for table in self.dataset.tables] if self.subject.feature else []
        ranked = {kind: f"{kind.capitalize()}s" for kind in kinds}
        return ranked | {"edges": "Edges drawn", gene_sets.TAB: gene_sets.TITLE}

    def controls(self) -> list[Component]:
        return [
            html.H2("Start from a drug or gene"),
            search_box("Type its name or id"),
            controls.list_box(self.subject),
            slider_with_box(threshold_title(self.parameters)),
        ]

    def folded_controls(self) -> list[Component]:
        return [doubt_filters(self.dataset, self.address.read(EdgeFilter))]

    def picture(self) -> Picture:
        view, ranking = self.view, self.ranking
        scene = relevance_scene(view, ranking.feature if ranking else None)
        if ranking:
            name = self.dataset.features.name.iat[ranking.feature]
            volcano = [
                html.H3(f"Everything against {name}"),
                plot(volcano_figure(ranking), "volcano"),
            ]
            heading = caption(view, f"{name} and its best partners")
            return Picture(scene, slider(view), heading, volcano, nothing_here(view))
        found, missing = self.pasted.features, self.pasted.not_found
        remarks = (
            notice(f"Not in this dataset: {listed(missing, 30)}.", "warning") if missing else None
        )
        if len(found) < 2:
            return Picture(scene, slider(view), None, remarks, self._invitation())
        heading = caption(view, f"{len(found):,} from your list")
        return Picture(scene, slider(view), heading, remarks, nothing_here(view))

    def own_details(self) -> Details:
        if found := details.selected(self.view, self.address, self.gene_sets):
            if self.selection.pick == "node" and self.selection.of[0] != self.subject.feature:
                found.content.insert(
                    1, html.Div(self._start_from("Start from it", self.selection.of[0]))
                )
            return found
        if self.ranking:
            explained_by = self.view.chosen.explained_by
            return Details(controls.overview(self.ranking, explained_by, self.address))
        if not len(self.view.candidates):
            return Details([])
        strongest = details.edge_list(self.view, self.view.candidates)
        return Details([html.H2("Strongest pairs in your list"), strongest])

    def own_table(self, tab: str) -> Table:
        if self.ranking and tab != "edges":
            return ranking_table(self.ranking, tab, self.view.chosen.explained_by, self.selection)
        return tables.table(self.view, "edges", self.selection, self.gene_sets)

    def gene_rows(self) -> Integers:
        if self.ranking:
            return ranking_rows(self.ranking)
        return np.arange(len(self.dataset.expression.ids))

    def gene_groups(self) -> Groups:
        if self.ranking:
            return ranking_groups(self.ranking)
        return list_groups(self.view)

    def subject_line(self) -> str:
        if self.ranking:
            return f"what tracks {self.dataset.features.name.iat[self.ranking.feature]}"
        return f"the network among {len(self.pasted.features):,} features"

    def report(self, scene: Scene) -> Report:
        shared = self.parameters, self.provenance, scene, self.gene_sets.result
        edge, colour = self.selected_edge, self.colour
        if self.ranking:
            return ranking_report(self.ranking, *shared, self.view.chosen, edge=edge, colour=colour)
        return list_report(self.view, *shared, self.subject.genes, edge=edge, colour=colour)

    def on_found(self, key: str) -> Changes:
        return FRESH | {"feature": key, "reopen": True}

    def _start_from(self, text: str, key: str) -> Component:
        return change_view(text, self.on_found(key))

    def _invitation(self) -> Component:
        if self.subject.genes:
            return empty_state(
                "Fewer than two of these names were found", "Check the list on the left."
            )
        return empty_state(
            "What tracks your drug or gene?",
            "Search for it on the left to see every gene and drug ranked against it, or paste a "
            "list to see the network among its members.",
        )


@lru_cache(maxsize=4)
def _among(
    dataset: Dataset, text: str, parameters: RankingParameters, chosen: EdgeFilter
) -> RelevanceView:
    return network_among(dataset, features_listed(dataset, text).features, parameters, chosen)
