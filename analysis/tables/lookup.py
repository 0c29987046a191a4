"""Finding features by what a user types, and by the key that stands for one in an address."""

from functools import lru_cache

import numpy as np

from ..arrays import Integers
from ..errors import InputError
from .dataset import Dataset


def feature_key(dataset: Dataset, feature: int) -> str:
    """Such as "gene:TP53". Unlike a position, it outlasts a change to the import."""
    return _keys(dataset)[0][feature]


def find_feature(dataset: Dataset, key: str) -> int:
    positions = _keys(dataset)[1]
    if key not in positions:
        kind, _, name = key.partition(":")
        raise InputError(f"This dataset has no {kind} “{name}”.")
    return positions[key]


@lru_cache(maxsize=4)
def _keys(dataset: Dataset) -> tuple[list[str], dict[str, int]]:
    keys = (dataset.features.kind + ":" + dataset.features.id).tolist()
    return keys, {key: position for position, key in enumerate(keys)}


def search_features(dataset: Dataset, text: str) -> Integers:
    """Features whose id or label holds the text in any case: equal, then starting so, then all."""
    text = text.strip().lower()
    closeness = np.zeros(len(dataset.features), np.int64)
    for column in (dataset.features.id, dataset.features.label):
        lowered = column.str.lower()
        tests = [
            lowered.str.contains(text, regex=False),
            lowered.str.startswith(text),
            lowered == text,
        ]
        closeness = np.maximum(closeness, np.sum(tests, axis=0))
    return np.argsort(-closeness, kind="stable")[: np.count_nonzero(closeness)]
