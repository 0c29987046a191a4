"""Compiling ahead of time, so that no user waits for the compiler."""

import numpy as np
import pandas as pd

from ..contexts.chosen import condition_on
from ..contexts.mining import mine_contexts
from ..contexts.parameters import ContextParameters, ViewSettings
from ..contexts.view import view_contexts
from ..tables.dataset import Dataset, FeatureKind, FeatureTable
from .associations import find_associations
from .evidence.report import evidence_for
from .explore.ranking import rank_against
from .null import growing_null
from .parameters import RelevanceParameters

VARIANTS = (
    RelevanceParameters(permutations=1),
    RelevanceParameters(permutations=1, metric="spearman"),
    RelevanceParameters(permutations=1, adjust_for="group"),
    RelevanceParameters(permutations=1, metric="mutual-information"),
)


def warm_up_server() -> None:
    """Every kernel behind rankings, warnings, evidence, conditioning and views of contexts."""
    dataset = _tiny_dataset()
    for parameters in VARIANTS:
        ranking = rank_against(dataset, 0, parameters)
        evidence_for(dataset, 0, 1, ranking.measure)
    contexts = ContextParameters(resamples=10, min_samples=2)
    condition_on(dataset, contexts, [(1, "up")])
    view_contexts(dataset, mine_contexts(dataset, contexts), ViewSettings(p_value=1))


def warm_up_jobs() -> None:
    """Every kernel of the tiled pass and its null, for every metric."""
    dataset = _tiny_dataset()
    for parameters in VARIANTS:
        found = find_associations(dataset, parameters)
        list(growing_null(dataset, found.features.kept, parameters))


def _tiny_dataset() -> Dataset:
    values = np.random.default_rng(0).standard_normal((300, 12))
    values[0, 0] = np.nan
    names = tuple(map(str, range(300)))
    table = FeatureTable("", FeatureKind.GENE, names, names, values, np.ones(12, bool))
    return Dataset(names[:12], table, (), pd.DataFrame({"group": ["a", "b"] * 6}))
