"""Tables as CSV and as a workbook, and the words that go with them."""

from ..report import Report
from ..spreadsheet import to_csv
from .formats import Files


def csv_files(report: Report) -> Files:
    return {f"{name}.csv": to_csv(table).encode() for name, table in report.tables.items()}


def methods_files(report: Report) -> Files:
    """Plain text, so that nothing in a user's names is taken for markup."""
    parts = [f"{heading}\n\n" + "\n\n".join(texts) for heading, texts in sections(report).items()]
    files = {"methods.txt": "\n\n\n".join([report.title, *parts]) + "\n"} | report.command_files
    return {name: text.encode() for name, text in files.items()}


def sections(report: Report) -> dict[str, list[str]]:
    return {
        "Methods": [report.methods],
        "Figure legend": report.figure_legend.split("\n"),
        "References": list(report.references),
        "Command": [report.command],
    }
