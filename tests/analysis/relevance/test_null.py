from collections import Counter

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

from analysis.relevance.null import shuffle_observed
from tests.datasets import dataset_of, messy_table
from tests.views import relevance_view


@given(st.integers(0, 10**6), st.integers(1, 30))
def test_shuffling_keeps_each_features_values_and_its_missing_positions(seed, samples):
    random = np.random.default_rng(seed)
    values = messy_table(random, 8, samples, 0.3)
    shuffled = shuffle_observed(values, random.random(values.shape))
    np.testing.assert_array_equal(np.isnan(shuffled), np.isnan(values))
    np.testing.assert_array_equal(np.sort(shuffled), np.sort(values))


def test_every_order_is_equally_likely():
    values = np.tile([1, np.nan, 2, 3, 4], (24_000, 1))
    shuffled = shuffle_observed(values, np.random.default_rng(0).random(values.shape))
    orders = Counter(map(tuple, np.nan_to_num(shuffled)))
    assert len(orders) == 24
    assert scipy.stats.chisquare([*orders.values()]).pvalue > 0.01


def test_on_noise_the_null_matches_theory_and_what_is_observed():
    random = np.random.default_rng(0)
    view = relevance_view(dataset_of(*random.standard_normal((2, 300, 30))), permutations=30)
    tail = scipy.stats.beta(0.5, 14).sf(0.2)
    for kind in view.counts:
        assert kind.expected[200] == pytest.approx(kind.observed[0] * tail, rel=0.03)
        assert kind.observed[200] == pytest.approx(kind.expected[200], rel=0.15)


def test_gene_drug_chance_edges_come_in_bunches_as_they_do_in_unrelated_tables():
    def unrelated(seed):
        random = np.random.default_rng(seed)
        factors = np.repeat(random.standard_normal((2, 4, 30)), 15, axis=1)
        return factors + 0.3 * random.standard_normal(factors.shape)

    truth = [(np.corrcoef(*unrelated(seed))[:60, 60:] ** 2 >= 0.1).sum() for seed in range(300)]
    gene_drug = relevance_view(dataset_of(*unrelated(0)), permutations=200).counts[1]
    assert gene_drug.permuted[:, 100].std() == pytest.approx(np.std(truth), rel=0.25)


def test_the_seed_decides_the_null():
    dataset = dataset_of(np.random.default_rng(0).random((40, 12)))
    first, again, other = (
        relevance_view(dataset, permutations=3, seed=seed).null.histograms for seed in (1, 1, 2)
    )
    assert (first == again).all()
    assert (first != other).any()
    assert (first[0] != first[1]).any()
