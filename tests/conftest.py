import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("ONCOWEAVE_TEST_DATA", default))
    if not folder.is_dir():
        pytest.skip("the public data sets are absent; point ONCOWEAVE_TEST_DATA at them")
    return folder
