import pytest

from kg.export import export
from kg.store import BuildFolder
from tests.exports.samples import RECORDS


@pytest.fixture(scope="session")
def small_build(build_of, tmp_path_factory):
    settings = tmp_path_factory.mktemp("settings") / "kg.toml"
    settings.write_text('title = "Small"\nlicence = "CC0-1.0"\ncredit = "Made up @ home"\n')
    return build_of(*RECORDS, options=("--config", settings, "--base", "https://example.org/kg/"))


@pytest.fixture
def exported(tmp_path):
    def write(folder, format, ids=None):
        export(BuildFolder.open(folder), format, tmp_path / format, ids)
        return tmp_path / format

    return write
