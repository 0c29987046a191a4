"""What a user does on an analysis page, and what they then see."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect


def open_example(page, name, query=""):
    page.goto("./")
    page.click(f"#example-{name}")
    settle(page)
    if query:
        page.goto(f"{page.url}&{query}")
        settle(page)


def upload(page, paths, analysis):
    page.goto("./")
    page.set_input_files("#file-input", [str(path) for path in paths])
    expect(page.locator(".file-card")).to_have_count(len(paths))
    page.click(f"a#open-{analysis}")


def settle(page):
    """Wait until the job has ended and the page has caught up with the address."""
    expect(page.locator("#network[data-drawn]")).to_be_attached()
    expect(page.locator("#job")).to_be_empty()
    page.wait_for_function(
        """() => new Promise((resolve) => {
            const idle = () => !document.querySelector("[data-dash-is-loading]:not(#job, #job *)");
            const before = idle();
            setTimeout(() => resolve(before && idle()), 150);
        })"""
    )


def open_explore(page):
    page.get_by_role("link", name="Explore").click()
    expect(page.locator("#overlay")).to_contain_text("What tracks your drug or gene?")


def query(page):
    return parse_qs(urlsplit(page.url).query)


def type_setting(page, text):
    page.fill("#slider-box", text)
    page.keyboard.press("Enter")
    settle(page)


def grab_slider(page):
    page.locator("#slider [role=slider]").hover()
    page.mouse.down()


def drag_to(page, share):
    track = page.locator("#slider .dash-slider-track").bounding_box()
    page.mouse.move(track["x"] + share * track["width"], track["y"], steps=4)


def positions(page):
    return page.evaluate(
        "Object.fromEntries(cy.nodes(':childless').map((n) => [n.id(), {...n.position()}]))"
    )


def edges(page):
    pairs = page.evaluate("cy.edges().map((e) => [e.source().id(), e.target().id()])")
    return {tuple(pair) for pair in pairs}


def tap(page, element):
    page.mouse.click(*place_of(page, element))


def place_of(page, element):
    """Zoom to a Cytoscape element, given as a JavaScript expression, and say where it is."""
    return page.evaluate(
        f"""() => {{
            const element = {element};
            cy.zoom(2).center(element);
            const at = element.isNode() ? element.renderedPosition() : element.renderedMidpoint();
            const box = cy.container().getBoundingClientRect();
            return [box.x + at.x, box.y + at.y];
        }}"""
    )


def open_tab(page, name):
    page.locator(".tabs").get_by_text(name, exact=True).click()


def cell(page, row, column):
    return page.locator(f".ag-row[row-index='{row}'] [col-id='{column}']")


def choose(page, dropdown, *options):
    dropdown.click()
    for option in options:
        page.get_by_role("option", name=option).first.click()
    page.keyboard.press("Escape")


def search(page, text):
    page.click("#search")
    page.locator(".dash-dropdown-search").fill(text)
    page.locator(".dash-dropdown-content").get_by_role("option", name=text).first.click()


def download(page, link):
    with page.expect_download() as started:
        link.click()
    return started.value


def apply_settings(page, **settings):
    page.get_by_text("Samples and settings").first.click()
    for name, value in settings.items():
        page.fill(f"""[id='{{"setting":"{name}"}}']""", str(value))
    page.click("#apply")
