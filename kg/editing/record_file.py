"""Writes a new record's page, and changes the records of a file that exists."""

import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from kg.editing.yaml_text import Changes, Editor, Splice, dump, spliced
from kg.records.raw import Unreadable
from kg.sources.file import SourceFile
from kg.sources.record_files import read_records
from kg.sources.records import json_records
from kg.sources.syntax.front_matter import JSON_SUFFIXES, YAML_SUFFIXES, split_page

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_VALUE_START = re.compile(r"[^\s\ufeff]")


class CannotEdit(Exception):
    """The file is written in a way, such as with YAML anchors, that a safe change can't be made in."""


def new_page(envelope: Mapping[str, Any]) -> bytes:
    fields = {key: value for key, value in envelope.items() if key != "body"}
    front_matter = dump(fields["page"] if len(fields) == 1 else fields)
    return f"---\n{front_matter}---\n{_as_body(envelope.get('body'))}".encode()


def new_file_like(path: Path, envelope: Mapping[str, Any]) -> bytes:
    """The content of a file with this record, in the form that the file at `path` has."""
    with SourceFile(path) as file:
        if json_records.recognises(file):
            return f"{json.dumps(envelope, ensure_ascii=False, indent=2)}\n".encode()
        return dump(envelope).encode() if file.suffix in YAML_SUFFIXES | JSON_SUFFIXES else new_page(envelope)


def _as_body(text: str | None) -> str:
    return f"\n{text}\n" if text else ""


def edited(
    path: Path,
    changes: Mapping[str, Changes],
    expected: Mapping[str, Mapping[str, Any]],
    appended: dict[str, Any] | None = None,
) -> bytes:
    """The file's new content. `changes` lead from the envelope, by record id. `appended` is one more record.

    It is read back, and refused unless the changed records are as `expected`, and the others as before.
    """
    content = path.read_bytes()
    encoding = json.detect_encoding(content)
    text = content.decode(encoding)
    newline = "\r\n" if "\r\n" in text else "\r" if "\r" in text else "\n"
    text = text.replace(newline, "\n")
    with SourceFile(path) as file:
        is_json = json_records.recognises(file)
    try:
        new = _edited_text(text if text.endswith("\n") else f"{text}\n", file.suffix, is_json, changes)
        new = _with_record(new, is_json, appended) if appended else new
    except (yaml.YAMLError, Unreadable, ValueError) as error:
        raise CannotEdit from error
    result = (new if text.endswith("\n") else new.removesuffix("\n")).replace("\n", newline).encode(encoding)
    with tempfile.TemporaryDirectory(prefix="kg-") as folder:
        (copy := Path(folder, path.name)).write_bytes(result)
        wanted = [expected.get(record_id or "", old) for record_id, old in _with_ids(path)]
        if _records_in(copy) != ([*wanted, appended] if appended else wanted):
            raise CannotEdit
    return result


def _with_ids(path: Path) -> list[tuple[str | None, dict[str, Any] | None]]:
    return [(parsed.id, parsed.record.to_json() if parsed.record else None) for parsed in read_records(path)]


def _records_in(path: Path) -> list[dict[str, Any] | None]:
    return [record for _, record in _with_ids(path)]


def _edited_text(text: str, suffix: str, is_json: bool, changes: Mapping[str, Changes]) -> str:
    changes = {record_id: Changes(each) for record_id, each in changes.items()}
    splices = []
    if is_json:
        parts = list(_json_values(text))
    elif page := split_page(text, suffix):
        start = len("".join(text.splitlines(keepends=True)[: page.line - 1]))
        parts = [(start, start + len(page.text))]
        for each in changes.values():
            if "body" in each:
                splices.append(Splice(len(text) - len(page.body), len(text), _as_body(each.pop("body"))))
    else:
        parts = [(0, len(text))]
    for start, end in parts:
        source = text[start:end]
        editor = Editor(source, is_json)
        for document in _documents(source, is_json):
            for node in document.value if isinstance(document, yaml.SequenceNode) else [document]:
                found = editor.splices(node, own) if (own := _changes_for(node, changes)) else ()
                splices += [Splice(start + first, start + last, new) for first, last, new in found]
    return spliced(text, splices)


def _documents(text: str, is_json: bool) -> list[yaml.Node]:
    # JSON may hold tabs, and escaped halves of a character, that a YAML parser refuses.
    readable = re.sub(r"\\u[dD][89a-fA-F]", r"\\u00", text.replace("\t", " ")) if is_json else text
    return list(yaml.compose_all(readable, _LOADER))


def _with_record(text: str, is_json: bool, envelope: dict[str, Any]) -> str:
    """One more entry of the last list, or else one more JSON line or YAML document."""
    start = list(_json_values(text))[-1][0] if is_json else 0
    last = _documents(text[start:], is_json)[-1]
    if isinstance(last, yaml.SequenceNode):
        splices = Editor(text[start:], is_json).splices(last, Changes({len(last.value): envelope}))
        return text[:start] + spliced(text[start:], list(splices))
    return text + (f"{json.dumps(envelope, ensure_ascii=False)}\n" if is_json else f"---\n{dump(envelope)}")


def _json_values(text: str) -> Iterator[tuple[int, int]]:
    decoder, end = json.JSONDecoder(strict=False), 0
    while start := _VALUE_START.search(text, end):
        end = decoder.raw_decode(text, start.start())[1]
        yield start.start(), end


def _entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _changes_for(node: yaml.Node, changes: Mapping[str, Changes]) -> Changes | None:
    entries = _entries(node)
    page = _entries(entries.get("page"))
    id_node = (page or entries).get("id")
    found = changes.get(id_node.value.strip()) if isinstance(id_node, yaml.ScalarNode) else None
    return found if page or not found else found.get("page")
