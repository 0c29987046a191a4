"""The analyses that run as jobs. Each yields named parts of its result as they become ready."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from analysis.comparison.job import compare_methods
from analysis.comparison.parameters import CompareParameters
from analysis.contexts.mining import mine_contexts
from analysis.contexts.parameters import ContextParameters
from analysis.progress import Progress
from analysis.relevance.associations import find_associations
from analysis.relevance.null import growing_null
from analysis.relevance.parameters import RelevanceParameters
from analysis.tables.dataset import Dataset

SECONDS_BETWEEN_PARTS = 1.5

Parts = Iterator[tuple[str, object]]


@dataclass(frozen=True)
class Analysis:
    name: str
    version: int
    """Raise it whenever the same input would give another result, or one of another shape."""
    run: Callable[[Dataset, Any, Progress], Parts]


def _relevance(dataset: Dataset, parameters: RelevanceParameters, progress: Progress) -> Parts:
    dataset = parameters.prepare(dataset)
    associations = find_associations(dataset, parameters, progress)
    yield "associations", associations
    shown = time.monotonic()
    for null in growing_null(dataset, associations.features.kept, parameters, progress):
        finished = null.permutations == parameters.permutations
        if finished or time.monotonic() - shown > SECONDS_BETWEEN_PARTS:
            yield "null", null
            shown = time.monotonic()


def _contexts(dataset: Dataset, parameters: ContextParameters, progress: Progress) -> Parts:
    yield "contexts", mine_contexts(parameters.prepare(dataset), parameters, progress)


def _comparison(dataset: Dataset, parameters: CompareParameters, progress: Progress) -> Parts:
    yield "comparison", compare_methods(parameters.prepare(dataset), parameters, progress)


RELEVANCE = Analysis("relevance", 1, _relevance)
CONTEXTS = Analysis("contexts", 1, _contexts)
COMPARISON = Analysis("comparison", 1, _comparison)
