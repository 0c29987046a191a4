"""From what a user types or pastes to features."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Integers
from ...errors import InputError
from ...tables.dataset import Dataset
from ...tables.lookup import feature_key, search_features
from ...tables.wording import listed

MOST_CHARACTERS = 200_000
MOST_WORDS_IN_NAME = 8
QUOTES = "\"'“”\u2018’[]"


@dataclass(frozen=True, eq=False)
class FeatureList:
    features: Integers
    """Ascending. A symbol brings all its probes."""
    not_found: tuple[str, ...]


def feature_named(dataset: Dataset, name: str) -> int:
    """The one feature with this id, label or kind:id, in any letter case."""
    name, features = name.strip(), dataset.features
    fits = _index(dataset).get(name.casefold(), [])
    if not fits:
        near = features.name.iloc[search_features(dataset, name)].unique().tolist() if name else []
        hint = f" Did you mean {listed(near)}?" if near else ""
        raise InputError(f"No gene or drug is called “{name}”.{hint}")
    if len(fits) > 1:
        fits = [each for each in fits if feature_key(dataset, each) == name] or fits
    if len(fits) > 1:
        choices = [f"{feature_key(dataset, each)} ({features.name.iat[each]})" for each in fits]
        raise InputError(
            f"“{name}” fits {len(fits)} features: {', '.join(choices)}. "
            f"Name one of them, such as {feature_key(dataset, fits[0])}."
        )
    return fits[0]


def features_listed(dataset: Dataset, text: str) -> FeatureList:
    """Any separator will do. The longest run that is a name wins, as names may hold separators."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The list is too long: at most {MOST_CHARACTERS:,} characters are read.")
    index, found, missing = _index(dataset), set[int](), list[str]()
    for line in re.split(r"[\r\n\t]+", text):
        words, at = list(re.finditer(r"[^\s,;|/+]+", line)), 0
        while at < len(words):
            for last in reversed(range(at, min(at + MOST_WORDS_IN_NAME, len(words)))):
                name = line[words[at].start() : words[last].end()]
                fits = index.get(name.casefold()) or index.get(name.strip(QUOTES + ".").casefold())
                if fits:
                    found.update(fits)
                    break
            else:
                missing.append(name.strip(QUOTES))
            at = last + 1
    return FeatureList(np.array(sorted(found), np.int64), (*dict.fromkeys(filter(None, missing)),))


@lru_cache(maxsize=4)
def _index(dataset: Dataset) -> dict[str, list[int]]:
    index, position = defaultdict(list), 0
    for table in dataset.tables:
        kind = table.kind.value
        for name, label in zip(table.ids, table.labels, strict=True):
            for key in {name.casefold(), label.casefold(), f"{kind}:{name.casefold()}"} - {""}:
                index[key].append(position)
            position += 1
    return dict(index)
