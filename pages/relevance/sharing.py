"""What leaves with a shared view of associations, on the relevance and Explore pages alike."""

from abc import abstractmethod
from dataclasses import replace

from analysis.relevance.evidence.warnings import confounder
from analysis.relevance.view import RelevanceView
from analysis.reports.scene import Json, Scene
from analysis.tables.lookup import find_feature
from analysis.tables.wording import listed
from pages.analysis.cards import sample_values
from pages.analysis.screen import Screen, Settings
from pages.relevance.evidence import colour_of


class AssociationScreen(Screen[Settings]):
    @property
    @abstractmethod
    def view(self) -> RelevanceView: ...

    @property
    def selected_edge(self) -> tuple[int, int] | None:
        if self.selection.pick != "edge" or len(self.selection.of) != 2:
            return None
        first, second = (find_feature(self.dataset, key) for key in self.selection.of)
        return first, second

    @property
    def colour(self) -> str:
        return colour_of(self.dataset, self.address)

    def slider_title(self) -> str:
        return f"Threshold on {self.view.measure.label.symbol}"

    def pinned(self) -> dict[str, list[str]]:
        return {"threshold": [str(self.view.threshold)]}

    def sample_level(self) -> str:
        explaining = confounder(self.dataset, self.view.chosen.explained_by)
        shown = {self.colour, explaining * bool(self.selected_edge)} - {""}
        annotations = f", with their {listed(sorted(shown))}" if shown else ""
        return (
            f"the names of all {len(self.dataset.samples):,} samples{annotations}, and their "
            "values for each node that the slider can show, for the scatter plots."
        )

    def shareable(self, scene: Scene) -> Scene:
        """Without the annotation nodes that only a looser threshold would show."""
        shown = {
            edge[end]
            for edge in scene.edges
            if edge["level"] >= scene.cut
            for end in ("source", "target")
        }
        nodes = [
            node
            for node in scene.nodes
            if node["id"] in shown or not node["id"].startswith("annotation:")
        ]
        kept = {node["id"] for node in nodes}
        edges = [edge for edge in scene.edges if {edge["source"], edge["target"]} <= kept]
        return replace(scene, nodes=nodes, edges=edges)

    def sample_values(self, scene: Scene) -> Json:
        keys = {node["id"] for node in scene.nodes}
        return sample_values(self.dataset, keys, self.colour)
