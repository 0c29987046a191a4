"""The flags that choose which edges count, for `relevance` and `rank`."""

from argparse import ArgumentParser
from itertools import combinations_with_replacement

from analysis.errors import InputError
from analysis.relevance.evidence.taxonomy import CLASSES
from analysis.relevance.explore.names import feature_named
from analysis.relevance.view import EdgeFilter
from analysis.tables.dataset import Dataset
from analysis.tables.lookup import feature_key
from commands.flags import add_flags


def add_filter_arguments(parser: ArgumentParser) -> None:
    lists = {"kinds": None, "classes": list(CLASSES)}
    add_flags(parser, EdgeFilter, [name for name in EdgeFilter.model_fields if name not in lists])
    for name, choices in lists.items():
        explanation = f"{EdgeFilter.model_fields[name].description} Repeatable."
        parser.add_argument(f"--{name}", action="append", choices=choices, help=explanation)


def checked_filter(dataset: Dataset, chosen: EdgeFilter) -> EdgeFilter:
    """A mistyped kind or focus fails before the analysis. The focus may be given by name."""
    features = dict.fromkeys(table.kind.value for table in dataset.tables)
    kinds = [*map("-".join, combinations_with_replacement(features, 2)), "none"]
    for kind in chosen.kinds or ():
        if kind not in kinds:
            raise InputError(f"There is no kind of edge “{kind}”. There are: {', '.join(kinds)}.")
    focus = chosen.focus and feature_key(dataset, feature_named(dataset, chosen.focus))
    return chosen.model_copy(update={"focus": focus})
