"""Butte's Figure 2: the networks, with as many weaker edges in reserve as draw smoothly."""

import numpy as np

from ..relevance.view import RelevanceView
from .layout import lay_out_components, place_newcomers
from .scene import GREEN, INK, VERMILLION, Scene, shortened, style_rule, with_common_style

MOST_EDGES_DRAWN = 2500

STYLE = with_common_style(
    style_rule(
        "node", width=22, height=22, background_color="white", border_color=INK, border_width=1.5
    ),
    style_rule("node.drug", shape="rectangle", background_color=GREEN, border_color="#00654a"),
    style_rule("edge", width="data(width)"),
    style_rule("edge.negative", line_color=VERMILLION),
)


def relevance_scene(view: RelevanceView) -> Scene:
    edges = view.in_focus[:MOST_EDGES_DRAWN]
    features, ends = np.unique([edges.source, edges.target], return_inverse=True)
    source, target = ends.reshape(2, -1)
    shown = edges.strength >= view.threshold

    visible, drawn = np.unique([source[shown], target[shown]], return_inverse=True)
    positions = np.full((len(features), 2), np.nan)
    positions[visible] = lay_out_components(len(visible), *drawn.reshape(2, -1))
    positions = place_newcomers(positions, source[~shown], target[~shown]).round(1)

    described = view.dataset.features.take(features)
    keys = (described.kind + ":" + described.id).tolist()
    nodes = [
        {
            "id": key,
            "label": shortened(label or name),
            "tip": f"{label} ({name})" if label and label != name else name,
            "classes": kind,
            "x": x,
            "y": y,
        }
        for key, name, label, kind, (x, y) in zip(
            keys, described.id, described.label, described.kind, positions.tolist(), strict=True
        )
    ]
    links = [
        {
            "source": keys[one],
            "target": keys[other],
            "level": abs(value),
            "width": round(0.8 + 2.7 * value**2, 2),
            "tip": f"r̂² = {value:.3f}",
            "classes": "negative" if value < 0 else "",
        }
        for one, other, value in zip(
            source.tolist(), target.tolist(), edges.signed_r2.tolist(), strict=True
        )
    ]
    return Scene(nodes, links, view.threshold, STYLE)
