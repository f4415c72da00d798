"""The format of `corrections.yaml`, and reading it. `overrides` gives its values their meaning."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from kg.errors import InputError, did_you_mean
from kg.findings import Finding, Note
from kg.records import raw
from kg.records.kinds import ID_PATTERN
from kg.resolve.agents import Body
from kg.resolve.entities import CommercialUse, LicenceStatus, Role
from kg.sources.syntax.window import Window, with_line_feeds
from kg.sources.syntax.yaml_parser import yaml_records

_FILE_NAMES = ("corrections.yaml", "corrections.yml")
_HUB_NAME = re.compile(r"[\w.-]+(/([\w.-]+|\*))?", re.ASCII)
_MOST_HINTS = 20

Steps = tuple[str | int, ...]
HarnessKey = Literal["lm_eval", "inspect_evals", "helm", "opencompass", "bigbench", "lighteval", "mteb"]
Id = Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]
Name = Annotated[str, Field(min_length=1, max_length=500)]


def _as_list(value: object) -> object:
    return [] if value is None else [value] if isinstance(value, str) else value


_Listed = BeforeValidator(_as_list)
Names = Annotated[list[Name], _Listed]


class _Row(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _fill_empty_values(cls, value: Any) -> Any:
        """A key with no value is set to its default, which is to have no link."""
        if not isinstance(value, dict):
            return value
        factories = {key: field for key, field in cls.model_fields.items() if field.default_factory}
        empty = (key for key in factories if key in value and value[key] is None)
        return value | {key: factories[key].get_default(call_default_factory=True) for key in empty}


class PublisherRow(_Row):
    name: Name
    role: Role = "creator"
    kind: Literal["organization", "person"] = "organization"


class LicenceRow(_Row):
    data: Names = Field(default_factory=list)
    code: Names = Field(default_factory=list)
    paper: Names = Field(default_factory=list)
    status: LicenceStatus | None = None
    commercial_use: CommercialUse | None = None


_Publisher = Annotated[PublisherRow, BeforeValidator(lambda v: {"name": v} if isinstance(v, str) else v)]
_Licence = Annotated[LicenceRow, BeforeValidator(lambda v: {"data": v} if isinstance(v, str) else v)]


class Correction(_Row):
    """One record's corrections. Only the keys that the file gives take effect."""

    reason: Annotated[str, Field(min_length=1)]
    publishers: Annotated[list[_Publisher], _Listed] = Field(default_factory=list)
    authors: Annotated[list[str | None], _Listed] = Field(default_factory=list)
    licence: _Licence = Field(default_factory=LicenceRow)
    location: str | None = None
    repository: str | None = None
    paper: str | None = None
    languages: Names = Field(default_factory=list)
    modalities: Names = Field(default_factory=list)
    metrics: Names = Field(default_factory=list)
    units: dict[str, str | None] = Field(default_factory=dict)
    providers: dict[str, str | None] = Field(default_factory=dict)
    tasks: dict[HarnessKey, Names] = Field(default_factory=dict)
    suggestions: dict[HarnessKey, Names] = Field(default_factory=dict)
    tasks_with_other_data: dict[HarnessKey, Names] = Field(default_factory=dict)
    mentions: dict[Id, Literal["related", "distinct"] | None] = Field(default_factory=dict)
    duplicates: Annotated[list[Id], _Listed] = Field(default_factory=list)


class ScoreRow(_Row):
    """The record of a task's scores. No benchmark leaves them unlinked."""

    benchmark: Id | None
    scope: Literal["whole", "part"] = "whole"


_ScoreLink = Annotated[ScoreRow, BeforeValidator(lambda v: v if isinstance(v, dict) else {"benchmark": v})]


class _File(_Row):
    records: dict[Id, Correction] = Field(default_factory=dict)
    organizations: list[Body] = Field(default_factory=list)
    renames: dict[str, str] = Field(default_factory=dict)
    scores: dict[str, _ScoreLink] = Field(default_factory=dict)
    models: dict[str, Name | None] = Field(default_factory=dict)
    moved: dict[str, Name | None] = Field(default_factory=dict)


class Place(NamedTuple):
    """A map in a corrections file, for messages about what is in it."""

    file: Path
    lines: dict[str, int]
    path: Steps = ()

    def line(self, below: Steps) -> int:
        path = (*self.path, *below)
        pointers = (raw.pointer_of(path[:length]) for length in range(len(path), 0, -1))
        return next((self.lines[pointer] for pointer in pointers if pointer in self.lines), 1)

    def error(self, below: Steps, problem: str, fix: str) -> InputError:
        pointer = raw.pointer_of((*self.path, *below))
        where = f"{raw.field_name(pointer)}: " if pointer else ""
        return InputError(f"{self.file}:{self.line(below)}: {where}{problem}. {fix}")


