import numpy as np
import pytest

from analysis.relevance import chance
from analysis.relevance.chance import EdgeCounts, Mark
from analysis.relevance.histogram import THRESHOLDS
from tests.datasets import dataset_of
from tests.views import relevance_view


def counts(kind, observed, *permutations):
    def tally(strengths):
        return (np.array(strengths)[:, None] >= THRESHOLDS).sum(axis=0)

    return EdgeCounts(kind, tally(observed), np.array([tally(each) for each in permutations]))


def test_fdr_is_expected_over_observed_capped_and_never_rising():
    kind = counts("gene-gene", [0.2, 0.5, 0.5, 0.5, 0.9], [0.1] * 20 + [0.7], [0.1] * 20)
    assert kind.expected[[100, 200, 700, 701]].tolist() == [20.5, 0.5, 0.5, 0]
    assert kind.fdr[[100, 200, 500, 600, 701]].tolist() == [1, 0.1, 0.1, 0.1, 0]
    assert kind.chance_share[[200, 600]].tolist() == [0.1, 0.5]
    assert kind.beyond_permutations == kind.accepted_from == 0.701


def test_marks_follow_the_worst_kind_and_are_not_pooled():
    drugs = counts("drug-drug", [0.9] * 1000, [0.3])
    links = counts("gene-drug", [0.5, 0.6], [0.55, 0.65])
    assert chance.at_accepted_fdr([drugs]) == Mark(0, "drug-drug")
    assert chance.at_accepted_fdr([drugs, links]) == Mark(0.601, "gene-drug")
    assert chance.beyond_permutations([drugs, links]) == Mark(0.651, "gene-drug")
    assert not chance.beats_chance([links])
    assert chance.at_accepted_fdr([links]) is None


def modules(samples, noise):
    random = np.random.default_rng(0)
    genes = random.standard_normal((1200, samples))
    genes[:60] = noise * genes[:60] + np.repeat(random.standard_normal((3, samples)), 20, axis=0)
    return dataset_of(genes)


@pytest.mark.parametrize(
    ("samples", "noise", "lowest", "highest"),
    [(60, 0.2, 0.8, 0.8), (300, 1, 0.2, 0.4), (10, 0.05, 0.85, 0.999)],
)
def test_the_start_suits_the_data(samples, noise, lowest, highest):
    view = relevance_view(modules(samples, noise), permutations=10)
    assert lowest <= view.threshold <= highest
    assert len(view.edges) >= 100
    assert np.mean(view.edges.target < 60) > 0.9
    assert bool(view.start[1]) == (view.threshold != 0.8)
