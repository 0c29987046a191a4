"""Files in, a Dataset out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from .dataset import Dataset, FeatureKind, FeatureTable


def load_dataset(
    expression: Path, drugs: Sequence[Path] = (), annotations: Sequence[Path] = ()
) -> Dataset:
    def read(path: Path) -> pd.DataFrame:
        return pd.read_csv(path, sep="\t" if ".tsv" in path.name else ",", index_col=0)

    def table(path: Path, kind: FeatureKind) -> FeatureTable:
        frame = read(path)
        text = frame.select_dtypes(exclude="number")
        labels = text.iloc[:, 0].fillna("") if text.shape[1] else [""] * len(frame)
        values = np.ascontiguousarray(frame.reindex(columns=samples).to_numpy(float))
        if kind == "gene" and np.nanpercentile(values, 99.9) > 30:
            values = np.log2(values.clip(0) + 1)
        matched = np.isin(samples, frame.columns)
        return FeatureTable(
            path.name, kind, tuple(map(str, frame.index)), tuple(labels), values, matched
        )

    samples = list(read(expression).select_dtypes("number").columns)
    notes = [pd.DataFrame(index=samples), *(read(path).reindex(samples) for path in annotations)]
    return Dataset(
        tuple(samples),
        table(expression, FeatureKind.GENE),
        tuple(table(path, FeatureKind.DRUG) for path in drugs),
        pd.concat(notes, axis=1),
    )
