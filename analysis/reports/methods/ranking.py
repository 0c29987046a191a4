"""The report of a ranking against one feature."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...arrays import Integers
from ...relevance.explore.neighbourhood import NEIGHBOURS_PER_KIND, neighbourhood
from ...relevance.explore.ranking import Ranking
from ...relevance.parameters import RankingParameters
from ...relevance.tables import edge_table, node_table
from ...relevance.view import EdgeFilter
from ...tables.lookup import feature_key
from ...tables.wording import counted
from ..ranking_plots import ACCEPTED_Q, volcano_figure
from ..report import Provenance, Report
from ..scene import Json, Scene
from . import associations, wording
from .command import command_line
from .gene_sets import CAPTION, GeneSetResult
from .wording import joined, paragraph

TOP_OF_RANKING = 100


def ranking_rows(ranking: Ranking) -> Integers:
    """The genes that were ranked and pass the entropy filter, strongest first: the background."""
    table = ranking.table
    return np.asarray(table.index[(table.kind == "gene") & ~table.low_entropy], np.int64)


def ranking_groups(ranking: Ranking) -> dict[str, Integers]:
    """The strongest genes of each sign. In a small table, no more than a tenth of all."""
    rows = ranking_rows(ranking)
    most = min(TOP_OF_RANKING, len(rows) // 10)
    if not ranking.measure.label.signed:
        return {"strongest": rows[:most]}
    values = ranking.table.signed_r2[rows].to_numpy()
    return {"positive": rows[values > 0][:most], "negative": rows[values < 0][:most]}


def ranking_tables(
    ranking: Ranking, chosen: EdgeFilter, gene_sets: GeneSetResult
) -> dict[str, pd.DataFrame]:
    return {
        "ranking": ranking.with_warnings(chosen.explained_by),
        "gene_set_enrichment": gene_sets.terms.unfolded,
    }


def ranking_report(
    ranking: Ranking,
    parameters: RankingParameters,
    provenance: Provenance,
    scene: Scene,
    gene_sets: GeneSetResult,
    chosen: EdgeFilter,
    *,
    edge: tuple[int, int] | None = None,
    colour: str | None = None,
    more_plots: Mapping[str, Json] | None = None,
) -> Report:
    """`edge` is the pair to plot; by default the feature and the first of its ranking."""
    dataset, view = ranking.dataset, neighbourhood(ranking, chosen)
    name = dataset.features.name.iat[ranking.feature]
    graph = associations.association_graph(dataset, node_table(view), edge_table(view))
    plots = {"volcano": volcano_figure(ranking)}
    captions = {
        "volcano": f"Each feature’s correlation with {name}, against its p-value. A dotted line "
        f"marks the weakest gene with q ≤ {ACCEPTED_Q:g}, if there is one. Of points that "
        "coincide, one is drawn.",
        "gene_sets": CAPTION,
    }
    pair = edge or (ranking.feature, int(ranking.table.index[0]))
    plots["scatter"], captions["scatter"] = associations.scatter_of(view, *pair, colour)
    plots |= gene_sets.plots("Genes") | dict(more_plots or {})

    groups = [f"{len(rows):,} {side}" for side, rows in gene_sets.terms.groups.items()]
    top = f"The genes at the top of the ranking ({', '.join(groups)})"
    methods = paragraph(
        wording.data_sentences(provenance, dataset, parameters, drugs=True),
        associations.annotation_sentence(parameters),
        _ranking(ranking, parameters, name),
        gene_sets.sentences(provenance, top),
        wording.software_sentence(parameters.seed),
    )
    title = wording.titled(f"{name} and its best partners", provenance)
    network = paragraph(
        f"{title}: up to {NEIGHBOURS_PER_KIND} of each kind, in "
        f"{counted(len(dataset.samples), 'sample')}. The large node is {name}.",
        associations.key_sentences(view),
        wording.drawn_sentence(scene, len(graph.nodes), len(graph.edges)),
    )
    settings = parameters, associations.filter_flags(chosen), gene_sets.settings
    feature = {"feature": feature_key(dataset, ranking.feature)}
    return Report(
        title=title,
        scene=scene,
        graph=graph,
        plots=plots,
        tables=ranking_tables(ranking, chosen, gene_sets),
        methods=methods,
        figure_legend=wording.legends(network, plots, captions, more_plots),
        references=wording.references_in(methods),
        command=command_line("rank", provenance, settings, feature, drugs=True),
    )


def _ranking(ranking: Ranking, parameters: RankingParameters, name: str) -> str:
    table = ranking.table
    accepted = (table.q_value <= ACCEPTED_Q).groupby(table.kind, sort=False)
    ranked = [counted(int(count), str(kind)) for kind, count in accepted.size().items()]
    found = [counted(int(count), str(kind)) for kind, count in accepted.sum().items()]
    test = "shuffles of its values" if ranking.measure.binned else "two-sided t-tests"
    low = int(table.low_entropy.sum())
    return paragraph(
        f"Against {name}, {joined(ranked)} were ranked by "
        f"{associations.measure_phrase(ranking.measure)} (Butte et al. 2000).",
        f"Features without a value against it were left out ({ranking.without_value:,})."
        * bool(ranking.without_value),
        f"Those among the {parameters.drop_low_entropy:g}% of lowest entropy ({low:,}) were "
        "ranked last." * bool(low),
        f"P-values came from {test}, and were corrected within each kind of feature (Benjamini "
        f"and Hochberg 1995): {joined(found)} had q ≤ {ACCEPTED_Q:g}.",
    )
