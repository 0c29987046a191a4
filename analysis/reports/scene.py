"""A network ready to draw: the JSON that assets/network.js takes."""

from dataclasses import dataclass
from typing import Any

ACCENT = "#1f5fae"
INK = "#1c2530"
EDGE_GREY = "#7d8896"
# Okabe and Ito's palette, which stays apart under the usual colour blindness.
GREEN, VERMILLION, BLUE = "#009e73", "#d55e00", "#0072b2"

Json = dict[str, Any]


@dataclass(frozen=True)
class Scene:
    nodes: list[Json]
    """`id`, `label`, `x`, `y`, `classes`, a `tip` for hovering, and what the style reads."""
    edges: list[Json]
    """`source`, `target`, `classes`, and a `level`: it shows when that is at least the cut."""
    cut: float
    style: list[Json]
    """Cytoscape's stylesheet."""


def style_rule(selector: str, **properties: object) -> Json:
    style = {name.replace("_", "-"): value for name, value in properties.items()}
    return {"selector": selector, "style": style}


def with_common_style(*rules: Json) -> list[Json]:
    """A page's own rules, between those for labels and those for the selection."""
    return [
        style_rule(
            "node",
            label="data(label)",
            color=INK,
            font_size=10,
            font_family="Arial, Liberation Sans, sans-serif",
            text_valign="bottom",
            text_margin_y=2,
            min_zoomed_font_size=6,
            text_outline_color="white",
            text_outline_width=1.5,
        ),
        style_rule("edge", curve_style="haystack", line_color=EDGE_GREY),
        *rules,
        style_rule(".lit", underlay_color=ACCENT, underlay_opacity=0.35, underlay_padding=7),
        style_rule("edge.lit", underlay_opacity=0.25, underlay_padding=5),
    ]


def shortened(label: str, length: int = 12) -> str:
    return label if len(label) <= length else label[: length - 1] + "…"
