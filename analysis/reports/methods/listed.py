"""The report of the network among a list of features."""

import numpy as np
import pandas as pd

from ...arrays import Integers
from ...enrichment.groups import relevance_groups
from ...relevance.parameters import RankingParameters
from ...relevance.tables import edge_table, node_table
from ...relevance.view import RelevanceView
from ...tables.wording import counted
from ..report import Provenance, Report
from ..scene import Scene
from . import associations, wording
from .command import command_line
from .gene_sets import CAPTION, GeneSetResult
from .wording import paragraph


def list_groups(view: RelevanceView) -> dict[str, Integers]:
    """The listed genes together, then those of each network. The background is every gene."""
    listed = view.associations.features.kept[: len(view.dataset.expression.ids)]
    return {"the list": np.flatnonzero(listed)} | relevance_groups(view)


def list_tables(view: RelevanceView, gene_sets: GeneSetResult) -> dict[str, pd.DataFrame]:
    terms = gene_sets.terms.unfolded
    return {"edges": edge_table(view), "nodes": node_table(view), "gene_set_enrichment": terms}


def list_report(
    view: RelevanceView,
    parameters: RankingParameters,
    provenance: Provenance,
    scene: Scene,
    gene_sets: GeneSetResult,
    names: str,
    *,
    edge: tuple[int, int] | None = None,
    colour: str | None = None,
) -> Report:
    """`names` is the list as the user gave it, and `edge` a pair to plot."""
    tables, captions = list_tables(view, gene_sets), {"gene_sets": CAPTION}
    graph = associations.association_graph(view.dataset, tables["nodes"], tables["edges"])
    plots = gene_sets.plots("Genes")
    if edge:
        plots["scatter"], captions["scatter"] = associations.scatter_of(view, *edge, colour)
    listed = counted(int(view.associations.features.kept.sum()), "chosen feature")
    methods = paragraph(
        wording.data_sentences(provenance, view.dataset, parameters, drugs=True),
        associations.annotation_sentence(parameters),
        f"Every pair of {listed} was scored by {associations.measure_phrase(view.measure)}, and "
        f"{counted(len(view.edges), 'pair')} had {associations.strength_phrase(view)}. "
        "The number that chance would give was not estimated.",
        gene_sets.sentences(provenance, "The chosen genes, and those of each network,"),
        wording.software_sentence(parameters.seed),
    )
    title = wording.titled(f"The network among {listed}", provenance)
    network = paragraph(
        f"{title}, in {counted(len(view.dataset.samples), 'sample')}.",
        associations.key_sentences(view),
        wording.drawn_sentence(scene, len(graph.nodes), len(graph.edges)),
    )
    settings = parameters, associations.filter_flags(view.chosen), gene_sets.settings
    more = {"genes": names, "threshold": view.threshold}
    return Report(
        title=title,
        scene=scene,
        graph=graph,
        plots=plots,
        tables=tables,
        methods=methods,
        figure_legend=wording.legends(network, plots, captions, None),
        references=wording.references_in(methods),
        command=command_line("among", provenance, settings, more, drugs=True),
    )
