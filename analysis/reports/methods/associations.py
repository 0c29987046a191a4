"""What the reports of relevance networks and of rankings share."""

import numpy as np
import pandas as pd

from ...relevance.evidence.report import evidence_for
from ...relevance.evidence.warnings import confounder
from ...relevance.measure import Measure
from ...relevance.parameters import RankingParameters
from ...relevance.view import EdgeFilter, RelevanceView
from ...tables.dataset import Dataset
from ...tables.wording import counted
from ..relevance_plots import scatter_figure
from ..report import Graph
from ..scene import Json
from .wording import joined, paragraph, with_scale_named

MEASURES = {
    "pearson": "the squared Pearson correlation with its sign",
    "spearman": "the squared Spearman correlation with its sign",
    "mutual-information": "normalised mutual information over ten bins",
}


def association_graph(dataset: Dataset, nodes: pd.DataFrame, edges: pd.DataFrame) -> Graph:
    """From `node_table` and `edge_table`."""
    features = dataset.features
    keys, names = (features.kind + ":" + features.id).array, features.name.array[nodes.index]
    source, target = (keys[edges.index.get_level_values(end)] for end in (0, 1))
    return Graph(
        nodes.assign(name=names, label=names).set_axis(pd.Index(keys[nodes.index])),
        edges.drop(columns=["source_label", "target_label"])
        .reset_index(drop=True)
        .assign(
            source=source,
            target=target,
            interaction=np.where(edges.signed_r2 < 0, "negative", "positive"),
        ),
        directed=False,
    )


def measure_phrase(measure: Measure) -> str:
    adjusted = f", partial for {measure.adjust_for}" if measure.adjust_for else ""
    return (
        f"{MEASURES[measure.metric]}{adjusted} ({measure.label.symbol}), on the samples that "
        "both features have"
    )


def annotation_sentence(parameters: RankingParameters) -> str:
    return "Numeric and two-level annotations were included as features." * (
        parameters.annotation_nodes
    )


def strength_phrase(view: RelevanceView) -> str:
    metric, threshold = view.measure.label, f"{view.threshold:g}"
    if view.chosen.sign == "negative":
        return f"{metric.symbol} ≤ −{threshold}"
    both = metric.signed and view.chosen.sign == "both"
    return f"|{metric.symbol}| ≥ {threshold}" if both else f"{metric.symbol} ≥ {threshold}"


def key_sentences(view: RelevanceView) -> str:
    shapes = {"gene": "circles are genes", "drug": "squares are drugs"}
    shapes["annotation"] = "diamonds are annotations"
    kinds = dict.fromkeys(table.kind.value for table in view.dataset.tables)
    return paragraph(
        joined(shapes[kind] for kind in kinds).capitalize() + ".",
        f"An edge joins a pair with {strength_phrase(view)}, and is thicker the stronger it is.",
        "Grey edges are positive and orange ones negative." * view.measure.label.signed,
        "A dashed edge has a warning, such as resting on one sample.",
    )


def filter_flags(chosen: EdgeFilter) -> EdgeFilter:
    """A repeatable flag cannot list nothing, so that is spelt `--kinds none`."""
    nothing = () in (chosen.kinds, chosen.classes)
    return chosen.model_copy(update={"kinds": ("none",), "classes": None}) if nothing else chosen


def scatter_of(
    view: RelevanceView, first: int, second: int, colour: str | None
) -> tuple[Json, str]:
    """The plot behind an edge, and its caption. By default, colours show the confounder."""
    dataset, explained_by = view.dataset, view.chosen.explained_by
    evidence = evidence_for(dataset, first, second, view.measure, explained_by)
    x, y = dataset.features.name.iloc[[evidence.source, evidence.target]]
    colour = confounder(dataset, explained_by) if colour is None else colour
    caption = paragraph(
        f"{y} against {x} in {counted(evidence.shared, 'sample')}, with the least-squares line",
        f"({evidence.metric.symbol} = {evidence.value:.3f}).",
        f"Colours show {colour}." * (colour in dataset.annotations),
        "Named samples are exceptions to the trend, or the one that it depends on most.",
    )
    return with_scale_named(scatter_figure(dataset, evidence, colour), colour), caption
