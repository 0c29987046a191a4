"""Puts a comparison on the shared analysis page."""

from functools import cached_property, lru_cache
from typing import Literal

from dash import html

from analysis.arrays import Integers
from analysis.comparison.figure import BAYESIAN, RELEVANCE
from analysis.comparison.job import Comparison
from analysis.comparison.parameters import CompareParameters, CompareSettings
from analysis.comparison.view import ComparisonView
from analysis.contexts.view import chosen_annotation
from analysis.enrichment.gene_sets import Groups
from analysis.parameters import Parameters
from analysis.reports.comparison_plots import METHOD_TITLES, conventional_figure, overlap_figure
from analysis.reports.comparison_scene import MOST_EDGES_DRAWN, comparison_scene
from analysis.reports.methods.comparison import comparison_report
from analysis.reports.report import Report
from analysis.reports.scene import Json, Scene
from analysis.tables.lookup import find_feature
from analysis.tables.wording import counted
from pages.analysis import gene_sets
from pages.analysis.cards import card
from pages.analysis.controls import field_title, fold, slider_with_box, view_control
from pages.analysis.parts import Details, Picture, Table
from pages.analysis.screen import Screen
from pages.compare import details, tables
from pages.components import Component, change_view, empty_state, notice, plot
from workspace.analyses import COMPARISON
from workspace.cluster_edits import EditHistory

DRAWINGS = {"network": "Bayesian network", "genes": "Gene overlap", "samples": "Sample overlap"}

_shared_view = lru_cache(maxsize=4)(ComparisonView)


class Shown(Parameters):
    draw: Literal["network", "genes", "samples"] = "network"
    focus: str = ""
    """A gene whose Bayesian component is opened alone."""


class CompareScreen(Screen[CompareParameters]):
    settings = CompareParameters
    analysis = COMPARISON
    group_title = "Group"

    @property
    def chosen(self) -> CompareSettings:
        return self.address.read(CompareSettings)

    @property
    def edit_state(self) -> str:
        return self.address.get("edits") or EditHistory(self.folder).current()

    @cached_property
    def view(self) -> ComparisonView:
        result = self.required("comparison", Comparison)
        edits = EditHistory(self.folder).read(self.edit_state).edits
        return _shared_view(self.dataset, result, self.chosen, self.gene_sets.background, edits)

    def tabs(self) -> dict[str, str]:
        return {
            "groups": "Groups",
            "bayesian_edges": "Edges",
            "overlaps": "Overlaps",
            gene_sets.TAB: gene_sets.TITLE,
            "conventional_clusters": "Sample clusters",
            "conventional_enrichment": "Their enrichment",
        }

    def controls(self) -> list[Component]:
        chosen = self.chosen
        return [
            slider_with_box(field_title(chosen, "likelihood")),
            html.B(id="count-bayesian", className="live-count"),
            *(
                view_control(chosen, name)
                for name in ("weighting", "either_direction", "overlap_cut")
            ),
        ]

    def folded_controls(self) -> list[Component]:
        annotation = chosen_annotation(self.dataset, self.chosen)
        chosen = self.chosen.model_copy(
            update={"group_by": "" if annotation is None else annotation.name}
        )
        names = ["components", "min_component_size", "p_value", "resolution", "threshold"]
        names += ["sample_clusters", "group_by"]
        return [
            fold("What is compared", *(view_control(chosen, name, self.dataset) for name in names))
        ]

    def picture(self) -> Picture:
        view, shown, component = self.view, self.address.read(Shown), ""
        if shown.focus:
            rows = view.nodes["row"] == find_feature(self.dataset, shown.focus)
            component = next(iter(view.nodes["component"][rows]), "")
        caption: list[Component] = [
            change_view(
                title,
                {"draw": name, "focus": None},
                className="primary" * (name == shown.draw and not component),
            )
            for name, title in DRAWINGS.items()
        ]
        edges = int((view.edges["component"] == component).sum()) if component else len(view.edges)
        if component:
            caption.append(html.H2(f"{component}, {counted(edges, 'edge')}"))
        if shown.draw == "network" and edges > MOST_EDGES_DRAWN:
            caption.append(
                notice(f"The likeliest {MOST_EDGES_DRAWN:,} of {edges:,} edges are drawn.")
            )
        remarks: list[Component] = [notice(note) for note in view.notes]
        if view.is_one_giant and (cure := view.breaking_likelihood):
            remarks.append(change_view(f"Set the likelihood to {cure:g}", {"likelihood": cure}))
        slider = {
            "name": "likelihood",
            "value": view.settings.likelihood,
            "min": 0,
            "max": 0.95,
            "step": 0.05,
            "marks": {f"{tick:g}": f"{tick:g}" for tick in (0, 0.25, 0.5, 0.75, 0.95)},
            "steps": view.likelihood_steps().to_dict("list"),
        }
        scene = comparison_scene(view, component)
        return Picture(
            scene, slider, caption, html.Div(remarks, className="stack"), self._overlay(shown)
        )

    def own_details(self) -> Details:
        return details.details(self.view, self.address, self.gene_sets)

    def own_table(self, tab: str) -> Table:
        return tables.table(self.view, tab, self.selection)

    def gene_rows(self) -> Integers:
        return self.required("comparison", Comparison).rows

    def gene_groups(self) -> Groups:
        return {
            name: rows for each in self.view.terms.values() for name, rows in each.groups.items()
        }

    def subject_line(self) -> str:
        return "contexts against other methods"

    def slider_title(self) -> str:
        return "Edge likelihood"

    def pinned(self) -> dict[str, list[str]]:
        return {"edits": [self.edit_state]}

    def sample_level(self) -> str:
        return "the names of the selected cluster’s samples." * (self.selection.pick == "samples")

    def cards(self, scene: Scene, with_samples: bool) -> dict[str, Json]:
        cards = super().cards(scene, with_samples)
        for method, terms in self.view.terms.items():
            for name, rows in terms.groups.items():
                genes = html.P(", ".join(self.dataset.features.name.take(rows)))
                cards |= card(
                    "group",
                    [method, name],
                    self.nodes_of(rows),
                    f"{METHOD_TITLES[method]} {name}",
                    genes,
                )
        return cards

    def report(self, scene: Scene) -> Report:
        return comparison_report(self.view, self.provenance, scene)

    def _overlay(self, shown: Shown) -> Component | None:
        view = self.view
        if shown.draw == "network":
            return (
                None
                if len(view.edges)
                else empty_state("No edge is this likely", "Lower the slider.")
            )
        if view.contexts.clusters.empty:
            return empty_state("No contexts to compare with", view.contexts.explanation)
        if shown.draw == "samples":
            return html.Div(plot(conventional_figure(view), "sample-overlap"), className="figures")
        figures = [
            plot(overlap_figure(view, method), f"{method}-overlap")
            for method in (BAYESIAN, RELEVANCE)
            if view.terms[method].groups
        ]
        nothing = empty_state("No component is large enough", "Lower the slider.")
        return html.Div(figures, className="figures") if figures else nothing
