"""Controls that several analysis pages use."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, get_args, get_origin

from dash import dcc, html

from analysis.parameters import Parameters
from analysis.tables.dataset import Dataset
from analysis.tables.subset import subset_entries
from pages.analysis.ids import Id, control
from pages.components import Component, Content, explained

# Fields that name an annotation, and whether a user may choose none.
ANNOTATION_FIELDS = {
    "adjust_for": True,
    "reference_column": True,
    "group_by": False,
    "explained_by": False,
}
SAMPLE_FIELDS = {"only", "without"}


def slider_with_box(heading: Component) -> Component:
    """The range and value arrive with the result."""
    box = dcc.Input(id=Id.SLIDER_BOX, type="text", inputMode="numeric", debounce=True)
    slider = dcc.Slider(0, 1, id=Id.SLIDER, marks=None, allow_direct_input=False, disabled=True)
    return html.Div([html.Label([heading, box], className="slider-heading"), slider])


def search_box(hint: str) -> Component:
    return dcc.Dropdown(id=Id.SEARCH, options=[], placeholder=hint, maxHeight=320)


def fold(
    title: Content, *content: Content, opened: bool = False, live_only: bool = False
) -> Component:
    body = html.Div(list(content), className="stack")
    return html.Details(
        [html.Summary(title), body], className="fold" + " live-only" * live_only, open=opened
    )


def choice_of(
    choices: Sequence[tuple[object, str]], value: Any, name: dict[str, object]
) -> Component:
    options: Any = [{"value": choice, "label": label} for choice, label in choices]
    return dcc.Dropdown(options, value, id=name, clearable=False, searchable=len(choices) > 8)


def field_title(settings: Parameters, name: str) -> Component:
    field = type(settings).model_fields[name]
    return explained(field.title, field.description)


def view_control(settings: Parameters, name: str, dataset: Dataset | None = None) -> Component:
    """A field of the view, which takes effect at once."""
    return field_control(settings, name, control, dataset, debounce=True)


def field_control(
    settings: Parameters,
    name: str,
    identify: Callable[[str, Any], dict[str, object]],
    dataset: Dataset | None,
    debounce: bool = False,
) -> Component:
    """The control that suits a field's type, with its title."""
    hint, value = type(settings).model_fields[name].annotation, getattr(settings, name)
    choices: list[tuple[object, str]] = []
    if hint is bool:
        choices = [(True, "Yes"), (False, "No")]
    elif get_origin(hint) is Literal:
        choices = [(each, each.replace("-", " ").capitalize()) for each in get_args(hint)]
    elif dataset and name in ANNOTATION_FIELDS:
        names = dict.fromkeys([*dataset.annotations, value, *[""] * ANNOTATION_FIELDS[name]])
        choices = [(each, each or "None") for each in names]

    box: Component
    if choices:
        box = choice_of(choices, value, identify(name, value))
    elif dataset and name in SAMPLE_FIELDS:
        entries = list(dict.fromkeys([*value, *subset_entries(dataset)]))
        box = dcc.Dropdown(
            entries, list(value), True, id=identify(name, value), placeholder="Groups or samples"
        )
    else:
        # A number box would report a mistyped number as empty, and so as the default.
        text = "" if value is None else str(value).removesuffix(".0")
        box = dcc.Input(
            text,
            "text",
            id=identify(name, text),
            debounce=debounce,
            placeholder="automatic" * (value is None),
        )
    look = "setting wide" if name in SAMPLE_FIELDS else "setting"
    return html.Label([field_title(settings, name), box], className=look)
