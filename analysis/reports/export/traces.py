"""Plotly's scatter, bar and heatmap traces on matplotlib axes."""

import html
import re
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize

from ...arrays import Floats
from ..plots import UNKNOWN_GREY
from ..scene import Json
from .text import printable

POINTS_PER_PIXEL = 0.64
MARKERS = {"circle": "o", "diamond": "D", "square": "s", "triangle-up": "^"}


def plain(text: object) -> str:
    """Users' text is escaped in a figure, so whatever looks like a tag is Plotly's."""
    lines = str(text).split("<br>")
    return "\n".join(printable(html.unescape(re.sub("<[^>]*>", "", line))) for line in lines)


def draw_trace(axes: Axes, trace: Json, categories: dict[str, int]) -> ScalarMappable | None:
    """`categories` places the names on the x axis. Gives the colour scale, if there is one."""
    x = np.array([categories[name] for name in trace["x"]] if categories else trace["x"], float)
    draw = {"scatter": _scatter, "bar": _bars, "heatmap": _heatmap}[trace.get("type", "scatter")]
    return draw(axes, trace, x, np.asarray(trace["y"], float))


def _scatter(axes: Axes, trace: Json, x: Floats, y: Floats) -> ScalarMappable | None:
    line, marker = trace.get("line", {}), trace.get("marker", {})
    layer = 2 + trace.get("zorder", 0)
    if error := trace.get("error_y"):
        low, high = y - error.get("arrayminus", error["array"]), y + error["array"]
        axes.vlines(x, low, high, colors=line.get("color"), linewidth=0.4, zorder=layer)
    if "lines" in trace["mode"]:
        axes.plot(x, y, zorder=layer, **line_style(line))
    if "markers" not in trace["mode"]:
        return None
    colours, scale = _colours({"color": line.get("color")} | marker)
    symbol = MARKERS[marker.get("symbol", "circle")]
    size = POINTS_PER_PIXEL * np.asarray(marker.get("size", 6)) * (0.85 if symbol in "Ds" else 1)
    opacity = marker.get("opacity")
    axes.scatter(x, y, size**2, color=colours, marker=symbol, alpha=opacity, lw=0, zorder=layer)
    return scale


def _bars(axes: Axes, trace: Json, x: Floats, y: Floats) -> ScalarMappable | None:
    colours, scale = _colours(trace["marker"])
    # Bars that touch would show hairlines between them.
    axes.bar(x, y, trace.get("width", 1), color=colours, edgecolor=colours, lw=0.1, zorder=2)
    return scale


def _heatmap(axes: Axes, trace: Json, x: Floats, y: Floats) -> ScalarMappable:
    scale = _scale(trace["colorscale"], trace["zmin"], trace["zmax"])
    if len(x) and len(y):
        values = np.asarray(trace["z"], float)
        borders = np.append(x, x[-1] + 1) - 0.5, np.append(y, y[-1] + 1) - 0.5
        cells = axes.pcolormesh(
            *borders, values, cmap=scale.cmap, vmin=trace["zmin"], vmax=trace["zmax"]
        )
        if trace.get("xgap"):
            cells.set(edgecolor="white", linewidth=0.5)
        else:
            # A vector cell for each gene and sample would make a file that no editor opens.
            cells.set_rasterized(True)
    return scale


def line_style(line: Json) -> dict[str, Any]:
    dashes = {"solid": "-", "dot": ":", "dash": "--"}[line.get("dash", "solid")]
    return {"color": line["color"], "lw": POINTS_PER_PIXEL * line.get("width", 2), "ls": dashes}


def _colours(marker: Json) -> tuple[Any, ScalarMappable | None]:
    if "colorscale" not in marker:
        return marker["color"], None
    values = np.asarray(marker["color"], float)
    known = values[~np.isnan(values)]
    ends = (known.min(), known.max()) if len(known) else (0, 1)
    scale = _scale(marker["colorscale"], marker.get("cmin", ends[0]), marker.get("cmax", ends[1]))
    return scale.to_rgba(values), scale


def _scale(colorscale: str | list[Any], low: float, high: float) -> ScalarMappable:
    colours = (
        colormaps[colorscale.lower()]
        if isinstance(colorscale, str)
        else LinearSegmentedColormap.from_list("scale", [tuple(stop) for stop in colorscale])
    )
    return ScalarMappable(Normalize(low, high), colours.with_extremes(bad=UNKNOWN_GREY))
