"""What an analysis supplies to fill the shared page, for one address."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from dash import html

from analysis.arrays import Integers
from analysis.enrichment.gene_sets import Groups
from analysis.errors import InputError
from analysis.reports.report import Provenance, Report, provenance_of
from analysis.reports.scene import Json, Scene
from analysis.tables.dataset import Dataset
from analysis.tables.lookup import feature_key, search_features
from analysis.tables.subset import SubsetParameters
from pages.address import Address
from pages.analysis import gene_sets
from pages.analysis.cards import card
from pages.analysis.gene_sets import GeneSets, Libraries
from pages.analysis.parts import Details, Picture, Selection, Table
from pages.analysis.selecting import select
from pages.components import Component
from workspace.analyses import Analysis
from workspace.gene_sets import HUMAN_GO, GeneSetFiles
from workspace.results import Result
from workspace.runs import Run
from workspace.workspace import Workspace

MOST_SEARCH_RESULTS = 30
MOST_TERM_CARDS = 500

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
            raise InputError("Its result was cleared, or its dataset changed. Reload the page.")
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

    @abstractmethod
    def report(self, scene: Scene) -> Report: ...

    @abstractmethod
    def slider_title(self) -> str: ...

    @abstractmethod
    def subject_line(self) -> str:
        """What the view is of, to propose as its title."""

    def pinned(self) -> dict[str, list[str]]:
        """What the address leaves open, as it is now, so that a saved view cannot drift."""
        return {}

    def sample_level(self) -> str:
        """What a shared copy says of single samples, in words; empty if nothing."""
        return ""

    def shareable(self, scene: Scene) -> Scene:
        return scene

    def sample_values(self, scene: Scene) -> Json | None:
        return None

    def cards(self, scene: Scene, with_samples: bool) -> dict[str, Json]:
        cards: dict[str, Json] = {}
        found = self.gene_sets.enrichment
        terms = found.table.head(MOST_TERM_CARDS)
        for group, name, genes, hit in terms[["cluster", "gene_set", "genes", "hit"]].to_numpy():
            nodes = self.nodes_of(found.rows_of(hit))
            cards |= card("term", [group, name], nodes, name, html.P(genes))
        return cards

    @property
    def has_selection(self) -> bool:
        return bool(self.selection.of)

    @property
    def provenance(self) -> Provenance:
        files, reports = self.record.files, self.workspace.datasets.reports(self.record.id)
        chosen, names = self.address.read(Libraries).sets, GeneSetFiles(self.folder).names()
        own = [names[key] for key in chosen if key in names]
        return provenance_of(
            [file.name for file in files],
            [file.choices for file in files],
            [reports[file.key] for file in files],
            simulated=self.record.simulated,
            gene_set_files=own,
            with_go=HUMAN_GO in chosen or not own,
        )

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
