"""The settings form, derived from an analysis's parameters class."""

from typing import Any, Literal, get_args, get_origin

from dash import dcc, html

from analysis.parameters import Parameters
from pages.analysis.ids import Id, setting
from pages.components import Component, explained


def settings_form(parameters: Parameters) -> html.Details:
    fields = [
        html.Label(
            [explained(field.title, field.description), _field(name, field.annotation, parameters)],
            className="setting",
        )
        for name, field in type(parameters).model_fields.items()
    ]
    apply = html.Button("Run with these settings", id=Id.APPLY, className="primary")
    changed = len(parameters.model_dump(exclude_defaults=True))
    summary = html.Summary("Analysis settings" + (f" ({changed} changed)" if changed else ""))
    return html.Details(
        [summary, html.Div([*fields, html.Div(id=Id.FORM_ERROR), apply], className="stack")],
        className="settings",
    )


def _field(name: str, hint: Any, parameters: Parameters) -> Component:
    value = getattr(parameters, name)
    if hint is bool:
        options = [{"label": "Yes", "value": True}, {"label": "No", "value": False}]
        return dcc.Dropdown(options, value, id=setting(name), clearable=False, searchable=False)
    if get_origin(hint) is Literal:
        choices = list(get_args(hint))
        return dcc.Dropdown(choices, value, id=setting(name), clearable=False, searchable=False)
    # Text, not a number box: that would report a mistyped number as empty, and so as the default.
    return dcc.Input(str(value).removesuffix(".0"), type="text", id=setting(name))
