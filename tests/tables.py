"""Reading small tables that a test writes out as text."""

from pathlib import Path

from analysis.tables.choices import Choices, Source
from analysis.tables.study import import_study

PLAIN = "gene,S1,S2,S3\nTP53,1.5,2.5,3.5\nEGFR,4.25,5,6\nMYC,7,8.5,9\nKRAS,0.5,-1,2\n"
PLAIN_VALUES = [[1.5, 2.5, 3.5], [4.25, 5, 6], [7, 8.5, 9], [0.5, -1, 2]]


def source(folder, content, role="expression", name=None, **choices):
    if isinstance(content, Path):
        return Source(content, content.name, Choices(role=role, **choices))
    path = folder / (name or f"table{len(list(folder.iterdir()))}.txt")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Source(path, path.name, Choices(role=role, **choices))


def study_of(*sources):
    study = import_study(sources)
    assert [report.problem for report in study.reports if report.problem] == []
    return study


def problem_of(*sources):
    study = import_study(sources)
    assert study.dataset is None
    return next(report.problem for report in study.reports if report.problem)


def table_of(samples, ids=("TP53", "EGFR", "MYC", "KRAS"), corner="gene"):
    """The value in row r and column c is r + c / 100, so that it tells where it came from."""
    rows = [
        [name, *(str(row + column / 100) for column in range(1, len(samples) + 1))]
        for row, name in enumerate(ids)
    ]
    return "".join("\t".join(row) + "\n" for row in [[corner, *samples], *rows])
