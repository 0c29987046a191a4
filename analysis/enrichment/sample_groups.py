"""Which annotation groups a cluster of samples is enriched in (Sen 2009, section 3.3.2)."""

import numpy as np
import pandas as pd
from scipy.special import erfc

from ..arrays import Flags, Floats, Integers
from .false_discovery import benjamini_hochberg
from .hypergeometric import fisher_greater


def sample_enrichment(
    clusters: pd.Index, members: Flags, annotation: pd.Series, max_q: float
) -> pd.DataFrame:
    """Test each cluster (a row of `members`, clusters × samples) against an annotation.

    Samples with no annotation are left out, of the counts too. Every table has `cluster`,
    `group`, `in_cluster`, `cluster_size`, `yates_p`, `fisher_p`, `q_value` and `enriched`.

    A categorical annotation gives a row per cluster and group, with `group_size`, `expected` and
    `fold`. A numeric one gives a row per cluster, whose group reads "high age" or "low age", with
    `rank_p` (Mann–Whitney), `median_inside`, `median_outside` and `auc`; its counts of a group,
    and the two tests of counts, are empty.
    """
    annotated = annotation.notna().to_numpy()
    test = _test_ranks if pd.api.types.is_numeric_dtype(annotation) else _test_groups
    return test(clusters, members[:, annotated], annotation.dropna(), max_q)


def yates_chi_square(overlap: Integers, total: int, group: Integers, cluster: Integers) -> Floats:
    """Two-sided p of χ² = N (|ad − bc| − N/2)² / (product of the margins); 1 if a margin is 0."""
    excess = np.maximum(np.abs(overlap * total - group * cluster) - total / 2, 0)
    margins = 1.0 * group * (total - group) * cluster * (total - cluster)
    chi_square = total * excess**2 / np.maximum(margins, 1)
    return np.asarray(erfc(np.sqrt(chi_square / 2)))


def _test_groups(
    clusters: pd.Index, members: Flags, annotation: pd.Series, max_q: float
) -> pd.DataFrame:
    codes, groups = pd.factorize(annotation, sort=True)
    total, pairs = len(codes), len(clusters) * len(groups)
    cluster, group = np.divmod(np.arange(pairs), max(len(groups), 1))
    holders, samples = np.nonzero(members)
    overlap = np.bincount(holders * len(groups) + codes[samples], minlength=pairs)
    cluster_size, group_size = members.sum(axis=1)[cluster], np.bincount(codes)[group]
    expected = cluster_size * group_size / max(total, 1)
    fisher_p = fisher_greater(overlap, total, group_size, cluster_size)
    q_value = benjamini_hochberg(fisher_p)
    columns = {
        "cluster": clusters[cluster],
        "group": groups[group],
        "in_cluster": overlap,
        "cluster_size": cluster_size,
        "yates_p": yates_chi_square(overlap, total, group_size, cluster_size),
        "fisher_p": fisher_p,
        "q_value": q_value,
        "enriched": (q_value < max_q) & (overlap > expected),
        "group_size": group_size,
        "expected": expected,
        "fold": overlap / np.where(expected > 0, expected, np.nan),
    }
    order = np.lexsort((-overlap, fisher_p, cluster))
    return pd.DataFrame({name: column[order] for name, column in columns.items()})


def _test_ranks(
    clusters: pd.Index, members: Flags, annotation: pd.Series, max_q: float
) -> pd.DataFrame:
    """Two-sided Mann–Whitney by the normal approximation, corrected for ties and continuity."""
    values, ranks = annotation.to_numpy(float), annotation.rank().to_numpy()
    total, inside = len(values), members.sum(axis=1)
    pairs = inside * (total - inside)
    excess = members @ ranks - inside * (total + 1) / 2
    variance = pairs * ((ranks - (total + 1) / 2) ** 2).sum() / max(total * (total - 1), 1)
    z = np.maximum(np.abs(excess) - 0.5, 0) / np.sqrt(np.where(variance > 0, variance, 1))
    rank_p = erfc(z / np.sqrt(2))
    q_value = benjamini_hochberg(rank_p)
    sides = np.select([excess > 0, excess < 0], ["high ", "low "], "")
    return pd.DataFrame(
        {
            "cluster": clusters,
            "group": pd.Index([f"{side}{annotation.name}" for side in sides], dtype="str"),
            "in_cluster": np.nan,
            "cluster_size": inside,
            "yates_p": np.nan,
            "fisher_p": np.nan,
            "q_value": q_value,
            "enriched": q_value < max_q,
            "rank_p": rank_p,
            "median_inside": _medians(values, members),
            "median_outside": _medians(values, ~members),
            "auc": 0.5 + excess / np.where(pairs > 0, pairs, np.nan),
        }
    )


def _medians(values: Floats, members: Flags) -> Floats:
    return np.array([np.median(values[row]) if row.any() else np.nan for row in members])
