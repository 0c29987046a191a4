import pytest

from analysis.contexts.mining import mine_contexts
from analysis.contexts.parameters import ContextParameters, ViewSettings
from analysis.contexts.view import view_contexts
from analysis.examples.tumours import simulate_tumours
from analysis.tables.load import load_dataset


@pytest.fixture(scope="session")
def tumours(tmp_path_factory):
    """The simulated tumours, with every setting at its default."""
    paths = simulate_tumours().write(tmp_path_factory.mktemp("tumours"))
    dataset = load_dataset(paths["expression"], annotations=[paths["annotations"]])
    return view_contexts(dataset, mine_contexts(dataset, ContextParameters()), ViewSettings())
