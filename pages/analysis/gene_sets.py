"""Gene-set enrichment, as every analysis page shows it: a tab, a dot plot and the chosen term."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from dash import dcc, html

from analysis.arrays import Integers
from analysis.enrichment.background import Background, map_background
from analysis.enrichment.gene_sets import GeneSetSettings, Groups, enrich
from analysis.enrichment.hits import GeneSetEnrichment
from analysis.enrichment.library import Library
from analysis.parameters import Parameters
from analysis.reports.methods.gene_sets import GeneSetResult
from analysis.reports.term_plots import dot_figure
from analysis.tables.dataset import Dataset, FeatureTable
from pages.address import Address
from pages.analysis.controls import fold, view_control
from pages.analysis.ids import Id, control
from pages.analysis.parts import Column, Selection, Table
from pages.analysis.selecting import details_heading, link_to, select
from pages.components import Component, explained, facts, listing, notice, plot
from workspace.gene_sets import HUMAN_GO, GeneSetFiles

TAB, TITLE = "gene_sets", "Gene sets"
TERMS_LISTED = 5
LARGEST_UPLOAD = 60 * 10**6

FOUND = Column("overlap", "Genes", "The group’s genes that are in the set.", ",d", 65)
SET_SIZE = Column("set_size", "Of", "The set’s genes among all those analysed.", ",d", 55)
FOLD = Column("fold", "Fold", "How many times more than chance would give.", ".1f", 60)
Q_VALUE = Column("q_value", "q", "One-sided Fisher, corrected over all sets tested.", ".2g", 75)


class Libraries(Parameters):
    sets: tuple[str, ...] = (HUMAN_GO,)


@dataclass(frozen=True)
class GeneSets:
    address: Address
    files: GeneSetFiles
    dataset: Dataset
    rows: Callable[[], Integers]
    groups: Callable[[], Groups]

    @property
    def settings(self) -> GeneSetSettings:
        return self.address.read(GeneSetSettings)

    @property
    def background(self) -> Background:
        library = self.files.library(self.address.read(Libraries).sets)
        return _background(self.dataset.expression, self.rows().astype(np.int64).tobytes(), library)

    @cached_property
    def enrichment(self) -> GeneSetEnrichment:
        return enrich(self.groups(), self.background, self.settings)

    @property
    def result(self) -> GeneSetResult:
        return GeneSetResult(self.enrichment, self.settings)

    def table(self, selection: Selection, group_title: str) -> Table:
        rows = self.enrichment.table.drop(columns="hit")
        pairs = rows[["cluster", "gene_set"]]
        columns = [
            Column("cluster", group_title, width=90),
            Column("gene_set", "Gene set"),
            *(FOUND, SET_SIZE, FOLD, Q_VALUE),
            Column("similar", "Similar", "Near-duplicate sets folded into it.", "d", 70),
            Column("genes", "Its genes"),
        ]
        lit = np.array([tuple(pair) == selection.of for pair in pairs.to_numpy()], bool)
        return Table(rows, columns, lambda at: select("term", *pairs.iloc[at]), lit)

    def best_of(self, group: str) -> list[Component]:
        """A group's best terms, for its details."""
        terms = enrich({group: self.groups()[group]}, self.background, self.settings).table
        rows = [
            [link_to(name, "term", group, name), f"{found}", f"{q:.1g}"]
            for name, found, q in terms[["gene_set", "overlap", "q_value"]].to_numpy()[
                :TERMS_LISTED
            ]
        ]
        headings = [explained(each.heading, each.explanation) for each in (FOUND, Q_VALUE)]
        return [listing([html.H3("What its genes do"), *headings], rows)] if rows else []

    def term(self, of: tuple[str, ...], group_title: str) -> tuple[list[Component], Integers]:
        """The details of (group, set), and its genes. Groups change with the slider; sets stay."""
        group, name = (*of, "", "")[:2]
        hits = self.enrichment.unfolded
        same = hits[hits["gene_set"] == name].sort_values("q_value", kind="stable")
        if same.empty:
            absent = notice("It is not enriched at these settings.", "warning")
            return [details_heading(name, "Gene set"), absent], np.empty(0, np.int64)
        number = same.index[int((same["cluster"] == group).argmax())]
        hit = hits.loc[number]
        where = [f"{group_title} {hit['cluster']}", hit["source"], hit["set_id"]]
        content: list[Component] = [
            details_heading(name, " · ".join(filter(None, where))),
            facts(
                ("Genes", f"{hit['overlap']} of {hit['set_size']}", SET_SIZE.explanation),
                ("Fold", f"{hit['fold']:.1f}", FOLD.explanation),
                ("q", f"{hit['q_value']:.2g}", Q_VALUE.explanation),
            ),
            html.P(hit["genes"]),
        ]
        folded = hits["gene_set"][
            (hits["folded_into"] == name) & (hits["cluster"] == hit["cluster"])
        ]
        if len(folded):
            content.append(fold(f"{len(folded)} similar", html.P("; ".join(folded))))
        return content, self.enrichment.rows_of(number)

    def panel(self, group_title: str) -> list[Component]:
        found, chosen = self.enrichment, self.address.read(Libraries).sets
        content: list[Component] = [html.H2("Enriched gene sets")]
        if found.explanation:
            content.append(notice(found.explanation, "warning"))
        if len(found.group):
            key = html.P("A larger dot has more genes. Click one to light them.", className="muted")
            content += [plot(dot_figure(found, group_title), "terms"), key]
        libraries = {HUMAN_GO: "Human Gene Ontology"} | self.files.names()
        upload = dcc.Upload(
            html.Button("Add a GMT file"), id=Id.GENE_SET_UPLOAD, max_size=LARGEST_UPLOAD
        )
        return [
            *content,
            html.P(
                f"{found.background.description} {found.background.library.credit}",
                className="muted",
            ),
            fold(
                "Gene-set settings",
                dcc.Checklist(libraries, list(chosen), id=control("sets", chosen)),
                html.Div([upload, html.Span("Up to 60 MB", className="muted")], className="row"),
                html.Div(id=Id.GENE_SET_ERROR),
                *(view_control(self.settings, name) for name in GeneSetSettings.model_fields),
                live_only=True,
            ),
        ]


@lru_cache(maxsize=6)
def _background(expression: FeatureTable, rows: bytes, library: Library) -> Background:
    return map_background(expression, np.frombuffer(rows, np.int64), library)
