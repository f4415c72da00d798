"""A catalogue's settings, from its `kg.toml`."""

import datetime
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, get_args

from kg.decoding import decode
from kg.errors import InputError, UsageError, did_you_mean
from kg.findings import Finding, Severity, codes
from kg.vocab import DEFAULT_BASE

FILE_NAME = "kg.toml"
FailOn = Literal["error", "warning", "never"]

_BASE = re.compile(
    r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d+)?(/([\w.~:@+-]|%[0-9A-Fa-f]{2})+)*/?", re.ASCII
)
_BASE_RULE = "an http(s) address with no space, query or fragment, such as https://example.org/kg/"
_DOI_PREFIX = re.compile(r"^(doi:\s*|(https?://)?(dx\.)?doi\.org/)", re.IGNORECASE)
_RELEASE_RULES = {
    "version": (r"[^\x00-\x1f]{1,60}", 'one line of at most 60 characters, such as "1.2"'),
    "issued": (r"\d{4}(-\d\d){0,2}", 'a real day, month or year, such as "2026-03-31"'),
    "doi": (r"10\.\d{4,9}(\.\d+)*/\S+", 'a DOI, such as "10.5281/zenodo.1234567"'),
    "publisher": (r"[^\x00-\x1f]+", "a name, on one line"),
    "previous": (r"[^\x00-\x1f]+", 'the folder of the last published build, such as "published"'),
}
_TYPES_BY_KEY: dict[str, type] = {
    **dict.fromkeys(("base", "title", "description", "licence", "credit", "fail_on"), str),
    **dict.fromkeys(_RELEASE_RULES, str),
    "all_tasks": bool,
    **dict.fromkeys(("results", "shapes", "imports", "overrides"), list),
    "fields": dict,
    "findings": dict,
}
_QUOTES = "[\"']"
_PATH_LISTS = ("results", "shapes", "imports")
_TYPE_NAMES = {
    str: "text in quotes",
    bool: "true or false",
    list: 'a list of texts in quotes, such as ["first", "second"]',
    dict: "a table, under its name in square brackets",
}


@dataclass(frozen=True)
class Config:
    """`folders` are where the catalogue keeps its corrections, snapshots and queries, nearest first.

    `file` is the settings file, and `lines` has the line of each setting in it. `given` names the
    settings that came from flags. `fields` is as written; `kg.records.own_fields` reads it.
    """

    base: str = DEFAULT_BASE
    title: str | None = None
    description: str | None = None
    licence: str | None = None
    credit: str | None = None
    fail_on: FailOn = "error"
    all_tasks: bool = False
    findings: dict[str, Severity | Literal["off"]] = field(default_factory=dict)
    folders: tuple[Path, ...] = ()
    file: Path | None = None
    lines: dict[str, int] = field(default_factory=dict)
    results: tuple[Path, ...] = ()
    version: str | None = None
    issued: str | None = None
    publisher: str | None = None
    doi: str | None = None
    previous: Path | None = None
    shapes: tuple[Path, ...] = ()
    imports: tuple[Path, ...] = ()
    overrides: Sequence[str] = ()
    fields: dict[str, Any] = field(default_factory=dict)
    given: frozenset[str] = frozenset()

    def place(self, *keys: str) -> str:
        """The file and line of the first of these settings that it has, for a message."""
        line = next((self.lines[key] for key in keys if key in self.lines), None)
        return f"{self.file}:{line}" if line else str(self.file)

    def overridden(
        self,
        base: str | None,
        fail_on: FailOn | None,
        all_tasks: bool | None,
        results: Sequence[Path] | None = None,
    ) -> "Config":
        if base is not None and not _BASE.fullmatch(base):
            raise UsageError(f"The base {base!r} can't start IRIs. Give {_BASE_RULE}.")
        if fail_on not in (None, *get_args(FailOn)):
            raise UsageError(f"fail_on is {fail_on!r}. Give error, warning or never.")
        return replace(
            self,
            base=(base or self.base).removesuffix("/") + "/",
            fail_on=fail_on or self.fail_on,
            all_tasks=self.all_tasks if all_tasks is None else all_tasks,
            results=self.results if results is None else tuple(results),
            given=self.given if results is None else self.given | {"results"},
        )

    def graded(self, findings: Iterable[Finding]) -> list[Finding]:
        """The findings with the severities that the catalogue gives their codes."""
        graded = []
        for finding in findings:
            severity = self.findings.get(finding.code, finding.severity)
            if severity != "off":
                graded.append(
                    finding if severity == finding.severity else replace(finding, severity=severity)
                )
        return graded

    def fails(self, findings: Iterable[Finding]) -> bool:
        failing = {"error": ("error",), "warning": ("error", "warning"), "never": ()}[self.fail_on]
        return any(finding.severity in failing for finding in findings)


