"""The report of a comparison of methods."""

from collections.abc import Mapping

import pandas as pd

from ...comparison.figure import BAYESIAN, RELEVANCE
from ...comparison.view import ComparisonView
from ...tables.wording import counted
from ..comparison_plots import conventional_figure, overlap_figure, shares_figure
from ..report import Graph, Provenance, Report
from ..scene import Json, Scene
from . import wording
from .command import command_line, edit_files
from .contexts import mining_sentences
from .gene_sets import GeneSetResult
from .wording import paragraph

GROUPS = {BAYESIAN: "Bayesian component", RELEVANCE: "relevance network"}


def comparison_report(
    view: ComparisonView,
    provenance: Provenance,
    scene: Scene,
    *,
    more_plots: Mapping[str, Json] | None = None,
) -> Report:
    parameters, settings, graph = view.result.parameters, view.settings, _graph(view)
    plots = {"term_shares": shares_figure(view)}
    captions = {
        "term_shares": "The share of Bayesian components and of relevance networks that have an "
        "enriched gene set, for those that share genes with a context cluster and for the rest.",
        "conventional": "The degree of overlap in samples between each leading context cluster "
        f"and its best match among {view.conventional.count} conventional clusters.",
    }
    if len(view.contexts.clusters):
        for method in BAYESIAN, RELEVANCE:
            if view.terms[method].groups:
                plots[f"overlap_{method}"] = overlap_figure(view, method)
                captions[f"overlap_{method}"] = (
                    "The degree of overlap in genes between each leading context cluster and each "
                    f"{GROUPS[method]}. Dots mark overlaps above {settings.overlap_cut:g}, and "
                    "stars mark groups with an enriched gene set."
                )
        plots["conventional"] = conventional_figure(view)
    plots |= dict(more_plots or {})

    gene_sets = GeneSetResult(view.terms[BAYESIAN], settings)
    methods = paragraph(
        wording.data_sentences(provenance, view.dataset, parameters, drugs=False),
        mining_sentences(view.contexts),
        _other_methods(view),
        gene_sets.sentences(provenance, "The genes of each cluster, component and network"),
        wording.software_sentence(parameters.seed),
    )
    title = wording.titled("Bayesian network", provenance)
    network = paragraph(
        f"{title} of {counted(len(view.result.rows), 'gene')} in "
        f"{counted(len(view.dataset.samples), 'sample')}. An arrow leads from parent to child "
        f"where its likelihood is above {settings.likelihood:g}, and is thicker the likelier it "
        "is; it is no evidence of cause. Blue genes are also in a context cluster.",
        wording.drawn_sentence(scene, len(graph.nodes), len(graph.edges)),
    )
    edits, files = edit_files(view.edits, provenance)
    return Report(
        title=title,
        scene=scene,
        graph=graph,
        plots=plots,
        tables=view.downloads(),
        methods=methods,
        figure_legend=wording.legends(network, plots, captions, more_plots),
        references=wording.references_in(methods),
        command=command_line(
            "compare", provenance, (parameters, settings), {"edits": edits}, drugs=False
        ),
        command_files=files,
    )


def _other_methods(view: ComparisonView) -> str:
    parameters, settings, counts = view.result.parameters, view.settings, view.counts()
    weights = "equal weights" if settings.weighting == "equal" else "weighted by posterior"
    directions = ", counting either direction" * settings.either_direction
    return paragraph(
        f"From the same states, {counted(parameters.bootstraps, 'Bayesian network')} were learnt, "
        f"each from a random {100 * parameters.sample_share:g}% of the samples, by Sparse "
        f"Candidate search (Friedman et al. 1999) with the BDeu score (equivalent sample size "
        f"{parameters.prior_samples:g}; at most {counted(parameters.max_parents, 'parent')} and "
        f"{counted(parameters.candidates, 'candidate')} a round), within ordered clusters of at "
        f"most {counted(parameters.gene_cluster_size, 'gene')}.",
        f"Edges with a likelihood above {settings.likelihood:g} ({weights}{directions}) were kept: "
        f"{counted(counts['bayesian_edges'], 'edge')} in "
        f"{counted(counts['bayesian_components'], 'component')}.",
        "Relevance networks (Butte et al. 2000) joined the same genes at "
        f"|r̂²| ≥ {view.threshold:g}.",
        f"The largest {counted(counts['components_compared'], 'component')} and "
        f"{counted(counts['relevance_networks_compared'], 'relevance network')} with at least "
        f"{settings.min_component_size} genes were compared with the context clusters, and called "
        "shared when the geometric mean of the two shared-gene ratios was above "
        f"{settings.overlap_cut:g}.",
        f"Samples were also cut into {counts['sample_clusters']} clusters by hierarchical "
        f"clustering ({parameters.linkage} linkage) and by k-means, each with correlation and "
        "with Euclidean distance.",
    )


def _graph(view: ComparisonView) -> Graph:
    nodes, edges = view.nodes.drop(columns="row"), view.edges
    return Graph(
        nodes.rename(columns={"id": "feature"})
        .assign(name=nodes["label"])
        .set_axis(pd.Index("gene:" + nodes["id"]).rename(None)),
        edges[["likelihood", "reversed_likelihood", "component"]].assign(
            source="gene:" + edges["source"],
            target="gene:" + edges["target"],
            interaction="parent-of",
        ),
        directed=True,
    )
