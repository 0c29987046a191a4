import numpy as np
import pandas as pd

import cli
from analysis.examples.cell_lines import simulate_cell_lines


def test_a_list_gives_the_edges_that_pandas_finds_and_names_what_is_missing(tmp_path, capsys):
    study = simulate_cell_lines()
    genes = study.tables["expression"].set_index("symbol").iloc[20:30, 1:]
    words = ["among", study.write(tmp_path)["expression"], "--threshold", "0.5", "--out", tmp_path]
    words += ["--genes", ", ".join(genes.index) + " NOSUCH", "--export", "methods"]
    assert cli.main([*map(str, words)]) == 0
    r2 = genes.T.corr().to_numpy()[np.triu_indices(10, 1)] ** 2
    found = pd.read_csv(tmp_path / "edges.csv").signed_r2.abs()
    np.testing.assert_allclose(found, np.sort(r2[r2 >= 0.5])[::-1], atol=1e-9)
    assert "Not found: NOSUCH" in capsys.readouterr().out
    assert "Every pair of 10 chosen features" in next(tmp_path.glob("methods.*")).read_text()
