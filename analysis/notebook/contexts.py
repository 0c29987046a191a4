"""Context mining, from DataFrames to DataFrames."""

from typing import Any

import pandas as pd

from ..contexts.mining import mine_contexts
from ..contexts.parameters import ContextParameters, ViewSettings
from ..contexts.view import chosen_annotation, view_contexts
from ..enrichment.background import map_background
from ..enrichment.gene_sets import GeneSetSettings
from ..enrichment.groups import context_groups
from .gene_sets import GmtFiles, enrichment_table, library_from
from .inputs import OneTable, Tables, dataset_from, tell
from .settings import checked


def cellular_contexts(
    expression: OneTable,
    annotations: Tables = None,
    *,
    gene_sets: GmtFiles = (),
    go: bool = True,
    **settings: Any,
) -> dict[str, pd.DataFrame]:
    """Find genes whose state drives others in a set of samples, and cluster them (Sen 2009).

    `settings` are the flags of `oncoweave contexts`, such as `p_value`, `top_genes` and `group_by`.
    Returns the tables that it writes, among them `contexts`, `edges`, `clusters`,
    `sample_enrichment` and `gene_set_enrichment`.

    >>> from oncoweave.analysis import cellular_contexts, example_tables
    >>> found = cellular_contexts(**example_tables("tumours"), top_genes=500)
    >>> bool(found["sample_enrichment"]["q_value"].min() < 0.001)
    True
    """
    given = checked(settings, ContextParameters, ViewSettings, GeneSetSettings)
    parameters, chosen = ContextParameters.from_user(given), ViewSettings.from_user(given)
    library, set_settings = library_from(gene_sets, go), GeneSetSettings.from_user(given)
    dataset = parameters.prepare(dataset_from(expression, None, annotations))
    chosen_annotation(dataset, chosen)  # a mistyped name fails before the mining, not after
    view = view_contexts(dataset, mine_contexts(dataset, parameters), chosen)
    if view.explanation:
        tell(view.explanation)
    background = map_background(dataset.expression, view.result.genes.kept, library)
    terms = enrichment_table(context_groups(view), background, set_settings)
    results = view.downloads() | {"gene_set_enrichment": terms}
    return {name: table.reset_index(drop=True) for name, table in results.items()}
