"""What each analysis hands to `enrich`: its groups of genes, and the rows behind them."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..arrays import Integers

if TYPE_CHECKING:  # so that neither analysis has to import the other's kernels
    from ..contexts.view import ContextView
    from ..relevance.view import RelevanceView


def context_groups(view: "ContextView") -> dict[str, Integers]:
    """The genes of each cluster, in any state. The background is `result.genes.kept`."""
    rows = view.vertices["row"].to_numpy()
    return grouped(rows, view.vertex_clusters, view.clusters["cluster"].tolist())


def relevance_groups(view: "RelevanceView") -> dict[str, Integers]:
    """The genes of each network, by its number as text. A network of drugs has none."""
    networks = view.networks.of_feature[: len(view.dataset.expression.ids)]
    names = [str(number + 1) for number in range(view.networks.count)]
    return grouped(np.arange(len(networks)), networks - 1, names)


def relevance_rows(view: "RelevanceView") -> Integers:
    """The genes that passed the entropy filter: the background of `relevance_groups`."""
    return np.flatnonzero(view.associations.features.kept[: len(view.dataset.expression.ids)])


def grouped(rows: Integers, labels: Integers, names: list[str]) -> dict[str, Integers]:
    """The distinct rows whose label is 0, 1… under each name. Other labels are left out."""
    pairs = pd.DataFrame({"label": labels, "row": rows}).drop_duplicates()
    labels, rows = pairs.sort_values(["label", "row"]).to_numpy(np.int64).T
    bounds = np.searchsorted(labels, np.arange(len(names) + 1))
    return {name: rows[bounds[at] : bounds[at + 1]] for at, name in enumerate(names)}
