import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

from analysis.relevance.entropy import entropy, filter_by_entropy
from tests.datasets import dataset_of


def test_the_papers_example():
    assert entropy(np.array([[20.0, 22, 60, 80, 90]]))[0] == pytest.approx(1.92, abs=0.005)


@given(st.lists(st.integers(-300, 300).map(lambda n: n / 10) | st.just(np.nan), min_size=1))
def test_agrees_with_numpy_and_scipy_also_on_the_borders_of_bins(row):
    known = [value for value in row if not np.isnan(value)]
    expected = scipy.stats.entropy(np.histogram(known, 10)[0], base=2) if known else 0
    assert entropy(np.array([row]))[0] == pytest.approx(expected, abs=1e-12)


def test_constants_go_first_then_the_pooled_share_rounded_down_with_ties_in_file_order():
    even, spike = np.arange(10.0), np.r_[np.zeros(9), 1]
    genes = [even] * 30 + [np.full(10, 1.81), spike, np.full(10, np.nan)]
    drugs = [spike[::-1], -spike] + [even] * 26
    kept = filter_by_entropy(dataset_of(genes, drugs), 5).kept
    # 59 features vary, so 2.95 of them go, rounded down: the first two of the three spikes.
    assert np.flatnonzero(~kept).tolist() == [30, 31, 32, 33]
