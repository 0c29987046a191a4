import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

import analysis
import cli
from analysis import InputError, Table, enriched_gene_sets, rank_features, relevance_networks

ROOT = Path(__file__).parents[2]


def run_examples(text):
    # In a checkout the package is `analysis`; the installed wheel is tested under its own name.
    examples = text.replace("oncoweave.analysis", "analysis")
    test = doctest.DocTestParser().get_doctest(examples, {}, "examples", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed


@pytest.mark.parametrize("name", sorted(set(analysis.__all__) - {"InputError"}))
def test_the_docstring_example_runs(name):
    run_examples(getattr(analysis, name).__doc__)


def test_the_manuals_examples_run():
    run_examples((ROOT / "docs" / "python.md").read_text("utf-8").replace("```", ""))


def test_importing_the_package_loads_no_library():
    code = "import analysis, sys; print({'numpy', 'pandas', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


@pytest.fixture
def expression():
    random = np.random.default_rng(0)
    values = random.normal(8, 1, (60, 20)) + random.normal(size=(60, 1)) * np.sin(np.arange(20))
    genes, samples = [f"GENE{row}" for row in range(60)], [f"CL-{n}" for n in range(20)]
    return pd.DataFrame(values, genes, samples)


def correlations(table, feature="GENE0", **arguments):
    return rank_features(table, feature, **arguments).set_index("feature")["r"]


@pytest.mark.parametrize(
    "reshaped",
    [
        lambda table: table,
        lambda table: table.T,
        lambda table: table.reset_index(names="gene"),
        lambda table: table.reset_index(names="gene").sample(frac=1, random_state=0),
        lambda table: table.astype("Float64"),
        lambda table: table.astype(str),
        lambda table: table.set_index(table.index.str.lower().rename("symbol"), append=True),
    ],
    ids=["index", "transposed", "column", "shuffled", "nullable", "text", "two levels"],
)
def test_any_usual_shape_gives_the_correlations_of_pandas(expression, reshaped):
    expected = expression.T.corr()["GENE0"].drop("GENE0")
    given = reshaped(expression)
    before = given.copy()
    np.testing.assert_allclose(correlations(given)[expected.index], expected)
    pd.testing.assert_frame_equal(given, before)


@pytest.mark.parametrize("first", [0, 7157])
def test_a_numeric_index_holds_the_ids(expression, first):
    numbered = expression.set_axis(range(first, first + 60))
    expected = expression.T.corr().iloc[0, 5]
    assert correlations(numbered, first)[str(first + 5)] == pytest.approx(expected)


def test_samples_are_matched_by_name_and_linear_values_logged(expression, caplog):
    drug = expression.loc["GENE0"].rename(lambda name: name.replace("CL-", "cl ")).iloc[::-1]
    drug["another line"] = 5.0
    linear = 2**expression - 1
    assert correlations(linear, drugs=drug.rename("Cisplatin"))["Cisplatin"] == pytest.approx(1)
    assert "log2" in caplog.text
    assert "left out (1): another line" in caplog.text
    unlogged = correlations(Table(linear, scale="none"))
    assert unlogged["GENE1"] == pytest.approx(linear.T.corr().iloc[0, 1])


def test_the_tables_are_those_of_the_command(expression, tmp_path):
    expression.to_csv(path := tmp_path / "expression.csv")
    flags = ["--threshold", "0.5", "--permutations", "3", "--without", "CL-3"]
    assert cli.main(["relevance", str(path), *flags, "--out", str(tmp_path)]) == 0
    for given in (expression, path):
        found = relevance_networks(given, threshold=0.5, permutations=3, without="CL-3")
        for name, column in (("edges", "signed_r2"), ("null", "expected")):
            written = pd.read_csv(tmp_path / f"{name}.csv")
            assert list(found[name]) == list(written)
            assert len(written)
            np.testing.assert_allclose(found[name][column], written[column], rtol=1e-5)


def test_own_gene_sets_give_fishers_p_value(tmp_path):
    genes = [f"G{number}" for number in range(100)]
    sets = {"planted": genes[:10], "rest": genes[10:]}
    path = tmp_path / "sets.gmt"
    path.write_text("\n".join("\t".join([name, "", *sets[name]]) for name in sets))
    listed = pd.DataFrame({"cluster": "mine", "gene": [name.lower() for name in genes[2:14]]})
    [hit] = enriched_gene_sets(listed, genes, gene_sets=path, go=False).itertuples()
    assert (hit.cluster, hit.gene_set, hit.overlap) == ("mine", "planted", 8)
    assert hit.p_value == pytest.approx(fisher_exact([[8, 4], [2, 86]], "greater").pvalue)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda table: relevance_networks(table, permutation=3), "Try: permutations"),
        (lambda table: relevance_networks(table, threshold=2), "Threshold"),
        (lambda table: relevance_networks(table.to_numpy()), "give a DataFrame"),
        (lambda table: relevance_networks(table.iloc[:0]), "empty"),
        (lambda table: relevance_networks(table, drugs=pd.DataFrame(np.eye(9) + 0.5)), "drugs"),
        (lambda table: relevance_networks(table.astype(object).mask(table > 11, "high")), "Table"),
        (lambda table: enriched_gene_sets(["TP53"], table.index), "background lacks TP53"),
    ],
)
def test_bad_input_is_named(expression, call, message):
    with pytest.raises(InputError, match=message):
        call(expression)
