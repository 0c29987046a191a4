"""A view as one HTML file that opens offline. viewer.js, beside this file, brings it to life."""

import base64
import gzip
import html
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from plotly.io.json import to_json_plotly

from analysis.reports.scene import Json
from analysis.version import __version__
from pages.analysis.legend import legend
from pages.analysis.parts import Table
from pages.analysis.screen import Screen
from pages.sharing.saved import arranged_picture
from pages.sharing.static import static
from workspace.views import SavedView

MOST_ROWS = 10_000
# Tabs whose rows name samples, and those that say nothing of the view itself.
SAMPLE_TABS = {"cluster_samples"}
SKIPPED_TABS = {"chance", "dropped", "genes_left_out"}

HERE = Path(__file__).parent
ASSETS = HERE.parents[1] / "assets"
OWN_SCRIPTS = ("network.js", "table.js", "relevance.js", "contexts.js", "compare.js")


def frozen_page(screen: Screen[Any], view: SavedView, with_samples: bool) -> bytes:
    picture = arranged_picture(screen, view.arrangement)
    scene = screen.shareable(picture.scene)
    # The details of a selection may name samples; the overview does not.
    details = screen.details() if with_samples or not screen.has_selection else None
    left_out = SKIPPED_TABS | (set() if with_samples else SAMPLE_TABS)
    tabs = {tab: title for tab, title in screen.tabs().items() if tab not in left_out}
    selection, counts = screen.selection, (screen.dataset.samples, screen.whole_dataset.samples)
    samples = " of ".join(dict.fromkeys(f"{len(each):,}" for each in counts))
    content = {
        "title": view.title,
        "note": view.note,
        "about": f"{screen.record.name}, {samples} samples. Made with OncoWeave {__version__}.",
        "simulated": screen.record.simulated,
        "scene": vars(scene) | {"legend": None, "extent": view.arrangement.extent},
        "slider": {name: picture.slider[name] for name in ("name", "value", "min", "max", "step")},
        "sliderTitle": screen.slider_title(),
        "legend": static(legend(scene)),
        "caption": static(picture.caption),
        "remarks": static(picture.remarks),
        "overlay": static(picture.overlay),
        "selection": {"pick": selection.pick, "of": selection.of},
        "details": details and {"content": static(details.content), "nodes": details.nodes},
        "tab": screen.tab,
        "tables": {tab: _table(title, screen.table(tab)) for tab, title in tabs.items()},
        "cards": screen.cards(scene, with_samples),
        "samples": screen.sample_values(scene) if with_samples else None,
    }
    page = Template((HERE / "viewer.html").read_text(encoding="utf-8"))
    # Escaped as JSON allows, so that no text of a user's can end the script that holds it.
    payload = to_json_plotly(content).replace("<", "\\u003c")
    return page.substitute(_libraries(), title=html.escape(view.title), content=payload).encode()


def _table(title: str, table: Table) -> Json:
    count = min(len(table.rows), MOST_ROWS)
    return {
        "title": title,
        "columns": [asdict(column) for column in table.columns],
        "count": len(table.rows),
        "nothing": table.nothing,
        "rows": table.cells(range(count)),
        "picks": [table.change_for(at) for at in range(count)],
    }


@cache
def _libraries() -> dict[str, str]:
    """From the installed packages, and the dashboard's own assets."""
    deps = sorted(files("dash").joinpath("deps").iterdir(), key=lambda each: each.name)
    react = [
        next(each for each in deps if each.name.startswith(name) and each.name.endswith(".min.js"))
        for name in ("react@18", "react-dom@18", "prop-types@")
    ]
    scripts = [*react, files("dash_cytoscape") / "dash_cytoscape.min.js"]
    scripts += [*(ASSETS / name for name in OWN_SCRIPTS), HERE / "viewer.js"]
    styles = [ASSETS / "style.css", ASSETS / "analysis.css", HERE / "viewer.css"]
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return {
        "styles": "\n".join(each.read_text(encoding="utf-8") for each in styles),
        "scripts": "\n;".join(each.read_text(encoding="utf-8") for each in scripts).replace(
            "</script", "<\\/script"
        ),
        # Packed, it is a third of the size, which keeps the file small enough to mail.
        "plotly": base64.b64encode(gzip.compress(plotly, 6, mtime=0)).decode(),
    }
