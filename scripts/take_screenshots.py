"""Take the manual's screenshots, of the simulated examples.

Run with `python -m scripts.take_screenshots`. It needs Chromium.
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from tests.browser import driving as user
from tests.server import Server

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    page.screenshot(path=IMAGES / f"{name}.png")


def tour(page: Page) -> None:
    user.open_example(page, "cell-lines")
    user.search(page, "Family 4-1")
    page.locator("#details tr", has_text="gene").get_by_role("button").first.click()
    page.wait_for_selector("#scatter .point")
    page.get_by_role("button", name="Fit").click()
    save(page, "relevance")
    user.open_explore(page)
    user.search(page, "Family 2-1")
    user.cell(page, 0, "name").click()
    save(page, "explore")
    page.get_by_role("link", name="Data", exact=True).click()
    save(page, "data")
    user.open_example(page, "tumours")
    user.cell(page, 0, "cluster").click()
    page.wait_for_selector("#heatmap image")
    page.get_by_role("button", name="Fit").click()
    save(page, "contexts")


if __name__ == "__main__":
    expect.set_options(timeout=60_000)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tour(browser.new_page(base_url=server.url, viewport={"width": 1366, "height": 768}))
