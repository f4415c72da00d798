import pytest

from kg.lineage import Lineage
from kg.store import BuildFolder
from tests.browser import browser, visit  # noqa: F401
from tests.lineage.samples import LARGE, RECORDS, tangles


@pytest.fixture(scope="session")
def sample_build(build_of):
    return build_of(*RECORDS, options=["--fail-on", "never"])


@pytest.fixture(scope="session")
def lineage(sample_build):
    return Lineage.of(BuildFolder.open(sample_build))


@pytest.fixture(scope="session")
def large_build(build_of):
    return build_of(*LARGE, options=["--fail-on", "never"])


@pytest.fixture(scope="session")
def tangled(build_of):
    return Lineage.of(BuildFolder.open(build_of(*tangles(1, 24), options=["--fail-on", "never"])))
