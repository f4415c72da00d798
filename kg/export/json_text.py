"""JSON with an entry of a long list on each line."""

import json
from collections.abc import Iterable
from typing import BinaryIO

json_of = json.JSONEncoder(ensure_ascii=False).encode


def write_list(stream: BinaryIO, name: str, entries: Iterable[object]) -> None:
    stream.write(f'"{name}": ['.encode())
    for index, entry in enumerate(entries):
        stream.write(f"{',' if index else ''}\n  {json_of(entry)}".encode())
    stream.write(b"\n]")
