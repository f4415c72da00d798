"""Reading a harness's YAML as plain text, lists and maps."""

from typing import Any

import yaml

from kg.harnesses.source import Source

# A base loader builds no objects, so a tag such as `!function` is harmless, and `no` stays Norwegian.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 100
_NULLS = ("", "null", "~")


def read_map(source: Source, file: str) -> dict[str, Any]:
    """The file's top-level map; empty, with the file noted as skipped, if it has none."""
    content = source.read(file)
    try:
        value = None if _too_deep(content) else yaml.load(content, _LOADER)
    except (yaml.YAMLError, RecursionError):
        value = None
    if not isinstance(value, dict):
        source.skipped.add(file)
        return {}
    return {key: None if item in _NULLS else item for key, item in value.items()}


def _too_deep(content: bytes) -> bool:
    """The C parser overflows the stack on deep nesting, so a file that could have it is measured first."""
    if sum(map(content.count, (b"[", b"{", b"- ", b"? "))) < _DEEPEST:
        return False
    depth = 0
    for event in yaml.parse(content, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST:
            return True
    return False
