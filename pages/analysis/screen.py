"""What an analysis supplies to fill the shared page, for one address."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import pandas as pd

from analysis.arrays import Flags
from analysis.errors import InputError
from analysis.parameters import Parameters
from analysis.reports.scene import Scene
from analysis.tables.dataset import Dataset
from pages.address import Address
from pages.components import Component, Content
from workspace.analyses import Analysis
from workspace.results import Result
from workspace.runs import Run

MOST_SEARCH_RESULTS = 30


class Selection(Parameters):
    """What is selected, such as the "edge" `of` two nodes. It changes nothing that is drawn."""

    pick: str = ""
    of: tuple[str, ...] = ()
    colour: str | None = None
    """The annotation that colours samples in the details."""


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
    content: Content
    nodes: list[str] = field(default_factory=list)
    """The nodes to light up, with the edges among them."""


class Screen(ABC):
    """The methods from `picture` on are called only once the run has a first result."""

    analysis: ClassVar[Analysis]
    tabs: ClassVar[dict[str, str]]
    search_hint: ClassVar[str]

    def __init__(self, run: Run, address: Address) -> None:
        self.run = run
        self.address = address
        self.selection = address.read(Selection)

    @property
    def dataset(self) -> Dataset:
        return self.run.workspace.datasets.load(self.run.record.id)

    def required(self, part: str, kind: type[Result]) -> Result:
        result = self.run.part(part, kind)
        if result is None:
            raise InputError("The analysis has no result yet.")
        return result

    @abstractmethod
    def controls(self) -> list[Component]: ...

    @abstractmethod
    def legend(self) -> list[tuple[str, str]]:
        """The CSS class of each swatch, and its meaning."""

    @abstractmethod
    def picture(self) -> Picture: ...

    @abstractmethod
    def details(self) -> Details: ...

    @abstractmethod
    def table(self, tab: str) -> Table: ...

    @abstractmethod
    def search(self, text: str) -> dict[str, str]:
        """The nodes that fit, best first: how to show each, by its id."""
