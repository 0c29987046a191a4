"""What a user waits for in a browser, on the command line and in Python, at the papers' sizes.

Run with `python -m benchmarks.interfaces`. It needs Chromium. All data are simulated.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pandas as pd
import psutil
from playwright.sync_api import Page, expect, sync_playwright

import analysis
from analysis.enrichment.library import human_go
from analysis.tables.dataset import Dataset
from benchmarks.contexts import cohort
from benchmarks.relevance import stacked
from benchmarks.shapes import paper_shape
from benchmarks.timing import best_of
from tests.browser import driving as user
from tests.server import Server

CLI = Path(__file__).parents[1] / "cli.py"
# From a pointer's move on the slider to the frame that shows it.
DRAG_STEP = """([x, y]) => new Promise((resolve) => {
    const start = performance.now();
    cy.one("add remove", () => cy.one("render", () => resolve(performance.now() - start)));
    setTimeout(() => resolve(null), 1500);
    const move = { bubbles: true, pointerId: 1, clientX: x, clientY: y };
    const thumb = document.querySelector("#slider [role=slider]");
    thumb.dispatchEvent(new PointerEvent("pointermove", move));
})"""
DRAWN = """() => {
    const drawn = document.querySelector("#network")?.dataset.drawn?.split("?")[1];
    const value = (query) => ["threshold", "p_value"].map((n) => new URLSearchParams(query).get(n));
    return drawn && String(value(drawn)) === String(value(location.search));
}"""


def written(dataset: Dataset, folder: Path) -> list[Path]:
    folder.mkdir()
    for table in dataset.tables:
        names = human_go().genes[: len(table.ids)] if table.kind == "gene" else table.ids
        frame = pd.DataFrame(table.values, pd.Index(names, name=table.kind.value), dataset.samples)
        name = "expression" if table.kind == "gene" else "drugs"
        frame.add_prefix("T").round(4).to_csv(folder / f"{name}.csv")
    return sorted(folder.iterdir(), reverse=True)


@contextmanager
def timed(name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"| {name} | {time.perf_counter() - start:.2f} s |", flush=True)


def until_idle(server: Server) -> None:
    """Until the workers have warmed up, or finished what they were given."""
    process = psutil.Process(server.process.pid)
    workers = [*process.children(), process]
    while any(worker.cpu_percent(0.3) > 5 for worker in workers):
        pass


def set_to(page: Page, setting: str) -> None:
    page.fill("#slider-box", setting)
    page.keyboard.press("Enter")
    page.wait_for_function(
        f"[...new URLSearchParams(location.search).values()].includes('{setting}')"
    )
    page.wait_for_function(DRAWN)


def drag(page: Page, name: str, pixels: int) -> None:
    thumb = page.locator("#slider [role=slider]").bounding_box()
    assert thumb
    x, y, edges = (
        thumb["x"] + thumb["width"] / 2,
        thumb["y"] + thumb["height"] / 2,
        len(user.edges(page)),
    )
    user.grab_slider(page)
    steps = [page.evaluate(DRAG_STEP, [x + pixels * (1 + n % 2), y]) for n in range(12)]
    median = statistics.median(step for step in steps if step)
    print(f"| {name}, {edges:,} edges drawn | {median / 1000:.2f} s |", flush=True)
    page.mouse.up()
    user.settle(page)


def relevance(page: Page, server: Server, files: list[Path]) -> float:
    page.set_input_files("#file-input", files)
    page.wait_for_url("**dataset=*")
    start = time.perf_counter()
    with timed("From the end of the upload to the network on screen"):
        page.click("a#open-relevance")
        page.wait_for_function(DRAWN)
    waited = time.perf_counter() - start
    with timed("The null of 100 permutations, behind it"):
        user.settle(page)
    until_idle(server)
    strengths = page.request.get(
        page.url.replace("relevance?", "relevance/edges.csv?threshold=0.3&")
    ).text()
    threshold = f"{abs(float(strengths.splitlines()[1200].split(',')[3])):.3f}".rstrip("0")
    with timed("Relevance: a new threshold, laid out and drawn"):
        set_to(page, threshold)
    user.settle(page)
    drag(page, "Relevance: a step of the slider", 4)
    with timed("Relevance: the loosest threshold"):
        set_to(page, "0")
    set_to(page, threshold)
    user.settle(page)
    user.open_tab(page, "Edges")
    user.cell(page, 0, "signed_r2").wait_for()
    with timed("Select an edge, to its scatter and evidence"):
        user.cell(page, 0, "signed_r2").click()
        page.wait_for_selector("#scatter .point")
    with timed("Gene sets of every network"):
        user.open_tab(page, "Gene sets")
        page.wait_for_selector("text=Enriched gene sets")
    sharing(page)
    with timed("Open Explore, search, and rank everything"):
        user.open_explore(page)
        user.search(page, "DRUG77")
        user.cell(page, 0, "name").wait_for()
    return waited


def sharing(page: Page) -> None:
    press = partial(page.get_by_role, "button", exact=True)
    press(name="Save and share").click()
    press(name="Save view").wait_for()
    with timed("Save the view"):
        press(name="Save view").click()
        page.wait_for_selector("text=See your saved views")
    with timed("The shared file"):
        size = user.download(page, press(name="Download as one file")).path().stat().st_size
    print(f"| Its size | {size / 1e6:.1f} MB |")
    page.keyboard.press("Escape")
    press(name="Export").click()
    for name in ("SVG", "PDF", "PNG", "CX2", "GraphML", "Excel"):
        with timed(f"Export {name}"):
            user.download(page, press(name=name))
    page.keyboard.press("Escape")


def contexts(page: Page, files: list[Path]) -> None:
    page.get_by_role("link", name="Data", exact=True).click()
    page.goto("./")
    page.set_input_files("#file-input", files)
    page.wait_for_url("**dataset=*")
    with timed("Contexts: from the end of the upload to the clusters on screen"):
        page.click("a#open-contexts")
        page.wait_for_function(DRAWN)
    user.settle(page)
    with timed(f"Contexts: a new p-value, from {page.inner_text('#count-contexts')}"):
        set_to(page, "0.0001")
    user.settle(page)
    page.get_by_role("button", name="Save and share").click()
    with timed("Contexts: the shared file"):
        file = user.download(page, page.get_by_role("button", name="Download as one file"))
    print(f"| Its size | {file.path().stat().st_size / 1e6:.1f} MB |")
    page.keyboard.press("Escape")
    drag(page, "Contexts: a step of the slider", 40)


def commands(pair: list[Path], tumours: list[Path], out: Path) -> None:
    both = [pair[0], "--drugs", pair[1]]
    for name, words in {
        "relevance, no null": ["relevance", *both, "--permutations", "0"],
        "relevance": ["relevance", *both],
        "rank": ["rank", *both, "--feature", "DRUG77"],
        "contexts": ["contexts", *tumours],
        "compare": ["compare", *tumours],
    }.items():
        with timed(f"Command line: {name}"):
            subprocess.run(
                [sys.executable, CLI, *words, "--out", out], check=True, capture_output=True
            )


def notebook(pair: list[Path], tumours: list[Path]) -> None:
    expression, drugs, cohort_table = (pd.read_csv(path, index_col=0) for path in pair + tumours)
    for name, work in {
        "relevance_networks, no null": partial(
            analysis.relevance_networks, expression, drugs, permutations=0
        ),
        "rank_features": partial(analysis.rank_features, expression, "DRUG77", drugs),
        "cellular_contexts": partial(analysis.cellular_contexts, cohort_table),
    }.items():
        print(f"| Python: {name} | {best_of(2, work):.2f} s |")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, dataset = Path(scratch), paper_shape()
        pair = written(dataset, folder / "lines")
        tumours = written(cohort(4000, 146, 24, 160, 1.2), folder / "tumours")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with timed("Start the server"):
            server = Server(folder / "data")
        with server:
            page = browser.new_page(base_url=server.url, viewport={"width": 1366, "height": 768})
            page.set_default_timeout(120_000)
            expect.set_options(timeout=120_000)
            with timed("First page, while the workers start"):
                page.goto("./")
                page.wait_for_selector("#file-input", state="attached")
            until_idle(server)
            waited = relevance(page, server, pair)
            contexts(page, tumours)
        commands(pair, tumours, folder / "out")
        notebook(pair, tumours)
    pandas = best_of(1, pd.DataFrame(stacked(dataset).T).corr)
    print(
        f"pandas `corr` alone: {pandas:.1f} s; upload to network is {waited / pandas:.2f} of that"
    )


if __name__ == "__main__":
    main()
