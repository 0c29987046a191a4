"""The science: arrays and tables in, frozen typed results out.

For notebooks, the names below take and return DataFrames; see `help` on each. They are loaded
when first used, so that importing this package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .errors import InputError
    from .notebook.comparison import compare_methods
    from .notebook.contexts import cellular_contexts
    from .notebook.gene_sets import enriched_gene_sets
    from .notebook.inputs import Table, example_tables
    from .notebook.relevance import rank_features, relevance_networks

_MODULES = {
    "InputError": ".errors",
    "Table": ".notebook.inputs",
    "cellular_contexts": ".notebook.contexts",
    "compare_methods": ".notebook.comparison",
    "enriched_gene_sets": ".notebook.gene_sets",
    "example_tables": ".notebook.inputs",
    "rank_features": ".notebook.relevance",
    "relevance_networks": ".notebook.relevance",
}
__all__ = [
    "InputError",
    "Table",
    "cellular_contexts",
    "compare_methods",
    "enriched_gene_sets",
    "example_tables",
    "rank_features",
    "relevance_networks",
]


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
