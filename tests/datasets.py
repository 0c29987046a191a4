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
