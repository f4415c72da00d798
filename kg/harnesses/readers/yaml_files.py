"""Reading a harness's YAML as plain text, lists and maps."""

from typing import Any

import yaml

from kg.harnesses.source import Source

_DEEPEST = 100
_NULLS = ("", "null", "~")


class Function(str):
    """The dotted name after lm-eval's `!function` tag. It is never imported."""


class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    """A base loader builds no objects, so any tag is harmless, and `no` stays Norwegian."""


_Loader.add_constructor("!function", lambda _, node: Function(node.value))


def parse(content: bytes) -> object:
    """The document, or None if it is no valid YAML."""
    try:
        return None if _too_deep(content) else yaml.load(content, _Loader)
    except (yaml.YAMLError, RecursionError):
        return None


def maps_in(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def read_map(source: Source, file: str) -> dict[str, Any]:
    """The file's top-level map; empty, with the file noted as skipped, if it has none."""
    value = parse(source.read(file))
    if not isinstance(value, dict):
        source.skipped.add(file)
        return {}
    return {key: None if item in _NULLS else item for key, item in value.items()}


def _too_deep(content: bytes) -> bool:
    """The C parser overflows the stack on deep nesting, so a file that could have it is measured first."""
    if sum(map(content.count, (b"[", b"{", b"- ", b"? "))) < _DEEPEST:
        return False
    depth = 0
    for event in yaml.parse(content, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST:
            return True
    return False
