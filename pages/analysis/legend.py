"""A scene's legend, with swatches in the scene's own style."""

from dash import html

from analysis.reports.scene import LegendEntry, Scene, styled
from pages.components import Component

LARGEST_SWATCH = 15


def legend(scene: Scene) -> list[Component]:
    return [html.Span([_swatch(scene, entry), entry.meaning]) for entry in scene.legend]


def _swatch(scene: Scene, entry: LegendEntry) -> Component:
    look = styled(scene.style, entry.element, {"classes": entry.classes})
    if entry.element == "edge":
        line = f"2px {look.get('line-style', 'solid')} {look['line-color']}"
        head = " headed" if "target-arrow-shape" in look else ""
        return html.I(
            className=f"swatch line{head}", style={"borderTop": line, "color": look["line-color"]}
        )
    size = min(LARGEST_SWATCH, 4 + (look.get("width") or 22) / 3)
    style = {
        "width": size,
        "height": size,
        "background": look["background-color"],
        "border": f"1px solid {look.get('border-color', 'transparent')}",
    }
    return html.I(className=f"swatch {look.get('shape', 'ellipse')}", style=style)
