"""Long tables, with a row for each sample and drug."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ..errors import InputError
from .block import Axis, Block, cut_values
from .cells import Cell
from .choices import AmbiguityError, Choices
from .grid import Grid
from .layout import Layout, find_column
from .limits import check_table
from .records import field_of, find_records
from .vocabulary import DESCRIPTIVE, DRUG, GENE, NAME, SAMPLE, SYMBOL, says, words
from .wording import counted, listed

MOST_FIELDS = 40
# Best first. An area has a value for every curve, where an IC50 often sits at the highest dose.
_MEASURES = [
    re.compile(rf".*\b({names})\b.*")
    for names in (
        "act ?area|activity area|aac",
        "(ln|log|log2|log10|p) ?ic ?50",
        "ic ?50",
        "auc|area under curve",
        "p?[egl][cid] ?50",
        "value|response|viability|sensitivity|activity|z ?score|score|expression|tpm|counts?",
    )
]
_DOSE = re.compile(r"(.* )?(doses?|conc|concentration)( .*)?")


def find_long(grid: Grid, choices: Choices) -> Layout | None:
    """The layout, if two columns name the samples and the drugs over and over."""
    forced = choices.samples_in == "long"
    if not forced and (choices.samples_in or grid.kinds.shape[1] > MOST_FIELDS):
        return None
    try:
        records = find_records(grid, choices)
    except InputError:
        if forced:
            raise
        return None
    headings, rows = records.headings, records.rows
    columns = [records.id_column, *map(int, records.value_columns)]
    texts = (grid.kinds[rows] == Cell.TEXT).mean(axis=0)
    numbers = (grid.kinds[rows] >= Cell.NUMBER).mean(axis=0)

    def distinct(*columns: int) -> int:
        return len(set(zip(*(field_of(grid, records, column) for column in columns), strict=True)))

    def key(choice: str | None, *patterns: re.Pattern[str]) -> int | None:
        if choice:
            return find_column(headings, choice)
        named = (c for pattern in patterns for c in columns if says(pattern, headings[c]))
        return next(named, None)

    sample, drug = key(choices.sample_column, SAMPLE), key(choices.id_column, DRUG, GENE)
    by_name = sample is not None and drug is not None
    spare = [c for c in columns if texts[c] > 0.5 and c not in (sample, drug)]
    if len(spare) < (sample is None) + (drug is None) or (by_name and sample == drug):
        if forced:
            raise InputError(f"Choose the sample and drug columns among {listed(headings, 15)}.")
        return None
    if sample is None and drug is None:
        spare[:2] = sorted(spare[:2], key=distinct, reverse=True)
    sample = spare.pop(0) if sample is None else sample
    drug = spare.pop(0) if drug is None else drug
    measures = [
        column
        for column in columns
        if numbers[column] > texts[column]
        and column not in (sample, drug)
        and not (says(DESCRIPTIVE, headings[column]) or says(_DOSE, headings[column]))
    ]
    if not forced:
        samples, drugs, pairs = distinct(sample), distinct(drug), distinct(sample, drug)
        crossed = pairs > max(samples, drugs) and max(samples, drugs) <= 0.75 * len(rows)
        measured = any(says(pattern, headings[c]) for pattern in _MEASURES for c in measures)
        if by_name:
            is_long = crossed or (measured and drugs == 1)
        else:
            unique = any(distinct(column) > 0.75 * len(rows) for column in columns if texts[column])
            is_long = crossed and not unique and (measured or len(measures) == 1)
        if not (is_long and measures):
            return None
    value = _value_column(headings, measures, choices)
    described = [column for column in columns if column not in (sample, drug, value)]
    return replace(
        records,
        id_column=drug,
        sample_column=sample,
        value_columns=np.array([value]),
        descriptive_columns=described,
    )


def _value_column(headings: list[str], measures: list[int], choices: Choices) -> int:
    if choices.value_column:
        return find_column(headings, choices.value_column[-1])
    known = [
        column for pattern in _MEASURES for column in measures if says(pattern, headings[column])
    ]
    if known or len(measures) == 1:
        return (known or measures)[0]
    if not measures:
        raise InputError("No column of this long table holds numbers.")
    raise AmbiguityError(
        "This table has a row for each sample and drug. Which column holds the response?",
        "value_column",
        {headings[column]: headings[column] for column in measures},
    )


def pivot(grid: Grid, layout: Layout, choices: Choices, repairs: list[str]) -> Block:
    """Drugs × samples, with replicates averaged."""
    assert layout.sample_column is not None
    values, bounds = cut_values(grid, layout, choices, repairs)
    drug_of, drugs = _axis(grid, layout, layout.id_column, (DRUG, GENE, NAME, SYMBOL), choices)
    sample_of, samples = _axis(grid, layout, layout.sample_column, (SAMPLE,), Choices())
    shape = len(drugs.names), len(samples.names)
    check_table(*shape)
    named = (drug_of >= 0) & (sample_of >= 0)
    if not named.all():
        unnamed = list(layout.rows[~named] + 1)
        repairs.append(f"Left out rows that name no sample or no drug: {listed(unnamed)}.")
    used = named & ~np.isnan(values[:, 0])
    cell = (drug_of * shape[1] + sample_of)[used]

    def total(weights: np.ndarray | None) -> np.ndarray:
        return np.bincount(cell, weights, shape[0] * shape[1]).reshape(shape)

    count = total(None)
    means = np.divide(total(values[used, 0]), count, np.full(shape, np.nan), where=count > 0)
    at_limit = None if bounds is None else total(bounds[used, 0]) > 0
    measure = layout.headings[layout.value_columns[0]]
    repairs.append(f"Read as a long table, with the values in {measure}.")
    if replicated := int((count > 1).sum()):
        doses = [layout.headings[c] for c in layout.descriptive_columns]
        over = next((f", over every {name}" for name in doses if _DOSE.fullmatch(words(name))), "")
        repairs.append(f"Averaged the replicates of {counted(replicated, 'pair')}{over}.")
    return Block(drugs, samples, means, at_limit, layout.headings[layout.id_column], measure)


def _axis(
    grid: Grid, layout: Layout, column: int, akin: tuple[re.Pattern[str], ...], choices: Choices
) -> tuple[np.ndarray, Axis]:
    """Each row's place among the distinct names, and the other names that go with those."""
    cells = pd.Series(field_of(grid, layout, column), dtype="str")
    # "Erlotinib" and "erlotinib" are one drug.
    codes, _ = pd.factorize(cells.str.lower().mask(cells == ""))
    present, firsts = np.unique(codes, return_index=True)
    label = find_column(layout.headings, choices.label_column) if choices.label_column else None
    details = {
        layout.headings[other]: field_of(grid, layout, other)
        for other in layout.descriptive_columns
        if other == label or any(says(pattern, layout.headings[other]) for pattern in akin)
    }
    return codes, Axis(cells.tolist(), details).take(firsts[present >= 0])
