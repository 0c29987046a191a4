"""Puts a relevance view on the shared analysis page."""

from functools import lru_cache

import numpy as np
from dash import html

from analysis.relevance.associations import Associations
from analysis.relevance.null import Null
from analysis.relevance.parameters import RelevanceParameters
from analysis.relevance.view import EdgeFilter, RelevanceView
from analysis.reports.relevance_scene import MOST_EDGES_DRAWN, relevance_scene
from analysis.tables.lookup import feature_key, find_feature, search_features
from pages.analysis.screen import MOST_SEARCH_RESULTS, Details, Picture, Screen, Table
from pages.components import Component, change_view, counted, empty_state, notice
from pages.relevance import controls, details, tables
from workspace.analyses import RELEVANCE

# The picture, the details and the table of one slider position are separate requests.
_shared_view = lru_cache(maxsize=8)(RelevanceView)


class RelevanceScreen(Screen):
    analysis = RELEVANCE
    tabs = tables.TABS
    search_hint = "Find a gene or drug"

    @property
    def view(self) -> RelevanceView:
        associations = self.required("associations", Associations)
        null = self.run.part("null", Null)
        return _shared_view(self.dataset, associations, null, self.address.read(EdgeFilter))

    def controls(self) -> list[Component]:
        return controls.controls(self.address.read(EdgeFilter), self.run.record.has_drugs)

    def legend(self) -> list[tuple[str, str]]:
        return [
            ("gene", "Gene"),
            *([("drug", "Drug")] if self.run.record.has_drugs else []),
            ("edge", "Positive correlation"),
            ("edge negative", "Negative correlation"),
            ("edge widening", "Thicker is stronger"),
        ]

    def picture(self) -> Picture:
        view = self.view
        shown = int(np.count_nonzero(view.in_focus.strength >= view.threshold))
        permutations = self.address.read(RelevanceParameters).permutations
        return Picture(
            relevance_scene(view),
            controls.slider(view),
            _caption(view, shown),
            controls.remarks(view, permutations),
            None if shown else _nothing_here(view),
        )

    def details(self) -> Details:
        return details.details(self.view, self.selection)

    def table(self, tab: str) -> Table:
        return tables.table(self.view, tab, self.selection)

    def search(self, text: str) -> dict[str, str]:
        dataset = self.dataset
        found = dataset.features.iloc[search_features(dataset, text)[:MOST_SEARCH_RESULTS]]
        return {
            feature_key(dataset, feature): " · ".join(dict.fromkeys(words))
            for feature, *words in zip(found.index, found.name, found.id, found.kind, strict=True)
        }


def _caption(view: RelevanceView, shown: int) -> list[Component]:
    caption: list[Component] = []
    if view.chosen.focus:
        name = view.dataset.features.name.iat[find_feature(view.dataset, view.chosen.focus)]
        caption.append(change_view("← All networks", {"focus": None, "scope": None}))
        heading = f"{view.chosen.scope.capitalize()} of {name}"
    else:
        heading = counted(view.networks.count, "network")
    caption.append(html.H2(f"{heading}, {counted(shown, 'edge')}"))
    if shown > MOST_EDGES_DRAWN:
        advice = "" if view.chosen.focus else " Select a network to open it."
        caption.append(
            notice(f"Only {MOST_EDGES_DRAWN:,} are drawn, the strongest of each kind.{advice}")
        )
    if view.cut_short:
        parts = [
            f"{kept:,} of {total:,} {controls.kind_name(kind)}"
            for kind, (kept, total) in view.cut_short.items()
        ]
        text = (
            f"Networks, tables and downloads hold only the strongest {' and '.join(parts)} edges. "
            "For all, raise the threshold or “Edges kept” under Analysis settings."
        )
        caption.append(notice(text, "warning"))
    return caption


def _nothing_here(view: RelevanceView) -> Component:
    if not view.visible_counts:
        return empty_state("No kind of edge is ticked", "Tick one under the slider.")
    heading = f"No edge reaches {view.threshold:g}"
    if not len(view.in_focus):
        return empty_state(heading, "These filters leave no edges. Try another kind or sign.")
    strongest = float(view.in_focus.strength.max())
    lower = np.floor(strongest * 100) / 100
    button = change_view(f"Lower the threshold to {lower:g}", {"threshold": lower})
    return empty_state(heading, f"The strongest here has |r̂²| = {strongest:.3f}.", button)
