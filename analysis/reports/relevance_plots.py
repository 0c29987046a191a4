"""Butte's Figure 1, observed against permuted r̂², and Figure 3, the scatter behind an edge."""

import math
from itertools import cycle

import numpy as np
import pandas as pd

from ..arrays import Flags
from ..relevance.evidence.report import Evidence
from ..relevance.view import RelevanceView
from ..tables.dataset import Dataset
from .plots import as_text, figure, group_colours, titled
from .scene import ACCENT, EDGE_GREY, INK, Json, shortened

SAMPLES_NAMED = 3
SYMBOLS = ("circle", "diamond", "square", "triangle-up")


def distribution_figure(view: RelevanceView, height: int = 170) -> Json:
    found, metric = view.distribution(), view.measure.label
    floor = 0.5 / max(1, len(found.permuted))
    traces: list[Json] = [
        {
            "name": "Observed",
            "showlegend": True,
            "x": found.centres,
            "y": np.where(found.observed > 0, found.observed, np.nan),
            "mode": "lines+markers",
            "line": {"color": ACCENT, "width": 1.5},
            "marker": {"size": 3},
            "zorder": 1,
            "hovertemplate": "Near %{x:.2f}: %{y:,} pairs<extra></extra>",
        }
    ]
    if len(found.permuted):
        mean = found.permuted.mean(axis=0)
        spread = 2 * pd.DataFrame(found.permuted).std().fillna(0).to_numpy()
        permuted = {
            "name": "Permuted, ±2 SD",
            "showlegend": True,
            "x": found.centres,
            "y": np.where(mean > 0, mean, np.nan),
            "error_y": {
                "array": spread,
                # A log axis has no zero, so a bar that reaches it ends at the axis's foot.
                "arrayminus": np.clip(mean - floor, 0, spread),
                "symmetric": False,
                "thickness": 1,
                "width": 0,
            },
            "mode": "lines",
            "line": {"color": EDGE_GREY, "width": 1.5},
            "hovertemplate": "Near %{x:.2f}: %{y:,.2f} by chance<extra></extra>",
        }
        traces.append(permuted)
    marks = [
        {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
        | {"line": {"color": INK, "width": 1, "dash": "dot"}}
        for x in (-view.threshold, view.threshold)
    ]
    top = math.log10(max(1, found.observed.max(), found.permuted.max(initial=0))) + 0.3
    return figure(
        traces,
        height,
        titled(metric.symbol, range=[-1.02 if metric.signed else 0, 1.02], fixedrange=True),
        titled("Pairs", type="log", range=[math.log10(floor), top], fixedrange=True, dtick=2),
        shapes=marks,
    )


def scatter_figure(dataset: Dataset, evidence: Evidence, colour: str = "") -> Json:
    """The samples that both features have, with the fitted line. Exceptions to it are named."""
    shared = evidence.points.index
    x, y = evidence.points.x.to_numpy(), evidence.points.y.to_numpy()
    samples = evidence.points["sample"].to_numpy(object)
    names = np.array([as_text(name) for name in samples])
    size = 7 if len(x) <= 200 else 4

    def points(name: str, which: Flags, marker: Json) -> Json:
        group = "<br>%{fullData.name}" if name else ""
        return {
            "name": as_text(name),
            "showlegend": bool(name),
            "x": x[which],
            "y": y[which],
            "text": names[which].tolist(),
            "mode": "markers",
            "marker": {"size": size, "opacity": 0.85} | marker,
            "hovertemplate": f"<b>%{{text}}</b>{group}<br>%{{x:.4g}}, %{{y:.4g}}<extra></extra>",
        }

    everyone = np.ones(len(x), bool)
    if colour not in dataset.annotations:
        traces = [points("", everyone, {"color": ACCENT})]
    elif pd.api.types.is_numeric_dtype(values := dataset.annotations[colour].iloc[shared]):
        scale = {"colorscale": "Viridis", "colorbar": {"thickness": 8}}
        traces = [points("", everyone, {"color": values.to_numpy()} | scale)]
    else:
        traces = [
            points(name, which.to_numpy(), {"color": shade, "symbol": symbol})
            for (name, which, shade), symbol in zip(group_colours(values), cycle(SYMBOLS))
        ]

    slope, intercept = np.polyfit(x - x.mean(), y, 1)
    ends = np.array([x.min(), x.max()])
    fitted = {"x": ends, "y": intercept + slope * (ends - x.mean()), "mode": "lines"}
    traces.append(fitted | {"line": {"color": INK, "width": 1}, "showlegend": False})
    named = [*evidence.exceptions[:SAMPLES_NAMED], evidence.weakest_without]
    labels = [
        {"x": x[at], "y": y[at], "text": names[at], "showarrow": False, "yshift": 10}
        | {"font": {"size": 9}}
        for at in np.flatnonzero(np.isin(samples, named))
    ]
    return figure(
        traces,
        250,
        titled(axis_title(dataset, evidence.source)),
        titled(axis_title(dataset, evidence.target)),
        annotations=labels,
        dragmode="lasso",
    )


def axis_title(dataset: Dataset, feature: int) -> str:
    described = dataset.features.iloc[feature]
    unit = dataset.tables[described.table].unit
    return shortened(described["name"], 26) + (f", {unit}" if unit else "")
