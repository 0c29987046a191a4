import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.analysis.contexts import reference
from tests.analysis.contexts.reference import blocks, view_of

EVERYTHING = {"p_value": 1}


def edges_of(view):
    return {
        ((edge.source, edge.source_state), (edge.target, edge.target_state)): (
            edge.interference,
            edge.crosstalk,
        )
        for edge in view.edges.itertuples()
    }


@given(
    seed=st.integers(0, 10_000),
    samples=st.sampled_from([11, 20, 35, 64, 65, 130]),
    limits=st.sampled_from([("0.2", "0.1", "0.05"), ("0.5", "0.5", "0.5"), ("0.3", "0.4", "1e-3")]),
)
def test_edges_equal_brute_force(seed, samples, limits):
    states = reference.noisy_copies(seed, 12, samples)
    sets = reference.sample_sets(states)
    candidates = {driver: own for driver, own in sets.items() if 5 <= len(own) <= samples / 2}
    expected = {
        (driver, target): errors
        for driver, own in candidates.items()
        for target, errors in reference.driven_by(own, sets, samples, *limits).items()
        if target[0] != driver[0]
    }
    named = dict(zip(("interference", "crosstalk", "overlap_p"), limits, strict=True))
    view = view_of(states, settings=EVERYTHING, resamples=10, max_missing=0.9, **named)
    assert edges_of(view) == expected
    assert view.result.candidates == len(candidates)
    assert view.contexts.driven.sum() == len(expected)


@pytest.mark.parametrize(
    ("size", "other", "is_driven"),
    [(5, 4, False), (5, 5, True), (6, 5, True), (10, 13, True), (10, 14, False)],
)
def test_a_share_exactly_at_its_limit_fails(size, other, is_driven):
    view = view_of(blocks(50, (1, 0, size), (1, 0, other)), settings=EVERYTHING, resamples=10)
    assert ((("g0", "up"), ("g1", "up")) in edges_of(view)) == is_driven


@pytest.mark.parametrize(("overlap_p", "edges"), [(0.05, 0), (0.051, 4)])
def test_a_tail_of_exactly_one_in_twenty_is_not_below_five_percent(overlap_p, edges):
    view = view_of(blocks(6, (2, 0, 3)), settings=EVERYTHING, min_samples=3, overlap_p=overlap_p)
    assert len(view.edges) == edges


def test_a_missing_value_is_in_no_state():
    states = blocks(40, (2, 0, 10))
    states[1, [0, 39]] = np.nan
    assert edges_of(view_of(states))[("g0", "up"), ("g1", "up")] == (0.1, 0.0)
