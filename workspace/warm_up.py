"""Compiling every kernel on a tiny dataset, so that no user waits for the compiler.

Idle workers run these steps. numba keeps the result on disk, where the server finds it too.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import pandas as pd

from analysis.comparison.parameters import CompareParameters
from analysis.contexts.parameters import ContextParameters, ViewSettings
from analysis.contexts.result import ContextResult
from analysis.contexts.view import view_contexts
from analysis.enrichment.background import map_background
from analysis.enrichment.gene_sets import enrich
from analysis.enrichment.library import human_go
from analysis.progress import unreported
from analysis.relevance.evidence.report import evidence_for
from analysis.relevance.explore.ranking import rank_against
from analysis.relevance.parameters import RelevanceParameters
from analysis.tables.dataset import Dataset, FeatureKind, FeatureTable
from workspace.analyses import COMPARISON, CONTEXTS, RELEVANCE


def _tiny_dataset() -> Dataset:
    values = np.random.default_rng(0).standard_normal((400, 12))
    values[0, 0] = np.nan
    names = human_go().genes[:400]
    table = FeatureTable("", FeatureKind.GENE, names, names, values, np.ones(12, bool))
    return Dataset(names[:12], table, (), pd.DataFrame({"group": ["a", "b"] * 6}, names[:12]))


def _pass(settings: dict[str, str]) -> None:
    parameters = RelevanceParameters.from_user({"permutations": 1} | settings)
    list(RELEVANCE.run(_tiny_dataset(), parameters, unreported))


def _evidence(settings: dict[str, str]) -> None:
    dataset = _tiny_dataset()
    ranking = rank_against(dataset, 0, RelevanceParameters.from_user(settings))
    evidence_for(dataset, 0, 1, ranking.measure)


def _gene_sets() -> None:
    rows = np.arange(400)
    enrich({"": rows[:30]}, map_background(_tiny_dataset().expression, rows, human_go()))


def _contexts() -> None:
    dataset, parameters = _tiny_dataset(), ContextParameters(resamples=10, min_samples=2)
    for _, result in CONTEXTS.run(dataset, parameters, unreported):
        if isinstance(result, ContextResult):
            view_contexts(dataset, result, ViewSettings(p_value=1))


def _comparison() -> None:
    list(COMPARISON.run(_tiny_dataset(), CompareParameters(resamples=10, bootstraps=1), unreported))


@cache
def warm_up_server() -> None:
    """Load what a first view needs, once the workers have compiled it."""
    _evidence({})
    _gene_sets()
    _contexts()


# One worker starts at each end, so what is needed first stands at the ends.
WARM_UPS: tuple[Callable[[], None], ...] = (
    partial(_pass, {}),
    _gene_sets,
    *(
        partial(step, settings)
        for settings in (
            {"metric": "spearman"},
            {"adjust_for": "group"},
            {"metric": "mutual-information"},
        )
        for step in (_pass, _evidence)
    ),
    _comparison,
    _contexts,
    partial(_evidence, {}),
)
