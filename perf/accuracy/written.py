"""Read the model-written statements as records to build, and as labels in the form of labels.yaml."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

_FIELD = re.compile(r"(?:^| \| )(lm_eval|inspect_evals|helm|opencompass|bigbench|lighteval|mteb|other): ")


class Case(NamedTuple):
    """`kind` is the kind of link that `labels` lists, and `text` the statement."""

    kind: str
    text: str
    record: dict[str, Any]
    labels: dict[str, Any]


def cases(folder: Path) -> list[Case]:
    """The cases of the folder's three files. Each record has an id of its own."""
    return [
        read(line, f"{name}_{number}")
        for name, read in (("publishers", _publishers), ("tasks", _tasks), ("licences", _licence))
        for number, line in _lines(folder / f"{name}.txt")
    ]


def _lines(file: Path) -> Iterator[tuple[int, str]]:
    lines = enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
    return ((number, line) for number, line in lines if line and not line.startswith("#"))


def _publishers(line: str, record_id: str) -> Case:
    name, text, labels = _parts(line, "organizations")
    record = {"id": record_id, "name": name, "category": "domain", "publisher": {"org": text}}
    return Case("organizations", text, record, labels)


def _tasks(line: str, _: str) -> Case:
    """The benchmark's name is the record's id, since the rules compare it with the tasks' names."""
    name, text, labels = _parts(line, "tasks")
    fields = _FIELD.split(text)[1:]
    harness = dict(zip(fields[::2], fields[1::2], strict=True))
    return Case("tasks", text, {"id": name, "name": name, "category": "domain", "harness": harness}, labels)


def _licence(line: str, record_id: str) -> Case:
    use, spdx, text = line.split(" | ", 2)
    record = {"id": record_id, "name": record_id, "category": "domain", "dataset": {"license": text}}
    labels = (
        {"optional": {"licence": spdx[1:]}} if spdx[0] == "?" else {} if spdx == "-" else {"licence": spdx}
    )
    return Case("licence", text, record, {"use": use, **labels})


def _parts(line: str, kind: str) -> tuple[str, str, dict[str, Any]]:
    name, rest = line.split(" :: ")
    text, expected = rest.split(" =>")
    items = [item.strip() for item in expected.split(" | ") if item.strip()]
    wanted = [item.split(" = ") for item in items if not item.startswith("?")]
    optional = [item[1:].split(" = ") for item in items if item.startswith("?")]
    return name, text, {kind: wanted, "optional": {kind: optional}}
