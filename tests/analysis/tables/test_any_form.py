"""A table survives any mix of the forms in which people save it."""

import csv
import gzip
import io
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.tables.cells import classify
from analysis.tables.study import import_study
from tests.tables import source, study_of

AWKWARD_IDS = ["NA", "nan", "007", "1E5", "HLA-A", "7157", "1007_s_at", "a,b", 'say "x"', "MAX"]
NAMINGS = [
    lambda n: f"S{n}",
    lambda n: f"{683665 + 7 * n}",
    lambda n: f"line {n}; day 2",
    lambda n: f"786-{n}",
]


@st.composite
def tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    ids = draw(st.lists(st.sampled_from(AWKWARD_IDS), unique=True, max_size=4))
    ids = draw(st.permutations(ids + [f"GENE{n}" for n in range(draw(st.integers(5, 12)))]))
    samples = [*map(draw(st.sampled_from(NAMINGS)), range(draw(st.integers(3, 9))))]
    values = random.normal(2, 3, (len(ids), len(samples))).round(draw(st.sampled_from([2, 4, 12])))
    gaps = random.random(values.shape) < draw(st.sampled_from([0, 0.1, 0.3]))
    gaps[2] = gaps[:, 1] = False
    return ids, samples, np.where(gaps, np.nan, values)


@st.composite
def saved(draw, ids, samples, values):
    def maybe():
        return draw(st.booleans())

    gap = draw(st.sampled_from(["", "NA", "na", "-", "#N/A", "NaN", "inf"]))
    rows = [["gene", *samples]] + [
        [name, *(gap if np.isnan(value) else float(value) for value in row)]
        for name, row in zip(ids, values, strict=True)
    ]
    if maybe():
        rows = [
            [row[0], f"SYM{n}" if n else "symbol", str(900 + n * n) if n else "Entrez id", *row[1:]]
            for n, row in enumerate(rows)
        ]
    if maybe():
        rows = [list(column) for column in zip(*rows, strict=True)]
        rows[0][0] = draw(st.sampled_from(["gene", "sample", ""]))
    if maybe():
        rows = [[*row[:2], "", *row[2:]] for row in rows]
    if maybe():
        rows.insert(draw(st.integers(1, len(rows))), [])
    rows = [["Table 1: expression, log2"], []] * maybe() + [["# by script 2"]] * maybe() + rows
    rows += [[], ["a Measured twice."]] * maybe()
    if maybe():
        width = max(map(len, rows)) + maybe()
        rows = [row + [""] * (width - len(row)) for row in rows]

    if draw(st.integers(0, 5)) == 0:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(content := io.BytesIO())
        return content.getvalue()
    mark = draw(st.sampled_from(".,"))
    writer = csv.writer(
        text := io.StringIO(),
        delimiter=draw(st.sampled_from(",\t;|")),
        lineterminator=draw(st.sampled_from(["\n", "\r\n", "\r"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    )
    writer.writerows(
        [str(cell).replace(".", mark) if isinstance(cell, float) else cell for cell in row]
        for row in rows
    )
    content = text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))
    if maybe():
        return gzip.compress(content)
    if maybe():
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr("folder/table.txt", content)
        return packed.getvalue()
    return content


@settings(max_examples=250)
@given(tables(), st.data())
def test_a_table_survives_any_mix_of_forms(table, data):
    ids, samples, values = table
    with tempfile.TemporaryDirectory() as folder:
        dataset = study_of(source(Path(folder), data.draw(saved(*table)))).dataset
    assert (dataset.expression.ids, dataset.samples) == (tuple(ids), tuple(samples))
    np.testing.assert_array_equal(dataset.expression.values, values)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.booleans())
def test_numbers_are_read_exactly_on_both_paths(numbers, comma):
    cells = pa.array([repr(number).replace(".", ",.."[not comma]) for number in numbers])
    for likely in (None, np.ones(len(numbers), bool)):
        assert classify(cells, "comma" if comma else "point", likely)[0].tolist() == numbers


PIECES = [
    *',,,,\t\t;\n\n\n "#',
    "1",
    "2.5",
    "7",
    "NA",
    "gene",
    "sample",
    "drug",
    "IC50",
    "S1",
    ">8",
]
PIECES += ["#1.3\n", "2\t2\t1\t1\n", "2 2 1\n#", "#numeric\n", "\x00", "é", "1,2,3\n", "S1,a,1\n"]


@settings(max_examples=250)
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    st.sampled_from([None, "expression", "drugs", "annotations"]),
    st.sampled_from([{}, {"header_row": 0}, {"header_row": 2}, {"samples_in": "long"}]),
)
def test_any_text_gives_a_table_or_a_message(text, role, choices):
    with tempfile.TemporaryDirectory() as folder:
        sources = [source(Path(folder), text, role, **choices)]
        if role in ("drugs", "annotations"):
            sources.append(source(Path(folder), "gene,S1,1,7\nA,1,2,3.5\nB,4,5.5,6\n"))
        report = import_study(sources).reports[0]
    assert report.problem or report.samples
