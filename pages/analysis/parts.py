"""The parts of an analysis page, as a screen hands them over."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from analysis.arrays import Flags
from analysis.parameters import Parameters
from analysis.reports.scene import Json, Scene
from pages.components import Content


class Selection(Parameters):
    """What is selected, such as the "edge" `of` two nodes. It changes nothing that is drawn."""

    pick: str = ""
    of: tuple[str, ...] = ()
    colour: str | None = None
    """The annotation that colours samples in the details."""
    tab: str = ""


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    explanation: str = ""
    number_format: str = ""
    """A d3 format, such as ",d" or ".3f"; empty for text."""
    width: int = 0
    """In pixels; 0 shares out the room that is left."""
    bound_by: str = ""
    """A column of flags that say where the value is only an upper bound."""


@dataclass(frozen=True)
class Table:
    rows: pd.DataFrame
    """A download has all of its columns."""
    columns: Sequence[Column]
    change_for: Callable[[int], dict[str, object]]
    """What a click on the row at this position writes into the address."""
    selected: Flags | pd.Series | None = None
    file_note: str = ""
    """Ends the file's name when the rows are not all there are."""
    nothing: str = "Nothing at these settings."
    """Shown when there are no rows."""

    def cells(self, positions: Iterable[int]) -> list[list[object]]:
        """These rows as JSON takes them. An upper bound is {"atMost": value}."""
        rows = self.rows.iloc[list(positions)]
        shown = rows[[column.name for column in self.columns]]
        cells: list[list[object]] = (
            shown.astype(object).where(shown.notna(), None).to_numpy().tolist()
        )
        for place, column in enumerate(self.columns):
            for row in np.flatnonzero(rows[column.bound_by]) if column.bound_by else ():
                cells[row][place] = {"atMost": cells[row][place]}
        return cells


@dataclass(frozen=True)
class Picture:
    """Everything that changes when the slider is released."""

    scene: Scene
    slider: dict[str, Any]
    """`value`, `min` and `max`, and whatever the page's own script shows beside the slider."""
    caption: Content
    remarks: Content = None
    overlay: Content = None
    """Shown in place of the network, when there is none."""


@dataclass(frozen=True)
class Details:
    content: list[Content]
    nodes: list[str] = field(default_factory=list)
    """The nodes to light up, with the edges among them."""
    plots: dict[str, Json] = field(default_factory=dict)
    """The figures in `content` that belong to the selection, by name, for exports."""
