"""Entries of `dataset.languages` as natural languages or as programming languages."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kg.findings import Note
from kg.resolve.concepts import listed
from kg.resolve.entities import Concept, Language

_LONGEST_ENTRY = 200
_REMARK = re.compile(r"\([^()]*\)")
_SEPARATOR = re.compile(r"[,;/&]| and ")
# A language, then an extended language, a script or a region: zh-yue, zh-Hans-CN, eng_Latn, es-419.
_TAG = re.compile(
    r"([a-z]{2,3})(?:(?<=^zh|^ar)[-_][a-z]{3})?(?:[-_]([a-z]{4}))?(?:[-_](?:[a-z]{2}|[0-9]{3}))?"
)
_VARIETY = re.compile(
    r"(?:simplified|traditional|standard|brazilian|european|american|british|canadian|mexican|latin american"
    r"|indian|australian) (.+)|(.+) (?:simplified|traditional)"
)
_VERSION = re.compile(r" ?[0-9][0-9.x]*$")
# In a list of languages these far more often mean Czech, Malayalam and Polish than a file extension.
_USUALLY_NATURAL = {"cs", "ml", "pl"}
_EXTENSIONS = {"py", "js", "rb", "rs", "jl", "kt", "hs", "rkt", "clj", "cpp"}


class _Meanings(NamedTuple):
    """What a name may mean. `ts` is both Tsonga and TypeScript."""

    name: str
    natural: Language | None
    programming: Concept | None


def languages_of(
    entries: Sequence[str], about_code: bool = False
) -> tuple[tuple[Language, ...], tuple[Concept, ...], list[Note]]:
    """Natural languages, programming languages and notes. A name with two meanings follows its neighbours."""
    meanings = [(index, meant) for index, entry in enumerate(entries) for meant in _meanings_in(entry)]
    plain_code = {r.name for _, r in meanings if r.programming and not r.natural and r.name != "sh"}
    # English is no clue: it is the language of most prompts, whatever they ask for.
    speech = any(r.natural and not r.programming and r.natural.code != "en" for _, r in meanings)
    natural: list[Language] = []
    programming: list[Concept] = []
    unresolved: dict[int, str] = {}
    for index, (name, language, concept) in meanings:
        # `sh` is also Serbo-Croatian, which has no IRI.
        if (language and concept) or name == "sh":
            if name in _USUALLY_NATURAL:
                is_code, is_speech = not speech and bool(plain_code & _EXTENSIONS), not plain_code
            else:
                is_code = not speech and (bool(plain_code) or about_code)
                is_speech = not plain_code and (speech or not about_code)
            language, concept = language if is_speech else None, concept if is_code else None
        if language:
            natural.append(language)
        elif concept:
            programming.append(concept)
        else:
            unresolved[index] = entries[index]
    fix = "List each language by its English name or ISO 639 code, one an entry."
    notes = [
        Note(
            "unresolved-language",
            f"/page/dataset/languages/{index}",
            f"{entry[:80]!r} is not plainly a language of ISO 639-2 or a known programming language.",
            fix,
        )
        for index, entry in unresolved.items()
    ]
    return tuple(dict.fromkeys(natural)), tuple(dict.fromkeys(programming)), notes


@lru_cache(maxsize=4096)
def _meanings_in(entry: str) -> tuple[_Meanings, ...]:
    if len(entry) <= _LONGEST_ENTRY:
        name = " ".join(_REMARK.sub(" ", entry).split())
        parts = [_meanings_of(part.strip()) for part in _SEPARATOR.split(name) if part.strip()]
        # `Greek, Ancient` and `N/A` are no lists, so each part must be a language.
        if parts and all(part.natural or part.programming for part in parts):
            return tuple(parts)
    return (_Meanings("", None, None),)


def _meanings_of(name: str) -> _Meanings:
    folded = name.casefold()
    concept = listed("programming-languages", name)
    if not concept and len(stem := _VERSION.sub("", name)) > 1:
        concept = listed("programming-languages", stem)
    if concept:
        # Codes are written in lower case, so `Lua` is never Luba-Lulua.
        is_code_too = name == folded or len(name) == 2
        return _Meanings(folded, _table().get(folded) if is_code_too else None, concept)
    return _Meanings(folded, _natural(folded), None)


def _natural(name: str) -> Language | None:
    table = _table()
    if name in table:
        return table[name]
    if match := _TAG.fullmatch(name):
        # A bare `nan` is a spreadsheet's empty cell more often than it is Min Nan.
        return _tagged(match[1], match[2]) if name != "nan" else None
    match = _VARIETY.fullmatch(name)
    return table.get(match[1] or match[2]) if match else None


def _tagged(code: str, script: str | None) -> Language | None:
    """A code outside ISO 639-2 counts as its macrolanguage: Egyptian Arabic is Arabic."""
    from langcodes.data_dicts import ALL_SCRIPTS, MACROLANGUAGES

    if script and script.title() not in ALL_SCRIPTS:
        return None
    return _table().get(code) or _table().get(MACROLANGUAGES.get(code, ""))


@cache
def _table() -> dict[str, Language]:
    lines = Path(__file__).with_name("languages.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    languages = {
        code: Language(
            code, label, f"http://id.loc.gov/vocabulary/iso639-{1 if len(code) == 2 else 2}/{code}"
        )
        for code, label, *_ in rows
    }
    # A code wins over a name: `ga` is Irish, not Ga.
    return {name.casefold(): languages[row[0]] for row in rows for name in row[1:]} | languages
