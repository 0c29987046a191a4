"""The genes that entered an analysis, matched to a library. Make one per result, and keep it."""

import re
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Integers
from ..tables.dataset import FeatureTable
from .library import Library

FEW_MAPPED = 0.5
UNMAPPED = -1

# As in "DDR1 /// MIR4640", "TP53|7157" and "TP53 (7157)".
_BETWEEN_NAMES = re.compile(r"///?|[|;,()]")


@dataclass(frozen=True, eq=False)
class Background:
    library: Library
    ids: int
    """How many rows entered the analysis."""
    gene_of_row: Integers
    """For each row of the expression table, its place in `genes`, or `UNMAPPED`."""
    genes: tuple[str, ...]
    """The annotated genes among those rows. Several probes of one gene are one entry."""
    members: csr_array
    """The library's sets × `genes`."""
    memberships: csr_array
    """The same, transposed."""
    unmapped_examples: tuple[str, ...]

    @property
    def mapped(self) -> int:
        return int(np.count_nonzero(self.gene_of_row != UNMAPPED))

    @property
    def description(self) -> str:
        return (
            f"{self.mapped:,} of {self.ids:,} ids matched {self.library.name}, "
            f"giving a background of {len(self.genes):,} genes."
        )

    @property
    def warning(self) -> str:
        """Empty unless few ids mapped."""
        if self.mapped >= FEW_MAPPED * self.ids:
            return ""
        found, outcome = f"Only {self.mapped:,}", "the gene-set results leave most genes out"
        if not self.mapped:
            found, outcome = "None", "no gene set could be tested"
        return (
            f"{found} of the {self.ids:,} ids matched a gene of {self.library.name}, so {outcome}. "
            f"Ids match by gene symbol or Entrez id, and these did not: "
            f"{', '.join(self.unmapped_examples)}. Add a column of symbols to the expression "
            "table, or a GMT file for your species and kind of id."
        )


def map_background(expression: FeatureTable, rows: Integers, library: Library) -> Background:
    """Match each of `rows` by its label or, failing that, its id, in any letter case."""
    rows = np.unique(rows)
    ids, labels = ([names[row] for row in rows] for names in (expression.ids, expression.labels))
    by_label, by_id = _look_up(labels, library), _look_up(ids, library)
    if _only_look_like_entrez(expression.ids, by_id, by_label):
        by_id[[name.isdecimal() for name in ids]] = UNMAPPED
    found = np.where(by_label != UNMAPPED, by_label, by_id)

    genes, places = np.unique(found[found != UNMAPPED], return_inverse=True)
    gene_of_row = np.full(len(expression.ids), UNMAPPED)
    gene_of_row[rows[found != UNMAPPED]] = places
    members = csr_array(library.members[:, genes])
    members.sort_indices()
    return Background(
        library=library,
        ids=len(rows),
        gene_of_row=gene_of_row,
        genes=tuple(library.genes[gene] for gene in genes),
        members=members,
        memberships=csr_array(members.T).astype(np.int32),
        unmapped_examples=tuple(
            labels[at] or ids[at] for at in np.flatnonzero(found == UNMAPPED)[:3]
        ),
    )


def _look_up(names: list[str], library: Library) -> Integers:
    """A name that lists several genes stands for the first of them that is annotated."""
    known = library.gene_of_key

    def gene_of(name: str) -> int:
        if name in known:
            return known[name]
        parts = map(str.strip, _BETWEEN_NAMES.split(name))
        return next((known[part] for part in parts if part in known), UNMAPPED)

    return np.array([gene_of(name.upper()) for name in names], np.int64)


def _only_look_like_entrez(ids: tuple[str, ...], by_id: Integers, by_label: Integers) -> bool:
    """Row numbers and numeric probe ids would match Entrez ids, and be other genes altogether."""
    both = (by_id != UNMAPPED) & (by_label != UNMAPPED)
    if both.any():
        return bool(np.mean(by_id[both] == by_label[both]) < 0.5)
    # Entrez ids are sparse: real ones never fill most of their range.
    numbers = [int(name) for name in ids if name.isdecimal() and len(name) < 12]
    return len(numbers) >= 20 and len(numbers) > 0.9 * (max(numbers) - min(numbers) + 1)
