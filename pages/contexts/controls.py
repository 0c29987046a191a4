"""The p-value slider and the controls beside it, and the plot of clusters against groups."""

from typing import Any

from dash import dcc, html

from analysis.contexts.drawing import slider_decades, slider_steps
from analysis.contexts.parameters import ViewSettings
from analysis.contexts.view import ContextView, chosen_annotation
from analysis.reports.context_plots import enrichment_figure
from analysis.tables.dataset import Dataset
from pages.analysis.frame import slider_with_box
from pages.analysis.ids import control
from pages.analysis.selecting import annotation_choice
from pages.components import Component, explained, notice, plot

MOST_CLUSTERS_PLOTTED = 16
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def controls(dataset: Dataset, settings: ViewSettings) -> list[Component]:
    annotation = chosen_annotation(dataset, settings)
    group_by = "" if annotation is None else str(annotation.name)
    marks: Any = {0: "Components", 1: "1", 2: "2", 3: "Finer"}
    resolution = dcc.Slider(
        0,
        max(3, settings.resolution),
        0.1,
        marks,
        settings.resolution,
        id=control("resolution"),
        allow_direct_input=False,
    )
    return [
        slider_with_box(_title("p_value")),
        html.B(id="count-contexts", className="live-count"),
        _number("min_driven", settings, min=1, step=1),
        html.Div([_title("resolution"), resolution], className="resolution"),
        annotation_choice(dataset, _title("group_by"), "group_by", group_by),
        _number("association", settings, min=0.05, max=1, step=0.05),
    ]


def slider(view: ContextView) -> dict[str, Any]:
    strictest = max(-slider_decades(view.result)[0], 4)
    every = -(-strictest // 5)
    steps = slider_steps(view.result, view.settings.min_driven)
    return {
        "name": "p_value",
        "value": view.settings.p_value,
        "min": 0,
        "max": strictest,
        "step": 0.1,
        "marks": {
            decade: f"10{str(-decade).translate(SUPERSCRIPTS)}" if decade else "1"
            for decade in range(0, strictest + 1, every)
        },
        "steps": steps.to_dict("list"),
    }


def enrichment_plot(view: ContextView) -> list[Component]:
    if not view.group_by:
        return [notice("Add sample annotations on the Data page to test the clusters against.")]
    if not len(view.samples):
        return []
    leading = view.clusters["cluster"][view.clusters["leading"]].tolist()[:MOST_CLUSTERS_PLOTTED]
    figure = enrichment_figure(view.enrichment, leading)
    return [html.H3(f"Clusters by {view.group_by}"), plot(figure, id="enrichment")]


def _title(name: str) -> Component:
    field = ViewSettings.model_fields[name]
    return explained(field.title, field.description)


def _number(name: str, settings: ViewSettings, **limits: Any) -> Component:
    box = dcc.Input(getattr(settings, name), "number", id=control(name), debounce=0.3, **limits)
    return html.Label([_title(name), box], className="setting")
