"""Entries of `dataset.languages` as natural languages or as programming languages."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kg.findings import Note
from kg.resolve.concepts import listed
from kg.resolve.entities import Concept, Language
from kg.resolve.vocabulary import patterns, rows, word_lists

_LONGEST_ENTRY = 200
_WORDS = word_lists("data/languages")
_PATTERNS = patterns("data/languages")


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
    notes: dict[int, Note] = {}
    for index, (name, language, concept) in meanings:
        # `sh` is also Serbo-Croatian, which has no IRI.
        if (language and concept) or name == "sh":
            if name in _WORDS.usually_natural:
                is_code, is_speech = not speech and bool(plain_code & _WORDS.extensions), not plain_code
            else:
                is_code = not speech and (bool(plain_code) or about_code)
                is_speech = not plain_code and (speech or not about_code)
            language, concept = language if is_speech else None, concept if is_code else None
        if language:
            natural.append(language)
        elif concept:
            programming.append(concept)
        else:
            problem = "is not plainly a language of ISO 639-2 or a known programming language"
            message, pointer = f"{entries[index][:80]!r} {problem}.", f"/page/dataset/languages/{index}"
            fix = "List each language by its English name or ISO 639 code, one an entry."
            notes[index] = Note("unresolved-language", pointer, message, fix)
    return tuple(dict.fromkeys(natural)), tuple(dict.fromkeys(programming)), list(notes.values())


@lru_cache(maxsize=4096)
def _meanings_in(entry: str) -> tuple[_Meanings, ...]:
    if len(entry) <= _LONGEST_ENTRY:
        name = " ".join(_PATTERNS.remark.sub(" ", entry).split())
        parts = [_meanings_of(part.strip()) for part in _PATTERNS.separator.split(name) if part.strip()]
        # `Greek, Ancient` and `N/A` are no lists, so each part must be a language.
        if parts and all(part.natural or part.programming for part in parts):
            return tuple(parts)
    return (_Meanings("", None, None),)


def _meanings_of(name: str) -> _Meanings:
    folded = name.casefold()
    concept = listed("programming-languages", name)
    if not concept and len(stem := _PATTERNS.version.sub("", name)) > 1:
        concept = listed("programming-languages", stem)
    if concept:
        # Codes are written in lower case, so `Lua` is never Luba-Lulua.
        is_code_too = name == folded or len(name) == 2
        return _Meanings(folded, _table().get(folded) if is_code_too else None, concept)
    return _Meanings(folded, _natural(folded), None)


def _natural(name: str) -> Language | None:
    """A code outside ISO 639-2 counts as its macrolanguage: Egyptian Arabic is Arabic."""
    table, tag = _table(), _PATTERNS.tag.fullmatch(name)
    if name in table or not tag:
        variety = _PATTERNS.variety.fullmatch(name)
        return table.get(name) or (table.get(variety[1] or variety[2]) if variety else None)
    from langcodes.data_dicts import ALL_SCRIPTS, MACROLANGUAGES

    code, script = tag.groups()
    # A bare `nan` is a spreadsheet's empty cell more often than it is Min Nan.
    if name == "nan" or (script and script.title() not in ALL_SCRIPTS):
        return None
    return table.get(code) or table.get(MACROLANGUAGES.get(code, ""))


@cache
def _table() -> dict[str, Language]:
    by_code: dict[str, Language] = {}
    by_name: dict[str, Language] = {}
    for code, *names in rows("data/languages.tsv", "\t"):
        iri = f"http://id.loc.gov/vocabulary/iso639-{1 if len(code) == 2 else 2}/{code}"
        by_code[code] = Language(code, names[0], iri)
        by_name |= {name.casefold(): by_code[code] for name in names}
    # A code wins over a name: `ga` is Irish, not Ga.
    return by_name | by_code
