"""Finds the record that a benchmark's name means, as people write it in cards, tables and papers.

Case, punctuation and words about the protocol make no difference: `MMLU (5-shot)` is MMLU. A subject or a
listed language makes a part: `MMLU-Pro (Biology)`. Any other word makes a relative, which is never taken
for the benchmark: `MATH Level 5` is not MATH.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

Scope = Literal["whole", "part"]

_LONGEST_NAME = 300
_WORD = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+")
_PLUS = re.compile(r"(?<=[\w+])\+(?!\w)|(?<=\w )\+$")
_SIGNS = {"\u2122": "", "w/o ": "without ", "w/ ": "with ", **dict.fromkeys("♦♢◆◇⋄💎", " diamond ")}
_SIGN = re.compile("|".join(_SIGNS))
# A link's address, [12], \cite{key} and (Author et al., 2021).
_CITATION = re.compile(
    r"(?<=\])\(\w+://[^\s)]*\)|\[\^?\d{1,3}(?:[,\u2013-] ?\d{1,3})*\]|\\cite\w*\{[^{}]*\}"
    r"|[(\[][^\W\d][^()\[\]\d]*(?:et al\.?| (?:and|&) [\w-]+),? (?:19|20)\d\d[a-z]?[)\]]"
)
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹ᵃᵇᶜᵈ]+(?= *(?:$|\())")
_VERSION_MARK = re.compile(r"(?<![^\W\d_])v(?=\d)")
_NUMBER_SPELLINGS = re.compile(r"^20(?=\d\d$)|(?:\.0)+$")
_BETWEEN_NUMBERS = re.compile(r" (?<=\d )(?=\d)")
_FINAL_ZEROS = re.compile(r"(?:\.0)+(?!\d)")
_BRACKETED = re.compile(r"(.+?)\s*\(([^()]+)\)")
_SHOT_WORDS = {"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "eight": 8, "ten": 10}
_SHOTS = re.compile(rf"(?<![^\W_])(\d{{1,3}}|{'|'.join(_SHOT_WORDS)})[ _\u2010-\u2013-]?shots?(?![^\W_])")
_METRIC = re.compile(r"(?<![^\W_])(?:(?:pass|maj1?|cons|avg|mean)(?: ?@ ?|[ _]at[ _])(?:\d+|k)|f1)(?![^\W_])")


class NamedBenchmark(NamedTuple):
    """What matching needs of a record. `languages` are the code and the name of each language of the data."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    canonical_id: str | None = None


class NameMatch(NamedTuple):
    """`benchmark` is None unless exactly one record fits. An alias record gives its canonical one."""

    benchmark: str | None = None
    scope: Scope = "whole"
    shots: int | None = None
    remarks: tuple[str, ...] = ()  # the other words about the protocol, such as "cot" or "pass@1"
    candidates: tuple[str, ...] = ()  # where several records fit
    relative_of: str | None = None  # a record whose name this one only begins with


@cache
def vocabulary(kind: Literal["protocol", "subjects", "task_protocol", "whole"]) -> frozenset[str]:
    return frozenset(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[kind].split())


def _folded(text: str) -> str:
    if (text := _SIGN.sub(lambda sign: _SIGNS[sign[0]], text.casefold())).isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def words_of(text: str) -> list[str]:
    """The words and numbers of a name. `2024` is spelt `24`, and `v2.0` is spelt `2`."""
    plain = _VERSION_MARK.sub("", _PLUS.sub(" plus ", _folded(text)))
    return [_NUMBER_SPELLINGS.sub("", word) if word[0].isdigit() else word for word in _WORD.findall(plain)]


def _key(words: Sequence[str]) -> str:
    """Spaces don't count, but two numbers stay apart: `3_0` is 3.0, and never 30."""
    return _FINAL_ZEROS.sub("", _BETWEEN_NUMBERS.sub(".", " ".join(words))).replace(" ", "")


def name_key(text: str) -> str:
    """Equal for two spellings of one name."""
    return _key(words_of(text))


