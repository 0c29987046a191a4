import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analysis.enrichment.hypergeometric import fisher_greater


@given(st.integers(1, 30))
def test_every_small_table_equals_scipy(total):
    overlap, marked, drawn = np.ogrid[: total + 2, : total + 1, : total + 1]
    expected = stats.hypergeom.sf(overlap - 1, total, marked, drawn)
    np.testing.assert_allclose(fisher_greater(overlap, total, marked, drawn), expected, rtol=1e-10)


@pytest.mark.parametrize("overlap", [0, 3, 580, 600, 601, 700, 1200])
def test_both_tails_of_a_large_cohort(overlap):
    [tail] = fisher_greater(np.array([overlap]), 10_000, np.array([2000]), np.array([3000]))
    assert tail == pytest.approx(stats.hypergeom.sf(overlap - 1, 10_000, 2000, 3000), 1e-8, 0)
