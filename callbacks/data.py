"""Wiring of the Data page. Each change goes to the store, and the page is then drawn again."""

from collections.abc import Callable
from typing import Any

from dash import ALL, Dash, Input, Output, State, ctx, no_update, set_props

from analysis.errors import OncoWeaveError
from analysis.examples.cell_lines import simulate_cell_lines
from analysis.examples.tumours import simulate_tumours
from analysis.tables.choices import Choices
from callbacks.current import current_workspace
from callbacks.upload import receive_file
from pages.address import Address
from pages.data.actions import Action, DataId
from pages.data.corrections import shown_value
from pages.data.page import content
from pages.shell import ShellId
from workspace.datasets import DatasetStore

EXAMPLES = {
    "cell-lines": (simulate_cell_lines, "/relevance"),
    "tumours": (simulate_tumours, "/contexts"),
}
Route = dict[str, str]


def register(app: Dash) -> None:
    app.server.add_url_rule("/uploads", view_func=receive_file, methods=["PUT"])
    triggers: dict[Callable[..., object], Input] = {
        on_click: Input(DataId.ACTION, "data"),
        on_choice: Input({"choice": ALL, "file": ALL}, "value"),
        on_pair: Input({"pair": ALL, "file": ALL}, "value"),
        on_rename: Input({"rename": ALL}, "value"),
    }
    for function, trigger in triggers.items():
        app.callback(
            Output(DataId.PAGE, "children", allow_duplicate=True),
            trigger,
            State(ShellId.ROUTE, "data"),
            prevent_initial_call=True,
            running=[(Output(DataId.BUSY, "hidden"), False, True)],
        )(function)


def on_click(click: dict[str, Any] | None, route: Route) -> object:
    if not click:
        return no_update
    key = click.get("file", "")

    def act(store: DatasetStore, dataset_id: str) -> bool:
        match click["action"]:
            case Action.EXAMPLE:
                simulate, path = EXAMPLES[click["name"]]
                return _go_to(f"{path}?dataset={store.add_example(simulate()).id}")
            case Action.DELETE:
                current_workspace().delete_dataset(dataset_id)
                return _go_to("/")
            case Action.CHOOSE:
                store.choose(dataset_id, key, _change(click["choice"], click["value"]))
            case Action.PAIR:
                store.pair(dataset_id, key, click["name"], click["sample"])
            case Action.RESET:
                store.choose(dataset_id, key, dict.fromkeys(Choices.model_fields))
            case Action.REMOVE:
                store.remove_file(dataset_id, key)
            case Action.READ_AGAIN:
                store.read_again(dataset_id)
        return True

    return _redrawn(route, act, key)


def on_choice(values: list[object], route: Route) -> object:
    # Controls also report in, all together, when they are first drawn.
    if len(ctx.triggered) != 1 or not ctx.triggered_id:
        return no_update
    key, choice = ctx.triggered_id["file"], ctx.triggered_id["choice"]
    value = ctx.triggered[0]["value"]

    def act(store: DatasetStore, dataset_id: str) -> bool:
        report = store.reports(dataset_id).get(key)
        if report is None or value == shown_value(report, choice):
            return False
        store.choose(dataset_id, key, _change(choice, value))
        return True

    return _redrawn(route, act, key)


def on_pair(names: list[str | None], route: Route) -> object:
    if not (names and all(names)):
        return no_update
    key = ctx.triggered_id["file"]

    def act(store: DatasetStore, dataset_id: str) -> bool:
        store.pair(dataset_id, key, *map(str, names))
        return True

    return _redrawn(route, act, key)


def on_rename(names: list[str | None], route: Route) -> object:
    def act(store: DatasetStore, dataset_id: str) -> bool:
        if names[0] == store.record(dataset_id).name:
            return False
        store.rename(dataset_id, names[0] or "")
        return True

    return _redrawn(route, act) if names else no_update


def _change(choice: str, value: object) -> dict[str, object]:
    if choice in ("sheet", "separator"):
        # What was chosen for one table means nothing in another.
        return {name: None for name in Choices.model_fields if name != "role"} | {choice: value}
    if choice == "role":
        return {"role": value, "scale": None, "pair": None}
    if choice == "samples_in":
        return {"samples_in": value, "label_column": None, "value_column": None, "pair": None}
    if choice == "value_column" and isinstance(value, str):
        # An IC50 has neither the scale nor the direction of an activity area.
        return {"value_column": [value], "scale": None, "direction": None}
    return {choice: value}


def _go_to(address: str) -> bool:
    set_props(ShellId.GO_TO, {"data": address})
    return False


def _redrawn(route: Route, act: Callable[[DatasetStore, str], bool], key: str = "") -> object:
    """The page after `act`, which says whether it changed anything, with that file selected."""
    store, address = current_workspace().datasets, Address.parse(route["address"])
    if key and key != address.get("file"):
        address = Address(address.path, {"dataset": [address.get("dataset")], "file": [key]})
    try:
        return content(store, address) if act(store, address.get("dataset")) else no_update
    except OncoWeaveError as error:
        return content(store, address, str(error))
