"""Finding the block of numbers: once, for plain tables, GCT, RES, PCL, GEO, CellMiner and more."""

import re
from functools import cache
from itertools import takewhile

import numpy as np

from ..arrays import Flags, Integers
from ..errors import InputError
from .cells import MISSING_WORDS, Cell, tally
from .choices import Choices
from .formats import Format
from .grid import Grid
from .layout import (
    Layout,
    as_slice,
    chosen_header,
    find_column,
    headings_of,
    is_row_counter,
    name_shape,
    report_skipped,
)
from .matrix_rows import find_header, profile_rows, sort_rows
from .orientation import are_symbols, is_symbol
from .vocabulary import DESCRIPTION, DESCRIPTIVE, ID, NAMING, POSITION, SUMMARY, SYMBOL, says, words
from .wording import listed

_GARBLED = re.compile(r"[-+]?[0-9]+[.,][0-9]+ ?[^0-9]{0,4}")


def find_matrix(grid: Grid, form: Format, choices: Choices) -> Layout:
    repairs: list[str] = []
    profile = profile_rows(grid)
    if choices.header_row is not None:
        header = chosen_header(grid, choices.header_row)
    else:
        header = form.header if form.header is not None else find_header(grid, profile)
    if form.first_value and header == form.header:
        top, left = form.first_value
        rows = top + np.flatnonzero(~profile.blank[top:])
        described = list(range((header or 0) + 1, top))
    else:
        left = None
        rows, described = sort_rows(grid, profile, header, repairs)
    headings = headings_of(grid, header, rows, repairs)

    filled = grid.kinds[as_slice(rows)].max(axis=0, initial=0) >= Cell.MISSING
    named = np.array([bool(heading) for heading in headings])
    if left is None:
        values = _value_columns(grid, rows, headings, named, filled)
    else:
        values = (np.arange(len(headings)) >= left) & (named | filled)
    values[[find_column(headings, name) for name in choices.value_column]] = True
    values[[find_column(headings, name) for name in choices.descriptive_column]] = False
    if choices.label_column and choices.samples_in != "rows":
        values[find_column(headings, choices.label_column)] = False
    others = [int(column) for column in np.flatnonzero(~values & filled)]
    if choices.id_column:
        id_column = find_column(headings, choices.id_column)
    else:
        id_column = _id_column(grid, rows, headings, [c for c in others if named[c] or c < 2])
    values[id_column] = False
    _check_named(grid, rows, values & ~named)
    if not values.any():
        raise InputError(f"No column holds values. The columns are {listed(headings, 15)}.")
    form.check_size(len(rows), int(values.sum()), repairs)
    report_skipped(grid, [*described, *([] if header is None else [header])], rows, repairs)
    descriptive = [column for column in others if column != id_column and named[column]]
    return Layout(
        header, headings, rows, id_column, np.flatnonzero(values), descriptive, described,
        repairs=repairs,
    )  # fmt: skip


