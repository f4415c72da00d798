import json

import pytest

from tests.browser import browser, visit  # noqa: F401
from tests.site.pages import file_server
from tests.site.samples import RECORDS, SETTINGS


@pytest.fixture(scope="session")
def site_of(kg, tmp_path_factory):
    """Writes a build's site into `open/kg` of a new folder, which is the path of the samples' base."""

    def write(build, *options):
        site = tmp_path_factory.mktemp("www") / "open" / "kg"
        kg("site", "--graph", build, "-o", site, *options)
        return site

    return write


@pytest.fixture(scope="session")
def sample_build(kg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    (folder / "samples.json").write_text(json.dumps(RECORDS), "utf-8")
    (folder / "kg.toml").write_text(SETTINGS, "utf-8")
    kg("build", folder / "samples.json", "-o", folder / "build", "--fail-on", "never")
    return folder / "build"


@pytest.fixture(scope="session")
def sample_site(site_of, sample_build):
    return site_of(sample_build)


@pytest.fixture(scope="session")
def starter_site(site_of, starter_build):
    return site_of(starter_build, "--sparql")


@pytest.fixture(scope="session")
def catalogue_site(site_of, catalogue_build):
    return site_of(catalogue_build)


@pytest.fixture(scope="module")
def served(sample_site):
    with file_server(sample_site) as address:
        yield address


@pytest.fixture(scope="module")
def with_engine(starter_site):
    with file_server(starter_site) as address:
        yield address
