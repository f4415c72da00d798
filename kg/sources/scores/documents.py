"""Parses a result file as JSON or YAML. Numbers stay as written, and no message quotes the file."""

import json
import re
from pathlib import Path
from typing import Any

from kg.decoding import decode
from kg.records.raw import Numeral, Unreadable
from kg.sources.file import SourceFile
from kg.sources.syntax.front_matter import split_page
from kg.sources.syntax.yaml_parser import yaml_records

MAX_JSON_BYTES = 100_000_000
MAX_YAML_BYTES = 10_000_000
COPY_AGAIN = "Copy the file again, or repeat the run."

_DECODER = json.JSONDecoder(parse_float=Numeral, parse_int=Numeral, parse_constant=Numeral, strict=False)
_OBJECT = re.compile(r"\s*+\{")
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n")


def is_json_object(file: SourceFile) -> bool:
    return bool(_OBJECT.match(file.head))


def has_front_matter(file: SourceFile) -> bool:
    return bool(_FRONT_MATTER.match(file.head))


def read_json(file: SourceFile) -> Any:
    return parse_json(file.read_bytes(MAX_JSON_BYTES))


def read_json_beside(file: SourceFile, name: str) -> Any:
    """Another JSON file of the same folder, or None if there is none."""
    path: Path = file.path.with_name(name)
    if not path.is_file():
        return None
    try:
        with SourceFile(path) as other:
            return read_json(other)
    except OSError as error:
        fault = SourceFile(path).cannot_open(error)
    except Unreadable as error:
        fault = error
    raise Unreadable(
        fault.code, f"It needs {name} beside it, which can't be read. {fault.message}", fault.fix
    )


def parse_json(content: bytes) -> Any:
    source = _text_of(content)
    try:
        return _DECODER.decode(source)
    except RecursionError:
        raise Unreadable("over-limit", "The JSON is nested too deeply.", "Leave the file out.") from None
    except json.JSONDecodeError as error:
        rest = source[error.pos :].strip()
        if error.msg.startswith("Unterminated") or not re.search(r"[\n,\]}]", rest[:100]):
            raise cut_off(error.lineno) from None
        cause = error.msg.removesuffix(" at").lower()
        message = f"The JSON is malformed at column {error.colno}: {cause}."
        raise Unreadable("syntax-error", message, COPY_AGAIN, error.lineno) from None


def cut_off(line: int | None = None) -> Unreadable:
    return Unreadable("syntax-error", "The file is cut off: its JSON ends too early.", COPY_AGAIN, line)


def read_card(file: SourceFile) -> tuple[Any, str]:
    """The front matter of a Markdown card, and its body."""
    source = _text_of(file.read_bytes(MAX_YAML_BYTES))
    page = split_page(source, file.suffix)
    documents = _parse_yaml(page.text, page.line) if page else _parse_yaml(source, 1)
    return (documents[0] if documents else None), (page.body if page else "")


def read_yaml_entries(file: SourceFile) -> list[Any]:
    """Each document of a YAML file, or each entry of a document that is a list."""
    return _parse_yaml(_text_of(file.read_bytes(MAX_YAML_BYTES)), 1)


def _parse_yaml(source: str, line: int) -> list[Any]:
    try:
        return [record.value for record in yaml_records(source, line, False)]
    except Unreadable as fault:
        if fault.code != "syntax-error":
            raise
        # The parser's own message quotes the line, which may hold a token.
        raise Unreadable(fault.code, "The YAML is malformed or cut off.", fault.fix, fault.line) from None


def _text_of(content: bytes) -> str:
    # Prompts in another encoding, and a character that a cut split, must not cost the file its scores.
    return decode(content, "replace").lstrip("\ufeff")


def no_scores(what: str) -> Unreadable:
    fix = "Repeat the run, or leave the file out."
    return Unreadable("no-scores", f"The file looks like {what}, but no score was found in it.", fix)
