"""Which analysis lives at which path."""

from typing import Any

from analysis.errors import InputError
from pages.address import Address
from pages.analysis.screen import Screen
from pages.compare.screen import CompareScreen
from pages.contexts.screen import ContextScreen
from pages.explore.screen import ExploreScreen
from pages.relevance.screen import RelevanceScreen
from workspace.workspace import Workspace

SCREENS: dict[str, type[Screen[Any]]] = {
    "/relevance": RelevanceScreen,
    "/explore": ExploreScreen,
    "/contexts": ContextScreen,
    "/compare": CompareScreen,
}


def open_screen(workspace: Workspace, address: Address) -> Screen[Any]:
    if address.path not in SCREENS:
        raise InputError("There is no such page.")
    screen = SCREENS[address.path](workspace, address)
    if not screen.record.ready:
        raise InputError(
            f"“{screen.record.name}” is not ready: finish its import on the Data page."
        )
    return screen
