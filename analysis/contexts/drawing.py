"""What a page needs to set up the slider, and to draw no more than a browser can."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..arrays import turns
from .parameters import ViewSettings
from .result import ContextResult
from .view import ContextView


def slider_decades(result: ContextResult) -> tuple[int, int]:
    """The powers of ten that span every context's p-value, and the default."""
    smallest = result.p_values.min(initial=ViewSettings().p_value)
    return math.floor(math.log10(smallest)), 0


def slider_steps(result: ContextResult, min_driven: int = 1) -> pd.DataFrame:
    """Each `p_value` at which the network grows, with the `contexts` and `edges` from there on."""
    kept = result.driven >= min_driven
    p_values, step = np.unique(result.p_values[kept], return_inverse=True)
    return pd.DataFrame(
        {
            "p_value": p_values,
            "contexts": np.cumsum(np.bincount(step)),
            "edges": np.cumsum(np.bincount(step, result.driven[kept])).astype(np.int64),
        }
    )


def bounded_network(
    view: ContextView, clusters: Sequence[str], max_vertices: int, max_edges: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of `vertices` and `edges` to draw for these clusters: all, if within the bounds.

    Otherwise clusters take turns to give their best connected vertex, so that small ones stay
    whole, and vertices take turns to keep their cleanest edge in and out, so that few are cut off.
    """
    vertices, network = view.vertices, view.network
    wanted = np.flatnonzero(vertices["cluster"].isin(clusters))
    degree = (vertices["driven"] + vertices["driven_by"]).to_numpy()
    wanted = wanted[np.argsort(-degree[wanted], kind="stable")]
    drawn = np.zeros(len(vertices), bool)
    in_turn = np.argsort(turns(view.vertex_clusters[wanted]), kind="stable")
    drawn[wanted[in_turn[:max_vertices]]] = True

    edges = np.flatnonzero(drawn[network.source] & drawn[network.target])
    if len(edges) > max_edges:
        error = network.interference[edges] + network.crosstalk[edges]
        edges = edges[np.argsort(error, kind="stable")]
        turn = np.minimum(turns(network.target[edges]), turns(network.source[edges]))
        edges = np.sort(edges[np.argsort(turn, kind="stable")[:max_edges]])
    return vertices[drawn], view.edges.iloc[edges]
