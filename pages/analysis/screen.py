"""What an analysis supplies to fill the shared page, for one address."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from analysis.arrays import Integers
from analysis.enrichment.gene_sets import Groups
from analysis.errors import InputError
from analysis.tables.dataset import Dataset
from analysis.tables.lookup import feature_key, search_features
from analysis.tables.subset import SubsetParameters
from pages.address import Address
from pages.analysis import gene_sets
from pages.analysis.gene_sets import GeneSets
from pages.analysis.parts import Details, Picture, Selection, Table
from pages.analysis.selecting import select
from pages.components import Component
from workspace.analyses import Analysis
from workspace.gene_sets import GeneSetFiles
from workspace.results import Result
from workspace.runs import Run
from workspace.workspace import Workspace

MOST_SEARCH_RESULTS = 30

Settings = TypeVar("Settings", bound=SubsetParameters)
Changes = dict[str, object]


class Screen(ABC, Generic[Settings]):
    """The methods from `picture` on are called only once there is a first result."""

    settings: type[Settings]
    analysis: ClassVar[Analysis | None] = None
    """None for a page that needs no job."""
    search_hint: ClassVar[str] = "Find a gene"
    """Empty where the page puts the search box among its controls."""
    group_title: ClassVar[str]
    """What to call the groups that are tested for gene sets."""

    def __init__(self, workspace: Workspace, address: Address) -> None:
        self.workspace = workspace
        self.address = address
        self.record = workspace.datasets.record(address.get("dataset"))
        self.parameters = address.read(self.settings)
        self.selection = address.read(Selection)

    @cached_property
    def run(self) -> Run | None:
        if self.analysis is None:
            return None
        return Run(self.workspace, self.analysis, self.record, self.parameters)

    def revision(self) -> int:
        """Rises whenever there is more of the result; 0 before there is any."""
        return self.run.revision() if self.run else 1

    def required(self, part: str, kind: type[Result]) -> Result:
        result = self.run.part(part, kind) if self.run else None
        if result is None:
            raise InputError("The analysis has no result yet.")
        return result

    @property
    def folder(self) -> Path:
        return self.workspace.datasets.folder(self.record.id)

    @cached_property
    def whole_dataset(self) -> Dataset:
        return self.workspace.datasets.load(self.record.id)

    @cached_property
    def dataset(self) -> Dataset:
        """The samples that are analysed. Everything on the page is made from this."""
        return self.parameters.prepare(self.whole_dataset)

    @property
    def is_subset(self) -> bool:
        return bool(self.parameters.only or self.parameters.without)

    @property
    def with_all_samples(self) -> Settings:
        return self.parameters.model_copy(update={"only": (), "without": ()})

    @property
    def tab(self) -> str:
        tabs = self.tabs()
        return self.selection.tab if self.selection.tab in tabs else next(iter(tabs))

    @cached_property
    def gene_sets(self) -> GeneSets:
        files = GeneSetFiles(self.folder)
        return GeneSets(self.address, files, self.dataset, self.gene_rows, self.gene_groups)

    @abstractmethod
    def tabs(self) -> dict[str, str]: ...

    @abstractmethod
    def controls(self) -> list[Component]:
        """Those above the remarks."""

    def folded_controls(self) -> list[Component]:
        return []

    @abstractmethod
    def picture(self) -> Picture: ...

    @abstractmethod
    def own_details(self) -> Details: ...

    @abstractmethod
    def own_table(self, tab: str) -> Table: ...

    @abstractmethod
    def gene_rows(self) -> Integers:
        """The rows of the expression table that entered the analysis."""

    @abstractmethod
    def gene_groups(self) -> Groups: ...

    def nodes_of(self, genes: Integers) -> list[str]:
        return [feature_key(self.dataset, gene) for gene in genes]

    def details(self) -> Details:
        if self.selection.pick == "term":
            content, genes = self.gene_sets.term(self.selection.of, self.group_title)
            details = Details(content, self.nodes_of(genes))
        elif self.selection.of or self.tab != gene_sets.TAB:
            details = self.own_details()
        else:
            details = Details([])
        if self.tab != gene_sets.TAB:
            return details
        return replace(details, content=details.content + self.gene_sets.panel(self.group_title))

    def table(self, tab: str) -> Table:
        if tab == gene_sets.TAB:
            return self.gene_sets.table(self.selection, self.group_title)
        if self.selection.pick == "term":
            self.selection = Selection()
        return self.own_table(tab)

    def search(self, text: str) -> list[tuple[str, Changes]]:
        """What fits, best first: how to show each, and what choosing it writes into the address."""
        dataset = self.dataset
        found = dataset.features.iloc[search_features(dataset, text)[:MOST_SEARCH_RESULTS]]
        return [
            (" · ".join(dict.fromkeys(words)), self.on_found(feature_key(dataset, feature)))
            for feature, *words in zip(found.index, found.name, found.id, found.kind, strict=True)
        ]

    def on_found(self, key: str) -> Changes:
        return select("node", key)
