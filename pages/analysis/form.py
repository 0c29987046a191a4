"""The settings that need a new job, derived from an analysis's parameters class."""

from typing import Any

from dash import html

from analysis.tables.wording import listed
from pages.analysis.controls import field_control, fold
from pages.analysis.ids import Id, setting
from pages.analysis.screen import Screen
from pages.components import Component, notice


def settings_form(screen: Screen[Any]) -> Component:
    parameters = screen.parameters
    fields = [
        field_control(parameters, name, lambda name, _: setting(name), screen.whole_dataset)
        for name in type(parameters).model_fields
    ]
    apply = html.Button("Run with these settings", id=Id.APPLY, className="primary")
    changed = len(parameters.model_dump(exclude_defaults=True))
    title = "Samples and settings" + (f" ({changed} changed)" if changed else "")
    return fold(title, *fields, html.Div(id=Id.FORM_ERROR), apply)


def samples_line(screen: Screen[Any]) -> list[Component]:
    """Says so when not all samples are analysed."""
    used, given = len(screen.dataset.samples), len(screen.whole_dataset.samples)
    if used == given:
        return []
    choice = {"only": screen.parameters.only, "without": screen.parameters.without}
    how = "".join(f", {word} {listed(names, 3)}" for word, names in choice.items() if names)
    content: list[Any] = [html.B(f"{used:,} of {given:,} samples"), f"{how}. "]
    if screen.is_subset:
        content.append(
            html.A("Use all", href=screen.address.with_settings(screen.with_all_samples).href)
        )
    else:
        content.append("The others lack the annotation that is adjusted for.")
    return [notice(content)]
