from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import normalized_mutual_info_score

from analysis.errors import InputError
from analysis.relevance.correlation import minimum_shared
from analysis.relevance.histogram import at_or_above
from tests.datasets import dataset_of, messy_table, pandas_edges
from tests.views import relevance_view

CASES = given(st.integers(0, 10**6), st.integers(20, 140), st.sampled_from([0, 0.05, 0.3]))


def messy(seed, samples, missing, rows=5):
    random = np.random.default_rng(seed)
    genes = messy_table(random, rows, samples, missing * (seed % 2))
    drugs = messy_table(random, rows, samples, missing)
    drugs[:, : samples // 8] = np.nan
    tissue, age = random.choice([*"abcd"], samples), random.normal(60, 9, samples)
    return dataset_of(genes, drugs, annotations={"tissue": tissue, "age": age})


def values_of(view):
    edges = view.edges
    return dict(zip(zip(edges.source, edges.target, strict=True), edges.signed_r2, strict=True))


def textbook(dataset, statistic):
    expected = {}
    for a, b in combinations(range(len(dataset.features)), 2):
        x, y = dataset.values_of(a), dataset.values_of(b)
        one, other = (dataset.tables[dataset.features.table[end]].matched for end in (a, b))
        both = ~np.isnan(x + y)
        if both.sum() >= minimum_shared((one & other).sum()):
            expected[a, b] = statistic(x, y, both)
    return {pair: value for pair, value in expected.items() if value is not None}


@settings(max_examples=20)
@CASES
def test_spearman_is_ranked_on_the_shared_samples(seed, samples, missing):
    dataset = messy(seed, samples, missing)
    expected = {pair: edge[0] for pair, edge in pandas_edges(dataset, "spearman").items()}
    view = relevance_view(dataset, metric="spearman", threshold=0)
    assert values_of(view) == pytest.approx(expected, abs=1e-9)
    first, second = np.array([*expected], np.int64).reshape(-1, 2).T.copy()
    found = view.measure.of_pairs(dataset, first, second)
    assert found.value == pytest.approx([*expected.values()], abs=1e-9)


@pytest.mark.parametrize(("samples", "missing"), [(15, 0.1), (60, 0.03), (60, 0.25)])
def test_no_spearman_edge_is_missed_for_its_quick_value(samples, missing):
    dataset = messy(1, samples, missing, rows=100)
    everything = relevance_view(dataset, metric="spearman", threshold=0).associations
    bounded = relevance_view(dataset, metric="spearman", edges_kept=1500).associations
    for whole, kind in zip(everything.kinds, bounded.kinds, strict=True):
        expected = whole.strongest.at_or_above(kind.complete_from)
        assert {*kind.strongest.at_or_above(kind.complete_from).keys} == {*expected.keys}
        assert len(expected) > 10


@settings(max_examples=8)
@CASES
def test_mutual_information_agrees_with_scikit_learn(seed, samples, missing):
    def information(x, y, both):
        bins = [np.digitize(v[both], np.histogram_bin_edges(v[v == v], 10)[1:-1]) for v in (x, y)]
        return normalized_mutual_info_score(*bins) if min(map(np.ptp, bins)) else None

    dataset = messy(seed, samples, missing)
    view = relevance_view(dataset, metric="mutual-information", threshold=0)
    assert values_of(view) == pytest.approx(textbook(dataset, information), abs=1e-9)


@pytest.mark.parametrize("metric", ["pearson", "spearman"])
@pytest.mark.parametrize("annotation", ["tissue", "age"])
@settings(max_examples=10)
@CASES
def test_adjusted_correlation_is_that_of_the_residuals(metric, annotation, seed, samples, missing):
    dataset = messy(seed, samples, missing)
    design = pd.get_dummies(dataset.annotations[[annotation]]).assign(mean=1).to_numpy(float)

    def partial(x, y, both):
        pair = np.c_[x, y][both]
        pair = scipy.stats.rankdata(pair, axis=0) if metric == "spearman" else pair
        fit, _, rank, _ = np.linalg.lstsq(design[both], pair)
        left = pair - design[both] @ fit
        if left.std(axis=0).min() < 1e-9 or both.sum() - rank < 4:
            return None
        r = scipy.stats.pearsonr(*left.T).statistic
        return r * abs(r)

    view = relevance_view(dataset, metric=metric, adjust_for=annotation.upper(), threshold=0)
    assert values_of(view) == pytest.approx(textbook(dataset, partial), abs=1e-9)


@pytest.mark.parametrize(
    "asked", [{"metric": "mutual-information"}, {"adjust_for": "tissue"}, {"adjust_for": "age"}]
)
@pytest.mark.parametrize("seed", [0, 1])
def test_the_tiles_count_what_the_exact_values_give(asked, seed):
    dataset = messy(seed, 90, 0.1, rows=270)
    exact = relevance_view(dataset, edges_kept=100_000, **asked).associations
    tiled = relevance_view(dataset, edges_kept=1, **asked).associations
    for one, other in zip(exact.kinds, tiled.kinds, strict=True):
        counts = [at_or_above(kind.histogram.sum(axis=0))[:900] for kind in (one, other)]
        np.testing.assert_allclose(*counts, atol=12)


@pytest.mark.parametrize(
    "asked",
    [
        {"metric": "spearman"},
        {"metric": "mutual-information"},
        {"adjust_for": "tissue"},
        {"adjust_for": "age"},
        {"metric": "spearman", "adjust_for": "tissue"},
    ],
)
def test_with_no_true_link_the_null_gives_what_is_observed(asked):
    random = np.random.default_rng(0)
    tissue, age = np.arange(40) % 5, random.normal(size=40)
    values = random.normal(size=(2, 200, 40))
    if asked.get("adjust_for") == "tissue":
        values = values * (1 + tissue / 2) + 3 * random.normal(size=(2, 200, 5))[..., tissue]
    if asked.get("adjust_for") == "age":
        values += 3 * random.normal(size=(2, 200, 1)) * age
    values[1][random.random((200, 40)) < 0.08] = np.nan
    dataset = dataset_of(*values, annotations={"tissue": tissue.astype(str), "age": age})
    for kind in relevance_view(dataset, permutations=10, **asked).counts:
        step = np.argmax(kind.expected < 600)
        assert kind.observed[step] == pytest.approx(kind.expected[step], rel=0.15)


def test_annotations_are_nodes_that_bypass_the_entropy_filter():
    random = np.random.default_rng(0)
    genes, mutant = random.normal(size=(40, 30)), np.arange(30) < 4
    genes[3] += 4 * mutant
    annotations = {"TP53": np.where(mutant, "yes", "no"), "site": [*"abc"] * 10, "age": genes[5]}
    dataset = dataset_of(genes, annotations=annotations)
    view = relevance_view(dataset, annotation_nodes=True, drop_low_entropy=5, threshold=0.5)
    assert view.dataset.features.name[40:].tolist() == ["TP53=yes", "age"]
    assert view.associations.features.kept.sum() == 38 + 2
    view = relevance_view(dataset, annotation_nodes=True, threshold=0.5, hide=["tissue"])
    r = scipy.stats.pointbiserialr(mutant, genes[3]).statistic
    assert values_of(view) == pytest.approx({(5, 41): 1, (3, 40): r * r})


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"metric": "mutual-information", "adjust_for": "name"}, "Only a correlation"),
        ({"adjust_for": "name"}, "8 groups in 8 samples"),
        ({"adjust_for": "site"}, "no annotation “site”"),
        ({"annotation_nodes": True}, "No annotation can be a node"),
    ],
)
def test_what_cannot_be_done_is_explained(asked, cause):
    with pytest.raises(InputError, match=cause):
        relevance_view(dataset_of(np.eye(8), annotations={"name": [*"abcdefgh"]}), **asked)
