"""What the plots share. Figures are Plotly's JSON, written directly: its classes are slow."""

import html
import json
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from .scene import INK, Json, shortened

GRID_GREY, UNKNOWN_GREY = "#e8ebef", "#b5bcc6"
# Okabe and Ito's colours, then Tol's muted ones: both stay apart under colour blindness.
CATEGORIES = (
    *("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7", "#000000", "#d8c800"),
    *("#332288", "#882255", "#999933", "#44aa99", "#aa4499", "#8c510a"),
)


def as_text(text: object) -> str:
    """Plotly reads tags and links in any label."""
    return html.escape(str(text), quote=False)


def figure(traces: list[Json], height: int, x: Json, y: Json, **layout: object) -> Json:
    axis = {"gridcolor": GRID_GREY, "zeroline": False, "automargin": True, "linecolor": "#aab3bf"}
    return {
        "data": traces,
        "layout": {
            "height": height,
            "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
            "font": {"family": "Arial, Liberation Sans, sans-serif", "size": 11, "color": INK},
            "hovermode": "closest",
            "xaxis": axis | x,
            "yaxis": axis | y,
        }
        | layout,
    }


def titled(title: str, **axis: object) -> Json:
    return {"title": {"text": as_text(title), "standoff": 4}} | axis


def categories(names: Sequence[str], length: int, downwards: bool = False) -> Json:
    """An axis with a name at each whole number. Two names may be alike, as categories may not."""
    ends = [-0.6, len(names) - 0.4]
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [as_text(shortened(name, length)) for name in names],
        "range": ends[::-1] if downwards else ends,
        "fixedrange": True,
    }


def clicking(changes: Iterable[Mapping[str, object]]) -> list[str]:
    """A trace's `customdata`: what a click on each point writes into the page's address."""
    return [json.dumps(change) for change in changes]


def group_colours(groups: pd.Series) -> list[tuple[str, pd.Series, str]]:
    """The name, samples and colour of each group. Rare groups past the palette share a grey."""
    named = sorted(groups.value_counts().index[: len(CATEGORIES)])
    coloured = [(name, groups == name, c) for name, c in zip(named, CATEGORIES, strict=False)]
    rest = ~groups.isin(named)
    if rest.any():
        name = "other or not given" if groups[rest].notna().any() else "not given"
        coloured.append((name, rest, UNKNOWN_GREY))
    return coloured


def legend_entries(plot: Json) -> list[tuple[str, str, str]]:
    """The name, colour and symbol of each trace that asks to be in the legend."""
    return [
        (
            html.unescape(trace["name"]),
            trace["line" if "line" in trace else "marker"]["color"],
            "line" if "line" in trace else trace["marker"].get("symbol", "circle"),
        )
        for trace in plot["data"]
        if trace.get("showlegend")
    ]
