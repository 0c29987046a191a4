"""Which analysis lives at which path."""

from analysis.errors import InputError
from pages.address import Address
from pages.analysis.screen import Screen
from pages.contexts.screen import ContextScreen
from pages.relevance.screen import RelevanceScreen
from workspace.runs import Run
from workspace.workspace import Workspace

SCREENS: dict[str, type[Screen]] = {"/relevance": RelevanceScreen, "/contexts": ContextScreen}


def open_screen(workspace: Workspace, address: Address) -> Screen:
    screen = SCREENS[address.path]
    record = workspace.datasets.record(address.get("dataset"))
    if not record.ready:
        raise InputError(f"“{record.name}” is not ready: finish its import on the Data page.")
    parameters = address.read(screen.analysis.parameters)
    return screen(Run(workspace, screen.analysis, record, parameters), address)
