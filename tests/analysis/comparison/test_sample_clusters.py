import itertools

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from analysis.comparison.k_means import k_means
from analysis.comparison.parameters import CompareParameters
from analysis.comparison.sample_clusters import cluster_samples

pytestmark = pytest.mark.filterwarnings("error")


def partition(labels):
    return {frozenset(np.flatnonzero(labels == label)) for label in set(labels)}


@pytest.mark.parametrize("method", ["average", "complete"])
def test_hierarchical_clusters_are_scipys(method):
    values = np.random.default_rng(0).normal(8, 1, (40, 35))
    found = {c.method: c for c in cluster_samples(values, CompareParameters(linkage=method))}
    for metric in "correlation", "Euclidean":
        tree = linkage(values.T - values.mean(axis=1), method, metric.lower())
        for count in 2, 7, 30:
            labels = found[f"hierarchical, {metric}"].cut(count)
            assert partition(labels) == partition(fcluster(tree, count, "maxclust"))
            assert (np.diff(np.bincount(labels)) <= 0).all()


@pytest.mark.parametrize("seed", range(5))
def test_k_means_finds_the_best_of_all_partitions(seed):
    points = np.random.default_rng(seed).standard_normal((7, 3))

    def scatter(labels):
        return sum(points[list(own)].var(axis=0).sum() * len(own) for own in partition(labels))

    best = min(scatter(np.array([0, *rest])) for rest in itertools.product(range(3), repeat=6))
    assert scatter(k_means(points @ points.T, 3, seed)) == pytest.approx(best)


def test_every_method_finds_planted_groups_despite_gaps_and_copies():
    random = np.random.default_rng(0)
    groups = np.arange(24) % 4
    values = 3 * random.standard_normal((60, 4))[:, groups] + random.standard_normal((60, 24))
    values[random.random(values.shape) < 0.05] = np.nan
    values[:, 4] = values[:, 0]
    for clustering in cluster_samples(values, CompareParameters()):
        assert partition(clustering.cut(4)) == partition(groups)
        assert len(set(clustering.cut(30))) >= 23
