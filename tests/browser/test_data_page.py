import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
from playwright.sync_api import expect

from analysis.examples.cell_lines import simulate_cell_lines
from tests.tables import PLAIN, table_of
from workspace.datasets import DatasetStore


def add(page, **texts):
    page.goto("/")
    files = [
        {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": text.encode()}
        for name, text in texts.items()
    ]
    page.set_input_files("#file-input", files)
    expect(page.locator(".file-card")).to_have_count(len(files))


def choose(page, control, option):
    page.click(f"{control} .dash-dropdown")
    page.get_by_role("option", name=option, exact=True).click()


def stored(page, server):
    (dataset_id,) = parse_qs(urlsplit(page.url).query)["dataset"]
    return DatasetStore(server.data_dir / "datasets").load(dataset_id)


def test_three_files_dropped_at_once_are_one_click_from_their_networks(page):
    tables = simulate_cell_lines().tables
    texts = [table.to_csv(index=False) for table in reversed(tables.values())]
    page.goto("/")
    dragged = page.evaluate_handle(
        """texts => {
            const dragged = new DataTransfer();
            texts.forEach((text, n) => dragged.items.add(new File([text], `table${n}.csv`)));
            return dragged;
        }""",
        texts,
    )
    page.dispatch_event(".drop-zone", "drop", {"dataTransfer": dragged})
    roles = ["Expression", "Drug response", "Sample annotations"]
    expect(page.locator(".file-card .role")).to_have_text(roles)
    expect(page.locator(".file-card .complete")).to_have_count(2)
    expect(page.locator("#open-contexts")).to_have_attribute("href", re.compile("^./contexts"))
    page.click("#open-relevance")
    expect(page).to_have_url(re.compile(r"/relevance\?dataset=\w{12}"))


def test_questions_are_answered_and_choices_changed_and_undone(page, server):
    text = table_of(["ka", "ko", "ku"], ["ra", "ro", "ru"], "id").replace("1.02", "oops")
    add(page, unclear=text)
    expect(page.locator("#open-relevance")).to_be_disabled()
    expect(page.locator(".notice")).to_contain_text('"oops" in row 3 (ro), column ko')
    page.get_by_role("button", name="Read them as missing").click()
    page.get_by_role("button", name="Rows: ra, ro, ru").click()
    expect(page.locator("a#open-relevance")).to_be_visible()
    assert stored(page, server).samples == ("ra", "ro", "ru")

    choose(page, ".control.scale", "log2(x + 1)")
    expect(page.locator(".file-card")).to_contain_text("log scale")
    page.reload()
    expect(page.locator(".control.scale")).to_contain_text("log2(x + 1)")
    assert stored(page, server).expression.values[0, 1] == np.log2(1.01 + 1)
    page.get_by_role("button", name="Undo my changes").click()
    expect(page.locator("#open-relevance")).to_be_disabled()


def test_columns_are_corrected_in_the_preview(page, server):
    add(page, genes="A title\n" + PLAIN)
    expect(page.locator(".preview td.skipped").first).to_have_text("A title")
    page.click("summary")
    choose(page, ".control.descriptive_column", "S2")
    expect(page.locator(".preview td.descriptive")).to_have_text(["2.5", "5", "8.5", "-1"])
    assert stored(page, server).samples == ("S1", "S3")


def test_samples_are_paired_by_hand_and_a_direction_confirmed(page, server):
    add(page, genes=PLAIN, ic50=table_of(["S1", "S22", "other"], ["Erlotinib", "B"], "drug"))
    page.get_by_role("link", name="Matches 1 of 3 samples").click()
    page.get_by_role("button", name="Pair with S2").click()
    expect(page.locator(".partial")).to_have_text("Matches 2 of 3 samples")
    choose(page, ".pair-form > :nth-child(1)", "other")
    choose(page, ".pair-form > :nth-child(2)", "S3")
    expect(page.locator(".complete")).to_be_visible()
    page.get_by_role("button", name="resistant?").click()
    expect(page.locator("[aria-pressed=true]")).to_have_text("resistant")
    (drugs,) = stored(page, server).drugs
    np.testing.assert_allclose(drugs.values[0], np.log10([0.01, 0.02, 0.03]))
    assert drugs.direction_confirmed


def test_another_response_column_needs_its_direction_confirmed_again(page):
    rows = [f"S{n},{drug},{n}.5,0.{n}" for n in (1, 2, 3) for drug in "AB"]
    add(page, genes=PLAIN, screen="\n".join(["cell line,drug,ActArea,AUC", *rows]))
    page.get_by_role("button", name="sensitive?").click()
    choose(page, ".control.value_column", "AUC")
    expect(page.get_by_role("button", name="resistant?")).to_be_visible()


def test_a_bad_file_is_explained_and_set_aside(page):
    add(page, genes=PLAIN, paper="%PDF-1.7")
    expect(page.get_by_role("alert")).to_contain_text("a PDF document")
    page.get_by_role("button", name="Go on without this file").click()
    expect(page.locator("a#open-relevance")).to_be_visible()


def test_a_dataset_is_renamed_and_deleted_and_its_text_stays_text(page):
    add(page, genes=PLAIN.replace("TP53", "<img src=x>"))
    expect(page.locator(".preview td.id").first).to_have_text("<img src=x>")
    page.click(".rename")
    page.fill(":focus", "<b>Mine")
    page.keyboard.press("Enter")
    expect(page.locator(".stored.current strong")).to_have_text("<b>Mine")
    address = page.url
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator(".start")).to_be_visible()
    expect(page.get_by_text("<b>Mine")).to_have_count(0)
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("no such dataset")


def test_the_file_input_is_reached_from_the_keyboard(page):
    page.goto("/")
    page.wait_for_selector("#file-input")
    page.focus("#example-cell-lines")
    page.keyboard.press("Shift+Tab")
    expect(page.locator("#file-input")).to_be_focused()


def test_each_example_goes_straight_to_its_analysis(page):
    for example, path in {"cell-lines": "relevance", "tumours": "contexts"}.items():
        page.goto("/")
        page.click(f"#example-{example}")
        expect(page).to_have_url(re.compile(rf"/{path}\?dataset="))
        expect(page.locator(".site-header .badge")).to_have_text("Simulated data")


def test_published_files_join_without_a_question(page, real_data):
    page.goto("/")
    page.set_input_files("#file-input", sorted((real_data / "gdsc_ccle").iterdir()))
    expect(page.get_by_role("link", name="Matches 797 of 800 samples")).to_be_visible()
    expect(page.locator("a#open-relevance")).to_be_visible()
