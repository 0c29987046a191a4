import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.errors import InputError
from analysis.relevance.associations import find_associations, with_every_edge
from analysis.relevance.correlation import minimum_shared
from analysis.relevance.histogram import at_or_above
from analysis.relevance.measure import PEARSON
from analysis.relevance.parameters import RelevanceParameters
from tests.datasets import dataset_of, messy_table, pandas_edges

EVERYTHING = RelevanceParameters(drop_low_entropy=0, edges_kept=1_000_000)


def edges_of(associations):
    return {
        (source, target): (value, shared)
        for kind in associations.kinds
        for source, target, value, shared in zip(*vars(kind.strongest).values(), strict=True)
    }


def assert_same(found, expected):
    assert found.keys() == expected.keys()
    np.testing.assert_allclose([found[pair] for pair in expected], [*expected.values()], atol=1e-9)


@given(st.integers(0, 10**6), st.integers(6, 70), st.sampled_from([0, 0.05, 0.4, 0.7]))
def test_every_pair_agrees_with_pandas(seed, samples, missing):
    random = np.random.default_rng(seed)
    genes = np.vstack([random.random((2, samples)), messy_table(random, 12, samples, missing / 2)])
    drugs, others = (messy_table(random, 9, samples, missing) for _ in range(2))
    drugs[:, : samples // 4] = np.nan
    dataset = dataset_of(genes, drugs, others)
    assert_same(edges_of(find_associations(dataset, EVERYTHING)), pandas_edges(dataset))


@pytest.fixture(scope="module")
def several_tiles():
    random = np.random.default_rng(1)
    genes = np.vstack([messy_table(random, 430, 80, 0), messy_table(random, 60, 80, 0.1)])
    drugs = np.vstack([messy_table(random, 300, 80, 0.1), messy_table(random, 100, 80, 0.55)])
    dataset = dataset_of(genes, drugs)
    return dataset, pandas_edges(dataset)


def test_a_bounded_pass_keeps_the_strongest_and_counts_the_rest(several_tiles):
    dataset, expected = several_tiles
    found = find_associations(dataset, RelevanceParameters(drop_low_entropy=0, edges_kept=500))
    kinds = dataset.features.kind.to_numpy()
    for kind in found.kinds:
        strengths = np.abs(
            [v for (a, b), (v, _) in expected.items() if f"{kinds[a]}-{kinds[b]}" == kind.kind]
        )
        assert len(kind.strongest) == 500
        complete = np.sort(strengths[strengths >= kind.complete_from])[::-1]
        assert kind.complete_from < kind.strongest.strength[-1] + 0.002
        np.testing.assert_allclose(kind.strongest.strength[: len(complete)], complete, atol=1e-9)
        counts = at_or_above(kind.histogram.sum(axis=0))
        assert counts[0] == len(strengths)
        for step in (3, 21, 77):
            assert counts[step] == pytest.approx((strengths >= step / 1000).sum(), abs=3)


def test_an_export_passes_again_for_the_edges_beyond_the_bound(several_tiles):
    dataset, expected = several_tiles
    few = find_associations(dataset, RelevanceParameters(drop_low_entropy=0, edges_kept=5))
    found = edges_of(with_every_edge(dataset, few, 0.0505))
    assert_same(
        {pair: edge for pair, edge in found.items() if abs(edge[0]) >= 0.0505},
        {pair: edge for pair, edge in expected.items() if abs(edge[0]) >= 0.0505},
    )


def test_ties_at_the_bound_fall_the_same_way_on_any_number_of_threads(monkeypatch):
    dataset = dataset_of(np.tile(np.random.default_rng(0).random(20), (700, 1)))
    found = []
    for threads in (1, 5):
        for module in ("kernels", "relevance.scan", "relevance.associations"):
            monkeypatch.setattr(f"analysis.{module}.THREADS", threads)
        found.append(find_associations(dataset, RelevanceParameters(edges_kept=1000)))
    assert edges_of(found[0]) == edges_of(found[1])
    assert found[0].kinds[0].histogram[0, -1] == 665 * 664 // 2


def test_constants_never_correlate_not_even_those_constant_only_on_the_shared_samples():
    random = np.random.default_rng(0)
    flat = [np.full(60, 1.81), np.full(60, 0.576)]
    spiked = [np.r_[9.0, np.full(59, 1.81)], np.r_[3.0, np.full(59, 0.576)]]
    drugs = [np.r_[np.nan, random.random(59)], np.r_[np.nan, 7, np.full(58, 0.576)]]
    dataset = dataset_of(flat + spiked, drugs)
    assert edges_of(find_associations(dataset, EVERYTHING)).keys() == {(2, 3), (4, 5)}
    assert np.isnan(PEARSON.of_pairs(dataset, np.array([2]), np.array([4])).value[0])


def test_a_huge_mean_or_outlier_costs_no_accuracy():
    random = np.random.default_rng(0)
    x, y = random.random((2, 40))
    dataset = dataset_of([x + 1e6, np.r_[1e12, x[1:]]], [np.r_[np.nan, y[1:]]])
    r = pd.Series(x[1:]).corr(pd.Series(y[1:]))
    found = edges_of(find_associations(dataset, EVERYTHING))
    assert [found[0, 2][0], found[1, 2][0]] == pytest.approx([r * abs(r)] * 2, abs=1e-9)


@pytest.mark.parametrize(("samples", "fewest"), [(6, 5), (11, 6), (40, 20), (59, 30), (999, 30)])
def test_minimum_shared(samples, fewest):
    assert minimum_shared(samples) == fewest


@pytest.mark.parametrize(
    ("genes", "cause"), [(np.eye(4), "at least 5 samples"), (np.ones((3, 9)), "nothing to")]
)
def test_too_little_data_is_explained(genes, cause):
    with pytest.raises(InputError, match=cause):
        find_associations(dataset_of(genes), EVERYTHING)
