"""Samples and genes whose names or values look like something else."""

import numpy as np
import pandas as pd
import pytest

from analysis.tables.choices import Choices, Source
from analysis.tables.study import import_study

NUMBERED = ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3"]


def table(samples):
    values = np.random.default_rng(0).normal(7, 1, (12, len(samples))).round(3)
    return pd.DataFrame(values, [f"G{number}" for number in range(12)], samples)


def check(folder, text, expected):
    (path := folder / "table.csv").write_text(text)
    study = import_study([Source(path, path.name, Choices(role="expression", log=False))])
    assert study.reports[0].problem is None
    assert list(study.dataset.samples) == list(expected.columns)
    assert list(study.dataset.expression.ids) == list(expected.index)
    np.testing.assert_allclose(study.dataset.expression.values, expected)


@pytest.mark.parametrize("whole", [{"S0": np.arange(1, 13)}, {"S7": np.arange(40, 160, 10)}])
def test_a_sample_of_whole_numbers_is_known_by_its_name(tmp_path, whole):
    expected = table([f"S{number}" for number in range(8)]).assign(**whole)
    check(tmp_path, expected.to_csv(index_label="gene"), expected)


def test_a_housekeeping_gene_at_the_edge_of_a_panel_of_counts_is_kept(tmp_path):
    counts = np.random.default_rng(0).poisson([30, 40, 20, 50, 35, 20_000], (250, 6))
    genes = ["EGFR", "MYC", "KRAS", "PTEN", "ESR1", "GAPDH"]
    cohort = pd.DataFrame(counts, [f"P{number}" for number in range(250)], genes)
    check(tmp_path, cohort.to_csv(index_label="sample"), cohort.T)


@pytest.mark.parametrize("samples", [NUMBERED, list("123456")])
def test_r_header_of_numbers_above_whole_values(tmp_path, samples):
    expected = table(samples).round().astype(int)
    check(tmp_path, expected.to_csv(sep="\t", index_label=False), expected)


@pytest.mark.parametrize("samples", [NUMBERED, ["Start", "Day 1", "Day 2", "End"]])
def test_samples_in_rows_keep_the_names_that_columns_may_have(tmp_path, samples):
    expected = table(samples)
    check(tmp_path, expected.T.to_csv(index_label="sample"), expected)


def test_points_in_sample_names_do_not_decide_the_decimal_mark(tmp_path):
    expected = table(NUMBERED).head(3)
    expected.iloc[0, 0] = 7.5
    check(tmp_path, expected.to_csv(sep=";", decimal=",", index_label="gene"), expected)
