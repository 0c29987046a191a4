"""An analysis run to its end in one call, for callers that have no slider."""

from collections import deque

from ..progress import Progress, unreported
from ..tables.dataset import Dataset
from .associations import find_associations, with_every_edge
from .null import growing_null
from .parameters import RelevanceParameters
from .view import EdgeFilter, RelevanceView


def whole_view(
    dataset: Dataset,
    parameters: RelevanceParameters,
    chosen: EdgeFilter,
    progress: Progress = unreported,
) -> RelevanceView:
    """With every edge at the threshold, however many, and the finished null."""
    found = find_associations(dataset, parameters, progress)
    found = with_every_edge(dataset, found, chosen.threshold or 0, progress)
    last = deque(growing_null(dataset, found.features.kept, parameters, progress), maxlen=1)
    return RelevanceView(dataset, found, last[0] if last else None, chosen)
