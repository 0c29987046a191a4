"""Relevance networks and rankings, from DataFrames to DataFrames."""

from typing import Any

import pandas as pd

from ..enrichment.background import map_background
from ..enrichment.gene_sets import GeneSetSettings
from ..enrichment.groups import relevance_groups, relevance_rows
from ..relevance import tables
from ..relevance.chance import beats_chance
from ..relevance.evidence.warnings import confounder
from ..relevance.explore.names import feature_named
from ..relevance.explore.ranking import rank_against
from ..relevance.parameters import PAPER_THRESHOLD, RankingParameters, RelevanceParameters
from ..relevance.view import EdgeFilter
from ..relevance.whole import whole_view
from .gene_sets import GmtFiles, enrichment_table, library_from
from .inputs import OneTable, Tables, dataset_from, tell
from .settings import checked

_FOR_DRAWING = ("edges_kept", "focus", "scope")


def relevance_networks(
    expression: OneTable,
    drugs: Tables = None,
    annotations: Tables = None,
    *,
    threshold: float = PAPER_THRESHOLD,
    gene_sets: GmtFiles = (),
    go: bool = True,
    **settings: Any,
) -> dict[str, pd.DataFrame]:
    """Link every two genes or drugs whose r̂² = sign(r)·r² reaches `threshold` (Butte 2000).

    `settings` are the flags of `oncoweave relevance`, such as `permutations`, `metric` and `seed`.
    Returns the tables that it writes: `edges`, `nodes`, `networks`, `cliques`, `null` (what chance
    gives at each threshold), `dropped` and `gene_set_enrichment`.

    >>> from oncoweave.analysis import example_tables, relevance_networks
    >>> found = relevance_networks(**example_tables("cell-lines"), permutations=2)
    >>> sorted(set(found["edges"]["kind"]))
    ['drug-drug', 'gene-drug', 'gene-gene']
    """
    kinds = RelevanceParameters, EdgeFilter, GeneSetSettings
    given = checked(settings | {"threshold": threshold}, *kinds, without=_FOR_DRAWING)
    parameters, chosen = RelevanceParameters.from_user(given), EdgeFilter.from_user(given)
    library, set_settings = library_from(gene_sets, go), GeneSetSettings.from_user(given)
    dataset = parameters.prepare(dataset_from(expression, drugs, annotations))
    confounder(dataset, chosen.explained_by)  # a mistyped name fails before the work, not after
    view = whole_view(dataset, parameters, chosen)
    if view.null and not beats_chance(view.counts):
        tell("No threshold beats chance: none gives a false discovery rate of 5% or less.")
    background = map_background(dataset.expression, relevance_rows(view), library)
    results = tables.all_tables(view) | {
        "gene_set_enrichment": enrichment_table(relevance_groups(view), background, set_settings),
    }
    return {name: table.reset_index(drop=True) for name, table in results.items()}


def rank_features(
    expression: OneTable,
    feature: str | int,
    drugs: Tables = None,
    annotations: Tables = None,
    *,
    explained_by: str = "",
    **settings: Any,
) -> pd.DataFrame:
    """Every gene and drug against one of them, given by its name, its id or `kind:id`.

    `settings` are the flags of `oncoweave rank`, such as `metric` and `adjust_for`.

    >>> from oncoweave.analysis import example_tables, rank_features
    >>> ranking = rank_features(**example_tables("cell-lines"), feature="Family 1-1")
    >>> ranking[ranking["kind"] == "drug"]["label"].iloc[0][:8]
    'Family 1'
    """
    parameters = RankingParameters.from_user(checked(settings, RankingParameters))
    dataset = parameters.prepare(dataset_from(expression, drugs, annotations))
    annotation = confounder(dataset, explained_by)
    ranking = rank_against(dataset, feature_named(dataset, str(feature)), parameters)
    if ranking.low_entropy:
        tell("%s has low entropy: a few samples make up most of its range.", feature)
    return ranking.with_warnings(annotation).reset_index(drop=True)
