"""The comparison of methods, from DataFrames to DataFrames."""

from typing import Any

import pandas as pd

from ..comparison import job
from ..comparison.parameters import CompareParameters, CompareSettings
from ..comparison.view import ComparisonView
from ..contexts.view import chosen_annotation
from ..enrichment.background import map_background
from .gene_sets import GmtFiles, library_from
from .inputs import OneTable, Tables, dataset_from, tell
from .settings import checked


def compare_methods(
    expression: OneTable,
    annotations: Tables = None,
    *,
    gene_sets: GmtFiles = (),
    go: bool = True,
    **settings: Any,
) -> dict[str, pd.DataFrame]:
    """Set contexts beside Bayesian and relevance networks and conventional clusters (Sen 2009).

    `settings` are the flags of `oncoweave compare`, such as `top_genes` and `bootstraps`.
    Returns the tables that it writes, among them `bayesian_edges`, `groups`, `overlaps` and
    `conventional_summary`.

    >>> from oncoweave.analysis import compare_methods, example_tables
    >>> found = compare_methods(**example_tables("tumours"), top_genes=100, bootstraps=3)
    >>> bool(found["bayesian_edges"]["likelihood"].max() > 0.5)
    True
    """
    given = checked(settings, CompareParameters, CompareSettings)
    parameters, chosen = CompareParameters.from_user(given), CompareSettings.from_user(given)
    library = library_from(gene_sets, go)
    dataset = parameters.prepare(dataset_from(expression, None, annotations))
    chosen_annotation(dataset, chosen)  # a mistyped name fails before the work, not after
    result = job.compare_methods(dataset, parameters)
    background = map_background(dataset.expression, result.rows, library)
    view = ComparisonView(dataset, result, chosen, background)
    for note in view.notes:
        tell(note)
    return {name: table.reset_index(drop=True) for name, table in view.downloads().items()}
