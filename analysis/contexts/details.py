"""What is shown for a selected context or cluster, and where a searched gene is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Flags, Floats, Integers
from ..errors import InputError
from .states import NO_STATE, z_scores
from .view import ContextView

HEATMAP_GENES = 60
SEARCH_RESULTS = 20


@dataclass(frozen=True, eq=False)
class Details:
    samples: pd.DataFrame
    """Every sample, as the heatmap's columns: those `inside` first, then by `group`.

    `sample`, `inside`, `group` (for the annotation bar) and the cluster's `association_score`.
    """
    genes: pd.DataFrame
    """Rows of the view's `vertices`, the selection's drivers first, with three more columns.

    `drivers` counts the selected contexts that drive the gene; `interference` and `crosstalk`
    are the means over those, and missing where there is none.
    """
    z_scores: Floats
    """The heatmap: the first of `genes` × `samples`."""
    states: Floats
    """The same cells as −1, 0, 1 or NaN."""


def context_details(view: ContextView, vertex: int, heatmap_genes: int = HEATMAP_GENES) -> Details:
    """The context whose driver is this vertex."""
    chosen = view.contexts["vertex"].to_numpy() == vertex
    if not chosen.any():
        raise InputError("That gene drives no context at these settings.")
    context = int(chosen.argmax())
    scores = view.scores[view.vertex_clusters[context]]
    return _details(view, chosen, view.network.samples[context], scores, heatmap_genes)


def cluster_details(view: ContextView, cluster: str, heatmap_genes: int = HEATMAP_GENES) -> Details:
    """A cluster's drivers and all that they drive, also genes that are drawn in another cluster."""
    number, chosen = view.cluster_number(cluster), view.contexts_in(cluster)
    return _details(view, chosen, view.members[number], view.scores[number], heatmap_genes)


def drivers_of(view: ContextView, vertex: int) -> pd.DataFrame:
    """The edges that end at a vertex, the cleanest first."""
    edges = view.edges[view.edges["target_vertex"] == vertex]
    return edges.sort_values(["interference", "crosstalk"], ignore_index=True)


def search_genes(view: ContextView, text: str, limit: int = SEARCH_RESULTS) -> pd.DataFrame:
    """Genes whose symbol or id contains the text: exact matches first, then those on show.

    `id`, `label`, `vertex`, `state`, `cluster` and a `status` in words. A gene has a row for each
    of its vertices; one that is not in the network has a row without one, which says why.
    """
    genes = view.dataset.features.iloc[: len(view.dataset.expression.ids)]
    ids, names = genes["id"].str.lower(), genes["name"].str.lower()
    text = text.strip().lower()
    matches = ids.str.contains(text, regex=False) | names.str.contains(text, regex=False)
    rows = np.flatnonzero(matches & bool(text))
    inexact = ((ids != text) & (names != text)).to_numpy()[rows]
    rows = rows[np.lexsort((~np.isin(rows, view.vertices["row"]), inexact))][:limit]

    found = genes.iloc[rows][["row", "id", "name"]].rename(columns={"name": "label"})
    shown = view.vertices[["row", "vertex", "state", "cluster", "driven", "driven_by"]]
    found = found.merge(shown.astype({"vertex": "Int64"}), on="row", how="left")
    found["status"] = [
        _why_absent(view, row) if pd.isna(driven) else _role(driven, driven_by)
        for row, driven, driven_by in zip(found.row, found.driven, found.driven_by, strict=True)
    ]
    return found[["id", "label", "vertex", "state", "cluster", "status"]]


def _details(
    view: ContextView, contexts: Flags, inside: Flags, scores: Floats, heatmap_genes: int
) -> Details:
    network, count = view.network, len(view.vertices)
    edges = contexts[network.source]
    targets = network.target[edges]
    drivers = np.bincount(targets, minlength=count)
    divisor = np.where(drivers > 0, drivers, np.nan)
    interference = np.bincount(targets, network.interference[edges], count) / divisor
    crosstalk = np.bincount(targets, network.crosstalk[edges], count) / divisor

    own = np.flatnonzero(contexts)
    driven = np.setdiff1d(np.flatnonzero(drivers), own)
    driven = driven[np.lexsort(((interference + crosstalk)[driven], -drivers[driven]))]
    order = np.concatenate([own, driven])
    genes = view.vertices.assign(drivers=drivers, interference=interference, crosstalk=crosstalk)

    columns = _sample_order(view.groups, inside, scores)
    samples = pd.DataFrame(
        {
            "sample": view.dataset.samples,
            "inside": inside,
            "group": view.groups.array,
            "association_score": scores,
        }
    )
    drawn = network.vertices[order[:heatmap_genes]] // 3
    values = view.dataset.expression.values[view.result.genes.kept[drawn]]
    states = view.result.states[drawn][:, columns]
    return Details(
        samples=samples.iloc[columns].reset_index(drop=True),
        genes=genes.iloc[order].reset_index(drop=True),
        z_scores=z_scores(values)[:, columns],
        states=np.where(states == NO_STATE, np.nan, states),
    )


def _sample_order(groups: pd.Series, inside: Flags, scores: Floats) -> Integers:
    return np.lexsort((scores, groups.rank(na_option="bottom").to_numpy(), ~inside))


def _role(driven: float, driven_by: float) -> str:
    counts = {"drives": driven, "driven by": driven_by}
    return ", ".join(f"{role} {count:.0f}" for role, count in counts.items() if count)


def _why_absent(view: ContextView, row: int) -> str:
    result = view.result
    if row in result.genes.too_often_missing:
        return "not mined: too many values are missing"
    if row in result.genes.lesser_probes:
        return "not mined: another probe of this gene varies more"
    if row not in result.genes.kept:
        return f"not mined: not among the {len(result.states):,} most variable genes"
    own = np.flatnonzero(result.genes.kept[result.drivers // 3] == row)
    if not len(own):
        return "in no context at these settings"
    best = own[result.p_values[own].argmin()]
    return f"hidden by the filters: drives {result.driven[best]}, p = {result.p_values[best]:.2g}"
