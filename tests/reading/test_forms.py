"""Every form of file, however it was saved, gives the same record and true places."""

import json
import pickle

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from kg.findings import Note
from kg.sources.record_files import read_records

FIELDS = {
    "id": "demo",
    "name": "Démo 😀",
    "category": "math",
    "dataset": {"size": 1412, "public_test_set": False},
    "sources": [{"url": "https://example.org/a"}, {"title": "Second"}],
}
RECORD = {"page": FIELDS, "body": "## Use\n\nText.\n\n---\n\nMore."}
PAGE = f"---\n{yaml.safe_dump(FIELDS, allow_unicode=True)}---\n\n{RECORD['body']}\n"
PRETTY = json.dumps(RECORD, indent=1, ensure_ascii=False) + "\n"
LINE = json.dumps(RECORD, ensure_ascii=False) + "\n"
YAML = yaml.safe_dump(RECORD, allow_unicode=True)
# By file name: the text, how many records it holds, and the pointer of the last one's page.
FORMS = {
    "page.md": (PAGE, 1, ""),
    "PAGE.MD": (PAGE, 1, ""),
    "page.txt": (PAGE, 1, ""),
    "page.yaml": (PAGE, 1, ""),
    "un é.JSON": (PRETTY, 1, "/page"),
    "envelope.txt": (PRETTY, 1, "/page"),
    "envelope.yaml": (PRETTY, 1, "/page"),
    "array.json": (f"[{PRETTY},\n{PRETTY}]", 2, "/1/page"),
    "joined.json": (PRETTY * 2, 2, "/page"),
    "lines.jsonl": (LINE + "\n" + LINE, 2, "/page"),
    "lines.json": (LINE * 3, 3, "/page"),
    "envelope.yml": (YAML, 1, "/page"),
    "yaml.json": (YAML, 1, "/page"),
    "documents.yaml": (f"---\n{YAML}---\n{YAML}", 2, "/page"),
    "list.yaml": (yaml.safe_dump([json.loads(LINE), json.loads(LINE)]), 2, "/1/page"),
}
SAVINGS = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian-no-bom": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank-lines": lambda text: ("\n \n" + text).encode(),
    "decomposed": lambda text: text.replace("é", "e\u0301").encode(),
}


def place(reading, pointer):
    (finding,) = pickle.loads(pickle.dumps(reading.origin)).locate([Note("unknown-key", pointer, "", "")])
    return finding.pointer, finding.line


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FORMS)
def test_the_same_record_and_its_lines(read_all, name, saving):
    text, count, page = FORMS[name]
    readings = read_all(SAVINGS[saving](text), name)
    assert [(r.record.to_json(), r.findings) for r in readings] == [(RECORD, [])] * count
    for pointer, word in (("/dataset/size", "1412"), ("/sources/1/title", "Second")):
        line = text[: text.rindex(word)].count("\n") + 1 + 2 * (saving == "blank-lines")
        assert place(readings[-1], "/page" + pointer) == (page + pointer, line)


def test_places_follow_the_file_where_entries_were_dropped(read):
    reading = read(
        "---\nid: demo\nname: D\ncategory: math\ntags:\n- a\n- a\n- b\naliases: x\npaper:\n---\n\nText"
    )
    assert place(reading, "/page/tags/1") == ("/tags/2", 8)
    assert place(reading, "/page/aliases/0") == ("/aliases", 9)
    assert place(reading, "/page/paper/year") == ("/paper/year", 10)
    assert place(reading, "/body") == ("/body", 13)


def test_a_file_that_is_gone_still_gets_its_finding(read, tmp_path):
    reading = read(PAGE)
    (tmp_path / "demo.md").unlink()
    assert place(reading, "/page/name") == ("/name", 2)


