"""Faults of a running server. Each ends in a message or a recovery, with stored data whole."""

import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
import requests

from tests.server import APP, Server
from tests.tab import Tab
from workspace.datasets import DatasetStore

FAULTY_APP = (sys.executable, Path(__file__).parents[1] / "faulty_app.py")
QUICK, SLOW = "permutations=2", "permutations=1000"


def expression(genes, samples=30):
    values = np.random.default_rng(0).normal(8, 1, (genes, samples)).round(2)
    return pd.DataFrame(values).add_prefix("S").add_prefix("G", axis=0).reset_index(names="gene")


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    return tmp_path_factory.mktemp("faults")


@pytest.fixture(autouse=True)
def _mend_the_disk(faults):
    yield
    for fault in faults.iterdir():
        fault.unlink()


def faulty_server(folder, faults):
    options = ["--job-memory", "0.7"]
    return Server(folder, FAULTY_APP, options=options, environment={"FAULTS": str(faults)})


@pytest.fixture(scope="module")
def server(tmp_path_factory, faults):
    with faulty_server(tmp_path_factory.mktemp("workspace"), faults) as running:
        yield running


@pytest.fixture
def tab(server):
    return Tab(server.url)


def start_slow_job(tab):
    dataset = tab.add_dataset({"expression": expression(12_000)})
    tab.open(f"/relevance?dataset={dataset}&{SLOW}")
    tab.wait(lambda tab: "Shuffling" in tab.text("job"))
    return dataset


def finished(tab, dataset):
    tab.open(f"/relevance?dataset={dataset}&{QUICK}&threshold=0.2")
    assert tab.wait() == ""
    return tab.text("caption"), tab.props["scene.data"]["slider"]


def delete(tab, dataset):
    tab.open(f"/?dataset={dataset}")
    tab.change({"data-action.data": {"action": "delete"}})


def workers_of(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


def test_a_killed_worker_is_reported_and_replaced(server, tab):
    dataset = start_slow_job(tab)
    for worker in workers_of(server):
        worker.kill()
    assert "stopped unexpectedly" in tab.wait()
    assert "Job failed" in server.log()
    assert "edges" in finished(tab, dataset)[0]


def test_deleting_a_dataset_stops_its_job_and_leaves_nothing(server, tab):
    dataset = start_slow_job(tab)
    other = Tab(server.url)
    delete(other, dataset)
    assert "may have been deleted" in tab.wait()
    other.open("/status")
    assert "Nothing is running" in other.text()
    assert not list((server.data_dir / "datasets").glob(f"*{dataset}"))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(path.read_bytes()[:-100]),
        lambda path: path.write_bytes(path.read_bytes().replace(bytes(8), b"spoiled!", 100)),
        lambda path: path.write_bytes(b""),
        Path.unlink,
        lambda path: shutil.rmtree(path.parent),
    ],
    ids=["cut short", "overwritten", "empty", "missing", "evicted"],
)
def test_a_damaged_result_is_computed_again(server, tab, spoil):
    dataset = tab.add_dataset({"expression": expression(100)})
    before = finished(tab, dataset)
    spoil(next((server.data_dir / "datasets" / dataset).glob("results/*/null.npz")))
    assert finished(tab, dataset) == before


def test_a_full_disk_is_named_and_loses_nothing(server, tab, faults):
    dataset = tab.add_dataset({"expression": expression(100)})
    before, store = finished(tab, dataset), DatasetStore(server.data_dir / "datasets")
    records = store.records()
    (faults / "full").touch()

    for target in ("", dataset):
        assert "disk is full" in tab.upload("more.csv", b"id,a\nb,1", target).text
    tab.open(f"/?dataset={dataset}")
    tab.change({"data-action.data": {"action": "read-again"}})
    assert "disk is full" in tab.text("data-page")
    assert tab.http.get(server.url + "health").status_code == 503
    assert finished(tab, dataset) == before
    tab.open(f"/relevance?dataset={dataset}&{QUICK}&seed=1")
    assert "disk is full" in tab.wait()
    assert store.records() == records
    assert not list(store.folder(dataset).rglob("*.partial"))

    (faults / "full").unlink()
    tab.press_job_button()
    assert tab.wait() == ""
    assert tab.get("health").json() == {"healthy": True, "problems": []}


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs limits on file size")
def test_an_upload_that_cannot_even_be_received_gets_an_answer(server, tab):
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (10**6, limits[1]))
    try:
        answer = tab.upload("large.csv", bytes(5 * 10**6))
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert answer.status_code == 507
    assert "is full" in answer.text


def test_a_job_that_cannot_fit_in_memory_never_starts(server, tab):
    dataset = tab.add_dataset({"expression": expression(3000)})
    tab.open(f"/relevance?dataset={dataset}&edges_kept=2000000")
    assert "700 MB is allowed" in tab.wait()
    assert not (server.data_dir / "datasets" / dataset / "results").exists()


@pytest.mark.parametrize("taken", ["folder", "port"])
def test_a_second_server_is_refused_and_leaves_the_first_alone(server, tab, tmp_path, taken):
    port, folder, message = {
        "folder": ("0", server.data_dir, "Another OncoWeave is already using"),
        "port": (str(server.port), tmp_path, "choose another port with --port"),
    }[taken]
    command = [*APP, "--no-browser", "--new-key", "--port", port, "--data-dir", folder]
    second = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert second.returncode == 1
    assert message in second.stderr
    assert "Traceback" not in second.stderr
    assert not (folder / "access-key").exists()
    assert tab.get("health").ok


def test_a_server_killed_during_uploads_and_a_job_starts_again_whole(tmp_path, faults):
    store = DatasetStore(tmp_path / "datasets")
    with faulty_server(tmp_path, faults) as first:
        tab = Tab(first.url)
        dataset = start_slow_job(tab)
        records, workers = store.records(), workers_of(first)
        with socket.create_connection(("127.0.0.1", first.port)) as arriving:
            head = b"PUT /uploads HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
            arriving.sendall(head + bytes(10**6))
            (faults / "deadly").touch()
            with pytest.raises(requests.ConnectionError):
                tab.upload("drugs.csv", b"id,S0\nd,1", dataset)
    (faults / "deadly").unlink()
    assert list(tmp_path.rglob("*.partial"))
    deadline = time.monotonic() + 20
    while any(map(is_working, workers)):
        assert time.monotonic() < deadline, "a worker outlived the server"
        time.sleep(0.05)

    with faulty_server(tmp_path, faults) as second:
        assert store.records() == records
        assert not list(tmp_path.rglob("*.partial"))
        np.testing.assert_allclose(
            store.load(dataset).expression.values, expression(12_000).set_index("gene")
        )
        tab = Tab(second.url)
        tab.open(f"/relevance?dataset={dataset}&{SLOW}")
        assert "Shuffling" in tab.wait(lambda tab: "Shuffling" in tab.text("job"))
        assert "edges" in tab.text("caption")


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
