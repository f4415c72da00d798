"""The kinds of word that names are made of, and the shapes of names that follow from them."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

DATA = Path(__file__).parent / "data"

_NOT_A_LETTER = re.compile(r"[\W_]+")
_DOTTED = re.compile(r"(?<=\b[a-z])\.(?=[a-z]\b)")
_SPELLINGS = {
    "centre": "center",
    "laboratory": "lab",
    "laboratories": "labs",
    "univ": "university",
    "dept": "department",
    "organisation": "organization",
}
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?){1,3}|[A-Z]")


@cache
def _lists() -> dict[str, frozenset[str]]:
    table = tomllib.loads((DATA / "words.toml").read_text("utf-8"))
    return {kind: frozenset(word.replace("_", " ") for word in text.split()) for kind, text in table.items()}


def is_a(kind: str, word: str) -> bool:
    """Whether `word`, already folded, is in that list of `data/words.toml`."""
    return word in _lists()[kind]


def has_a(kind: str, name: str) -> bool:
    return not _lists()[kind].isdisjoint(fold(name).split())


@lru_cache(maxsize=16384)
def plain(text: str) -> str:
    """Lower-case words with no accents or punctuation."""
    text = text.casefold()
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = _DOTTED.sub("", text).replace("&", " and ").replace("'", "").replace("’", "")
    return _NOT_A_LETTER.sub(" ", text).strip()


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """What the spellings of one name have in common."""
    text = plain(name).replace("artificial intelligence", "ai")
    words = [_SPELLINGS.get(word, word) for word in text.split() if word not in ("the", "at")]
    while len(words) > 1 and is_a("legal_forms", words[-1]):
        words.pop()
    return " ".join(words) or text


def is_university(name: str) -> bool:
    return has_a("university", name) or "institute of technology" in fold(name) or "academy of" in fold(name)


def is_unit(name: str) -> bool:
    """A lab, group or department: the kind of body that is part of another."""
    words = fold(name).split()
    if not words or is_university(name) != (words[0] == "college" and len(words) > 1):
        return False
    return has_a("unit", name) or words[0] in ("institute", "college") or words[-1].endswith(("lab", "nlp"))


def looks_like_a_body(name: str) -> bool:
    last = plain(name).rpartition(" ")[2]
    named_so = has_a("body", name) or has_a("unit", name) or has_a("university", name)
    return (
        named_so or (" " in name and is_a("legal_forms", last)) or name.endswith(("AI", ".ai", "Lab", "NLP"))
    )


def is_generic(name: str) -> bool:
    """Whether many bodies could have this name, as with "Department of Computer Science"."""
    kinds = ("topic", "unit", "body", "connectors")
    return all(
        word in ("and", "for") or any(is_a(kind, word) for kind in kinds) for word in fold(name).split()
    )


def is_nameless(name: str) -> bool:
    """Whether a unit's name means nothing without its university's: "NLP Group", "School of Law"."""
    parts = fold(name).split()
    is_a_faculty = not {"department", "school", "faculty", "college"}.isdisjoint(parts)
    return is_generic(name) and (len(parts) <= 2 or is_a_faculty)


def could_be_a_person(name: str) -> bool:
    words = name.split()
    capitalised = all(word[0].isupper() or is_a("particles", word) for word in words)
    return (
        2 <= len(words) <= 5
        and capitalised
        and not any(c.isdigit() for c in name)
        and not looks_like_a_body(name)
        and not has_a("topic", name)
        and not name.startswith(("U.S.", "U.K."))
        and not any(len(word) > 2 and word.isupper() and word.isalpha() for word in words)
    )


def looks_like_a_person(name: str) -> bool:
    """Capitals alone are no evidence: a person's name has an initial, or a common given or family name."""
    if not could_be_a_person(name):
        return False
    words, folded = name.split(), plain(name).split()
    has_initial = any(_INITIALS.fullmatch(word) for word in words[:-1])
    return has_initial or (
        bool(folded) and (is_a("given_names", folded[0]) or is_a("family_names", folded[-1]))
    )


def abbreviates(short: str, name: str) -> bool:
    """Whether `short` is one word made of letters of `name`, in order, starting with its first."""
    letters, full = plain(short).replace(" ", ""), plain(name).removeprefix("the ")
    if " " in short or " " not in name or len(letters) < 2 or letters[0] != full[:1]:
        return False
    rest = iter(full)
    return sum(map(str.isupper, short)) > 1 and all(letter in rest for letter in letters if letter.isalpha())
