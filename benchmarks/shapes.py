"""Simulated datasets of the shapes that users bring."""

from collections.abc import Callable
from functools import partial

import numpy as np

from analysis.arrays import Floats
from analysis.tables.dataset import Dataset, FeatureKind, FeatureTable


def simulated(
    genes: int,
    samples: int,
    drugs: int = 0,
    drugs_missing: float = 0,
    genes_missing: float = 0,
    identical: int = 0,
) -> Dataset:
    """A third of the features follow one of 200 factors; `identical` all but repeat one gene."""
    random = np.random.default_rng(0)
    factors = random.standard_normal((200, samples))

    def table(kind: FeatureKind, rows: int, missing: float, copies: int = 0) -> FeatureTable:
        loading = random.exponential(0.7, (rows, 1)) * (random.random((rows, 1)) < 1 / 3)
        values: Floats = random.standard_normal((rows, samples))
        values += loading * factors[random.integers(len(factors), size=rows)]
        values[:copies] = factors[0] + 0.01 * values[:copies]
        values.flat[random.choice(values.size, round(missing * values.size), replace=False)] = (
            np.nan
        )
        ids = tuple(f"{kind.upper()}{row}" for row in range(rows))
        return FeatureTable(kind, kind, ids, ("",) * rows, values + 8, np.ones(samples, bool))

    return Dataset(
        tuple(f"S{sample}" for sample in range(samples)),
        table(FeatureKind.GENE, genes, genes_missing, identical),
        (table(FeatureKind.DRUG, drugs, drugs_missing),) if drugs else (),
    )


paper_shape = partial(simulated, 6701, 60, 4991, 18_300 / (4991 * 60))

SHAPES: dict[str, Callable[[], Dataset]] = {
    "The paper's: 6,701 genes, 4,991 drugs, 60 samples": paper_shape,
    "The same, complete": partial(simulated, 6701, 60, 4991),
    "500 × 12": partial(simulated, 500, 12),
    "60,000 × 60": partial(simulated, 60_000, 60),
    "20,000 × 1,000 and 500 drugs, a fifth missing": partial(simulated, 20_000, 1000, 500, 0.2),
    "12,000 × 100, 3% missing throughout": partial(simulated, 12_000, 100, genes_missing=0.03),
    "12,000 × 60, 4,000 near-identical": partial(simulated, 12_000, 60, identical=4000),
}
