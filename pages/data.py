"""The Data page."""

from pages.address import Address
from pages.components import Component, empty_state
from workspace.workspace import Workspace


def layout(workspace: Workspace, address: Address) -> Component:
    return empty_state("Data", "")