@pytest.mark.parametrize("bad", [b'{"page": \n', b'{"page": {"name": "\xe9"}}\n'])
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_bad_line_spoils_only_itself(read_all, bad, position):
    lines = [LINE.encode()] * 3
    lines[position] = bad.replace(b": \n", b': {"id\n')
    readings = read_all(b"".join(lines), "all.jsonl")
    assert [reading.record is None for reading in readings] == [index == position for index in range(3)]
    assert readings[position].findings[0].line == position + 1


def test_an_array_longer_than_the_window(read_all):
    record = json.dumps({**RECORD, "body": "é" * 1_000_000}, indent=1, ensure_ascii=False)
    text = "[" + ",\n".join([record] * 22) + "]"
    readings = read_all(text, "all.json")
    assert [len(reading.record.body) for reading in readings] == [1_000_000] * 22
    line = text[: text.rindex("1412")].count("\n") + 1
    assert place(readings[-1], "/page/dataset/size") == ("/21/page/dataset/size", line)


def test_an_escaped_carriage_return_stays(read):
    assert read(json.dumps({**RECORD, "body": "a\r\nb"})).record.body == "a\r\nb"


@pytest.mark.parametrize(
    ("content", "name", "code", "line", "cause"),
    [
        ("---\nid: demo\nname: Café\n---".encode("latin-1"), "a.md", "bad-encoding", 3, "not UTF-8"),
        ('{\n"name": "Café"}'.encode("cp1252"), "a.json", "bad-encoding", 2, "0xE9"),
        (PAGE.encode("utf-16")[:-1], "a.md", "bad-encoding", None, "UTF-16"),
        ("", "a.json", "not-a-record", 1, "empty"),
        ("# Title\n", "a.md", "not-a-record", 1, "front matter"),
        (PAGE[4:], "a.md", "not-a-record", 1, "front matter"),
        ('{"colour": 1}', "a.json", "not-a-record", 1, "colour"),
        ("[7]", "a.json", "not-a-record", 1, "7"),
        ("---\nid: demo\n", "a.md", "syntax-error", 1, "never closed"),
        ("---\nid: demo\nname: A: b\n---", "a.md", "syntax-error", 3, "name: A: b"),
        ('---\nname: "A\nid: demo\n---', "a.md", "syntax-error", 2, "quoted"),
        ("paper:\n\tyear: 1", "a.yaml", "syntax-error", 2, "tab"),
        ("id:\u00a0demo\nname: A", "a.yaml", "syntax-error", 2, "no-break space"),
        ("id: demo\nname: \x01", "a.yaml", "syntax-error", 2, "U+0001"),
        ("id: !!python/name:os.getcwd ''", "a.yaml", "syntax-error", 1, "tag"),
        ("id: &a [*a]", "a.yaml", "syntax-error", 1, "alias"),
        ('{\n"id": "demo",\n', "a.json", "syntax-error", 3, "text ends"),
        ("// note\n{}", "a.json", "syntax-error", 1, "// note"),
        ("```json\n{}\n```", "a.json", "syntax-error", 1, "code fence"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_an_unreadable_file_names_its_cause(read, content, name, code, line, cause):
    reading = read(content, name)
    (finding,) = reading.findings
    assert (reading.record, finding.code, finding.line) == (None, code, line)
    assert cause in finding.message and finding.fix and finding.file.endswith(name)


# Without a letter, a key can't be one of the format's.
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("/~: 1é"), inner, max_size=3),
    max_leaves=8,
)


@given(summary=st.text(), tags=st.lists(st.text(), max_size=3), extra=VALUES)
def test_json_and_yaml_agree_and_reading_again_changes_nothing(tmp_path_factory, summary, tags, extra):
    path = tmp_path_factory.mktemp("agree") / "demo"

    def as_read(text):
        path.write_text(text, "utf-8")
        return next(read_records(path)).record.to_json()

    fields = {**FIELDS, "summary": summary, "tags": tags, "extra": extra}
    first = as_read(json.dumps(fields))
    quoted = yaml.safe_dump({"page": fields}, default_style='"', default_flow_style=False)
    assert first == as_read(f"---\n{quoted}---\n") == as_read(json.dumps(first))
