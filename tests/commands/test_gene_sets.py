import json

import pandas as pd

from analysis.examples.cell_lines import MODULE_TERMS, simulate_cell_lines
from analysis.examples.tumours import simulate_tumours
from cli import main


def run(folder, *words):
    assert main([*map(str, words), "--out", str(folder)]) == 0
    table = pd.read_csv(folder / "gene_set_enrichment.csv")
    assert list(table)[:5] == ["cluster", "gene_set", "overlap", "p_value", "q_value"]
    return table, json.loads((folder / "summary.json").read_text(encoding="utf-8"))["gene_sets"]


def test_relevance_networks_are_named_by_their_planted_terms(tmp_path):
    paths = simulate_cell_lines().write(tmp_path)
    flags = ["--drugs", paths["drugs"], "--permutations", "0"]
    table, summary = run(tmp_path, "relevance", paths["expression"], *flags)
    assert set(MODULE_TERMS[:6]) <= set(table.drop_duplicates("cluster").set_id)
    assert 1800 < summary["ids"] == summary["ids_mapped"] < 2000
    assert "GO Consortium" in summary["credit"]


def test_contexts_take_several_gmt_files_in_the_tables_own_ids(tmp_path, capsys):
    expression, flags = simulate_tumours().write(tmp_path)["expression"], ["--no-go"]
    for name, rows in ("=prostate", range(1, 45)), ("noise", range(1000, 1400)):
        path = tmp_path / f"{len(flags)}.gmt"
        path.write_text("\t".join([name, "", *(f"SIMG{row:04}" for row in rows)]))
        flags += ["--gene-sets", path]
    table, summary = run(tmp_path, "contexts", expression, *flags)
    [hit] = table.itertuples()
    assert (hit.cluster, hit.gene_set) == ("A", "'=prostate")
    assert hit.overlap == hit.cluster_size >= 40
    assert summary["sets_tested"] == 2
    assert "Only 444 of the 3,000 ids" in capsys.readouterr().out
