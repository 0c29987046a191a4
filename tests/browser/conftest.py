import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import Server

BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
BROWSER_PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
# Long enough for the first job of a fresh checkout, which compiles the kernels.
PATIENCE_MS = 40_000


@pytest.fixture(scope="session")
def browser():
    named = [os.environ["ONCOWEAVE_BROWSER"]] if "ONCOWEAVE_BROWSER" in os.environ else None
    found = next(filter(None, map(shutil.which, named or BROWSER_NAMES + BROWSER_PLACES)), None)
    if not found:
        advice = (
            "no browser found: install Chromium (apt install chromium) or Chrome, "
            "or point ONCOWEAVE_BROWSER at one"
        )
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=Path(found))


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("workspace")) as running:
        yield running


@pytest.fixture
def page(browser, server):
    """A tab at 1366×768 whose addresses are relative to the server. Its console must stay clean."""
    context = browser.new_context(base_url=server.url, viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE_MS)
    problems = []
    context.on("weberror", lambda error: problems.append(error.error.stack))
    context.on(
        "console", lambda note: note.type in ("error", "warning") and problems.append(note.text)
    )
    context.on(
        "request",
        lambda request: (
            request.url.startswith(("http://127.0.0.1:", "data:", "blob:", "file:"))
            or problems.append(f"left this computer for {request.url}")
        ),
    )
    yield context.new_page()
    context.close()
    assert problems == []
