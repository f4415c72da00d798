"""One file of the query library: SPARQL with a YAML header. docs/queries.md gives the format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import pyoxigraph
import yaml

from kg.errors import InputError, QueryError, UsageError, did_you_mean
from kg.queries.parameters import TYPES, FindId, FindModel, Parameter
from kg.store.guard import prefixes_for, refuse_unsafe
from kg.store.tokens import Token, tokens_of, with_plain_spaces
from kg.terms import Term
from kg.vocab import DEFAULT_BASE

OWN_TOPIC = "This catalogue"
_HEADER_LINE = re.compile(r"[ \t]*#\+ ?(.*)")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
# grlc's own name for a text parameter.
_TYPE_SYNONYMS = {"string": "text"}


@dataclass(frozen=True)
class LibraryQuery:
    name: str
    topic: str
    question: str
    caveat: str
    parameters: tuple[Parameter, ...]
    text: str

    @classmethod
    def parse(cls, name: str, text: str, place: str) -> "LibraryQuery":
        """Read and check a query file's text. `place` names the file in errors."""
        text = with_plain_spaces(text)
        try:
            refuse_unsafe(text)
            header = _header(text)
            tags = header.get("tags") or [OWN_TOPIC]
            topic = _line(tags[0] if isinstance(tags, list) else tags, "tags")
            question, caveat = (_line(header.get(key, ""), key) for key in ("summary", "caveat"))
            return cls(name, topic, question, caveat, _parameters(header, text), text)
        except (InputError, QueryError) as error:
            raise type(error)(f"{place}: {error}") from None

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The names of the answer's columns; none unless it is a SELECT."""
        try:
            results = pyoxigraph.Store().query(self.text, prefixes=prefixes_for(DEFAULT_BASE))
        except RuntimeError:  # A function that only some other store has.
            return ()
        return tuple(variable.value for variable in getattr(results, "variables", ()))

    def defaults_used(self, values: Mapping[str, str]) -> list[Parameter]:
        """The parameters that `values` leaves at a default which narrows the answer."""
        return [p for p in self.parameters if p.default and not values.get(p.name, "").strip()]

    def caveats(self, values: Mapping[str, str]) -> list[str]:
        """What to tell a program beside the answer."""
        defaults = (f"It used the default {p.name}={p.default}." for p in self.defaults_used(values))
        return [*filter(None, [self.caveat]), *defaults]

    def bind(self, values: Mapping[str, str], find_id: FindId, find_model: FindModel | None = None) -> str:
        """The query with these values as checked terms. A missing or blank value keeps its default."""
        names = [parameter.name for parameter in self.parameters]
        for name in values:
            if name not in names:
                takes = f"It takes: {', '.join(names)}." if names else "It takes none."
                raise UsageError(f"{self.name} has no parameter {name!r}.{did_you_mean(name, names)} {takes}")
        bound = {}
        for parameter in self.parameters:
            if given := values.get(parameter.name, "").strip():
                bound[parameter.name] = " ".join(
                    map(in_sparql, self._terms(parameter, given, find_id, find_model))
                )
            elif parameter.default is None:
                raise UsageError(f"{self.name} needs a value for its parameter {parameter.name!r}.")
        return "".join(f" {bound[name]} " if name in bound else text for name, text in self.pieces)

    @cached_property
    def pieces(self) -> list[tuple[str, str]]:
        """The text, cut around each parameter's values. Those come with its name, and the rest with none."""
        pieces, done = [], 0
        for name, block in _blocks(self.text):
            start, end = block[0].end, block[-1].start
            pieces += [("", self.text[done:start]), (name, self.text[start:end])]
            done = end
        return [*pieces, ("", self.text[done:])]

    def _terms(
        self, parameter: Parameter, given: str, find_id: FindId, find_model: FindModel | None
    ) -> list[Term]:
        try:
            return parameter.terms(given, find_id, find_model)
        except UsageError as error:
            free = [each.name for each in self.parameters if each.type in ("text", "texts") and not each.enum]
            if parameter.type == "category" and free:
                raise UsageError(f"{error} Any other subject goes in the parameter {free[0]}.") from None
            raise


def in_sparql(term: str) -> str:
    r"""Some stores expand \u before they parse, even after a backslash. Keep the two characters apart."""
    return re.sub(r"(\\\\)([uU])|\\.", lambda m: f"{m[1]}\\U{ord(m[2]):08X}" if m[1] else m[0], term)


def _header(text: str) -> dict[str, Any]:
    # Other lines are left blank, so that YAML's line numbers are the file's.
    matches = map(_HEADER_LINE.match, text.split("\n"))
    source = "\n".join(match[1].rstrip().expandtabs(2) if match else "" for match in matches)
    if control := _CONTROL.search(source):
        line = source.count("\n", 0, control.start()) + 1
        raise InputError(f"Line {line} has the control character U+{ord(control[0]):04X}. Delete it.")
    try:
        header = yaml.load(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}" if mark else ""
        raise InputError(f"The #+ lines are not YAML{place}. Put quotes round text that has ': '.") from None
    if not isinstance(header, dict):
        raise InputError("The #+ lines must be keys with values, such as `#+ summary: Which…?`.")
    return header


def _line(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"`{key}` in the #+ lines must be text.")
    return " ".join(value.split())


def _blocks(text: str) -> Iterator[tuple[str, list[Token]]]:
    """Each `VALUES ?_NAME { … }`: the name, and the tokens from brace to brace."""
    tokens = list(tokens_of(text))
    for index, (word, variable, brace) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if word.text.upper() == "VALUES" and variable.text.startswith(("?_", "$_")) and brace.text == "{":
            last = next(at for at in range(index, len(tokens)) if tokens[at].text == "}")
            yield variable.text[2:], tokens[index + 2 : last + 1]


def _default(block: list[Token]) -> str | None:
    values = [
        token.text.strip("\"'") if token.kind == "string" else token.text
        for before, token in pairwise(block[:-1])
        if "^" not in (before.text, token.text) and token.kind != "language"
    ]
    return ",".join(value for value in values if value != "UNDEF") if values else None


def _parameters(header: dict[str, Any], text: str) -> tuple[Parameter, ...]:
    defaults: dict[str, str | None] = {}
    for name, block in _blocks(text):
        if defaults.setdefault(name, _default(block)) != _default(block):
            raise InputError(f"The blocks `VALUES ?_{name}` have different defaults. Make them the same.")
    entries = header.get("parameters") or []
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError("`parameters` must be a list whose entries have a name, a type and a description.")
    declared = {_line(entry.get("name"), "name"): entry for entry in entries}
    return tuple(_parameter(name, declared.get(name, {}), defaults) for name in {**declared, **defaults})


def _parameter(name: str, entry: dict[str, Any], defaults: dict[str, str | None]) -> Parameter:
    if name not in defaults:
        raise InputError(f'The parameter {name!r} has no block in the query. Add `VALUES ?_{name} {{ "" }}`.')
    kind = _line(entry.get("type", name if name in TYPES else "text"), "type")
    kind = _TYPE_SYNONYMS.get(kind, kind)
    if kind not in TYPES:
        raise InputError(f"The parameter {name!r} has the type {kind!r}. Use one of: {', '.join(TYPES)}.")
    end, enum = entry.get("end", ""), entry.get("enum", [])
    if end not in ("", "first", "last") or not isinstance(enum, list):
        raise InputError(f"For the parameter {name!r}, `end` must be first or last, and `enum` a list.")
    description = _line(entry.get("description", ""), "description")
    return Parameter(name, kind, description, defaults[name], end, tuple(_line(v, "enum") for v in enum))