class BenchmarkNames:
    """The names of a catalogue's records. `BuildFolder.benchmark_names` gives those of a built graph."""

    def __init__(self, benchmarks: Iterable[NamedBenchmark]) -> None:
        self._benchmarks = {benchmark.id: benchmark for benchmark in benchmarks}
        # An id outranks a name, and a name outranks an alias.
        self._tiers: tuple[dict[str, set[str]], ...] = ({}, {}, {})
        for benchmark in self._benchmarks.values():
            spellings = ([benchmark.id], [benchmark.name], [*benchmark.aliases, *_short_names(benchmark)])
            for tier, names in zip(self._tiers, spellings, strict=True):
                for name in names:
                    if key := name_key(name):
                        tier.setdefault(key, set()).add(self.canonical(benchmark.id))
        self._drop_aliases_of_parts()
        self.match = lru_cache(maxsize=1 << 16)(self._match)

    def _drop_aliases_of_parts(self) -> None:
        """`MMLU-Pro (Physics)` is a part of MMLU-Pro, even if an MMLU subject has that alias."""
        for benchmark in self._benchmarks.values():
            for alias in benchmark.aliases:
                *head, last = words_of(alias) or [""]
                is_foreign = _key(head) in self._tiers[0] and not name_key(benchmark.id).startswith(
                    _key(head)
                )
                if is_foreign and last in vocabulary("subjects"):
                    self._tiers[2].pop(name_key(alias), None)

    def canonical(self, record_id: str) -> str:
        """The record at the end of a chain of aliases. A record in a ring of aliases stands for itself."""
        seen = [record_id]
        while (target := self._benchmarks[seen[-1]].canonical_id) in self._benchmarks and target != seen[-1]:
            if target in seen:
                return record_id
            seen.append(str(target))
        return seen[-1]

    def named(self, text: str) -> tuple[str, ...]:
        """The records with exactly this id, name or alias, whatever the case and punctuation."""
        return (self.canonical(text),) if text in self._benchmarks else self._with_words(words_of(text))

    def spellings(self) -> dict[str, str]:
        """The key of each id, name and alias, with a record that has it."""
        return {key: min(ids) for tier in reversed(self._tiers) for key, ids in tier.items()}

    def part_named(self, record_id: str, part: str) -> str | None:
        """The record of one subject of a benchmark, such as `mmlu_anatomy` for `mmlu` and `Anatomy`."""
        names = (record_id, self._benchmarks[record_id].name)
        # An alias doesn't count: it may be another catalogue's key for something else.
        keys = [name_key(f"{name} {part}") for name in names]
        found = {other for tier in self._tiers[:2] for key in keys for other in tier.get(key, ())}
        return min(found) if len(found) == 1 else None

    def is_part(self, record_id: str, part: str) -> bool:
        """Whether the words name a subject, or one of the several languages that the record lists."""
        words, languages = words_of(part), self._benchmarks[record_id].languages
        if len(languages) > 2 and _key(words) in map(name_key, languages):  # A language has two spellings.
            return True
        return bool(words) and vocabulary("subjects").issuperset(words)

    def _with_words(self, words: Sequence[str]) -> tuple[str, ...]:
        key = _key(words)
        return next((tuple(sorted(tier[key])) for tier in self._tiers if key in tier), ())

    def _match(self, text: str) -> NameMatch:
        """The record that the free text means, and what the text says of the protocol."""
        if len(text) > _LONGEST_NAME:
            return NameMatch()
        text = _CITATION.sub("", text)
        whole = self._read(text)
        if (unmarked := _FOOTNOTE.sub("", text)) == text:
            return whole
        # A raised figure is a footnote's mark or a part of the name. Where both would fit, neither is taken.
        plain = self._read(unmarked)
        if not (whole.benchmark and plain.benchmark):
            return whole if whole.benchmark else plain
        return _one_of(sorted({whole.benchmark, plain.benchmark}), plain._replace(benchmark=None))

    def _read(self, text: str) -> NameMatch:
        if found := self.named(text):
            return _one_of(found, NameMatch())
        folded = _folded(text)
        counts = {_SHOT_WORDS[n] if n in _SHOT_WORDS else int(n) for n in _SHOTS.findall(folded)}
        metrics = tuple(re.sub(r" ?@ ?|[ _]at[ _]", "@", found) for found in _METRIC.findall(folded))
        stated = NameMatch(shots=min(counts) if len(counts) == 1 else None, remarks=metrics)
        words = words_of(_METRIC.sub(" ", _SHOTS.sub(" ", folded)))
        for length in range(len(words), 0, -1):
            if found := self._with_words(words[:length]):
                return self._qualified(found, words[length:], stated)
        return stated

    def _qualified(self, found: Sequence[str], rest: Sequence[str], stated: NameMatch) -> NameMatch:
        """Reads the words that follow the longest name."""
        if len(found) == 1 and rest and (specific := self.part_named(found[0], " ".join(rest))):
            return stated._replace(benchmark=specific)  # `HLE (with tools)` may have a record of its own.
        remarks = [word for word in rest if word in vocabulary("protocol")]
        others = " ".join(word for word in rest if word not in vocabulary("protocol") | vocabulary("whole"))
        stated = stated._replace(remarks=(*stated.remarks, *filter(None, [" ".join(remarks)])))
        if not others or (len(found) == 1 and self.named(others) == tuple(found)):
            return _one_of(found, stated)
        if len(found) > 1:
            return stated
        if specific := self.part_named(found[0], others):
            return stated._replace(benchmark=specific)
        if self.is_part(found[0], others):
            return stated._replace(benchmark=found[0], scope="part")
        # In `Massive Multitask Language Understanding (MMLU)` the second name may hold any words.
        if self._with_words(rest) == tuple(found):
            return NameMatch(found[0], shots=stated.shots)
        return stated._replace(relative_of=found[0])


def _one_of(found: Sequence[str], stated: NameMatch) -> NameMatch:
    return (
        stated._replace(benchmark=found[0]) if len(found) == 1 else stated._replace(candidates=tuple(found))
    )


def _short_names(benchmark: NamedBenchmark) -> list[str]:
    """`BIG-Bench Extra Hard (BBEH)` is also known without its abbreviation."""
    match = _BRACKETED.fullmatch(benchmark.name[:_LONGEST_NAME])
    own = {name_key(name) for name in (benchmark.id, *benchmark.aliases)}
    return [match[1]] if match and name_key(match[2]) in own else []
