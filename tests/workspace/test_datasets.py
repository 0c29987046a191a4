import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from analysis.errors import InputError
from analysis.examples.cell_lines import simulate_cell_lines
from analysis.tables import limits
from tests.tables import PLAIN, PLAIN_VALUES
from workspace.datasets import DatasetStore

FILES = {
    "../../study.csv": PLAIN,
    "ic50.csv": "drug,S3,S1\nErlotinib,>8,0.01\nTopotecan,0.5,2\n",
    "clinical.csv": "sample,tissue,age\nS1,Lung,50\nS2,Skin,NA\n",
}


@pytest.fixture
def store(tmp_path):
    return DatasetStore(tmp_path / "datasets")


@pytest.fixture
def record(store):
    dataset_id = store.create().id
    for name, text in FILES.items():
        store.add_file(dataset_id, name, io.BytesIO(text.encode()))
    store.reports(dataset_id)
    return store.record(dataset_id)


def test_a_dataset_survives_a_restart_whole(store, record, tmp_path):
    again = DatasetStore(shutil.copytree(store.root, tmp_path / "moved"))
    assert [(one.name, one.ready, one.has_drugs) for one in again.records()] == [
        ("study", True, True)
    ]
    dataset = again.load(record.id)
    assert dataset.expression.values.tolist() == PLAIN_VALUES
    (drugs,) = dataset.drugs
    np.testing.assert_allclose(drugs.values[0], np.log10([0.01, np.nan, 8]))
    assert (drugs.at_limit[0].tolist(), drugs.direction) == ([False, False, True], "resistant")
    expected = {"tissue": ["Lung", "Skin", None], "age": [50, np.nan, np.nan]}
    pd.testing.assert_frame_equal(dataset.annotations, pd.DataFrame(expected, ["S1", "S2", "S3"]))


def test_the_fingerprint_follows_the_values_and_a_choice_can_be_undone(store, record):
    key = record.files[1].key
    store.choose(record.id, key, {"scale": "none"})
    assert store.record(record.id).fingerprint != record.fingerprint
    assert store.load(record.id).drugs[0].values[0, 2] == 8
    store.choose(record.id, key, {"scale": None})
    assert store.rename(record.id, " My  study ").fingerprint == record.fingerprint


def test_confirming_a_direction_keeps_results_valid(store, record):
    assert not store.load(record.id).drugs[0].direction_confirmed
    store.choose(record.id, record.files[1].key, {"direction": "sensitive"})
    assert store.load(record.id).drugs[0].direction == "sensitive"
    assert store.record(record.id).fingerprint == record.fingerprint


def test_a_bad_file_blocks_the_dataset_until_it_is_removed(store, record):
    store.add_file(record.id, "paper.pdf", io.BytesIO(b"%PDF-1.7"))
    key, report = list(store.reports(record.id).items())[-1]
    assert "PDF" in report.problem.message
    with pytest.raises(InputError, match="not ready"):
        store.load(record.id)
    store.remove_file(record.id, key)
    assert store.record(record.id).fingerprint == record.fingerprint


def test_an_upload_past_the_limit_leaves_nothing(store, record, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="limit"):
        store.add_file(record.id, "big.csv", io.BytesIO(PLAIN.encode()))
    assert store.record(record.id) == record
    assert len(list((store.folder(record.id) / "uploads").iterdir())) == len(FILES)


def test_damaged_values_are_rebuilt_from_the_uploads(store, record):
    next(store.folder(record.id).glob("values-*/values-0.npy")).write_bytes(b"")
    with pytest.raises(InputError, match="damaged"):
        store.load(record.id)
    store.read_again(record.id)
    assert store.load(record.id).expression.values.tolist() == PLAIN_VALUES


def test_deleting_takes_the_results_too(store, record):
    (store.folder(record.id) / "results").mkdir()
    store.delete(record.id)
    assert list(store.root.iterdir()) == []


@pytest.mark.parametrize("dataset_id", ["0" * 12, "..", "", None])
def test_unknown_ids(store, record, dataset_id):
    for action in (store.record, store.load, store.delete):
        with pytest.raises(InputError, match="no such dataset"):
            action(dataset_id)


def test_an_example_is_stored_once(store):
    study = simulate_cell_lines()
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(store.add_example, [study, study])
    assert first == second
    assert (first.simulated, first.genes, first.drugs, first.samples) == (True, 2000, 500, 60)
