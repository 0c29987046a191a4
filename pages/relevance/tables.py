"""The tabs under the network: each one's columns, and what a click on a row selects."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from analysis.relevance import tables
from analysis.relevance.changes import EdgeChanges
from analysis.relevance.metrics import Metric
from analysis.relevance.view import RelevanceView
from analysis.tables.dataset import Dataset
from analysis.tables.lookup import feature_key, find_feature
from pages.analysis.gene_sets import GeneSets
from pages.analysis.parts import Column, Selection, Table
from pages.analysis.selecting import select

NETWORK = Column("network", "Network", "Networks are numbered by size, largest first.", "d", 78)
SIZE = Column("size", "Size", "Genes and drugs together.", ",d", 70)
KIND = Column("kind", "Kind", width=85)
WARNINGS = Column("warnings", "Warnings", "Reasons to look at the scatter before believing it.")
CLASS = Column(
    "taxonomy", "Class", "Butte’s taxonomy: synonymy, drug–drug, or biological.", width=85
)
PAIR = [Column("source_name", "Feature"), Column("target_name", "Partner")]
SHARED = Column("n", "Samples", "The samples in which both were measured.", ",d", 78)
DENSITY = Column("density", "Density", "The share of its pairs that are linked.", ".2f", 85)
DEGREE = Column("degree", "Edges", "Its partners at or above the threshold.", ",d", 80)
ENTROPY = Column(
    "entropy",
    "Entropy",
    "How evenly its values fill their range, in bits: 3.32 is even, and near 0 is a lone outlier.",
    ".2f",
    90,
)
FEATURE = [Column("label", "Name"), Column("feature", "Id"), KIND]
COLUMNS = {
    "networks": [
        NETWORK,
        replace(SIZE, width=56),
        Column("genes", "Genes", "", ",d", 62),
        Column("drugs", "Drugs", "", ",d", 62),
        Column("edges", "Edges", "", ",d", 64),
        replace(DENSITY, width=70),
        CLASS,
        Column("best_connected", "Members"),
        Column("top_term", "What its genes do", "Its most enriched gene set."),
    ],
    "nodes": [*FEATURE, NETWORK, DEGREE, ENTROPY],
    "cliques": [NETWORK, SIZE, Column("names", "Members", "Each is linked to every other.")],
    "chance": [
        Column("threshold", "Threshold", "Click a row to move the slider there.", ".3f"),
        KIND,
        Column("observed", "Observed", "Edges at or above the threshold.", ",d"),
        Column("expected", "By chance", "Their mean number in shuffled data.", ",.2f"),
        Column("expected_sd", "SD", "How much that varies between permutations.", ",.2f"),
        Column(
            "fdr",
            "FDR",
            "By chance over observed, at its lowest here or at a looser threshold.",
            ".1%",
        ),
    ],
    "dropped": [*FEATURE, ENTROPY, Column("reason", "Why")],
}


def value_column(metric: Metric, name: str = "signed_r2", heading: str = "") -> Column:
    return Column(name, heading or metric.symbol.split()[-1], metric.explanation, ".4f", 72)


def changes_table(view: RelevanceView, changes: EdgeChanges) -> Table:
    rows, metric = _with_names(changes.table), view.measure.label
    columns = [
        *(Column("change", "Change", width=80), *PAIR, KIND),
        replace(value_column(metric, "before", "All samples"), width=100),
        replace(value_column(metric, "after", "These samples"), width=115),
    ]
    return Table(rows, columns, lambda at: _picking(view.dataset, "edge", rows.index[at]))


def table(view: RelevanceView, tab: str, selection: Selection, gene_sets: GeneSets) -> Table:
    edge_columns = [*PAIR, KIND, value_column(view.measure.label), SHARED, NETWORK, CLASS, WARNINGS]
    columns, picking = COLUMNS.get(tab, edge_columns), partial(_picking, view.dataset)
    chosen = [find_feature(view.dataset, key) for key in selection.of if selection.pick != "term"]
    networks = view.networks.of_feature[chosen]
    note = "_strongest_only" if view.cut_short else ""
    match tab:
        case "networks":
            terms = gene_sets.enrichment.by_group["top_term"].array
            rows = tables.network_table(view).assign(top_term=terms)
            lit = np.isin(rows.network, networks)
            return Table(rows, columns, lambda at: picking("network", rows.index[at]), lit, note)
        case "edges":
            rows, edges = _with_names(tables.edge_table(view)), view.edges
            if selection.pick == "network":
                lit = np.isin(rows.network, networks)
            else:
                lit = (edges.touching if len(chosen) == 1 else edges.among)(np.array(chosen))
            return Table(rows, columns, lambda at: picking("edge", rows.index[at]), lit, note)
        case "cliques":
            rows = tables.clique_table(view)
            lit = np.array([bool(chosen) and set(chosen) <= set(each) for each in rows.index], bool)
            return Table(rows, columns, lambda at: picking("clique", rows.index[at]), lit, note)
        case "chance":
            rows = tables.null_table(view).sort_values("threshold", ascending=False, kind="stable")
            lit = np.asarray(rows.threshold == round(view.threshold, 3))
            return Table(rows, columns, lambda at: {"threshold": rows.threshold.iat[at]}, lit)
    rows, note = (
        (tables.node_table(view), note) if tab == "nodes" else (tables.dropped_table(view), "")
    )
    whole = selection.pick == "network"
    lit = np.isin(view.networks.of_feature[rows.index], networks[networks > 0]) & whole
    lit |= np.isin(rows.index, chosen)
    return Table(rows, columns, lambda at: picking("node", rows.index[at]), lit, note)


def _picking(dataset: Dataset, pick: str, features: object) -> dict[str, object]:
    return select(pick, *(feature_key(dataset, int(each)) for each in np.ravel([features])))


def _with_names(edges: pd.DataFrame) -> pd.DataFrame:
    """A label where there is one, and else the id."""
    labels = {end: edges[f"{end}_label"] for end in ("source", "target")}
    return edges.assign(
        **{f"{end}_name": label.where(label != "", edges[end]) for end, label in labels.items()}
    )
