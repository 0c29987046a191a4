from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from analysis.contexts.genes import choose_genes
from analysis.contexts.parameters import ContextParameters
from analysis.errors import InputError
from tests.datasets import dataset_of


def choose(values, labels=None, **parameters):
    table = dataset_of(values).expression
    table = replace(table, labels=tuple(labels or table.labels))
    return choose_genes(table, ContextParameters(**parameters))


def test_keeps_the_highest_variances_that_pandas_finds():
    random = np.random.default_rng(0)
    values = random.normal(8, 1, (9000, 40))
    values[random.random(values.shape) < 0.02] = np.nan
    expected = pd.DataFrame(values).var(axis=1).nlargest(4000).index
    assert choose(values).kept.tolist() == sorted(expected)


def test_a_gene_keeps_its_most_variable_probe_before_the_top_are_taken():
    values = np.outer([4, 5, 3, 2, 1], [0, 1, 2])
    labels = ["TP53", "TP53", "", "", "MYC"]
    choice = choose(values, labels, top_genes=3)
    assert (choice.kept.tolist(), choice.lesser_probes.tolist()) == ([1, 2, 3], [0])
    assert choose(values, labels, top_genes=3, one_probe_per_gene=False).kept.tolist() == [0, 1, 2]


def test_genes_missing_in_over_a_fifth_are_listed_and_displace_no_probe():
    values = np.outer([9.0, 2, 1], np.arange(10))
    values[0, :3] = values[1, :2] = values[2] = np.nan
    choice = choose(values, ["A", "A", "B"])
    assert (choice.kept.tolist(), choice.too_often_missing.tolist()) == ([1], [0, 2])


def test_a_table_of_gaps_is_refused():
    with pytest.raises(InputError, match="Every gene is missing in over 20%"):
        choose([[1, np.nan], [np.nan, 2]])
