"""The analyses that run as jobs. Each yields named parts of its result as they become ready."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from analysis.contexts.mining import mine_contexts
from analysis.contexts.parameters import ContextParameters
from analysis.parameters import Parameters
from analysis.progress import Progress, unreported
from analysis.relevance.associations import find_associations
from analysis.relevance.null import growing_null
from analysis.relevance.parameters import RelevanceParameters
from analysis.tables.dataset import Dataset, FeatureKind, FeatureTable

SECONDS_BETWEEN_PARTS = 1.5

Parts = Iterator[tuple[str, object]]


@dataclass(frozen=True)
class Analysis:
    name: str
    version: int
    """Raise it whenever the same input would give another result, or one of another shape."""
    parameters: type[Parameters]
    run: Callable[[Dataset, Any, Progress], Parts]


def _relevance(dataset: Dataset, parameters: RelevanceParameters, progress: Progress) -> Parts:
    associations = find_associations(dataset, parameters, progress)
    yield "associations", associations
    shown = time.monotonic()
    for null in growing_null(dataset, associations.features.kept, parameters, progress):
        finished = null.permutations == parameters.permutations
        if finished or time.monotonic() - shown > SECONDS_BETWEEN_PARTS:
            yield "null", null
            shown = time.monotonic()


def _contexts(dataset: Dataset, parameters: ContextParameters, progress: Progress) -> Parts:
    yield "contexts", mine_contexts(dataset, parameters, progress)


RELEVANCE = Analysis("relevance", 1, RelevanceParameters, _relevance)
CONTEXTS = Analysis("contexts", 1, ContextParameters, _contexts)


def warm_up(analysis: Analysis, **settings: object) -> None:
    """Compile or load the kernels on a tiny dataset, so that no user's job waits for that."""
    values = np.random.default_rng(0).standard_normal((600, 12))
    values[0, 0] = np.nan
    names = tuple(map(str, range(600)))
    table = FeatureTable("", FeatureKind.GENE, names, names, values, np.ones(12, bool))
    list(analysis.run(Dataset(names[:12], table), analysis.parameters(**settings), unreported))


WARM_UPS = (partial(warm_up, RELEVANCE, permutations=1), partial(warm_up, CONTEXTS, resamples=10))
