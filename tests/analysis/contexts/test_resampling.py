from itertools import combinations
from math import comb

import numpy as np
import pytest
from scipy import stats

from analysis import kernels
from analysis.contexts import resampling
from analysis.contexts.conditioning import Conditioner
from analysis.contexts.parameters import ContextParameters
from tests.analysis.contexts import reference
from tests.analysis.contexts.reference import blocks, view_of

SAMPLES, RESAMPLES = 13, 200_000


@pytest.fixture(scope="module")
def small():
    """A small case, and the number of genes that every possible set of each size drives."""
    states = reference.noisy_copies(3, 30, SAMPLES)
    sets = reference.sample_sets(states)
    counts = {
        size: np.array(
            [
                len(reference.driven_by(set(chosen), sets, SAMPLES, "0.3", "0.2"))
                for chosen in combinations(range(SAMPLES), size)
            ]
        )
        for size in (4, 5, 6)
    }
    limits = {"interference": 0.3, "crosstalk": 0.2, "min_samples": 4, "max_missing": 0.9}
    return view_of(states, settings={"p_value": 1}, resamples=RESAMPLES, **limits), counts


def test_p_values_agree_with_enumerating_every_subset(small):
    view, counts = small
    assert len(view.contexts) > 20
    for context in view.contexts.itertuples():
        exact = (counts[context.samples] >= context.driven).mean()
        assert abs(context.p_value - exact) < 4 * np.sqrt(exact / RESAMPLES)


def test_the_expected_number_is_the_mean_over_every_subset(small):
    view, counts = small
    for size, driven in counts.items():
        assert view.result.conditioner.expected_driven(size) == pytest.approx(driven.mean())


def test_q_values_count_candidates_that_drive_nothing():
    states = np.r_[reference.noisy_copies(0, 20, 30), reference.noisy_copies(1, 20, 30, 0.5)]
    result = view_of(states, max_missing=0.9).result
    idle = result.candidates - len(result.drivers)
    expected = stats.false_discovery_control(np.r_[result.p_values, np.ones(idle)])
    assert idle > 10
    np.testing.assert_allclose(result.q_values, expected[:-idle])


def test_with_no_hit_the_p_value_is_markovs_bound():
    # Each of four genes is driven by sets that hold 9 or 10 of its 10 samples; a driver has three.
    contexts = view_of(blocks(60, (4, 0, 10))).contexts
    chance = (1 + 10 * 50) / comb(60, 10)
    np.testing.assert_allclose(contexts.p_value, [4 * chance / 3] * 4)
    assert contexts.p_is_bound.all()


def test_the_estimate_stands_where_the_bound_is_weaker():
    contexts = view_of(blocks(14, (2, 0, 5)), settings={"p_value": 1}, resamples=1999).contexts
    [p_value] = contexts.p_value.unique()
    assert p_value * 2000 == pytest.approx(round(p_value * 2000))
    assert 1 / 2000 <= p_value < 0.005


def test_a_bound_too_small_for_a_float_stays_positive():
    assert set(view_of(blocks(3000, (3, 0, 1200))).contexts.p_value) == {resampling.SMALLEST_P}


@pytest.mark.parametrize("sizes", [[5, 9, 20], [30, 300]])
def test_tiles_count_what_conditioning_counts_for_the_same_sets(sizes, monkeypatch):
    monkeypatch.setattr(resampling, "VERTICES_PER_TILE", 70)
    samples = 2 * sizes[-1]
    random = np.random.default_rng(0)
    states = (random.random((300, samples)) < random.uniform(0.2, 0.6, (300, 1))).astype(np.int8)
    loose = ContextParameters(interference=0.5, crosstalk=0.5, overlap_p=0.3, resamples=40)
    conditioner = Conditioner(states, loose)
    orders = resampling._random_orders(
        np.random.default_rng([0, 0]).random((sizes[-1], 40)), samples
    )
    for size, at_least in zip(
        sizes, resampling.resample(conditioner, np.array(sizes)), strict=True
    ):
        sets = np.array([np.isin(np.arange(samples), order[:size]) for order in orders])
        driven = conditioner.count_driven(sets, np.full(40, -1))
        assert driven.min() > 0
        assert at_least.tolist() == [(driven >= count).sum() for count in range(301)]


def test_only_the_seed_changes_the_result(monkeypatch):
    def p_values(threads, seed):
        monkeypatch.setattr(kernels, "THREADS", threads)
        return view_of(reference.noisy_copies(0, 30, 14), seed=seed).result.p_values.tolist()

    assert p_values(1, seed=0) == p_values(5, seed=0) != p_values(5, seed=1)