def _value_columns(
    grid: Grid, rows: Integers, headings: list[str], named: Flags, filled: Flags
) -> Flags:
    kinds = grid.kinds[as_slice(rows)]
    numbers, texts = tally(kinds >= Cell.NUMBER, 0), tally(kinds == Cell.TEXT, 0)
    values: Flags = (numbers >= texts) & (named | (numbers > 0))
    # A sample whose cells are mostly bad is still a sample, so that they get reported.
    values[1:-1] |= values[:-2] & values[2:] & named[1:-1] & (10 * numbers > texts)[1:-1]
    doubtful = 1 + np.flatnonzero(~values[1:] & named[1:] & values[:-1])
    examples = [grid.row(int(row)) for row in rows[:: len(rows) // 4 + 1] if len(doubtful)]
    for column in doubtful:
        fractions = (grid.numbers[rows, column] % 1 > 0).mean()
        garbled = sum(bool(_GARBLED.fullmatch(cells[column])) for cells in examples)
        values[column] = fractions > 0.1 or 2 * garbled > len(examples)
    genomic = any(words(name).startswith(("chr", "strand")) for name in headings)
    for place, name in enumerate(headings):
        if says(DESCRIPTIVE, name) or says(SUMMARY, name):
            # "Start" and "End" with fractions are time points, not places on a chromosome.
            timed = says(POSITION, name) and not genomic
            values[place] &= timed and (grid.numbers[rows, place] % 1 > 0).any()
    # An unfilled column among the descriptions is not an empty sample.
    first_value = int(np.argmax(values[1:] & (numbers[1:] > 0))) + 1
    values[: max(np.flatnonzero(texts[:first_value]), default=0)] = False
    # The first column holds the ids, numeric or not, unless they plainly stand at the far end.
    leading, last = np.flatnonzero(filled)[[0, -1]]
    ids_last = says(ID, headings[last]) and named[leading] and not says(ID, headings[leading])
    fractions = (grid.numbers[rows, leading] % 1 > 0).any()
    if not (ids_last or (fractions and texts[last] > numbers[last])):
        values[: leading + 1] = False
    values[_foreign_columns(grid, rows, headings, np.flatnonzero(values & (numbers > 0)))] = False
    return values


def _foreign_columns(
    grid: Grid, rows: Integers, headings: list[str], columns: Integers
) -> list[int]:
    """Large whole numbers at the edge of the block are ids or positions under another name."""
    if len(columns) < 3:
        return []
    inner = columns[len(columns) // 3 :][: min(200, len(columns) // 2)]
    middle = np.abs(grid.numbers[np.ix_(rows[:: len(rows) // 200 + 1], inner)])
    middle = middle[middle > 0]
    fractions = bool(middle.size and (middle % 1 > 0).mean() > 0.5)
    # Among counts, only a long column that dwarfs the others stands out.
    if not (fractions or (middle.size and len(rows) > max(200, 2 * len(columns)))):
        return []
    large = max(float(np.median(middle)), 2) * (5 if fractions else 100)

    def is_measured(column: int) -> bool:
        """S12 beside S11 is a sample, and GAPDH beside EGFR a gene, however large its values."""
        name, others = headings[column], [headings[other] for other in inner if other != column]
        numbered = name_shape(name) in {*map(name_shape, others)} - {""}
        return numbered or (is_symbol(name) and are_symbols(others))

    def is_foreign(column: int) -> bool:
        numbers = grid.numbers[rows, column]
        numbers = numbers[~np.isnan(numbers)]
        if (numbers % 1 > 0).any() or len(np.unique(numbers)) < 3:
            return False
        counter = len(rows) > 9 and is_row_counter(grid, rows, column)
        return (counter or bool(np.median(numbers) > large)) and not is_measured(column)

    order = columns.tolist()
    return [*takewhile(is_foreign, order), *takewhile(is_foreign, reversed(order))]


def _id_column(grid: Grid, rows: Integers, headings: list[str], columns: list[int]) -> int:
    """The first descriptive column that tells the rows apart and is not a mere counter."""
    if columns and columns[0] > 1:
        columns = columns[::-1] if says(ID, headings[columns[-1]]) else columns
    if not columns or (
        (grid.numbers[rows, columns[0]] % 1 > 0).mean() > 0.5 and not says(ID, headings[columns[0]])
    ):
        raise InputError("The rows have no names: the first column holds values. Add the ids.")
    columns = [column for column in columns if not says(SUMMARY, headings[column])][:12] or columns

    @cache
    def distinct(column: int) -> float:
        cells = grid.column(column)
        return len({cells[row].lower() for row in rows} - MISSING_WORDS - {""}) / len(rows)

    def is_text(column: int) -> bool:
        return bool((grid.kinds[rows, column] == Cell.TEXT).mean() > 0.5)

    first, *rest = columns
    counter = words(headings[first]) in ("", "index", "row", "row number", "no", "unnamed 0", "x")
    if counter and rest and is_row_counter(grid, rows, first) and distinct(rest[0]) > 0.5:
        first, *rest = rest
    if not (says(ID, headings[first]) and distinct(first) * len(rows) > 1):
        first = next((column for column in (first, *rest) if distinct(column) > 0.5), first)
    # A description, or a symbol that repeats, gives way to a proper id beside it.
    if says(DESCRIPTION, headings[first]) or (
        says(SYMBOL, headings[first]) and distinct(first) < 1
    ):
        named = (c for c in rest if says(ID, headings[c]) and not says(NAMING, headings[c]))
        proper = (column for column in named if is_text(column))
        return next((column for column in proper if distinct(column) == 1), first)
    return first


def _check_named(grid: Grid, rows: Integers, unnamed: Flags) -> None:
    for column in np.flatnonzero(unnamed):
        holding = rows[grid.kinds[rows, column] >= Cell.NUMBER]
        if len(holding):
            raise InputError(
                f"Row {holding[0] + 1} has a number in column {column + 1}, which has no heading. "
                "Name that column or mark it as descriptive; or the row has a separator too many."
            )
