import numpy as np
import pytest

from analysis.relevance import tables
from analysis.tables.load import load_dataset
from tests.datasets import dataset_of, messy_table, pandas_edges
from tests.views import relevance_view


@pytest.fixture(scope="module")
def dataset():
    random = np.random.default_rng(0)
    return dataset_of(messy_table(random, 40, 30, 0), messy_table(random, 20, 30, 0.1))


def test_filters_choose_the_edges_and_the_counts_follow(dataset):
    view = relevance_view(dataset, threshold=0.2, kinds=["gene-drug"], sign="negative")
    expected = {
        (f"g{a}", f"d{b - 40}")
        for (a, b), (value, _) in pandas_edges(dataset).items()
        if a < 40 <= b and value <= -0.2
    }
    table = tables.edge_table(view)
    assert set(zip(table.source, table.target, strict=True)) == expected
    assert [kind.observed[200] for kind in view.visible_counts] == [len(expected)]


def test_the_distribution_is_a_histogram_of_all_pairs(dataset):
    values = [value for value, _ in pandas_edges(dataset).values()]
    expected = np.histogram(np.clip(values, -1, 1), 100, (-1, 1))[0]
    assert relevance_view(dataset).distribution().observed.tolist() == expected.tolist()


def test_says_where_the_bound_cuts_in(dataset):
    total = len(relevance_view(dataset, threshold=0.1, kinds=["gene-gene"]).edges)
    view = relevance_view(dataset, threshold=0.1, kinds=["gene-gene"], edges_kept=10)
    assert view.cut_short == {"gene-gene": (10, total)}


def test_tables_of_no_edges_keep_their_columns(dataset):
    view = relevance_view(dataset, kinds=[])
    for make in (tables.edge_table, tables.node_table, tables.network_table, tables.clique_table):
        assert len(make(view)) == 0
        assert list(make(view)) == list(make(relevance_view(dataset, threshold=0.3)))


def test_the_nci60_values_that_pandas_gives(real_data):
    folder = real_data / "nci60_aligned"
    dataset = load_dataset(folder / "expression.tsv.gz", [folder / "drugs.tsv.gz"])
    view = relevance_view(dataset, threshold=0.8)
    edges = tables.edge_table(view).set_index(["source", "target"])
    assert edges.kind.value_counts().to_dict() == {
        "gene-gene": 220,
        "gene-drug": 1,
        "drug-drug": 234,
    }
    assert view.networks.count == 102
    assert edges.signed_r2["X12876_s_at", "X74929_s_at"] == pytest.approx(0.8587, abs=5e-5)
    filtered = tables.edge_table(relevance_view(dataset, threshold=0.8, drop_low_entropy=5))
    assert len(filtered) == 317
    assert "gene-drug" not in set(filtered.kind)
