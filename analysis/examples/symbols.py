"""Real symbols for simulated genes, so that gene-set enrichment has something to find."""

from collections.abc import Iterable

import numpy as np

from ..enrichment.library import human_go


def draw_symbols(modules: Iterable[tuple[str, int]], genes: int) -> list[str]:
    """For each (GO term, size), that many genes of the term; then any others, up to `genes`.

    The draw is the same whatever the study's seed, and no symbol is used twice.
    """
    library, random = human_go(), np.random.default_rng(0)
    symbols: list[str] = []

    def draw(pool: Iterable[str], count: int) -> None:
        used = set(symbols)
        # Unnamed loci and microRNAs would look out of place on an expression array.
        free = [gene for gene in pool if gene not in used and not gene.startswith(("LOC", "MIR"))]
        symbols.extend(random.choice(free, count, replace=False).tolist())

    for term, size in modules:
        draw(library.genes_in(term), size)
    draw(library.genes, genes - len(symbols))
    return symbols


def planted_ids(sizes: dict[str, int]) -> dict[str, str]:
    """The module of each planted gene, by id. They are the first rows of the table, in order."""
    modules = [module for module, size in sizes.items() for _ in range(size)]
    return {f"SIMG{row + 1:04}": module for row, module in enumerate(modules)}
