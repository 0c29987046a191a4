import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analysis.enrichment.false_discovery import benjamini_hochberg


@given(st.lists(st.sampled_from([0.01, 1.0]) | st.floats(1e-300, 1), min_size=1, max_size=40))
def test_equals_scipy(p_values):
    expected = stats.false_discovery_control(p_values)
    np.testing.assert_allclose(benjamini_hochberg(np.array(p_values)), expected)


def test_a_table_is_one_family_of_tests():
    q_values = benjamini_hochberg(np.array([[0.01, 0.5], [1.0, 0.02]]))
    np.testing.assert_allclose(q_values, [[0.04, 2 / 3], [1.0, 0.04]])


def test_no_tests():
    assert benjamini_hochberg(np.array([])).shape == (0,)