def load_config(paths: Sequence[Path], file: Path | None) -> Config:
    """The settings in `file`, or else beside the first path: never those of the working folder as such."""
    folders, given = list(folders_of(paths[0])), frozenset(["config"] if file else [])
    if file is None:
        file = next((folder / FILE_NAME for folder in folders if (folder / FILE_NAME).is_file()), None)
    elif file.is_file():
        folders.insert(0, file.absolute().parent)
    else:
        raise UsageError(f"There is no settings file {file}. Check the path given to --config.")
    settings = _read(_short(file)) if file else {}
    for key in settings.keys() & _PATH_LISTS:
        home = settings["file"].absolute().parent
        settings[key] = tuple(_short(home / path) for path in settings[key])
    if file and "previous" in settings:
        settings["previous"] = _short(file.absolute().parent / settings["previous"])
    return Config(**settings, folders=tuple(dict.fromkeys(map(_short, folders))), given=given)


def folders_of(path: Path) -> tuple[Path, ...]:
    """Where the catalogue of the records in `path` may keep its own files, nearest first."""
    path = path.resolve() if ".." in path.parts else path.absolute()
    return tuple(map(_short, [path, path.parent] if path.is_dir() else [path.parent]))


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _read(file: Path) -> dict[str, Any]:
    try:
        text = decode(file.read_bytes())
        table = tomllib.loads(unicodedata.normalize("NFC", text))
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f'{file} is not valid TOML: {error}. Write each setting as key = "value".') from None
    settings: dict[str, Any] = {}
    problems, lines = [], {}
    for written, value in table.items():
        key = written.replace("-", "_").replace("license", "licence")
        flaws = [(written, f"{key} is given twice. Keep one.")] if key in settings else []
        if _TYPES_BY_KEY.get(key) is list and isinstance(value, str):
            value = [value]
        if key == "issued" and isinstance(value, datetime.date | int):
            value = str(value)
        if key == "doi" and isinstance(value, str):
            value = _DOI_PREFIX.sub("", value.strip())
        settings[key] = value.strip() if isinstance(value, str) else value
        if line := _line_of(written, text):
            lines[key] = line
        for place, message in flaws or _flaws(written, key, settings[key]):
            line = _line_of(place, text)
            problems.append(f"{file}{f':{line}' if line else ''}: {message}")
    for found in re.finditer(r"^[ \t]*\[fields\.(.+)\]", text, re.MULTILINE):
        lines[f"fields.{re.sub(_QUOTES, '', found[1])}"] = text.count("\n", 0, found.start()) + 1
    if problems:
        raise InputError("\n".join(problems))
    return {**settings, "file": file, "lines": lines}


def _line_of(key: str, text: str) -> int | None:
    found = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None


def _fits_release_rule(key: str, value: str) -> bool:
    if key == "issued":
        try:
            datetime.date.fromisoformat(f"{value}-01-01"[:10])
        except ValueError:
            return False
    return bool(re.fullmatch(_RELEASE_RULES[key][0], value))


def _flaws(written: str, key: str, value: Any) -> Iterable[tuple[str, str]]:
    if key not in _TYPES_BY_KEY:
        hint = did_you_mean(key, _TYPES_BY_KEY) or f" The settings are {', '.join(_TYPES_BY_KEY)}."
        yield written, f"{written!r} is no setting.{hint}"
    elif not isinstance(value, _TYPES_BY_KEY[key]):
        yield written, f"{written} is {value!r}. Write {_TYPE_NAMES[_TYPES_BY_KEY[key]]}."
    elif key == "base" and not _BASE.fullmatch(str(value)):
        yield written, f"base is {value!r}. Write {_BASE_RULE}."
    elif key in _RELEASE_RULES and not _fits_release_rule(key, str(value)):
        yield written, f"{written} is {value!r}. Write {_RELEASE_RULES[key][1]}."
    elif key == "fail_on" and value not in get_args(FailOn):
        yield written, f'{written} is {value!r}. Write "error", "warning" or "never".'
    elif isinstance(value, list) and not all(isinstance(path, str) and path.strip() for path in value):
        yield written, f"{written} is {value!r}. Write {_TYPE_NAMES[list]}."
    elif key == "imports" and isinstance(value, list) and any("://" in path for path in value):
        yield (
            written,
            "imports holds an address. Nothing is fetched: download the build, and give its folder.",
        )
    elif key == "findings" and isinstance(value, dict):
        for code, severity in value.items():
            if code not in codes():
                above = " Move this setting above [findings]." if code in _TYPES_BY_KEY else ""
                yield code, f"{code!r} is no finding's code.{above or did_you_mean(code, codes())}"
            elif severity not in (*get_args(Severity), "off"):
                yield code, f'{code} is {severity!r}. Write "error", "warning", "info" or "off".'
