"""How the view on screen relates to a saved one."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from analysis.errors import InputError
from analysis.reports.scene import arranged
from pages.analysis.parts import Picture, Selection
from pages.analysis.screen import Screen
from workspace.views import Arrangement, SavedView, ViewStore

UNSAVED = {"dataset", "view", "dialog"}
# Names in the address that change nothing that is drawn; assets/analysis.js lists them too.
SELECTING = {*Selection.model_fields, "drivers", "within"}


def saved_view(screen: Screen[Any]) -> SavedView | None:
    """The one that the address came from, unless that has been deleted since."""
    with suppress(InputError):
        return ViewStore(screen.folder).get(screen.address.get("view"))
    return None


def pinned_query(screen: Screen[Any]) -> dict[str, list[str]]:
    query = screen.address.query | screen.pinned()
    return {name: values for name, values in query.items() if name not in UNSAVED}


def saved_arrangement(screen: Screen[Any]) -> Arrangement:
    """A saved view's, for as long as the address draws what was saved."""
    if view := saved_view(screen):
        now = pinned_query(screen)
        names = (view.query.keys() | now.keys()) - SELECTING
        if all(view.query.get(name) == now.get(name) for name in names):
            return view.arrangement
    return Arrangement()


def arranged_picture(screen: Screen[Any], arrangement: Arrangement) -> Picture:
    picture = screen.picture()
    return replace(picture, scene=arranged(picture.scene, arrangement.positions))
