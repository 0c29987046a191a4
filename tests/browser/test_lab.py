"""A lab's server: behind nginx, set up as docs/deployment.md says, with TLS, a prefix and a key."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from analysis.examples.cell_lines import simulate_cell_lines
from tests.browser.conftest import PATIENCE_MS
from tests.browser.driving import settle
from tests.server import Server, free_port

MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def start_nginx(folder, port, behind):
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem"
    command = ["openssl", *certificate.split(), "-out", "certificate.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    block = re.search("```nginx(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    block = block.replace("443", f"127.0.0.1:{port}").replace(":8050", f":{behind}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {scratch} {block.replace('/etc/ssl/lab', str(folder))} }}"
    )
    return subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"])


@pytest.fixture
def lab(tmp_path):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    port = free_port()
    base = f"https://127.0.0.1:{port}/oncoweave/"
    with (
        Server(tmp_path / "data", options=["--public-url", base]) as server,
        start_nginx(tmp_path, port, server.port) as nginx,
    ):
        yield server, base
        nginx.terminate()


def test_a_day_in_the_lab(browser, lab, tmp_path):
    server, base = lab
    context = browser.new_context(ignore_https_errors=True, viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE_MS)
    page, strays = context.new_page(), []

    assert page.goto(base).status == 401
    page.fill("#key", "a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not the key")
    context.on("response", lambda answer: answer.status < 400 or strays.append(answer.url))
    page.fill("#key", server.key)
    page.keyboard.press("Enter")

    files = simulate_cell_lines().write(tmp_path)
    page.set_input_files("#file-input", list(files.values()))
    page.click("a#open-relevance")
    expect(page).to_have_url(re.compile(f"^{base}relevance"))
    links = page.eval_on_selector_all("a[href]", "(all) => all.map((link) => link.href)")
    assert all(link.startswith(base) for link in links)
    assert page.evaluate("document.cookie") == ""

    # A link with the key signs a colleague in, and leads on to its view.
    view = page.url.replace("relevance?", "relevance?permutations=1&")
    context.clear_cookies()
    page.goto(f"{view}&key={server.key}")
    settle(page)
    assert server.key not in page.url
    expect(page.locator(".ag-row").first).to_be_visible()

    for seed in range(3):
        page.goto(f"{view}&seed={seed}&metric=mutual-information".replace("s=1&", "s=1000&"))
        expect(page.locator("#job-action")).to_have_text("Cancel")
    page.get_by_role("link", name="Status").click()
    expect(page.locator("#queue")).to_contain_text("number 1 in the queue")
    expect(page.locator("#disk-use")).to_contain_text("simulated_expression")
    rows = page.locator("#queue tbody tr")
    while count := rows.count():
        rows.last.get_by_role("button", name="Cancel").click()
        expect(rows).not_to_have_count(count)
    assert server.log().count("Job cancelled") >= 3
    assert strays == []

    server.kill()
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    context.close()
