"""Puts a relevance view on the shared analysis page."""

from dataclasses import replace
from functools import lru_cache

from dash import html

from analysis.arrays import Integers
from analysis.enrichment.gene_sets import Groups
from analysis.enrichment.groups import relevance_groups, relevance_rows
from analysis.relevance.associations import Associations, find_associations, with_every_edge
from analysis.relevance.changes import EdgeChanges, edge_changes
from analysis.relevance.null import Null
from analysis.relevance.parameters import RelevanceParameters
from analysis.relevance.view import EdgeFilter, RelevanceView
from analysis.reports.methods.relevance import relevance_report
from analysis.reports.relevance_scene import relevance_scene
from analysis.reports.report import Report
from analysis.reports.scene import Scene
from pages.analysis import gene_sets
from pages.analysis.parts import Details, Picture, Table
from pages.components import Component, facts, notice
from pages.relevance import controls, details, tables
from pages.relevance.caption import caption, nothing_here
from pages.relevance.filters import doubt_filters
from pages.relevance.sharing import AssociationScreen
from workspace.analyses import RELEVANCE
from workspace.runs import Run

# The command line writes more, without holding up a server.
MOST_EXPORTED = 1_000_000

# The picture, the details and the table of one slider position are separate requests.
_shared_view = lru_cache(maxsize=8)(RelevanceView)
_shared_changes = lru_cache(maxsize=2)(edge_changes)
_shared_pass = lru_cache(maxsize=1)(find_associations)


class RelevanceScreen(AssociationScreen[RelevanceParameters]):
    settings = RelevanceParameters
    analysis = RELEVANCE
    search_hint = "Find a gene or drug"
    group_title = "Network"

    @property
    def chosen(self) -> EdgeFilter:
        return self.address.read(EdgeFilter)

    @property
    def view(self) -> RelevanceView:
        associations = self.required("associations", Associations)
        null = self.run.part("null", Null) if self.run else None
        return _shared_view(self.dataset, associations, null, self.chosen)

    def tabs(self) -> dict[str, str]:
        return {
            "networks": "Networks",
            "edges": "Edges",
            "nodes": "Nodes",
            "cliques": "Cliques",
            gene_sets.TAB: gene_sets.TITLE,
            **({"changes": "Gained and lost"} if self.is_subset else {}),
            "chance": "Chance",
            "dropped": "Left out",
        }

    def controls(self) -> list[Component]:
        return controls.controls(self.chosen, self.dataset, self.parameters)

    def folded_controls(self) -> list[Component]:
        return [doubt_filters(self.dataset, self.chosen)]

    def picture(self) -> Picture:
        view = self.view
        remarks = controls.remarks(view, self.parameters.permutations)
        slider = controls.slider(view) | {"counts": controls.counts(view)}
        return Picture(relevance_scene(view), slider, caption(view), remarks, nothing_here(view))

    def own_details(self) -> Details:
        if found := details.selected(self.view, self.address, self.gene_sets):
            return found
        if self.tab != "changes":
            return Details(details.overview(self.view))
        changes = self._changes()
        numbers = facts(
            ("Gained", f"{len(changes.gained):,}", "Edges here that all the samples do not give."),
            ("Lost", f"{len(changes.lost):,}", "Edges of all the samples that are gone here."),
            ("Kept", f"{changes.kept:,}", "Edges at this threshold either way."),
        )
        short = "Only the strongest edges were kept, so there may be more."
        return Details(
            [html.H2("Against all samples"), numbers, None if changes.complete else notice(short)]
        )

    def own_table(self, tab: str) -> Table:
        if tab == "changes":
            return tables.changes_table(self.view, self._changes())
        return tables.table(self.view, tab, self.selection, self.gene_sets)

    def gene_rows(self) -> Integers:
        return relevance_rows(self.view)

    def gene_groups(self) -> Groups:
        return relevance_groups(self.view)

    def subject_line(self) -> str:
        return f"relevance networks at {self.view.threshold:g}"

    def report(self, scene: Scene) -> Report:
        view = self.view
        # An export holds every edge, also where the page keeps only the strongest.
        whole = with_every_edge(view.dataset, view.associations, view.threshold, most=MOST_EXPORTED)
        chosen = view.chosen.model_copy(update={"threshold": view.threshold})
        view = replace(view, associations=whole, chosen=chosen)
        terms = replace(self.gene_sets, groups=lambda: relevance_groups(view)).result
        return relevance_report(
            view,
            self.parameters,
            self.provenance,
            scene,
            terms,
            edge=self.selected_edge,
            colour=self.colour,
        )

    def _changes(self) -> EdgeChanges:
        """Against the stored result for all samples, or else one pass over them, with no null."""
        parameters, view = self.with_all_samples, self.view
        dataset = parameters.prepare(self.whole_dataset)
        stored = Run(self.workspace, RELEVANCE, self.record, parameters).part(
            "associations", Associations
        )
        chosen = view.chosen.model_copy(update={"threshold": view.threshold})
        before = _shared_view(dataset, stored or _shared_pass(dataset, parameters), None, chosen)
        return _shared_changes(before, view)
