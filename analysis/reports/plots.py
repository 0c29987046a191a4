"""What the plots share. Figures are Plotly's JSON, written directly: its classes are slow."""

import html
from itertools import cycle

import numpy as np
import pandas as pd

from ..arrays import Flags
from .scene import CATEGORIES, INK, Json

GRID_GREY, UNKNOWN_GREY = "#e8ebef", "#b5bcc6"
SYMBOLS = ("circle", "diamond", "square", "triangle-up")
MOST_GROUPS = len(CATEGORIES) * len(SYMBOLS)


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


def group_markers(groups: pd.Series) -> list[tuple[str, Flags, Json]]:
    """The name, samples and marker of each group. Rare groups past the palette share a grey."""
    named = sorted(groups.value_counts().index[:MOST_GROUPS])
    markers = [
        (
            str(name),
            np.asarray(groups == name),
            {"color": colour, "symbol": SYMBOLS[number // len(CATEGORIES)]},
        )
        for number, (name, colour) in enumerate(zip(named, cycle(CATEGORIES)))
    ]
    rest = ~groups.isin(named)
    if rest.any():
        name = "other or not given" if groups[rest].notna().any() else "not given"
        markers.append((name, np.asarray(rest), {"color": UNKNOWN_GREY}))
    return markers


def legend_entries(plot: Json) -> list[tuple[str, str, str]]:
    """The name, colour and symbol of each trace that asks to be in the legend."""
    return [
        (
            html.unescape(trace["name"]),
            trace.get("line", trace.get("marker"))["color"],
            "line" if "line" in trace else trace["marker"].get("symbol", "circle"),
        )
        for trace in plot["data"]
        if trace.get("showlegend")
    ]
