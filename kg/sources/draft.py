"""What a source of `kg add` knows about one benchmark, before it is matched with the catalogue."""

import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from kg.findings import Finding, Note
from kg.records.dotted_fields import dotted_fields
from kg.records.fields import FieldReader
from kg.records.kinds import Kind
from kg.records.layout import Slot, slots
from kg.records.raw import Numeral
from kg.records.scalars import arxiv_from_number
from kg.records.value_problems import Refused, Remarked
from kg.sources.tables import cells
from kg.sources.tables.table import vocabulary, words_of

# These hold outside ids. Which field of the record each goes to depends on what it names.
OUTSIDE_IDS = ("huggingface", "doi", "wikidata", "paper", "source", "url")
_UNSAFE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_CITED_TITLE = re.compile(r'[^:"“]{2,80}[:.,] ["“](.+)["”]')  # after its authors, in quotes
_LONGEST_VALUE = 100_000


@dataclass(slots=True)
class Draft:
    """`fields` has typed values by dotted field, and lists of text under the names in `OUTSIDE_IDS`."""

    file: str
    line: int | None
    credit: str  # names the source in the record, without any path
    fields: dict[str, Any] = field(default_factory=dict)
    other_names: list[str] = field(default_factory=list)  # by which the source itself files the benchmark
    dataset: str | None = None  # a Hugging Face id that the source describes, if it doesn't state the address
    tasks: list[str] = field(default_factory=list)  # that run just this benchmark, as harness:task
    gap_fillers: tuple[str, ...] = ()  # fields where a record's own wording is no conflict, and always stays
    is_export: bool = False  # a row of `kg export csv`, whose id and spelling are exact

    def put(self, name: str, text: str) -> None:
        """Reads a value as people type it. It raises `Refused` if the field can't take it."""
        if len(text) > _LONGEST_VALUE and name != "body":
            raise Refused("over-limit", f"which is longer than {_LONGEST_VALUE:,} characters", "Shorten it.")
        if not isinstance(text, Numeral):
            text = unicodedata.normalize("NFC", _UNSAFE.sub("\ufffd", text)).strip()
        if not text:
            return
        if name == "name" and not self.is_export:
            text = " ".join(text.split())  # A wrapped cell, or a no-break space from a web page.
        if name == "paper.title" and not self.is_export and (cited := _CITED_TITLE.fullmatch(text)):
            text = cited[1]
        if name in OUTSIDE_IDS:
            self.fields.setdefault(name, []).append(str(text))
        elif name == "category" and not (category := _category(text)):
            self.fields.setdefault("subcategory", str(text))  # It is kept, though it is none of ours.
        elif (
            value := category
            if name == "category"
            else _typed(dotted_fields()[name][1], text, self.is_export)
        ) not in (None, []):
            self.fields[name] = value

    def offer(self, name: str, value: object) -> None:
        """Fills an empty field with a document's text or list of texts, if the field can take it."""
        texts = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]
        texts = [text for each in texts if (text := cells.stated(each.strip()))]
        if texts and name not in self.fields:
            is_list = name not in OUTSIDE_IDS and dotted_fields()[name][1].is_list
            with suppress(Refused):
                for text in [json.dumps(texts)] if is_list else texts if name in OUTSIDE_IDS else texts[:1]:
                    self.put(name, text)

    def finding(self, code: str, message: str, fix: str) -> Finding:
        return Note(code, "", message, fix).at(self.file, self.line, None)


def _category(text: str) -> str | None:
    words = words_of(text)
    usual: dict[str, list[str]] = vocabulary()["categories"]
    choices = dotted_fields()["category"][1].choices
    return next((each for each in choices if words == words_of(each) or words in usual.get(each, ())), None)


def _typed(slot: Slot, text: str, is_export: bool) -> Any:
    if not slot.is_list:
        return _single(slot, text)
    given: Any = None
    with suppress(ValueError, RecursionError):
        given = json.loads(text) if text.startswith("[") else None
    if slot.block:
        first = next(iter(slots(slot.block)))
        rows = given if isinstance(given, list) else [{first: entry} for entry in cells.entries(text)]
        reader = FieldReader()
        typed = reader.read_field(slot, rows, "/row")
        if faults := [note for note in reader.notes if note.code != "respelled-value"]:
            raise Refused("wrong-type", f"whose rows can't be read: {faults[0].message[:-1]}", faults[0].fix)
        return typed
    is_texts = isinstance(given, list) and all(isinstance(entry, str) for entry in given)
    if is_texts or is_export:
        entries = [_UNSAFE.sub("\ufffd", each).strip() for each in (given if is_texts else text.split(";"))]
    else:
        entries = cells.people(text) if slot.kind is Kind.TEXT else cells.entries(text)
    values = [_single(slot, entry) for entry in entries if entry]
    return values if slot.kind is Kind.TEXT else list(dict.fromkeys(values))  # Two authors may share a name.


def _single(slot: Slot, text: str) -> Any:
    if slot.read is None or slot.kind in (Kind.REFERENCE, Kind.ID):  # A name there is looked up later.
        return str(text)
    if slot.kind is Kind.COUNT:
        text = cells.without_multiplier(text)
    if slot.kind is Kind.URL and re.match(r"(?:www\.|[a-z0-9-]+\.(?:com|org|co|io|ai|net)/)\S+$", text):
        text = f"https://{text}"
    value = (
        arxiv_from_number(text)
        if slot.kind is Kind.ARXIV and re.fullmatch(r"\d{3,4}\.\d+", text)
        else slot.read(str(text))
    )
    if isinstance(value, Remarked) and value.code.startswith("invalid-"):
        raise Refused(value.code, value.problem, value.fix)
    return value.value if isinstance(value, Remarked) else value
