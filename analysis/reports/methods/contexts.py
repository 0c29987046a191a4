"""The report of context mining."""

from collections.abc import Mapping

import pandas as pd

from ...contexts.details import cluster_details
from ...contexts.states import holds_states
from ...contexts.view import ContextView
from ...tables.wording import counted
from ..context_plots import enrichment_figure, heatmap_figure
from ..context_scene import MAP_LEGEND, vertex_keys
from ..report import Graph, Provenance, Report
from ..scene import Json, Scene
from . import wording
from .command import command_line, edit_files
from .gene_sets import CAPTION, GeneSetResult
from .wording import paragraph


def context_tables(view: ContextView, gene_sets: GeneSetResult) -> dict[str, pd.DataFrame]:
    return view.downloads() | {"gene_set_enrichment": gene_sets.terms.unfolded}


def context_report(
    view: ContextView,
    provenance: Provenance,
    scene: Scene,
    gene_sets: GeneSetResult,
    *,
    cluster: str = "",
    more_plots: Mapping[str, Json] | None = None,
) -> Report:
    """`cluster` is the one whose heatmap is drawn; by default the largest."""
    parameters, graph = view.result.parameters, _graph(view)
    plots, captions = {}, {"gene_sets": CAPTION}
    if view.group_by and len(view.samples):
        plots["enrichment"] = enrichment_figure(view)
        captions["enrichment"] = (
            f"The leading clusters against {view.group_by}. A dot’s area grows with the samples "
            f"that they share; blue marks enrichment at q < {view.settings.max_q:g}."
        )
    if len(view.clusters):
        cluster = cluster or view.clusters["cluster"].iat[0]
        details = cluster_details(view, cluster)
        plots["heatmap"] = wording.with_scale_named(heatmap_figure(details), view.group_by or "")
        captions["heatmap"] = paragraph(
            f"Z-scores of {len(details.z_scores):,} of the {counted(len(details.genes), 'gene')} "
            f"of cluster {cluster}, drivers first. Its "
            f"{counted(int(details.samples['inside'].sum()), 'sample')} are left of the line.",
            f"The bar above shows {view.group_by}." * bool(view.group_by),
        )
    plots |= gene_sets.plots("Cluster") | dict(more_plots or {})

    methods = paragraph(
        wording.data_sentences(provenance, view.dataset, parameters, drugs=False),
        mining_sentences(view),
        gene_sets.sentences(provenance, "The genes of each cluster"),
        wording.software_sentence(parameters.seed),
    )
    title = wording.titled("Cellular contexts", provenance)
    network = paragraph(
        f"{title} in {counted(len(view.dataset.samples), 'sample')}, at p ≤ "
        f"{view.settings.p_value:g}.",
        _key(view, scene, graph),
    )
    edits, files = edit_files(view.edits, provenance)
    settings = parameters, view.settings, gene_sets.settings
    return Report(
        title=title,
        scene=scene,
        graph=graph,
        plots=plots,
        tables=context_tables(view, gene_sets),
        methods=methods,
        figure_legend=wording.legends(network, plots, captions, more_plots),
        references=wording.references_in(methods),
        command=command_line("contexts", provenance, settings, {"edits": edits}, drugs=False),
        command_files=files,
    )


