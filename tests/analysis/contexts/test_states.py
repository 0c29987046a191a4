from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.contexts.parameters import ContextParameters
from analysis.contexts.states import NO_STATE, assign_states
from analysis.errors import InputError
from tests.datasets import dataset_of

pytestmark = pytest.mark.filterwarnings("error")


def states_of(values, annotations=None, **parameters):
    dataset = dataset_of(np.atleast_2d(values), annotations=annotations)
    rows = np.arange(len(dataset.expression.ids))
    return assign_states(dataset, rows, ContextParameters(**parameters)).squeeze().tolist()


def by_definition(row):
    known = row[~np.isnan(row)]
    left, cut = min(
        (sum(side.var() * len(side) for side in (known[known < cut], known[known >= cut])), cut)
        for cut in np.unique(known)[1:]
    )
    if left <= 0.25 * known.var() * len(known):
        high_share = (known >= cut).mean()
        high, low = int(3 * high_share <= 2), -int(3 * (known < cut).mean() <= 2)
        states = np.where(row >= cut, high, low)
    else:
        z = (row - known.mean()) / known.std(ddof=1)
        states = np.select([z >= 1, z <= -1], [1, -1], 0)
    return np.where(np.isnan(row), NO_STATE, states).tolist()


@given(st.integers(0, 10_000), st.integers(8, 40))
def test_equals_the_definition(seed, samples):
    random = np.random.default_rng(seed)
    values = random.normal(7, 1, (6, samples))
    values += random.uniform(0, 6, (6, 1)) * (random.random(values.shape) < random.random((6, 1)))
    values[::2, :2] = np.nan
    assert states_of(values) == [by_definition(row) for row in values]


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(15, 15, (-1, 1)), (20, 10, (-1, 1)), (21, 9, (0, 1)), (9, 21, (-1, 0))],
)
def test_two_humps_are_cut_at_the_gap(low, high, expected):
    values = np.r_[np.linspace(2, 3, low), np.linspace(8, 9, high)]
    assert states_of(values) == [expected[0]] * low + [expected[1]] * high


def test_z_scores_alone_cut_through_half_a_cohort():
    values = np.r_[np.linspace(2, 3, 15), np.linspace(8, 9, 15)]
    assert 0 < states_of(values, two_humps=1).count(1) < 15


def test_a_constant_gene_is_neutral():
    assert states_of([0.1] * 7 + [np.nan]) == [0] * 7 + [NO_STATE]


def test_states_are_used_as_they_are():
    assert states_of([1, 1, 1, 1, 0, -1, np.nan]) == [1, 1, 1, 1, 0, -1, NO_STATE]


def test_fold_change_against_the_median():
    values = [6.2, 7.0, 7.2, 8.1, 8.2, np.nan]
    assert states_of(values, states="fold-change") == [-1, 0, 0, 0, 1, NO_STATE]
    assert states_of(values, states="fold-change", fold_change=1.5)[3] == 1


@pytest.mark.parametrize(("marks", "group"), [("NNTTT", "n"), ([0.0, 0, 1, 1, np.nan], "0")])
def test_fold_change_against_reference_samples(marks, group):
    states = states_of(
        [[5, 5.4, 9, 9, 3], [np.nan, np.nan, 1, 2, 3]],
        {"kind": list(marks)},
        states="fold-change",
        reference_column="kind",
        reference_group=group,
    )
    assert states == [[0, 0, 1, 1, -1], [NO_STATE] * 5]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"reference_column": "kind", "reference_group": "N"}, "are for fold change"),
        ({"states": "fold-change", "reference_column": "kind"}, "need both"),
        ({"states": "fold-change", "reference_column": "kind", "reference_group": "X"}, "N, T"),
    ],
)
def test_settings_that_cannot_work_say_why(parameters, message):
    with pytest.raises(InputError, match=message):
        states_of([5, 8], {"kind": ["N", "T"]}, **parameters)


def test_fold_change_refuses_values_that_are_not_logged():
    dataset = dataset_of([[10, 5000]])
    linear = replace(dataset, expression=replace(dataset.expression, logged=False))
    with pytest.raises(InputError, match="needs log2 values"):
        assign_states(linear, np.array([0]), ContextParameters(states="fold-change"))
