"""Changes a record's id in `corrections.yaml`, and nothing else there."""

import json
from collections.abc import Collection, Iterator
from pathlib import Path

import yaml
from yaml import Node, ScalarNode, SequenceNode

from kg.editing.yaml_text import Splice, dump, spliced
from kg.errors import InputError


def with_id_renamed(path: Path, old: str, new: str, mentioning: Collection[str]) -> bytes | None:
    """None if the file does not name the id. The `mentions` of the records in `mentioning` are left alone."""
    content = path.read_bytes()
    encoding = json.detect_encoding(content)
    text = content.decode(encoding)
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{path} can't be edited safely: {error}. Nothing was changed.") from None
    splices = set()
    for node in _ids(root, mentioning):
        if isinstance(node, ScalarNode) and node.value.strip() == old:
            start, end = node.start_mark.index, node.end_mark.index
            written = new if node.style else dump([new], flow=True).strip()[1:-1]
            at = text.rindex(old, start, end)  # An anchor before it stays.
            splices.add(Splice(at, at + len(old), written))
    return spliced(text, list(splices)).encode(encoding) if splices else None


def _pairs(node: Node | None) -> list[tuple[Node, Node]]:
    return node.value if isinstance(node, yaml.MappingNode) else []


def _at(node: Node | None, name: str) -> Node | None:
    return next((value for key, value in _pairs(node) if key.value == name), None)


def _ids(root: Node | None, mentioning: Collection[str]) -> Iterator[Node | None]:
    for key, correction in _pairs(_at(root, "records")):
        yield key
        duplicates = _at(correction, "duplicates")
        yield from duplicates.value if isinstance(duplicates, SequenceNode) else [duplicates]
        if key.value not in mentioning:
            yield from (other for other, _ in _pairs(_at(correction, "mentions")))
    for _, link in _pairs(_at(root, "scores")):
        yield _at(link, "benchmark") or link
