import io
import zipfile

import numpy as np
import pytest

import cli
from analysis.errors import InputError
from analysis.examples.cell_lines import simulate_cell_lines
from workspace.bundles import open_bundle, write_bundle
from workspace.datasets import DatasetStore
from workspace.views import ViewStore


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    store, bundle = DatasetStore(tmp_path_factory.mktemp("first")), io.BytesIO()
    record = store.add_example(simulate_cell_lines())
    write_bundle(store, record.id, bundle)
    return record, bundle.getvalue()


def with_members(content, members):
    bundle = io.BytesIO(content)
    with zipfile.ZipFile(bundle, "a") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return io.BytesIO(bundle.getvalue())


def test_names_that_point_elsewhere_are_never_written(packed, tmp_path):
    record, content = packed
    strays = ["../../stray", str(tmp_path / "stray"), "views/../stray", "results/stray.npz"]
    store = DatasetStore(tmp_path / "workspace" / "datasets")
    opened = open_bundle(store, with_members(content, dict.fromkeys(strays, "x")))
    assert (opened.name, opened.simulated, opened.fingerprint) == (
        record.name,
        True,
        record.fingerprint,
    )
    assert list(tmp_path.rglob("stray*")) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: io.BytesIO(content[: len(content) // 2]),
        lambda content: io.BytesIO(b"gene,a,b"),
        lambda content: with_members(content, {"views/0123456789ab.json": '{"page": "//other"}'}),
    ],
)
def test_a_damaged_bundle_is_refused_and_leaves_nothing(packed, tmp_path, damage):
    with pytest.raises(InputError, match="not an OncoWeave bundle, or it is damaged"):
        open_bundle(DatasetStore(tmp_path), damage(packed[1]))
    assert list(tmp_path.iterdir()) == []


def test_a_commands_bundle_holds_its_choices_and_its_view(tmp_path):
    study = simulate_cell_lines()
    files = study.write(tmp_path)
    words = ["rank", files["expression"], "--drugs", files["drugs"], "--feature", "family 2-1"]
    words += ["--log", "yes", "--without", "SIM-01", "--export", "bundle", "--out", tmp_path]
    assert cli.main([*map(str, words)]) == 0
    store = DatasetStore(tmp_path / "datasets")
    with (tmp_path / "bundle.oncoweave").open("rb") as content:
        record = open_bundle(store, content)
    logged = np.log2(study.tables["expression"].iloc[:, 2:] + 1)
    np.testing.assert_allclose(store.load(record.id).expression.values, logged)
    (view,) = ViewStore(store.folder(record.id)).all()
    assert (view.page, view.query["feature"], view.query["without"]) == (
        "explore",
        ["drug:SIMD0015"],
        ["SIM-01"],
    )
