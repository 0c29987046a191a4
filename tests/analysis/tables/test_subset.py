import numpy as np
import pytest

from analysis.errors import InputError
from analysis.tables.subset import SubsetParameters, subset_entries
from tests.datasets import dataset_of

VALUES = np.arange(10.0).reshape(2, 5)
ANNOTATIONS = {"Tissue": ["Lung", "Lung", "Skin", None, "Skin"], "dose": [1, 2.5, 1, 1, 1]}
DATASET = dataset_of(VALUES, -VALUES, annotations=ANNOTATIONS)


@pytest.mark.parametrize(
    ("asked", "kept"),
    [
        ({"only": ["tissue = LUNG", "S4"]}, [0, 1, 4]),
        ({"without": ["Tissue=skin"]}, [0, 1, 3]),
        ({"only": ["dose=1"], "without": ["s0"]}, [2, 3, 4]),
    ],
)
def test_every_table_keeps_the_same_samples(asked, kept):
    subset = SubsetParameters(**asked).prepare(DATASET)
    assert [*subset.samples] == [*subset.annotations.index] == [f"s{n}" for n in kept]
    assert subset.expression.values.tolist() == VALUES[:, kept].tolist()
    assert subset.drugs[0].values.tolist() == (-VALUES[:, kept]).tolist()


def test_with_nothing_to_do_the_dataset_is_the_same():
    assert SubsetParameters(only=[" "]).prepare(DATASET) is DATASET


@pytest.mark.parametrize(
    ("without", "cause"),
    [
        (["s9"], "no sample “s9”"),
        (["site=Lung"], "no annotation “site”"),
        (["tissue=Bone"], "There are: Lung, Skin"),
        (["dose=1", "s1"], "No sample is left"),
    ],
)
def test_a_bad_entry_is_named(without, cause):
    with pytest.raises(InputError, match=cause):
        SubsetParameters(without=without).prepare(DATASET)


def test_a_form_offers_groups_and_then_samples():
    groups = ["Tissue=Lung", "Tissue=Skin", "dose=1", "dose=2.5"]
    assert subset_entries(DATASET) == [*groups, *DATASET.samples]
