"""A block of values with what is known of its rows and its columns. Either may be the samples."""

from dataclasses import dataclass, field

import numpy as np

from ..arrays import Flags, Floats, Integers
from .cells import Cell, Kinds
from .choices import AmbiguityError, Choices
from .formats import Format, geo_annotations
from .grid import Grid
from .layout import Layout, as_slice
from .wording import counted, listed, shortened


@dataclass(frozen=True, eq=False)
class Axis:
    names: list[str]
    details: dict[str, list[str]] = field(default_factory=dict)
    """Labels and descriptions of features, or annotations of samples, by heading."""

    def take(self, places: Integers) -> "Axis":
        def taken(cells: list[str]) -> list[str]:
            return [cells[place] for place in places]

        return Axis(taken(self.names), {name: taken(cells) for name, cells in self.details.items()})


@dataclass(frozen=True, eq=False)
class Block:
    rows: Axis
    columns: Axis
    values: Floats
    at_limit: Flags | None
    corner: str
    """The heading over the row names."""
    measure: str = ""
    """The heading of the values, in a long table."""

    def transposed(self) -> "Block":
        at_limit = None if self.at_limit is None else self.at_limit.T
        return Block(self.columns, self.rows, self.values.T, at_limit, "", self.measure)

    def take_rows(self, places: Integers) -> "Block":
        at_limit = None if self.at_limit is None else self.at_limit[places]
        values = self.values[places]
        return Block(self.rows.take(places), self.columns, values, at_limit, "", self.measure)


def cut_block(
    grid: Grid, layout: Layout, form: Format, choices: Choices, repairs: list[str]
) -> Block:
    def down(column: int) -> list[str]:
        cells = grid.column(column)
        return [cells[row] for row in layout.rows]

    def across(cells: list[str]) -> list[str]:
        return [cells[column] for column in layout.value_columns]

    row_details = {layout.headings[column]: down(column) for column in layout.descriptive_columns}
    described = [grid.row(row) for row in layout.descriptive_rows]
    details = {
        next(filter(None, cells[: layout.value_columns[0]]), f"row {row + 1}"): cells
        for row, cells in zip(layout.descriptive_rows, described, strict=True)
    }
    if form.name == "GEO":
        details |= geo_annotations(grid, form.header or 0)
    kept = {name: across(cells) for name, cells in details.items() if name not in _CLUSTERING}
    values, at_limit = cut_values(grid, layout, choices, repairs)
    return Block(
        Axis(down(layout.id_column), row_details),
        Axis(across(layout.headings), kept),
        values,
        at_limit,
        layout.headings[layout.id_column],
    )


_CLUSTERING = ("EWEIGHT", "EORDER")


def cut_values(
    grid: Grid, layout: Layout, choices: Choices, repairs: list[str]
) -> tuple[Floats, Flags | None]:
    """The values, and which were bounds. Any cell that is not a number is accounted for."""
    rows, columns = as_slice(layout.rows), as_slice(layout.value_columns)
    kinds = grid.kinds[rows][:, columns]
    values = grid.numbers[rows][:, columns]
    if (kinds == Cell.NUMBER).all():
        return values, None
    count = [int(np.count_nonzero(kinds == kind)) for kind in range(Cell.LIMIT + 1)]
    if count[Cell.TEXT]:
        places = _places(grid, layout, kinds, Cell.TEXT)
        more = count[Cell.TEXT] - len(places)
        where = "; ".join(places) + (f"; and {more:,} more" if more else "")
        if choices.bad_cells != "missing":
            raise _ask(f"There is text among the numbers: {where}.")
        repairs.append(f"Read text as missing: {where}.")
    if count[Cell.ABSENT]:
        short = layout.rows[(kinds == Cell.ABSENT).any(axis=1)]
        if short[0] == layout.rows[-1] == len(grid.kinds) - 1 and choices.bad_cells != "missing":
            raise _ask(f"The file ends in the middle of row {short[0] + 1}, as if cut off.")
        repairs.append(
            f"These rows are short, and lack their last values: {listed(list(short + 1))}."
        )
    if missing := sum(count[: Cell.NUMBER]):
        repairs.append(f"{counted(missing, 'value')} missing ({missing / kinds.size:.1%}).")
    if not count[Cell.LIMIT]:
        return values, None
    repairs.append(
        f"{counted(count[Cell.LIMIT], 'value')} given as a limit, and read as that number "
        f"({_places(grid, layout, kinds, Cell.LIMIT)[0]})."
    )
    return values, kinds == Cell.LIMIT


def _ask(problem: str) -> AmbiguityError:
    return AmbiguityError(
        f"{problem} Correct the file, or read such cells as missing.",
        "bad_cells",
        {"missing": "Read them as missing"},
    )


def _places(grid: Grid, layout: Layout, kinds: Kinds, kind: int) -> list[str]:
    places = []
    for place in np.flatnonzero((kinds == kind).any(axis=1))[:3]:
        row = int(layout.rows[place])
        cells = grid.row(row)
        for column in layout.value_columns[kinds[place] == kind][:3]:
            places.append(
                f'"{shortened(cells[column])}" in row {row + 1} '
                f"({shortened(cells[layout.id_column])}), column {layout.headings[column]}"
            )
    return places[:3]
