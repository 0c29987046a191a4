"""The tabs under the context network: each one's columns, and what a click on a row selects."""

import numpy as np
import pandas as pd

from analysis.contexts.view import ContextView
from analysis.reports.context_scene import cluster_keys, vertex_keys
from pages.analysis.gene_sets import GeneSets
from pages.analysis.parts import Column, Selection, Table
from pages.analysis.selecting import select

ENDS = ("source", "target")

CLUSTER = Column("cluster", "Cluster", width=85)
SAMPLES = Column("samples", "Samples", "The samples in which the driver has its state.", ",d", 80)
MEMBERS = Column("samples", "Samples", "The samples associated with it (Equation 4).", ",d", 80)
DRIVEN = Column("driven", "Driven", "The genes whose state goes with the driver’s.", ",d", 75)
P_VALUE = Column(
    "p_value",
    "p",
    "The chance that as many random samples drive as many genes. ≤ marks an upper bound.",
    ".2g",
    90,
    bound_by="p_is_bound",
)
Q_VALUE = Column("q_value", "q", "The false discovery rate, by Benjamini–Hochberg.", ".2g", 80)
INTERFERENCE = Column(
    "interference", "Interference", "The share of the context’s samples without that state.", ".2f"
)
CROSSTALK = Column("crosstalk", "Crosstalk", "The share of other samples with that state.", ".2f")
COLUMNS = {
    "clusters": [
        CLUSTER,
        Column("enriched_in", "Enriched in", "Samples of that group, of the cluster’s samples."),
        Column("top_term", "What its genes do", "Its most enriched gene set."),
        Column("contexts", "Contexts", "Its drivers, each in one state.", ",d", 85),
        Column("vertices", "Genes", "Drivers and driven genes.", ",d", 70),
        MEMBERS,
        Column("drivers", "Main drivers"),
    ],
    "contexts": [
        Column("driver_label", "Driver"),
        Column("driver", "Id"),
        Column("state", "State", width=75),
        *(SAMPLES, DRIVEN, P_VALUE, Q_VALUE, CLUSTER),
    ],
    "edges": [
        Column("source_label", "Driver"),
        Column("source_state", "State", width=75),
        Column("target_label", "Driven gene"),
        Column("target_state", "State", width=75),
        *(INTERFERENCE, CROSSTALK),
        Column("source_cluster", "Cluster", width=90),
    ],
    "cluster_samples": [
        CLUSTER,
        Column("sample", "Sample"),
        Column("group", "Annotation"),
        Column("association_score", "Score", "Equation 4: lower is more closely tied.", ".3f"),
    ],
    "sample_enrichment": [
        CLUSTER,
        Column("group", "Group"),
        Column("in_cluster", "In cluster", "Samples of this group in the cluster.", ",d", 90),
        Column("cluster_size", "Of", "The cluster’s annotated samples.", ",d", 55),
        Column("yates_p", "Yates p", "The paper’s test; it overstates tiny groups.", ".2g", 85),
        Column("fisher_p", "Fisher p", "The chance of at least this many.", ".2g", 85),
        Column("rank_p", "Rank p", "Mann–Whitney, cluster against the rest.", ".2g", 85),
        Q_VALUE,
        Column("enriched", "Enriched", "More than expected, with q below 0.05.", width=85),
    ],
    "cluster_edges": [
        Column("source", "From cluster"),
        Column("target", "To cluster"),
        Column("edges", "Edges", "From its drivers to the other’s genes.", ",d"),
        Column("driver_edges", "To drivers", "Those that end at a driver.", ",d"),
        Column("one_way", "One way", "No edge returns to a driver: the paper’s hierarchy."),
    ],
    "genes_left_out": [Column("label", "Gene"), Column("id", "Id"), Column("reason", "Why")],
}


def changes_table(changes: pd.DataFrame) -> Table:
    columns = [Column("change", "Change"), *COLUMNS["edges"][:4]]
    return Table(changes, columns, lambda at: select("gene", changes["source"].iat[at]))


def table(view: ContextView, tab: str, selection: Selection, gene_sets: GeneSets) -> Table:
    rows = view.downloads()[tab]
    if tab == "clusters":
        rows = rows.assign(top_term=gene_sets.enrichment.by_group["top_term"].array)
    columns = [column for column in COLUMNS[tab] if column.name in rows]
    chosen = view.vertices[np.isin(vertex_keys(view.vertices), selection.of)]
    whole = chosen["cluster"] if selection.pick == "cluster" else pd.Series([], dtype="str")

    def key(at: int, gene: str, state: str) -> str:
        return f"{rows[state].iat[at]}:{rows[gene].iat[at]}"

    if tab == "genes_left_out":
        return Table(rows, columns, lambda at: select("gene", rows["id"].iat[at]))
    if tab == "contexts":
        lit = view.contexts["vertex"].isin(chosen["vertex"]) | rows["cluster"].isin(whole)
        return Table(rows, columns, lambda at: select("node", key(at, "driver", "state")), lit)
    if tab == "edges":
        source, target = (view.edges[f"{end}_vertex"].isin(chosen["vertex"]) for end in ENDS)
        lit = source & target if selection.pick == "edge" else source | target
        return Table(
            rows,
            columns,
            lambda at: select("edge", *(key(at, end, f"{end}_state") for end in ENDS)),
            lit | rows["source_cluster"].isin(whole),
        )
    cluster, keys = rows["source" if tab == "cluster_edges" else "cluster"], cluster_keys(view)
    lit = cluster.isin(chosen["cluster"])
    return Table(rows, columns, lambda at: select("cluster", keys[cluster.iat[at]]), lit)
