"""What a file says about itself, in the few formats that say anything."""

import re
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from .cells import Cell
from .grid import Grid
from .vocabulary import COUNTER_SUMMARY
from .wording import counted


@dataclass(frozen=True)
class Format:
    name: str = ""
    """Every named format but CLS has its samples in columns."""
    header: int | None = None
    first_value: tuple[int, int] | None = None
    size: tuple[int, int] | None = None
    counts: bool = False
    has_values: bool = True

    def check_size(self, rows: int, columns: int, repairs: list[str]) -> None:
        """Users delete rows in a spreadsheet and leave the size line, so this is no error."""
        if self.size and self.size != (rows, columns):
            repairs.append(
                f"The {self.name} file announces {self.size[0]:,} × {self.size[1]:,} values but "
                f"holds {rows:,} × {columns:,}. Check that it is complete."
            )


def find_format(grid: Grid) -> Format:
    first = grid.column(0)
    written = np.flatnonzero((grid.kinds[:50] >= Cell.MISSING).any(axis=1))
    top = [" ".join(grid.row(int(row), 100)).split() or [""] for row in written[:3]]
    if len(top) > 2 and top[0] in (["#1.2"], ["#1.3"], ["#1,2"], ["#1,3"]):
        sizes = [int(size) for size in top[1] if size.isdecimal()]
        if len(sizes) in (2, 4):
            header = int(written[2])
            columns, rows = sizes[2:] or (1, 0)
            start = (header + 1 + rows, 1 + columns) if sizes[2:] else None
            return Format("GCT", header, start, (sizes[0], sizes[1]))
    if "!series_matrix_table_begin" in first[:5000]:
        return _geo(first)
    named_classes = len(top) > 2 and top[1][0].startswith("#")
    if named_classes and re.fullmatch("#numeric|[0-9]+ [0-9]+ 1", " ".join(top[0])):
        return Format("CLS")
    if any(line[:6] == ["Geneid", "Chr", "Start", "End", "Strand", "Length"] for line in top):
        return Format("featureCounts", counts=True)
    if any(COUNTER_SUMMARY.fullmatch(cell) for cell in first[:8] + first[-8:]):
        return Format("read counts", counts=True)
    if top and top[0][:2] == ["Description", "Accession"] and top[2:] and len(top[2]) == 1:
        return Format("RES", int(written[0]))
    return Format("PCL") if top and "GWEIGHT" in top[0] else Format()


def _geo(first: list[str]) -> Format:
    header = first.index("!series_matrix_table_begin") + 1
    if "!series_matrix_table_end" not in first[-50:]:
        raise InputError("This GEO series matrix is cut off before its end. Download it again.")
    return Format("GEO", header, has_values=first.index("!series_matrix_table_end") > header + 1)


def geo_annotations(grid: Grid, header: int) -> dict[str, list[str]]:
    """By name, a value for each column of the grid. Characteristics come first."""
    traits: dict[str, list[str]] = {}
    names: dict[str, list[str]] = {}
    for row, name in enumerate(grid.column(0)[:header]):
        if kind := re.fullmatch("!Sample_characteristics_ch([0-9])", name):
            # Each cell names its own trait, since samples that lack one shift the others up.
            for column, cell in enumerate(grid.row(row)[1:], 1):
                trait, value = cell.split(":", 1) if ":" in cell else ("characteristics", cell)
                trait = trait.strip() + ("" if kind[1] == "1" else f" (channel {kind[1]})")
                if value:
                    cells = traits.setdefault(trait, [""] * grid.kinds.shape[1])
                    cells[column] = "; ".join(filter(None, (cells[column], value.strip())))
        elif name in ("!Sample_title", "!Sample_source_name_ch1"):
            names["title" if name.endswith("title") else "source"] = grid.row(row)
    return traits | {name: cells for name, cells in names.items() if name not in traits}


def read_classes(grid: Grid) -> dict[str, list[str]]:
    """A CLS file: a class or a number for each sample, by position."""
    lines = [" ".join(grid.row(row)).strip() for row in range(len(grid.kinds))]
    sizes, names, *rest = filter(None, lines)
    if sizes == "#numeric":
        profiles = [part.split("\n", 1) for part in "\n".join([names, *rest]).split("#")[1:]]
        return {profile[0].strip(): profile[-1].split() for profile in profiles}
    classes, labels = names.lstrip("#").split(), " ".join(rest).split()
    if len(labels) != int(sizes.split()[0]):
        raise InputError(
            f"The CLS file announces {sizes.split()[0]} samples but has "
            f"{counted(len(labels), 'label')}."
        )
    used = list(dict.fromkeys(labels))
    if set(used) <= set(classes):
        return {"class": labels}
    if set(used) <= {str(number) for number in range(len(classes))}:
        return {"class": [classes[int(label)] for label in labels]}
    if len(used) != len(classes):
        raise InputError(f"The CLS file names {len(classes)} classes but uses {len(used)}.")
    return {"class": [classes[used.index(label)] for label in labels]}
