"""Tables with a record in each row and a field in each column: annotations and long tables."""

import numpy as np

from ..errors import InputError
from .cells import Cell
from .choices import Choices
from .grid import Grid
from .layout import Layout, chosen_header, comment_rows, find_column, headings_of, report_skipped
from .vocabulary import ID, SAMPLE, SUMMARY, says


def find_records(grid: Grid, choices: Choices) -> Layout:
    """The header is the first row that is about as wide as the table."""
    repairs: list[str] = []
    written = grid.kinds >= Cell.MISSING
    widths, comment = written.sum(axis=1), comment_rows(grid)
    plain = np.flatnonzero((widths > 1) & ~comment)
    if not len(plain):
        raise InputError("The table needs a column of sample names and at least one more.")
    if choices.header_row is None:
        header: int | None = _find_header(grid, plain.tolist(), widths.tolist(), comment.tolist())
    else:
        header = chosen_header(grid, choices.header_row)
    start = 0 if header is None else header + 1
    data = (widths > 1) & ~(comment & (2 * widths <= np.median(widths[plain])))
    last = int(np.flatnonzero(widths)[-1])
    data[last] &= not says(SUMMARY, grid.column(0)[last])
    # A name with nothing beside it is a sample without annotations, or a note: no loss either way.
    rows = start + np.flatnonzero(data[start:])
    if not len(rows):
        raise InputError("The table has no data rows.")
    headings = headings_of(grid, header, rows, repairs)
    if header is not None:
        _check_widths(grid, header, rows.tolist(), headings)
    ignored = {find_column(headings, name) for name in choices.descriptive_column}
    columns = [int(c) for c in np.flatnonzero(written[rows].any(axis=0)) if c not in ignored]
    if len(columns) < 2:
        raise InputError("The table needs a column of sample names and at least one more.")
    report_skipped(grid, [] if header is None else [header], rows, repairs)
    return Layout(header, headings, rows, columns[0], np.array(columns[1:]), repairs=repairs)


def _find_header(grid: Grid, plain: list[int], widths: list[int], comment: list[bool]) -> int:
    usual = np.median([widths[row] for row in plain[len(plain) // 4 :]])
    wide = [row for row in plain[:200] if widths[row] >= min(usual - 1, 0.7 * usual)]

    def names_fields(row: int) -> bool:
        cells = [cell.lstrip("# ") for cell in grid.row(row, 50) if cell]
        return any(says(ID, cell) or says(SAMPLE, cell) for cell in cells)

    # Details of an export can be as wide as a narrow table, but an empty row follows them.
    header = wide[0]
    for row in wide[1 : min(15, len(wide) // 2 + 1)]:
        fuller = widths[row] > widths[header] and (grid.kinds[row] < Cell.NUMBER).all()
        if (widths[row - 1] == 0 or fuller) and names_fields(row) and not names_fields(header):
            header = row
    above = header - 1
    if above >= 0 and comment[above] and widths[above] >= usual and not names_fields(header):
        return above if names_fields(above) else header
    return header


def _check_widths(grid: Grid, header: int, rows: list[int], headings: list[str]) -> None:
    """A separator inside unquoted text moves every later field of its row."""
    last = len(headings) - 1
    if not headings[last] and grid.kinds[header, last] == Cell.ABSENT:
        for row in np.array(rows)[grid.kinds[rows, last] >= Cell.MISSING][:1]:
            raise InputError(
                f"Row {row + 1} has more cells than the header. "
                "If a text in it holds the separator, put that text in quotes."
            )


def fields_of(grid: Grid, layout: Layout) -> dict[int, list[str]]:
    """The text of every field, by column."""
    columns = sorted([layout.id_column, *map(int, layout.value_columns)])
    if len(columns) > 30:
        records = [grid.row(int(row)) for row in layout.rows]
        return {column: [record[column] for record in records] for column in columns}
    return {column: field_of(grid, layout, column) for column in columns}


def field_of(grid: Grid, layout: Layout, column: int) -> list[str]:
    cells = grid.column(column)
    return [cells[row] for row in layout.rows.tolist()]