def mining_sentences(view: ContextView) -> str:
    parameters, settings, counts = view.result.parameters, view.settings, view.counts()
    missing, probes = counts["genes_too_often_missing"], counts["lesser_probes"]
    driven = f" and at least {settings.min_driven:,} driven genes" * (settings.min_driven > 1)
    clustering = (
        f"Louvain’s method (Blondel et al. 2008; resolution {settings.resolution:g})"
        if settings.resolution
        else "connected components"
    )
    return paragraph(
        f"Genes missing in over {100 * parameters.max_missing:g}% of the samples were left out "
        f"({missing:,})." * bool(missing),
        f"Each gene kept its most variable probe ({probes:,} left out)." * bool(probes),
        f"The {counted(counts['genes'], 'gene')} of highest variance were mined for cellular "
        "contexts (Sen et al. 2009).",
        _states(view),
        f"A gene in a state was a candidate driver if it had that state in at least "
        f"{parameters.min_samples:,} and at most {100 * parameters.max_share:g}% of the samples "
        f"({counted(counts['candidates'], 'candidate')}). It drove another gene when interference "
        f"was below {parameters.interference:g}, crosstalk below {parameters.crosstalk:g} and the "
        f"hypergeometric p-value of their overlap below {parameters.overlap_p:g}.",
        f"Each context’s p-value came from {counted(parameters.resamples, 'random set')} of as "
        "many samples or, where none drove as many genes, from Markov’s bound if that was lower.",
        f"At p ≤ {settings.p_value:g}{driven} there were {counted(counts['contexts'], 'context')} "
        f"and {counted(counts['edges'], 'edge')}, in {counted(counts['clusters'], 'cluster')} "
        f"found by {clustering}.",
        f"That count follows {counted(len(view.edits.regroupings), 'manual edit')} that merged or "
        "split clusters." * bool(view.edits.regroupings),
        "A sample belonged to a cluster when its association score was below "
        f"{settings.association:g}.",
        _enrichment(view, counts["enriched_pairs"]),
    )


def _states(view: ContextView) -> str:
    parameters = view.result.parameters
    if holds_states(view.dataset.expression.values[view.result.genes.kept]):
        return "The table’s values of −1, 0 and 1 were used as the states down, neutral and up."
    if parameters.states == "fold-change":
        among = f" in the samples with {parameters.reference_column}={parameters.reference_group}"
        return (
            f"A value was up or down when it was at least {parameters.fold_change:g}-fold from its "
            f"gene’s median{among * bool(parameters.reference_column)}, and otherwise neutral."
        )
    humps = (
        f"; a gene whose best split in two explained at least {100 * parameters.two_humps:g}% of "
        "its variance was cut there instead"
    )
    return (
        f"A value was up at z ≥ {parameters.z_score:g}, down at z ≤ −{parameters.z_score:g} and "
        f"otherwise neutral{humps * (parameters.two_humps < 1)}."
    )


def _enrichment(view: ContextView, enriched: int) -> str:
    if not view.group_by:
        return ""
    numeric = pd.api.types.is_numeric_dtype(view.groups)
    test = "two-sided Mann–Whitney" if numeric else "one-sided Fisher"
    return (
        f"Clusters were tested against {view.group_by} by {test} tests, corrected over all pairs "
        f"of cluster and group (Benjamini and Hochberg 1995): {counted(enriched, 'pair')} had "
        f"q < {view.settings.max_q:g}."
    )


def _key(view: ContextView, scene: Scene, graph: Graph) -> str:
    labels = (
        f"Blue clusters are enriched in a group of {view.group_by}; their titles give that "
        "group’s samples over the cluster’s."
    ) * bool(view.group_by)
    if scene.legend == MAP_LEGEND:
        return paragraph(
            f"Circles are {len(scene.nodes):,} of the {counted(len(view.clusters), 'cluster')}, "
            "larger with more genes. An arrow means that one’s drivers drive the other’s genes; "
            "it is solid where they drive its drivers and none return.",
            labels,
        )
    return paragraph(
        "A node is a gene in a state: up (orange), down (blue) or neutral (grey). Large nodes are "
        "drivers, and edges join them to the genes that they drive. Frames enclose clusters.",
        labels,
        wording.drawn_sentence(scene, len(graph.nodes), len(graph.edges)),
    )


def _graph(view: ContextView) -> Graph:
    vertices, network = view.vertices, view.network
    keys = pd.Index(vertex_keys(vertices), dtype="str")
    nodes = vertices.drop(columns=["vertex", "row"]).rename(columns={"id": "feature"})
    nodes = nodes.assign(name=nodes["label"] + " " + nodes["state"].astype("str"))
    edges = view.edges[["interference", "crosstalk", "p_value"]].assign(
        source=pd.Categorical.from_codes(network.source, keys),
        target=pd.Categorical.from_codes(network.target, keys),
        interaction="drives",
    )
    return Graph(nodes.set_axis(keys), edges, directed=True)
