"""The tabs under the network: each one's columns, and what a click on a row selects."""

import numpy as np

from analysis.relevance import tables
from analysis.relevance.view import RelevanceView
from analysis.tables.lookup import feature_key, find_feature
from pages.analysis.screen import Column, Selection, Table
from pages.analysis.selecting import select

TABS = {
    "networks": "Networks",
    "edges": "Edges",
    "nodes": "Nodes",
    "cliques": "Cliques",
    "chance": "Chance",
    "dropped": "Left out",
}

NETWORK = Column("network", "Network", "Networks are numbered by size, largest first.", "d", 90)
SIZE = Column("size", "Size", "Genes and drugs together.", ",d", 70)
KIND = Column("kind", "Kind", width=100)
SIGNED_R2 = Column("signed_r2", "r̂²", "The squared correlation, with its sign.", ".4f", 85)
SHARED = Column("n", "Samples", "The samples in which both were measured.", ",d", 90)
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
        Column("genes", "Genes", "", ",d", 75),
        Column("drugs", "Drugs", "", ",d", 75),
        Column("edges", "Edges", "", ",d", 75),
        DENSITY,
        Column("largest_clique", "Clique", "The largest set found with all pairs linked.", "d", 75),
        Column("best_connected", "Members, best connected first"),
    ],
    "edges": [
        Column("source_label", "Name"),
        Column("source", "Id"),
        Column("target_label", "Partner"),
        Column("target", "Partner’s id"),
        KIND,
        SIGNED_R2,
        SHARED,
        NETWORK,
    ],
    "nodes": [*FEATURE, NETWORK, DEGREE, ENTROPY],
    "cliques": [NETWORK, SIZE, Column("names", "Members", "Each is linked to every other.")],
    "chance": [
        Column("threshold", "Threshold", "Click a row to move the slider there.", ".3f"),
        KIND,
        Column("observed", "Observed", "Edges at or above the threshold.", ",d"),
        Column("expected", "By chance", "Their mean number in shuffled data.", ",.2f"),
        Column("expected_sd", "SD", "How much that varies between permutations.", ",.2f"),
        Column("fdr", "FDR", "The share of the observed that chance would explain.", ".1%"),
    ],
    "dropped": [*FEATURE, ENTROPY, Column("reason", "Why")],
}


def table(view: RelevanceView, tab: str, selection: Selection) -> Table:
    dataset, columns = view.dataset, COLUMNS[tab]
    chosen = [find_feature(dataset, key) for key in selection.of]
    networks = view.networks.of_feature[chosen]
    note = "_strongest_only" if view.cut_short else ""

    def picking(pick: str, features: object) -> dict[str, object]:
        return select(pick, *(feature_key(dataset, int(each)) for each in np.ravel([features])))

    match tab:
        case "networks":
            rows = tables.network_table(view)
            lit = np.isin(rows.network, networks)
            return Table(rows, columns, lambda at: picking("network", rows.index[at]), lit, note)
        case "edges":
            rows, edges = tables.edge_table(view), view.edges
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
