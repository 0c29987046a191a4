import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analysis.enrichment.sample_groups import sample_enrichment


def enrichment(members, annotation, max_q=0.05):
    members = np.atleast_2d(members)
    names = pd.Index([str(number) for number in range(len(members))])
    return sample_enrichment(names, members, pd.Series(annotation, name="age"), max_q)


def row_for(table, max_q=0.05):
    """The test of the group "yes", given [[in cluster: yes, no], [outside: yes, no]]."""
    counts = np.ravel(table)
    members = np.repeat([True, True, False, False], counts)
    groups = np.repeat(["yes", "no", "yes", "no"], counts)
    return enrichment(members, groups, max_q).set_index("group").loc["yes"]


@pytest.mark.parametrize(
    ("table", "p_value"),
    [
        ([[10, 14], [9, 113]], 2.3146e-05),
        ([[7, 17], [9, 113]], 0.0056687),
        ([[3, 21], [1, 121]], 0.011722),
        ([[3, 15], [0, 128]], 1.5696e-04),
        ([[6, 4], [14, 122]], 8.2948e-05),
    ],
)
def test_table_2_of_the_paper(table, p_value):
    assert row_for(table).yates_p == pytest.approx(p_value, rel=5e-5)


@given(st.lists(st.integers(1, 40), min_size=4, max_size=4))
def test_both_tests_equal_scipy(counts):
    table = np.reshape(counts, (2, 2))
    row = row_for(table)
    assert row.yates_p == pytest.approx(stats.chi2_contingency(table).pvalue)
    assert row.fisher_p == pytest.approx(stats.fisher_exact(table, alternative="greater").pvalue)
    assert (row.in_cluster, row.cluster_size) == (counts[0], counts[0] + counts[1])


def test_a_depleted_group_is_never_enriched():
    row = row_for([[1, 30], [50, 50]], max_q=1.1)
    assert row.yates_p < 1e-4
    assert not row.enriched


def test_q_is_over_all_pairs_and_unannotated_samples_do_not_count():
    random = np.random.default_rng(0)
    members, groups = random.random((4, 60)) < 0.3, list(random.choice(list("abc"), 50))
    table = enrichment(members, groups + [None] * 10)
    pd.testing.assert_frame_equal(table, enrichment(members[:, :50], groups))
    assert len(table) == 12
    np.testing.assert_allclose(table.q_value, stats.false_discovery_control(table.fisher_p))


def test_numbers_get_the_mann_whitney_test():
    random = np.random.default_rng(1)
    members = random.random((3, 80)) < 0.3
    age = random.integers(50, 60, 80) + 8.0 * members[0] - 8.0 * members[1]
    age[:5] = np.nan
    table = enrichment(members, age)
    for row, inside in zip(table.itertuples(), members[:, 5:], strict=True):
        within, without = age[5:][inside], age[5:][~inside]
        expected = stats.mannwhitneyu(within, without, method="asymptotic")
        assert row.rank_p == pytest.approx(expected.pvalue)
        assert row.auc == pytest.approx(expected.statistic / len(within) / len(without))
        assert (row.median_inside, row.median_outside) == (np.median(within), np.median(without))
    assert table.group[table.enriched].tolist() == ["high age", "low age"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("annotation", [list("aabb"), ["a"] * 4, [1.0, 2, 3, 4], [1.0] * 4])
def test_empty_and_whole_clusters_have_nothing_to_show(annotation):
    table = enrichment([[False] * 4, [True] * 4], annotation)
    assert (table.q_value == 1).all()
    assert not table.enriched.any()
