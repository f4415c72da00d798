"""A query's parameters: checking what the user gave, and turning it into terms."""

import calendar
import datetime
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from kg import terms
from kg.errors import UsageError, did_you_mean
from kg.harnesses.known import HARNESSES, SPELLINGS, squashed
from kg.ontology import ontology_triples
from kg.terms import Term
from kg.vocab import PREFIXES, SKOS

FindId = Callable[[str], str]
# Gives every id of the model that a user names.
FindModel = Callable[[str], list[str]]

TYPES = ("benchmark", "benchmarks", "model", "category", "harness", "date", "integer", "text", "texts", "url")
_HINTS = {
    "benchmark": "An id, name or alias.",
    "benchmarks": "Ids, names or aliases, separated by commas.",
    "model": "An id or a name, as `kg query models` lists them.",
    "texts": "Commas separate several.",
    "date": "YYYY-MM-DD.",
    "integer": "A whole number.",
}
_DATE = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", re.ASCII)
_INTEGER = re.compile(r"[+-]?\d{1,18}", re.ASCII)


@dataclass(frozen=True)
class Parameter:
    """`default` is as a user would type it: empty for "any", and None where a value must be given."""

    name: str
    type: str
    description: str
    default: str | None
    end: str = ""
    enum: tuple[str, ...] = ()

    @property
    def takes_several(self) -> bool:
        return self.type in ("benchmarks", "texts")

    @property
    def choices(self) -> tuple[str, ...]:
        """The values that it takes, if they are a closed list."""
        if self.enum or self.type not in ("category", "harness"):
            return self.enum
        return tuple(HARNESSES) if self.type == "harness" else _categories()

    @property
    def spellings(self) -> dict[str, str]:
        """Each way to write a choice, without case and punctuation."""
        own = {squashed(choice): choice for choice in self.choices}
        others = SPELLINGS.items() if self.type == "harness" else ()
        return own | {spelling: own[squashed(key)] for spelling, key in others if squashed(key) in own}

    @property
    def hint(self) -> str:
        """How to write a value, in a sentence; empty for free text."""
        if self.choices:
            return f"One of: {', '.join(self.choices)}."
        if self.type == "date" and self.end:
            return f"YYYY-MM-DD; a year or a month (YYYY-MM) means its {self.end} day."
        return _HINTS.get(self.type, "")

    def terms(self, given: str, find_id: FindId, find_model: FindModel | None = None) -> list[Term]:
        given = unicodedata.normalize("NFC", given.strip())
        if any("\ud800" <= character <= "\udfff" for character in given):
            raise UsageError(f"The value of {self.name} is not valid Unicode text.")
        if self.choices:
            given = self._choice(given)
        if self.type == "benchmark":
            return [terms.string(find_id(given))]
        if self.type == "benchmarks":
            return [terms.string(found) for found in self._ids(given, find_id)]
        if self.type == "model" and find_model:
            return [terms.string(found) for found in find_model(given)]
        if self.type == "texts":
            texts = {text.strip() for text in given.split(",")} - {""}
            return [terms.string(text) for text in sorted(texts) or [given]]
        if self.type == "date":
            return [terms.date(self._day(given))]
        if self.type == "integer":
            if not _INTEGER.fullmatch(given):
                raise UsageError(f"{self.name} must be a whole number, not {given!r}.")
            return [terms.integer(int(given))]
        return [terms.string(given)]

    def _choice(self, given: str) -> str:
        found = self.spellings.get(squashed(given))
        if found is None:
            raise UsageError(
                f"{given!r} is not a value of {self.name}.{did_you_mean(given, self.choices)} "
                f"It takes: {', '.join(self.choices)}."
            )
        return given if given in self.choices else found

    def _ids(self, given: str, find_id: FindId) -> list[str]:
        names = [name.strip() for name in given.split(",") if name.strip()]
        if not names:
            raise UsageError(f"{self.name} needs at least one benchmark, as in {self.name}=mmlu,gsm8k.")
        return sorted({find_id(name) for name in names})

    def _day(self, given: str) -> str:
        forms = "YYYY, YYYY-MM or YYYY-MM-DD" if self.end else "YYYY-MM-DD"
        wrong = UsageError(f"{self.name} must be a real date, written {forms}, not {given!r}.")
        match = _DATE.fullmatch(given)
        if not match or not (match[3] or self.end):
            raise wrong
        last = self.end == "last"
        try:
            year, month = int(match[1]), int(match[2] or (12 if last else 1))
            day = int(match[3] or (calendar.monthrange(year, month)[1] if last else 1))
            return datetime.date(year, month, day).isoformat()
        except ValueError:
            raise wrong from None


def _categories() -> tuple[str, ...]:
    start = f"<{PREFIXES['bkg']}category-"
    notations = (o for s, p, o in ontology_triples() if p == SKOS.notation and s.startswith(start))
    return tuple(sorted(map(terms.text_of, notations)))
