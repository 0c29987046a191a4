"""Tables as CSV in which users' text stays text."""

import pandas as pd

# A spreadsheet runs a cell that starts like this as a formula.
FORMULA_START = r"[=+\-@\t\r]."


def to_csv(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run, in a cell or a heading, gets a leading apostrophe."""
    inert = table.copy(deep=False)
    for position, dtype in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            inert.isetitem(position, as_text(table.iloc[:, position]).array)
    headings = as_text(table.columns.to_series()).tolist()
    return inert.to_csv(index=False, header=headings, lineterminator="\n")


def as_text(cells: "pd.Series[str]") -> "pd.Series[str]":
    cells = cells.astype("str")
    return cells.mask(cells.str.match(FORMULA_START, na=False), "'" + cells)
