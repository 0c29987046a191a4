import re

import pandas as pd
from playwright.sync_api import expect

from analysis.examples.tumours import simulate_tumours
from tests.browser import driving as user


def regions(page):
    return page.evaluate("cy.nodes('.region').map((node) => node.data('label'))")


def test_from_upload_to_slider_heatmap_and_tables(page, tmp_path):
    user.upload(page, [*simulate_tumours().write(tmp_path).values()], "contexts")
    user.settle(page)
    expect(page.locator("#enrichment .point").first).to_be_visible()
    assert any(re.fullmatch(r"[A-Z] · \w+ (\d+)/\1", label) for label in regions(page))

    before = user.positions(page)
    user.grab_slider(page)
    user.drag_to(page, 0.8)
    page.wait_for_function(f"cy.nodes(':childless').length < {len(before)}")
    assert user.positions(page).items() <= before.items()
    page.mouse.up()
    user.settle(page)
    user.open_tab(page, "Contexts")
    expect(user.cell(page, 0, "p_value")).to_contain_text("≤")
    contexts = pd.read_csv(user.download(page, page.locator("#download")).path())
    assert contexts.p_value.max() <= float(user.query(page)["p_value"][0]) < 0.0004
    counts = f"{len(contexts):,} contexts, {contexts.driven.sum():,} edges"
    expect(page.locator("#count-contexts")).to_have_text(counts)

    user.search(page, contexts.driver_label[0])
    expect(page.locator("#heatmap image")).to_be_attached()
    expect(page.locator("#details")).to_contain_text(f"{contexts.samples[0]} samples")
    page.get_by_role("button", name="Map", exact=True).click()
    page.wait_for_function(f"cy.nodes('.cluster').length === {contexts.cluster.nunique()}")

    page.fill("input[id*=min_driven]", "5000")
    expect(page.locator("#overlay")).to_contain_text("No contexts here")


def test_names_and_merges_survive_the_slider_and_a_reload_and_can_be_undone(page, tmp_path):
    user.upload(page, [*simulate_tumours().write(tmp_path).values()], "contexts")
    user.settle(page)
    heading = page.locator("#caption h2")
    clusters = int(heading.inner_text().split()[0])
    user.cell(page, 0, "cluster").click()
    page.get_by_text("Name, merge or split").click()
    page.get_by_placeholder("A name for it").fill("<b>Mine")
    page.keyboard.press("Enter")
    expect(page.locator("#details h2")).to_have_text("Cluster <b>Mine")
    user.choose(page, page.locator("""[id='{"edit-field":"merge"}']"""), "B ·")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(heading).to_have_text(f"{clusters - 1} clusters")

    user.type_setting(page, "1e-8")
    page.reload()
    user.settle(page)
    assert regions(page)[0].startswith("<b>Mine · ")
    user.type_setting(page, "0.0004")
    page.get_by_role("button", name="Undo").click()
    expect(heading).to_have_text(f"{clusters} clusters")
    page.get_by_text("Name, merge or split").click()
    page.locator("""[id='{"edit-field":"split"}']""").click()
    page.locator(".dash-dropdown-content").get_by_role("option").first.click()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Split", exact=True).click()
    expect(heading).to_have_text(f"{clusters + 1} clusters")


def test_su_2001_shows_the_prostate_cluster(page, real_data):
    user.upload(page, sorted((real_data / "su_2001").iterdir()), "contexts")
    user.settle(page)
    assert "A · PR 26/26" in regions(page)
    user.search(page, "KLK3")
    expect(page.locator("#details")).to_contain_text("26 samples: 26 PR")
