"""The filters on warnings and on Butte's taxonomy."""

from typing import Any

from dash import dcc, html

from analysis.relevance.evidence.taxonomy import CLASSES
from analysis.relevance.evidence.warnings import confounder, doubts
from analysis.relevance.view import EdgeFilter
from analysis.tables.dataset import Dataset
from pages.analysis.controls import fold, view_control
from pages.analysis.ids import control
from pages.components import Component, explained
from pages.relevance.evidence import CLASS_TITLES


def doubt_filters(dataset: Dataset, chosen: EdgeFilter) -> Component:
    annotation = confounder(dataset, chosen.explained_by)
    warnings: Any = [
        {"value": name, "label": explained(doubt.title, doubt.explanation)}
        for name, doubt in doubts(annotation).items()
        if annotation or name != "tissue"
    ]
    classes: Any = [
        {"value": name, "label": explained(CLASS_TITLES[name], meaning)}
        for name, meaning in CLASSES.items()
    ]
    kept = list(CLASSES if chosen.classes is None else chosen.classes)
    in_use = chosen.model_copy(update={"explained_by": annotation})
    return fold(
        "Warnings and classes",
        html.H3("Hide edges with the warning"),
        dcc.Checklist(warnings, list(chosen.hide), id=control("hide", chosen.hide)),
        view_control(in_use, "explained_by", dataset) if annotation else None,
        html.H3("Show"),
        dcc.Checklist(classes, kept, id=control("classes", kept)),
        opened=bool(chosen.hide) or chosen.classes is not None,
    )
