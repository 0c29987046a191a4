"""What a result shows at one slider position. Screen, downloads and command line all read this."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from pydantic import Field

from ..arrays import Flags, Integers, turns
from ..parameters import Parameters
from ..tables.dataset import Dataset
from ..tables.lookup import find_feature
from .associations import Associations
from .chance import EdgeCounts, starting_threshold
from .edges import Edges
from .evidence.taxonomy import CLASSES, ClassName, classes_of
from .evidence.warnings import EdgeWarnings, WarningName, warnings_of
from .histogram import step_of
from .measure import Measure
from .networks import Networks, find_networks
from .null import Null
from .tallies import Distribution, Tallies, tallies_of


class EdgeFilter(Parameters):
    """The part of a view that decides which edges count. It needs no new job."""

    threshold: float | None = Field(
        default=None,
        ge=0,
        le=1,
        title="Threshold",
        description="Keep pairs whose r̂² is at least this far from zero. r̂² is the squared "
        "correlation with the correlation’s sign.",
    )
    kinds: tuple[str, ...] | None = Field(
        default=None, title="Kinds", description="The kinds of edge to keep; all if not given."
    )
    sign: Literal["both", "positive", "negative"] = Field(
        default="both", title="Sign", description="Keep positive or negative correlations only."
    )
    hide: tuple[WarningName, ...] = Field(
        default=(), title="Hide", description="Leave out the edges that have this warning."
    )
    classes: tuple[ClassName, ...] | None = Field(
        default=None,
        title="Classes",
        description="The classes of Butte’s taxonomy to keep; all if not given.",
    )
    explained_by: str = Field(
        default="",
        title="Explained by",
        description="The annotation behind the warning “explained by tissue”; the first "
        "categorical one if not given.",
    )
    focus: str = Field(default="", title="Focus", description="A feature to open, as kind:id.")
    scope: Literal["network", "neighbours"] = Field(
        default="network", title="Scope", description="How much around the focus to open."
    )


@dataclass(frozen=True, eq=False)
class RelevanceView:
    dataset: Dataset
    associations: Associations
    null: Null | None
    chosen: EdgeFilter

    @property
    def measure(self) -> Measure:
        return self.associations.measure

    def warnings_of(self, edges: Edges) -> EdgeWarnings:
        return warnings_of(self.dataset, self.measure, edges, self.chosen.explained_by)

    def classes_of(self, edges: Edges) -> Integers:
        """Each edge's position in the taxonomy's `CLASSES`."""
        return classes_of(self.dataset, edges)

    @cached_property
    def start(self) -> tuple[float, str]:
        """The threshold that suits this result, whatever the filters, and why."""
        features = int(self.associations.features.kept.sum())
        return starting_threshold(
            tallies_of(self.associations, self.null, None, "both").counts, features
        )

    @property
    def threshold(self) -> float:
        return self.start[0] if self.chosen.threshold is None else self.chosen.threshold

    @property
    def counts(self) -> list[EdgeCounts]:
        """Of every kind, hidden or not, with the chosen sign; whatever the warnings and classes."""
        return self._tallies.counts

    @property
    def visible_counts(self) -> list[EdgeCounts]:
        return [self.counts[number] for number in self._tallies.visible]

    @cached_property
    def candidates(self) -> Edges:
        """The kept edges that pass the filters, above the threshold or not."""
        return self._trusted(self._tallies.edges)

    @cached_property
    def edges(self) -> Edges:
        return self._trusted(self._tallies.edges.at_or_above(self.threshold))

    @property
    def hidden(self) -> int:
        """How many edges at the threshold the filters on warnings and classes take away."""
        return len(self._tallies.edges.at_or_above(self.threshold)) - len(self.edges)

    def beyond_bound(self, edges: Edges) -> Flags:
        """Which of these would pass the filters, but are not among the strongest that were kept."""
        if not self.cut_short:
            return np.zeros(len(edges), bool)
        kept, kinds = self.associations.features.kept, self.dataset.features.kind.to_numpy()
        short = np.isin(kinds[edges.source] + "-" + kinds[edges.target], [*self.cut_short])
        passing = self._trusted(
            self._tallies.signed(edges[short & kept[edges.source] & kept[edges.target]])
        )
        return np.isin(edges.keys, passing.keys)

    @cached_property
    def networks(self) -> Networks:
        return find_networks(self.edges, len(self.dataset.features))

    @cached_property
    def in_focus(self) -> Edges:
        """The candidates around the focus, in the order in which they deserve to be drawn."""
        if not self.chosen.focus:
            return self._kinds_in_turn(self.candidates)
        centre = find_feature(self.dataset, self.chosen.focus)
        if self.chosen.scope == "network":
            network = self.networks.of_feature[centre]
            members = self.networks.members(network) if network else centre
            return self._kinds_in_turn(self.candidates[self.candidates.touching(members)])
        spokes = self.edges[self.edges.touching(centre)]
        own = self.candidates.touching(centre)
        wanted = own | self.candidates.among(np.union1d(spokes.source, spokes.target))
        edges = self.candidates[wanted]
        return edges[np.lexsort((~own[wanted], edges.strength < self.threshold))]

    @cached_property
    def cut_short(self) -> dict[str, tuple[int, int]]:
        """Edges kept and edges there are, for each visible kind whose bound cuts in here."""
        short = {}
        for number, kind in self._tallies.visible.items():
            kept = len(self._tallies.signed(kind.strongest).at_or_above(self.threshold))
            total = int(self.counts[number].observed[step_of(self.threshold)])
            if self.threshold < kind.complete_from and kept < total:
                short[kind.kind] = kept, total
        return short

    @property
    def strongest(self) -> float:
        """The strength of the strongest edge of the visible kinds."""
        kinds = self._tallies.visible.values()
        return max((float(kind.strongest[:1].strength.sum()) for kind in kinds), default=0)

    @property
    def loosest(self) -> float:
        """The lowest threshold at which some kind still has all its edges kept."""
        floors = [kind.complete_from for kind in self.associations.kinds if len(kind.strongest)]
        return min(floors, default=0)

    def distribution(self, bins_per_side: int = 50) -> Distribution:
        return self._tallies.distribution(bins_per_side)

    @property
    def _tallies(self) -> Tallies:
        return tallies_of(self.associations, self.null, self.chosen.kinds, self.chosen.sign)

    def _trusted(self, edges: Edges) -> Edges:
        if self.chosen.classes is not None:
            wanted = np.array([name in self.chosen.classes for name in CLASSES])
            edges = edges[wanted[self.classes_of(edges)]]
        if self.chosen.hide:
            edges = edges[~self.warnings_of(edges).has(*self.chosen.hide)]
        return edges

    def _kinds_in_turn(self, edges: Edges) -> Edges:
        """Above the threshold kinds take turns, or drug families would crowd out the rare links."""
        above = edges.at_or_above(self.threshold)
        types = self.dataset.features.kind.factorize()[0]
        kinds = types[above.source] * len(types) + types[above.target]
        order = np.arange(len(edges))
        order[: len(above)] = np.argsort(turns(kinds), kind="stable")
        return edges[order]
