"""Gene-set enrichment as a part of any report."""

from dataclasses import dataclass

from ...enrichment.gene_sets import GeneSetSettings
from ...enrichment.hits import GeneSetEnrichment
from ...tables.wording import counted
from ..report import Provenance
from ..scene import Json
from ..term_plots import dot_figure

CAPTION = (
    "The most enriched gene sets of each group. A dot’s area grows with the genes found, and its "
    "colour gives −log10 q."
)


@dataclass(frozen=True, eq=False)
class GeneSetResult:
    terms: GeneSetEnrichment
    settings: GeneSetSettings

    def plots(self, group_title: str) -> dict[str, Json]:
        return {"gene_sets": dot_figure(self.terms, group_title)} if len(self.terms.group) else {}

    def sentences(self, provenance: Provenance, groups: str) -> str:
        terms, settings, background = self.terms, self.settings, self.terms.background
        if not terms.sets_tested or not terms.groups:
            return ""
        cited = " (Ashburner et al. 2000)" * provenance.with_go
        return (
            f"{groups} were tested against {counted(terms.sets_tested, 'gene set')} of "
            f"{settings.min_set_size:,} to {settings.max_set_size:,} genes from "
            f"{background.library.name}{cited} by one-sided Fisher tests, with a background of "
            f"{counted(len(background.genes), 'annotated gene')} ({background.mapped:,} of the "
            f"{background.ids:,} analysed ids matched); sets with q ≤ {settings.gene_set_q:g} "
            "within a group (Benjamini and Hochberg 1995) were called enriched. "
            + background.library.credit
        )
