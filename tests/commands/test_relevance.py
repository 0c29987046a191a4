import json

import numpy as np
import pandas as pd
import pytest

import cli
from analysis.examples.cell_lines import simulate_cell_lines


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return simulate_cell_lines().write(tmp_path_factory.mktemp("simulated"))


def run(files, out, *flags):
    words = ["relevance", files["expression"], "--drugs", files["drugs"], "--out", out, *flags]
    return cli.main([str(word) for word in words])


def test_writes_every_edge_that_pandas_finds_even_past_the_bound(files, tmp_path):
    flags = ["--threshold", 0.06, "--drop-low-entropy", 0, "--permutations", 2]
    assert run(files, tmp_path, *flags) == 0
    tables = [pd.read_csv(files[role], index_col=0).iloc[:, 1:] for role in ("expression", "drugs")]
    r = pd.concat(tables).T.corr()
    edges = pd.read_csv(tmp_path / "edges.csv")
    assert len(edges) == np.triu(r**2 >= 0.06, 1).sum() > 150_000
    expected = r.to_numpy()[r.index.get_indexer(edges.source), r.index.get_indexer(edges.target)]
    np.testing.assert_allclose(edges.signed_r2, expected * np.abs(expected), atol=1e-9)

    null = pd.read_csv(tmp_path / "null.csv").query("threshold == 0.06").set_index("kind")
    assert null.observed.to_dict() == edges.kind.value_counts().to_dict()
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert (summary["samples"], summary["samples_with_drugs"]) == (60, 60)


def test_without_permutations_chance_is_left_blank(files, tmp_path):
    assert run(files, tmp_path, "--permutations", 0) == 0
    assert pd.read_csv(tmp_path / "null.csv")[["expected", "fdr"]].isna().all(axis=None)


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--threshold", "1.5"], "Threshold"), (["--seed", "x"], "Seed")]
)
def test_a_bad_setting_is_named(files, tmp_path, capsys, flags, cause):
    assert run(files, tmp_path, *flags) == 1
    assert cause in capsys.readouterr().err
