"""Fuzzes the record readers: `python perf/fuzz_readers.py [--seconds N] [--seed N] [PATH…]`.

Damages real records, in their bytes and in their values, and checks that reading never raises or
stalls, that a record is missing exactly when it has an error, and that what was read reads back the same.
"""

import argparse
import copy
import json
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from kg.findings import Note
from kg.resources import STARTER_RECORDS
from kg.sources.record_files import find_record_files, read_records

PIECES = [
    *"{}[],:\"'\\#&*!|>-?%\t\n\r\0\x85\u2028\ufeff\u00a0é😀",
    *("---\n", "...\n", ": ", "- ", "&a ", "*a", "<<: ", "!!int ", "!x ", "null", "NaN", "1e999", "9" * 5000),
    *(
        "\\ud800",
        "\\ud83d\\ude00",
        "\\U00110000",
        "page: ",
        "id: ",
        "aliases: x\n",
        "[" * 3000,
        "%YAML 1.1\n",
    ),
]
VALUES: list[Any] = [
    *(None, True, 0, -1, 1.5, 1e308, 10**30, float("nan"), "", " ", [], {}, [[]], [None], {"": {"/": [1]}}),
    *(
        "1,412",
        "1.412",
        "25%",
        "%",
        "n/a",
        "03/04/2023",
        "July 2023",
        "2023-07-25 1:30 PM",
        "²",
        "١٢",
        "a, b",
    ),
    *("2023T10:00", "0000-00", "99999999", "\ud800", "\0", "e\u0301", "arXiv:2009.03300v1", ["a", "a", 1]),
    *(piece * 20_000 for piece in ("1", " 1", "1,", "a-", "arxiv.org/abs/", "\u0301")),
]
SUFFIXES = (".md", ".json", ".jsonl", ".yaml", ".txt")
SLOW_SECONDS = 1.0


def change_a_value(record: Any, chance: random.Random) -> None:
    node = record
    while node:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if isinstance(node[key], dict | list) and chance.random() < 0.85:
            node = node[key]
            continue
        if isinstance(node, dict) and chance.random() < 0.1:
            key = chance.choice(PIECES)
        node[key] = copy.deepcopy(chance.choice(VALUES))
        return


def written(record: dict[str, Any], chance: random.Random) -> tuple[str, str]:
    """The record in some form, and that form's suffix."""
    form = chance.randrange(5)
    if form < 3:
        text = json.dumps(record, indent=None if form == 2 else 1)
        return [(text, ".json"), (f"[{text},\n{text}]", ".json"), (f"{text}\n{text}\n", ".jsonl")][form]
    fields = record if form == 3 else record.get("page")
    try:
        dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
        text = yaml.dump(fields, Dumper=dumper, default_flow_style=chance.choice((None, False)))
    except UnicodeError:
        text = json.dumps(fields) + "\n"
    return (text, ".yaml") if form == 3 else (f"---\n{text}---\n\nBody.\n", ".md")


def damaged(record: dict[str, Any], chance: random.Random) -> tuple[bytes, str]:
    record = copy.deepcopy(record)
    for _ in range(chance.randrange(3)):
        change_a_value(record, chance)
    text, suffix = written(record, chance)
    for _ in range(chance.choice((0, 1, 1, 4))):
        start = chance.choice((0, len(text), *[chance.randrange(len(text) + 1)] * 8))
        piece = chance.choice((chance.choice(PIECES), "", text[max(0, start - 200) : start]))
        text = text[:start] + piece + text[start + chance.choice((0, 0, 1, 30)) :]
    content = bytearray(text.encode(chance.choice(["utf-8"] * 8 + ["utf-8-sig", "utf-16"]), "surrogatepass"))
    if content and chance.random() < 0.1:
        content[chance.randrange(len(content))] = chance.randrange(256)
    if chance.random() < 0.05:
        del content[chance.choice((chance.randrange(5), chance.randrange(len(content) + 1))) :]
    return bytes(content), chance.choice(SUFFIXES) if chance.random() < 0.2 else suffix


def check(path: Path, outcomes: Counter[str]) -> None:
    started = time.process_time()
    find_record_files([path.parent])
    readings = list(read_records(path))
    assert time.process_time() - started < SLOW_SECONDS, "slow"
    for reading in readings:
        errors = [finding.code for finding in reading.findings if finding.severity == "error"]
        assert (reading.record is None) == bool(errors)
        assert all(f"{f.message}{f.fix}{f.pointer}".encode() and f.fix for f in reading.findings)
        outcomes[errors[0] if errors else "read"] += 1
        if reading.record:
            (located,) = reading.origin.locate([Note("unknown-key", "/page/sources/0/url", "", "")])
            assert located.line
            again = path.with_name("_again.json")
            stated = reading.record.to_json()
            again.write_text(json.dumps(stated, ensure_ascii=False, allow_nan=False), "utf-8")
            (second,) = read_records(again)
            assert second.record and second.record.to_json() == stated, second.findings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[STARTER_RECORDS])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    files = find_record_files(options.paths).files
    records = [r.record.to_json() for path in files for r in read_records(path) if r.record]
    chance, outcomes = random.Random(options.seed), Counter[str]()
    folder = Path(tempfile.mkdtemp(prefix="kg-fuzz-"))
    (folder / "case").mkdir()
    cases, failures, deadline = 0, 0, time.monotonic() + options.seconds
    while time.monotonic() < deadline and failures < 10:
        cases += 1
        content, suffix = damaged(chance.choice(records), chance)
        path = folder / "case" / f"case{suffix}"
        path.write_bytes(content)
        try:
            check(path, outcomes)
            path.unlink()
        except Exception:
            failures += 1
            print(path.rename(folder / f"{cases}{suffix}"), traceback.format_exc(-2), sep="\n")
    print(f"{cases:,} files, {failures} failures:", dict(outcomes.most_common()))
    if not failures:
        shutil.rmtree(folder)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
