"""The report of relevance networks."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...relevance import tables
from ...relevance.changes import EdgeChanges
from ...relevance.evidence.warnings import WARNINGS, confounder
from ...relevance.histogram import step_of
from ...relevance.parameters import RelevanceParameters
from ...relevance.view import RelevanceView
from ...tables.lookup import find_feature
from ...tables.wording import counted
from ..relevance_plots import distribution_figure
from ..report import Provenance, Report
from ..scene import Json, Scene
from . import associations, wording
from .command import command_line
from .gene_sets import CAPTION, GeneSetResult
from .wording import joined, paragraph


def relevance_tables(
    view: RelevanceView, gene_sets: GeneSetResult, changes: EdgeChanges | None = None
) -> dict[str, pd.DataFrame]:
    results = tables.all_tables(view) | {"gene_set_enrichment": gene_sets.terms.unfolded}
    return results | ({"changes": changes.table} if changes else {})


def relevance_report(
    view: RelevanceView,
    parameters: RelevanceParameters,
    provenance: Provenance,
    scene: Scene,
    gene_sets: GeneSetResult,
    *,
    edge: tuple[int, int] | None = None,
    colour: str | None = None,
    changes: EdgeChanges | None = None,
    more_plots: Mapping[str, Json] | None = None,
) -> Report:
    """`edge` is the pair to plot; by default a leading one."""
    results = relevance_tables(view, gene_sets, changes)
    graph = associations.association_graph(view.dataset, results["nodes"], results["edges"])
    plots = {"distribution": distribution_figure(view)} if view.visible_counts else {}
    captions = {"distribution": _distribution_caption(view), "gene_sets": CAPTION}
    if pair := edge or _leading_edge(view, results["edges"]):
        plots["scatter"], captions["scatter"] = associations.scatter_of(view, *pair, colour)
    plots |= gene_sets.plots("Network") | dict(more_plots or {})

    # A page can export while the permutations are still running.
    done = view.null.permutations if view.null else 0
    parameters = parameters.model_copy(update={"permutations": done})
    methods = paragraph(
        wording.data_sentences(provenance, view.dataset, parameters, drugs=True),
        _networks(view, parameters, len(graph.nodes)),
        _chance(view),
        gene_sets.sentences(provenance, "The genes of each network"),
        wording.software_sentence(parameters.seed),
    )
    title = wording.titled("Relevance networks", provenance)
    network = paragraph(
        f"{title} in {counted(len(view.dataset.samples), 'sample')}.",
        _focus(view),
        associations.key_sentences(view),
        wording.drawn_sentence(scene, len(graph.nodes), len(graph.edges)),
    )
    settings = parameters, associations.filter_flags(view.chosen), gene_sets.settings
    more = {"threshold": view.threshold, "edges_kept": None, "changes": changes and True}
    return Report(
        title=title,
        scene=scene,
        graph=graph,
        plots=plots,
        tables=results,
        methods=methods,
        figure_legend=wording.legends(network, plots, captions, more_plots),
        references=wording.references_in(methods),
        command=command_line("relevance", provenance, settings, more, drugs=True),
    )


def _leading_edge(view: RelevanceView, edges: pd.DataFrame) -> tuple[int, int] | None:
    if edges.empty:
        return None
    # The last counts most: gene–drug, the most telling class, the largest network, strength.
    merits = (
        edges.signed_r2.abs(),
        -edges.network,
        view.classes_of(view.edges),
        edges.kind == "gene-drug",
    )
    first, second = edges.index[np.lexsort(merits)[-1]]
    return int(first), int(second)


def _networks(view: RelevanceView, parameters: RelevanceParameters, nodes: int) -> str:
    features, chosen = view.associations.features, view.chosen
    constant = int(features.constant.sum())
    low = int((~features.kept).sum()) - constant
    pairs = sum(int(kind.histogram.sum()) for kind in view.associations.kinds)
    annotation = confounder(view.dataset, chosen.explained_by) or "an annotation"
    doubts = [f"“{WARNINGS[name].title.format(annotation=annotation)}”" for name in chosen.hide]
    short = [
        f"{kept:,} of {total:,} {_kind(kind)}" for kind, (kept, total) in view.cut_short.items()
    ]
    return paragraph(
        associations.annotation_sentence(parameters),
        f"Features that were constant or empty were removed ({constant:,})." * bool(constant),
        f"The {parameters.drop_low_entropy:g}% of features with the lowest entropy over ten bins "
        f"were removed ({low:,})." * bool(low),
        f"Relevance networks (Butte et al. 2000) were built from {counted(pairs, 'pair')} of "
        f"{counted(int(features.kept.sum()), 'feature')}, each scored by "
        f"{associations.measure_phrase(view.measure)}.",
        f"Only {joined(map(_kind, chosen.kinds))} edges were kept." if chosen.kinds else "",
        f"The edge classes kept were {joined(chosen.classes)}." if chosen.classes else "",
        f"Edges with the warning {joined(doubts, 'or')} were left out." if doubts else "",
        f"These filters removed {counted(view.hidden, 'edge')}." * bool(view.hidden),
        f"At {associations.strength_phrase(view)}, {counted(len(view.edges), 'edge')} joined "
        f"{counted(nodes, 'feature')} in {counted(view.networks.count, 'network')}.",
        f"These hold only the strongest {joined(short)} edges; the command below gives them all."
        if short
        else "",
    )


def _chance(view: RelevanceView) -> str:
    if not view.null or not view.visible_counts:
        return "The number of edges that chance would give was not estimated."
    step = step_of(view.threshold)
    kinds = [
        f"{kind.observed[step]:,} {_kind(kind.kind)} edges against "
        f"{round(kind.expected[step], 2):,.10g} expected"
        + f" (estimated FDR {kind.chance_share[step]:.2g})"
        * bool(kind.observed[step])
        for kind in view.visible_counts
    ]
    return (
        f"Chance was estimated from {counted(view.null.permutations, 'permutation')} of the data, "
        f"for each kind of edge apart{' and before those filters' * bool(view.hidden)}: "
        f"there were {joined(kinds)}. "
        "The false discovery rate (FDR) is expected over observed."
    )


def _focus(view: RelevanceView) -> str:
    if not view.chosen.focus:
        return ""
    name = view.dataset.features.name.iat[find_feature(view.dataset, view.chosen.focus)]
    return f"The figure shows the {view.chosen.scope} of {name}."


def _distribution_caption(view: RelevanceView) -> str:
    observed = f"Pairs of features in each bin of {view.measure.label.symbol}, as observed (blue)"
    if view.null:
        permutations = counted(view.null.permutations, "permutation")
        observed += f" and in {permutations} (grey; mean ± 2 SD)"
    return f"{observed}. Dotted lines mark the threshold, {view.threshold:g}."


def _kind(kind: str) -> str:
    return kind.replace("-", "–")
