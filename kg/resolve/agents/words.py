"""The vocabularies in `data/`, and whether a name's words make it a university's, a lab's or a person's."""

import re
import unicodedata
from functools import cache, lru_cache

from kg.resolve.vocabulary import table

_NOT_A_LETTER = re.compile(r"[\W_]+")
_DOTTED = re.compile(r"(?<=\b[a-z])\.(?=[a-z]\b)")
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?){1,3}|[A-Z]")


@cache
def _words_of(kinds: tuple[str, ...]) -> frozenset[str]:
    lists = table("agents/data/words") | table("agents/data/places")
    return frozenset(word.replace("_", " ") for kind in kinds for word in lists[kind].split())


def is_a(word: str, *kinds: str) -> bool:
    """Whether a folded word is in one of these lists of `words.toml` or `places.toml`."""
    return word in _words_of(kinds)


def has_a(name: str, *kinds: str) -> bool:
    return not _words_of(kinds).isdisjoint(fold(name).split())


@lru_cache(maxsize=16384)
def plain(text: str) -> str:
    """Lower-case words with no accents or punctuation."""
    if not (text := text.casefold()).isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = _DOTTED.sub("", text).replace("&", " and ").replace("'", "").replace("’", "")
    return _NOT_A_LETTER.sub(" ", text).strip()


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """The form that all spellings of a name share. An unlisted organisation's IRI is made from it."""
    text = plain(name).replace("artificial intelligence", "ai")
    spellings = table("agents/data/words")["spellings"]
    words = [spellings.get(word, word) for word in text.split() if word not in ("the", "at")]
    while len(words) > 1 and is_a(words[-1], "legal_forms"):
        words.pop()
    return " ".join(words) or text


def place(name: str) -> str | None:
    """The usual name of a town, state or country: `USA` and `U.S.` are `united states`."""
    folded = fold(name).removesuffix(" campus")
    usual: str = table("agents/data/places")["other_names"].get(folded, folded)
    return usual if is_a(usual, "towns", "regions") and not has_legal_form(name) else None


def is_common(text: str) -> bool:
    return all(is_a(word, "function_words", "prose", "nobody", "topic") for word in plain(text).split())


def has_legal_form(name: str) -> bool:
    return " " in name and is_a(plain(name).rpartition(" ")[2], "legal_forms")


def is_university(name: str) -> bool:
    return has_a(name, "university") or "institute of technology" in fold(name) or "academy of" in fold(name)


def is_unit(name: str) -> bool:
    """Whether it names a lab, group or department: the kind of organisation that is part of another."""
    folded = fold(name)
    if is_university(name):
        return folded.startswith("college of ")
    return has_a(name, "unit") or folded.startswith("institute ") or folded.endswith(("lab", "nlp"))


def is_organisation(name: str) -> bool:
    endings = ("AI", ".ai", "Lab", "NLP")
    return has_a(name, "body", "unit", "university") or has_legal_form(name) or name.endswith(endings)


def is_generic(name: str) -> bool:
    """Whether many organisations could have this name, as with "Department of Computer Science"."""
    named = (word for word in fold(name).split() if word not in ("and", "for"))
    return all(is_a(word, "topic", "unit", "body", "connectors") for word in named)


def needs_a_parent(name: str) -> bool:
    """Whether a unit's name means nothing without its university's: "NLP Group", "School of Law"."""
    return is_generic(name) and (len(fold(name).split()) <= 2 or has_a(name, "faculties"))


def could_be_a_person(name: str) -> bool:
    words = name.split()
    return (
        2 <= len(words) <= 5
        and all(word[0].isupper() or is_a(word, "particles") for word in words)
        and not (is_organisation(name) or has_a(name, "topic") or name.startswith(("U.S.", "U.K.")))
        and not any(character.isdigit() for character in name)
        and not any(len(word) > 2 and word.isupper() and word.isalpha() for word in words)
    )


def is_person(name: str) -> bool:
    """Capitals alone are no evidence: a person's name has an initial, or a common given or family name."""
    words = plain(name).split() or [""]
    is_common_name = is_a(words[0], "given_names") or is_a(words[-1], "family_names")
    return could_be_a_person(name) and (is_common_name or any(map(_INITIALS.fullmatch, name.split()[:-1])))


def abbreviates(short: str, name: str) -> bool:
    """Whether `short` is one word made of letters of `name`, in order, starting with its first."""
    letters, full = plain(short).replace(" ", ""), plain(name).removeprefix("the ")
    if " " in short or " " not in name or len(letters) < 2 or letters[0] != full[:1]:
        return False
    rest = iter(full)
    return sum(map(str.isupper, short)) > 1 and all(letter in rest for letter in letters if letter.isalpha())


@lru_cache(maxsize=1024)
def without_works(name: str) -> str:
    """A name less the benchmark, harness or venue that ends it: "Google BIG-bench" is "Google"."""
    parts = name.split()
    while parts:
        endings = (n for n in (3, 2, 1) if is_a(plain(" ".join(parts[-n:])).removesuffix(" team"), "works"))
        is_filler = parts[-1].isdigit() or is_a(parts[-1], "connectors", "function_words")
        if not (length := next(endings, int(is_filler or is_a(plain(parts[-1]), "crowds")))):
            break
        del parts[-length:]
    return re.sub("-(?:led|run|[a-z]{3,}ed)$", "", " ".join(parts))
