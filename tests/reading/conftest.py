import pytest

from kg.sources.record_files import read_records


@pytest.fixture
def read_all(tmp_path):
    """Saves text or bytes under a name, and reads every record in it."""

    def read(content, name="demo.md"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_records(path))

    return read


@pytest.fixture
def read(read_all):
    def one(content, name="demo.md"):
        (reading,) = read_all(content, name)
        return reading

    return one


@pytest.fixture
def read_fields(read):
    """Reads a page whose given lines start at line 5."""
    return lambda lines: read(f"---\nid: demo\nname: Demo\ncategory: math\n{lines}\n---\n")
