"""Ids of the components of an analysis page. assets/analysis.js names some of them too."""

from enum import StrEnum


class Id(StrEnum):
    VIEW = "view"
    """The address, as of the last change to what is drawn."""
    ADDRESS = "address"
    """The address, as of any change, a new selection included."""
    EDITED = "edited"
    """A callback that has stored something writes its changes to the address here."""
    REVISION = "revision"
    SCENE = "scene"
    HIGHLIGHT = "highlight"
    POLL = "poll"
    JOB = "job"
    JOB_ACTION = "job-action"
    SLIDER = "slider"
    SLIDER_BOX = "slider-box"
    REMARKS = "remarks"
    APPLY = "apply"
    FORM_ERROR = "form-error"
    SEARCH = "search"
    NETWORK = "network"
    CAPTION = "caption"
    OVERLAY = "overlay"
    DETAILS = "details"
    TAB = "tab"
    GRID = "grid"
    DOWNLOAD = "download"


def control(name: object) -> dict[str, object]:
    """The id of a control whose value goes straight into the address under this name."""
    return {"control": name}


def setting(name: object) -> dict[str, object]:
    """The id of a field of the settings form."""
    return {"setting": name}
