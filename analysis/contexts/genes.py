"""Choosing the genes to mine."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Integers
from ..errors import InputError
from ..tables.dataset import FeatureTable
from .parameters import ContextParameters

VALUES_PER_BLOCK = 250_000


@dataclass(frozen=True, eq=False)
class GeneChoice:
    """Rows of the expression table, ascending. Any row not here varied too little."""

    kept: Integers
    too_often_missing: Integers
    lesser_probes: Integers
    """Another probe with the same symbol varies more."""


def choose_genes(expression: FeatureTable, parameters: ContextParameters) -> GeneChoice:
    """Drop genes with many gaps, keep a probe per symbol, then keep the most variable."""
    values = expression.values
    variance, missing = np.zeros(len(values)), np.zeros(len(values))
    step = max(VALUES_PER_BLOCK // values.shape[1], 1)
    for start in range(0, len(values), step):  # in blocks, so that the table is never copied whole
        block = np.array(values[start : start + step])
        gaps = np.isnan(block)
        present = block.shape[1] - gaps.sum(axis=1)
        block[gaps] = 0
        block -= (block.sum(axis=1) / np.maximum(present, 1))[:, None]
        block[gaps] = 0
        variance[start : start + step] = (block**2).sum(axis=1) / np.maximum(present - 1, 1)
        missing[start : start + step] = gaps.mean(axis=1)

    usable = missing <= parameters.max_missing
    if not usable.any():
        raise InputError(
            f"Every gene is missing in over {parameters.max_missing:.0%} of the samples. "
            "Raise “Missing values allowed”, or remove the emptiest samples."
        )
    ranked = np.argsort(-variance, kind="stable")
    ranked = ranked[usable[ranked]]
    symbols = pd.Index(expression.labels, dtype="str")[ranked]
    lesser = symbols.duplicated() & (symbols != "") & parameters.one_probe_per_gene
    return GeneChoice(
        kept=np.sort(ranked[~lesser][: parameters.top_genes]),
        too_often_missing=np.flatnonzero(~usable),
        lesser_probes=np.sort(ranked[lesser]),
    )
