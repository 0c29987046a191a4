"""The part of a contexts view that concerns the page alone, and the ids of its editing controls."""

from enum import StrEnum
from typing import Literal

from analysis.parameters import Parameters


class Shown(Parameters):
    draw: Literal["genes", "map"] = "genes"
    unfolded: bool = False
    focus: str = ""
    """A driver, as state:id, whose cluster is opened alone."""
    edits: str = ""
    """A stored state of the cluster edits; the dataset's current one if empty."""


class EditAction(StrEnum):
    NAME = "name"
    MERGE = "merge"
    SPLIT = "split"
    UNDO = "undo"


EDIT_ERROR = "edit-error"


def edit_field(action: object) -> dict[str, object]:
    return {"edit-field": action}


def edit_button(action: object) -> dict[str, object]:
    return {"edit-button": action}
