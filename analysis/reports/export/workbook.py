"""All tables as one Excel workbook, in which text is never a formula, a link or a date."""

import io
import math

import pandas as pd
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from ..report import Report
from .documents import sections
from .formats import Files

# Excel's limits.
MOST_ROWS, MOST_CHARACTERS, LONGEST_NAME = 1_048_575, 32_767, 31
CUT_SHORT = " … (cut short here; the CSV file has it all)"
WIDEST_COLUMN, TEXT_COLUMN = 45, 120


def xlsx_files(report: Report) -> Files:
    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True}) as book:
        _about(book, report)
        for name, table in report.tables.items():
            for part, start in enumerate(range(0, max(1, len(table)), MOST_ROWS), 1):
                ending = f" ({part})" if start else ""
                rows = table.iloc[start : start + MOST_ROWS]
                _sheet(book, name[: LONGEST_NAME - len(ending)] + ending, rows)
    return {"tables.xlsx": file.getvalue()}


def _about(book: Workbook, report: Report) -> None:
    sheet = book.add_worksheet("about")
    bold = book.add_format({"bold": True, "valign": "top"})
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_column(0, 0, 20)
    sheet.set_column(1, 1, TEXT_COLUMN)
    parts = {"Title": [report.title]} | sections(report)
    parts |= {name: [text] for name, text in report.command_files.items()}
    rows = [(heading, text) for heading, texts in parts.items() for text in texts]
    for row, (heading, text) in enumerate(rows):
        sheet.write_string(row, 0, heading, bold)
        sheet.write_string(row, 1, _fitted(text), wrapped)


def _sheet(book: Workbook, name: str, table: pd.DataFrame) -> None:
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
    for place, (heading, column) in enumerate(table.items()):
        longest = 10 if column.dtype.kind == "f" else max(map(len, map(str, [0, *column[:200]])))
        sheet.set_column(place, place, min(WIDEST_COLUMN, 3 + max(len(str(heading)), longest)))
        sheet.write_string(0, place, str(heading), bold)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), table.shape[1] - 1)
    columns = [
        column.astype(object).where(column.notna(), "").tolist() for _, column in table.items()
    ]
    for row, cells in enumerate(zip(*columns, strict=True), 1):
        for place, cell in enumerate(cells):
            if isinstance(cell, bool):
                sheet.write_boolean(row, place, cell)
            elif isinstance(cell, int | float) and math.isfinite(cell):
                sheet.write_number(row, place, cell)
            elif text := _fitted(str(cell)):
                _write_text(sheet, row, place, text)


def _write_text(sheet: Worksheet, row: int, place: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own markup, and would write it unescaped.
        sheet.write_rich_string(row, place, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, place, text)


def _fitted(text: str) -> str:
    if len(text) <= MOST_CHARACTERS:
        return text
    return text[: MOST_CHARACTERS - len(CUT_SHORT)] + CUT_SHORT