class Corrections:
    """The corrections files of a catalogue's folders. For one id or name, the first folder's wins."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.records: dict[str, tuple[Correction, Place]] = {}
        self.organizations: list[Body] = []
        self.renames: dict[str, str] = {}
        self.scores: dict[str, tuple[ScoreRow, Place]] = {}
        self.models: dict[str, tuple[str | None, Place]] = {}
        self.moved: dict[str, tuple[str | None, Place]] = {}
        paths = [folder / name for folder in dict.fromkeys(folders) for name in _FILE_NAMES]
        self.files = [path for path in paths if path.exists() or path.is_symlink()]
        for path in reversed(self.files):
            content, place = _read(path)
            self.organizations += content.organizations
            self.renames |= _checked_renames(content.renames, place)
            for task, link in content.scores.items():
                self.scores[task] = link, place._replace(path=("scores", task))
            for model_id, other in content.models.items():
                self.models[model_id] = other, place._replace(path=("models", model_id))
            for old, new in content.moved.items():
                self.moved[old] = new, place._replace(path=("moved", old))
            for record_id, row in content.records.items():
                self.records[record_id] = row, place._replace(path=("records", record_id))

    def unused(self, own_ids: Collection[str], ids: Collection[str]) -> list[Finding]:
        """A warning for each id that has no record."""
        findings: list[Finding] = []
        known = set(ids)
        for record_id, (row, place) in sorted(self.records.items()):
            named: list[tuple[str, Steps]] = [(record_id, ())]
            if record_id in known:
                named += [(other, ("duplicates", index)) for index, other in enumerate(row.duplicates)]
            for missing, below in named:
                if missing not in (known if below else own_ids):
                    # Each hint scans all the ids.
                    hint = did_you_mean(missing, own_ids) if len(findings) < _MOST_HINTS else ""
                    pointer = raw.pointer_of((*place.path, *below))
                    message = f"No record has the id {missing!r}, so this correction does nothing.{hint}"
                    note = Note("unused-correction", pointer, message, "Correct the id, or remove the entry.")
                    findings.append(note.at(str(place.file), place.line(below), pointer))
        for link, place in self.scores.values():
            if link.benchmark and link.benchmark not in known:
                findings.append(_unused("record", link.benchmark, known, place))
        return findings

    def unused_models(self, ids: Collection[str]) -> list[Finding]:
        """A warning for each model id that no score has. A build without scores has none to check."""
        return [
            _unused("model", missing, ids, place)
            for model_id, (other, place) in self.models.items()
            for missing in (model_id, other)
            if ids and missing and missing not in ids
        ]


def _unused(noun: str, missing: str, known: Collection[str], place: Place) -> Finding:
    pointer = raw.pointer_of(place.path)
    hint = did_you_mean(missing, known)
    message = f"No {noun} has the id {missing!r}, so this correction does nothing.{hint}"
    note = Note("unused-correction", pointer, message, "Correct the id, or remove the entry.")
    return note.at(str(place.file), place.line(()), pointer)


def _read(path: Path) -> tuple[_File, Place]:
    if not path.is_file():
        raise InputError(f"{path} is not a file. Replace it with a YAML file of corrections, or remove it.")
    try:
        with path.open("rb") as stream:
            window = Window(stream)
        if not window.reaches_end:
            raise raw.Unreadable("over-limit", "The file is too long.", "Correct the records themselves.")
        window.check_encoding(len(window.text))
        # Composed, as records are, or a name with an accent might not match its record's.
        text = unicodedata.normalize("NFC", with_line_feeds(window.text[window.position :]))
        documents = list(yaml_records(text, 1, with_lines=True))
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}. Check its permissions.") from None
    except raw.Unreadable as error:
        raise InputError(f"{path}:{error.line or 1}: {error.message} {error.fix}") from None
    if not documents:
        return _File(), Place(path, {})
    document, place = documents[0], Place(path, documents[0].lines)
    if len(documents) > 1 or document.pointer or not isinstance(document.value, dict):
        fix = f"Write one map, with the keys {', '.join(_File.model_fields)}."
        raise InputError(f"{path}:{documents[-1].line}: The file is not one map. {fix}")
    if repeated := next(_repeated_keys(document.value, ()), None):
        raise place.error(repeated, "the key is given twice", "Join the two entries into one.")
    try:
        return _File.model_validate(document.value), place
    except ValidationError as invalid:
        # A misspelt key also makes the right one missing, and says more.
        first = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise _explained(dict(first), place) from None


def _repeated_keys(value: object, path: Steps) -> Iterator[Steps]:
    if isinstance(value, raw.Repeated):
        yield path
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _repeated_keys(inner, (*path, key))


def _explained(error: dict[str, Any], place: Place) -> InputError:
    path: Steps = tuple(step for step in error["loc"] if step != "[key]")
    kind, value = error["type"], error["input"]
    if kind == "extra_forbidden":
        keys = _keys_at(path[:-1])
        hint = did_you_mean(str(path[-1]), keys)
        return place.error(path, "no such key", f"The keys here are {', '.join(keys)}.{hint}")
    if kind == "missing":
        return place.error(path[:-1], f"`{path[-1]}` is missing", "Add it.")
    if kind == "literal_error":
        wanted = error["ctx"]["expected"]
    elif kind == "string_pattern_mismatch" and path[0] in ("records", "scores"):
        wanted = "a record's id: lower-case letters, digits and underscores"
    elif kind in ("dict_type", "model_type", "list_type", "tuple_type"):
        wanted = "a map of `key: value` lines" if kind in ("dict_type", "model_type") else "a list"
    elif kind in ("string_type", "string_too_short"):
        wanted = "some text"
    else:
        return place.error(path, error["msg"].removeprefix("Value error, ").rstrip("."), "Correct the value.")
    return place.error(path, f"found {raw.shown(value)}", f"Write {wanted}.")


def _keys_at(path: Steps) -> list[str]:
    model: type[BaseModel] = _File
    if path[:1] == ("records",):
        model = Correction if len(path) == 2 else LicenceRow if path[2] == "licence" else PublisherRow
    elif path:
        model = Body if path[0] == "organizations" else ScoreRow
    return list(model.model_fields)


def _checked_renames(renames: dict[str, str], place: Place) -> dict[str, str]:
    for old, new in renames.items():
        if not (_HUB_NAME.fullmatch(old) and _HUB_NAME.fullmatch(new)) or ("*" in old) != ("*" in new):
            fix = "Write `old-owner/name: new-owner/name`, or `old-owner/*: new-owner/*` for a whole owner."
            raise place.error(("renames", old), "not a pair of Hugging Face dataset names", fix)
    return {old.lower(): new for old, new in renames.items()}
