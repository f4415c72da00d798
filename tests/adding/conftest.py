import pytest

import kg as api
from kg.sources.record_files import find_record_files, read_records


class Folder:
    """A catalogue in a temporary folder, with its sources beside it."""

    def __init__(self, path):
        self.path, self.records = path, path / "records"

    def write(self, name, content):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.path / name

    def add(self, content, name="table.csv", **options):
        return api.add(self.write(name, content), output=self.records, **options)

    def pages(self):
        parsed = [each for path in find_record_files([self.records]).files for each in read_records(path)]
        assert all(each.record for each in parsed), [each.findings for each in parsed]
        return {each.id: each.record.page.to_json() for each in parsed}

    def files(self):
        return {path.name: path.read_bytes() for path in self.records.rglob("*") if path.is_file()}


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)
