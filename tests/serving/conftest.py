import pytest

from tests.browser import browser, visit  # noqa: F401
from tests.serving.server import serving


@pytest.fixture(scope="session")
def server(starter_build):
    """The starter catalogue, with the default limits."""
    with serving("--graph", starter_build) as running:
        yield running
