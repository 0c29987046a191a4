"""Datasets made straight from arrays, for tests that are not about reading files."""

import numpy as np
import pandas as pd

from analysis.tables.dataset import Dataset, FeatureKind, FeatureTable


def feature_table(values, kind, prefix):
    values = np.asarray(values, dtype=float)
    ids = tuple(f"{prefix}{row}" for row in range(len(values)))
    matched = np.ones(values.shape[1], bool) if kind == "gene" else ~np.isnan(values).all(axis=0)
    return FeatureTable(prefix, FeatureKind(kind), ids, ("",) * len(ids), values, matched)


def dataset_of(genes, *drug_tables, annotations=None):
    """Genes are g0, g1…; the drugs of the first table d0, d1…, and of the second e0, e1…"""
    expression = feature_table(genes, "gene", "g")
    samples = tuple(f"s{column}" for column in range(expression.values.shape[1]))
    drugs = tuple(feature_table(values, "drug", "de"[n]) for n, values in enumerate(drug_tables))
    return Dataset(samples, expression, drugs, pd.DataFrame(annotations, index=list(samples)))


def messy_table(random, rows, samples, missing):
    """Correlated rows, with ties at an assay's floor, lone outliers and missing values."""
    values = random.normal(5, 1, (rows, samples)) + random.normal(size=(rows, 1)) * np.sin(
        np.arange(samples)
    )
    values[::4] = np.maximum(values[::4], 6.3)
    values[1::7, random.integers(samples)] += 300
    values[random.random(values.shape) < missing] = np.nan
    return values


def pandas_edges(dataset, method="pearson"):
    """(r̂², shared samples) by pair of features, for the pairs that have a value."""
    values = np.vstack([table.values for table in dataset.tables])
    r = pd.DataFrame(values.T).corr(method).to_numpy()
    known = ~np.isnan(values)
    shared = known.astype(int) @ known.T
    matched = np.array([table.matched for table in dataset.tables], int)[dataset.features.table]
    needed = np.minimum(30, np.maximum(5, matched @ matched.T / 2))
    edges = {}
    for a, b in zip(*np.nonzero(np.triu(shared >= needed, 1)), strict=True):
        both = known[a] & known[b]
        if np.ptp(values[a, both]) > 0 and np.ptp(values[b, both]) > 0:
            edges[a, b] = r[a, b] * abs(r[a, b]), shared[a, b]
    return edges
