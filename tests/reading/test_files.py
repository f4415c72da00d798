"""Which files of a folder are read."""

import json
import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from kg.errors import UsageError
from kg.findings import codes
from kg.sources.record_files import find_record_files, read_records


def envelope(id):
    return json.dumps({"page": {"id": id, "name": "Demo", "category": "math"}})


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def names(paths, folder):
    return [path.relative_to(folder).as_posix() for path in paths]


def test_records_are_told_from_the_rest(tmp_path):
    records = {
        "A B/É.JSON": envelope("aa"),
        "Draft One.md": "---\nbroken: [",
        "broken.json": "{",
        "build.json": envelope("build"),
        "empty.md": "",
        "no_suffix": "id: bb\nname: B",
        "out/index.json": envelope("index"),
        "readme.md": "---\nid: readme\nname: [\n---\n",
        "saved.txt": envelope("cc"),
    }
    others = {
        "AUTHORING.md": "# How\n\n```yaml\nid: example\n```",
        "Meeting notes.md": "# Notes",
        "LICENSE": "Text",
        "_template.md": "---\nid: ''\n---",
        ".hidden.json": envelope("dd"),
        "aa.json.bak": envelope("aa"),
        "catalogue.json": '{"benchmarks": []}',
        "corrections.yaml": "publishers: {}",
        "index.json": '[{"id": "index"}, {"id": "aa"}]',
        "kg.toml": "",
        "logo.png": "\0\1",
        "out/.kg-output": '{"command": "records"}',
    }
    folders = ["_census", "harnesses", "queries", "built", "site"]
    fill(tmp_path, records | others | {f"{name}/x.json": "{" for name in folders})
    fill(
        tmp_path,
        {"built/manifest.json": "{}", "built/graph.nt": "", "site/.kg-output": '{"command": "site"}'},
    )
    found = find_record_files([tmp_path])
    assert names(found.files, tmp_path) == sorted(records)
    assert names(found.skipped, tmp_path) == sorted([*others, *folders])


def test_a_named_file_is_read_unless_it_is_a_known_other(tmp_path):
    fill(tmp_path, {"README.md": "# Hello", "catalogue.json": f"[{envelope('aa')}]", "x.dat": "?"})
    found = find_record_files(sorted(tmp_path.iterdir()))
    assert (names(found.files, tmp_path), len(found.skipped)) == (["catalogue.json", "x.dat"], 1)


def test_each_real_file_comes_once_and_a_pipe_never(tmp_path):
    fill(tmp_path, {"sub/b.json": envelope("bb")})
    (tmp_path / "a.json").symlink_to("sub/b.json")
    (tmp_path / "sub/up").symlink_to("..")
    os.mkfifo(tmp_path / "pipe.json")
    found = find_record_files([tmp_path, tmp_path / "sub", tmp_path / "sub/b.json"])
    assert names(found.files, tmp_path) == ["sub/b.json"]


@pytest.mark.parametrize(("target", "cause"), [("link.md", "loop"), ("gone.md", "link to nothing")])
def test_a_bad_link_is_an_error(tmp_path, target, cause):
    (tmp_path / "link.md").symlink_to(target)
    (path,) = find_record_files([tmp_path]).files
    (finding,) = next(read_records(path)).findings
    assert finding.code == "unreadable-file" and cause in finding.message
    with pytest.raises(UsageError, match=cause):
        find_record_files([path])


@contextmanager
def as_an_ordinary_user():
    """Permissions don't bind root, so root stands down for the length of the block."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize("closed", ["sub", "sub/aa.json"])
def test_what_cannot_be_opened_is_an_error(closed):
    codes()  # Loaded while the package can still be read.
    with as_an_ordinary_user(), TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder, {"sub/aa.json": envelope("aa")})
        (folder / closed).chmod(0)
        assert find_record_files([folder]).files == [folder / closed]
        assert "Permission denied" in next(read_records(folder / closed)).findings[0].message


def test_a_missing_path_gets_a_near_match(tmp_path):
    (tmp_path / "records").mkdir()
    with pytest.raises(UsageError, match="Did you mean 'records'"):
        find_record_files([tmp_path / "recrods"])
