"""Clinical annotations as features, which Butte 2000 proposes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..errors import InputError
from ..tables.dataset import Dataset, FeatureKind, FeatureTable


def with_annotation_nodes(dataset: Dataset) -> Dataset:
    """Numeric annotations as they are; two-level ones as 0 and 1, labelled by the level of 1."""
    ids, labels, rows = [], [], []
    for name, column in dataset.annotations.items():
        if pd.api.types.is_numeric_dtype(column):
            labels.append("")
            rows.append(column.to_numpy(float))
        elif column.nunique() == 2:
            codes, levels = pd.factorize(column, sort=True)
            labels.append(f"{name}={levels[1]}")
            rows.append(np.where(codes < 0, np.nan, codes))
        else:
            continue
        ids.append(str(name))
    if not rows:
        raise InputError(
            "No annotation can be a node: that takes one that is numeric or has two levels."
        )
    values = np.array(rows)
    matched = np.asarray(~np.isnan(values).all(axis=0))
    kind = FeatureKind.ANNOTATION
    table = FeatureTable("annotations", kind, (*ids,), (*labels,), values, matched, logged=False)
    return replace(dataset, annotation_nodes=table)
