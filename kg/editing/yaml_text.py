"""Changes values in YAML or JSON text by splicing, so that everything else stays byte for byte.

A parser that writes its whole tree out again would fold lines anew, and refuse a repeated key.
"""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

REMOVE = object()
_NO_FOLDING = 1 << 30


class Changes(dict[str | int, Any]):
    """By key or list index: a new value, `REMOVE`, or `Changes` inside the value. A new index appends."""

    def set(self, keys: tuple[str | int, ...], value: Any) -> None:
        first, *rest = keys
        if not rest:
            self[first] = value  # It replaces any changes inside the value.
        elif isinstance(inner := self.setdefault(first, Changes()), Changes):
            inner.set(tuple(rest), value)

    def plain(self) -> Any:
        """The value that these changes make where there was none."""
        values = {key: value.plain() if isinstance(value, Changes) else value for key, value in self.items()}
        return list(values.values()) if isinstance(next(iter(self)), int) else values


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    """Writes each text on one line, and no anchors."""

    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: Any, text: str) -> Any:
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), None if text.isprintable() else '"')


_Dumper.add_representer(str, _represent_text)
_Dumper.add_multi_representer(str, _represent_text)


def dump(value: Any, flow: bool | None = False) -> str:
    options: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": _NO_FOLDING}
    return str(yaml.dump(value, Dumper=_Dumper, default_flow_style=flow, **options))


def spliced(text: str, splices: list[Splice]) -> str:
    pieces, position = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[position:start], new]
        position = max(position, end)
    return "".join([*pieces, text[position:]])


class Editor:
    """Works out the splices for a text whose nodes `yaml.compose` gave."""

    def __init__(self, text: str, is_json: bool) -> None:
        self._text, self._is_json = text, is_json

    def splices(self, node: Node, changes: Changes) -> Iterator[Splice]:
        return self._in_map(node, changes) if isinstance(node, MappingNode) else self._in_list(node, changes)

    def _in_map(self, node: MappingNode, changes: Changes) -> Iterator[Splice]:
        pairs: list[tuple[Node, Node, int]] = []
        for key, value in node.value:
            has_colon = ":" in self._text[key.end_mark.index : value.start_mark.index + 1]
            if (
                pairs and node.flow_style and not value.value and not has_colon
            ):  # text after an unquoted comma
                pairs[-1] = (*pairs[-1][:2], key.end_mark.index)
            else:
                pairs.append((key, value, self._end(value)))
        done = set()
        for position, (key, value, end) in enumerate(pairs):
            change = changes.get(key.value, changes) if isinstance(key, ScalarNode) else changes
            if change is changes:
                continue
            if change is REMOVE or key.value in done:
                yield self._removal(node, key, end, pairs[position - 1][2])
            elif isinstance(change, Changes) and _can_take(value, change):
                yield from self.splices(value, change)
            else:
                yield self._replacement(key, value, end, change)
            done.add(key.value)
        if new := Changes((key, value) for key, value in changes.items() if key not in done):
            yield self._addition(node, pairs[-1][2], new.plain())

    def _in_list(self, node: Node, changes: Changes) -> Iterator[Splice]:
        items: list[Node] = node.value
        for index, item in enumerate(items):
            if (change := changes.get(index, changes)) is REMOVE:
                yield self._removal(node, item, self._end(item), self._end(items[index - 1]))
            elif isinstance(change, Changes) and change is not changes and _can_take(item, change):
                yield from self.splices(item, change)
            elif change is not changes:
                yield self._over(item.start_mark.index, self._end(item), self._inline(change))
        if new := Changes((index, value) for index, value in changes.items() if int(index) >= len(items)):
            yield self._addition(node, self._end(items[-1]), new.plain())

    def _replacement(self, key: Node, value: Node, end: int, new: Any) -> Splice:
        start = value.start_mark.index
        if start == end or (value.start_mark.line > key.start_mark.line and not self._is_json):
            return self._over(self._text.index(":", key.end_mark.index) + 1, end, f" {self._inline(new)}")
        return self._over(start, end, self._inline(new))

    def _over(self, start: int, end: int, new: str) -> Splice:
        return Splice(start, start + len(self._text[start:end].rstrip("\n")), new)

    def _removal(self, parent: Any, first: Node, end: int, previous_end: int) -> Splice:
        if parent.flow_style:
            return Splice(previous_end, end, "")
        return Splice(self._text.rfind("\n", 0, first.start_mark.index) + 1, self._next_line(end), "")

    def _addition(self, parent: Any, end: int, new: dict[str, Any] | list[Any]) -> Splice:
        first = parent.value[0][0] if isinstance(new, dict) else parent.value[0]
        if parent.flow_style:
            is_spread = first.start_mark.line > parent.start_mark.line
            line_start = self._text.rfind("\n", 0, first.start_mark.index)
            gap = self._text[line_start : first.start_mark.index] if is_spread else " "
            parts = (
                [{key: value} for key, value in new.items()]
                if isinstance(new, dict)
                else [[each] for each in new]
            )
            return Splice(end, end, "".join(f",{gap}{self._inline(part)[1:-1]}" for part in parts))
        column = first.start_mark.column
        if isinstance(new, list):
            column = first.start_mark.index - self._text.rfind("\n", 0, first.start_mark.index) - 1
            column -= first.start_mark.index - self._text.rindex("-", 0, first.start_mark.index)
        position = self._next_line(end)
        lines = "".join(f"{' ' * column}{line}\n" for line in dump(new).rstrip("\n").split("\n"))
        return Splice(position, position, lines)

    def _inline(self, value: Any) -> str:
        value = value.plain() if isinstance(value, Changes) else value
        return (
            json.dumps(value, ensure_ascii=False) if self._is_json else dump([value], flow=True).strip()[1:-1]
        )

    def _end(self, node: Any) -> int:
        """A block's own end lies past the comments that follow it, so its last value's end is taken."""
        while not isinstance(node, ScalarNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
        return int(node.end_mark.index)

    def _next_line(self, end: int) -> int:
        return self._text.index("\n", end - 1) + 1


def _can_take(node: Node, changes: Changes) -> bool:
    kind = SequenceNode if isinstance(next(iter(changes)), int) else MappingNode
    return isinstance(node, kind) and bool(node.value)
