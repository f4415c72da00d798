import pytest

import kg
from tests.scores.samples import built


@pytest.fixture(scope="session")
def scored_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scored")
    built(folder)
    return folder / "build"


@pytest.fixture(scope="session")
def graph(scored_build):
    return kg.load(scored_build)
