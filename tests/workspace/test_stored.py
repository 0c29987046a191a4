"""Workspaces as earlier releases stored them must open whole.

scripts/make_stored_workspace.py makes one.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.server import Server
from tests.tab import Tab
from workspace.datasets import DatasetStore
from workspace.gene_sets import GeneSetFiles

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("stored/*/addresses.json"))
each_release = pytest.mark.parametrize("stored", RELEASES, ids=lambda path: path.name)


def test_there_is_a_stored_workspace():
    assert RELEASES


@each_release
def test_the_values_are_those_of_the_uploaded_files(stored):
    store = DatasetStore(stored / "datasets")
    [record] = store.records()
    assert record.name == "Simulated β study"
    uploads, dataset = store.folder(record.id) / "uploads", store.load(record.id)
    files = {file.name: pd.read_csv(uploads / file.key, index_col=0) for file in record.files}
    for table in dataset.tables:
        assert list(table.ids) == list(files[table.name].index)
        np.testing.assert_allclose(table.values, files[table.name][list(dataset.samples)])
    assert dataset.annotations["tissue"].to_dict() == files["annotations.csv"]["tissue"].to_dict()
    assert list(GeneSetFiles(store.folder(record.id)).names().values()) == ["planted.gmt"]


@each_release
def test_kept_addresses_show_what_they_did_and_nothing_is_lost(stored, tmp_path):
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    with Server(tmp_path) as server:
        tab = Tab(server.url)
        for address, words in json.loads((stored / "addresses.json").read_bytes()).items():
            if address.startswith("/shared/"):
                assert words in tab.get(address).text
                continue
            tab.open(address)
            if "poll.id" in tab.props:
                assert tab.wait() == ""
            assert words in json.dumps(tab.props), address
    for path in stored.rglob("*"):
        assert "results" in path.parts or (tmp_path / path.relative_to(stored)).exists()
