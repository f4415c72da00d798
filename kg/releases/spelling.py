"""Whether one name is a corrected spelling of another."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

_FILLERS = frozenset(("the", "of", "for", "and", "inc", "ltd", "llc", "gmbh", "corp", "corporation"))
_SPELT_OUT = {
    **dict.fromkeys(("labs", "laboratory", "laboratories"), "lab"),
    "centre": "center",
    "univ": "university",
    "inst": "institute",
    "dept": "department",
}
_GENERIC = frozenset(
    ("ai", "research", "lab", "institute", "center", "group", "team", "project", "foundation")
)
# In a shorter word, one letter makes another name: Wei and Lei, Mark and Mary.
_SHORTEST_WITH_A_SLIP, _SHORTEST_WITH_A_WRONG_LETTER = 4, 6


@lru_cache(maxsize=1 << 14)
def words(name: str) -> tuple[str, ...]:
    """Without case, accents and punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", "".join(letters)))


def is_same_person(old: str, new: str) -> bool:
    """One word has a slip or was an initial, or the words are in another order."""
    before, after = words(old), words(new)
    if len(before) != len(after):
        return "".join(before) == "".join(after)
    differing = [(one, two) for one, two in zip(before, after, strict=True) if one != two]
    if len(differing) != 1 or len(before) == 1:
        return sorted(before) == sorted(after)
    short, long = sorted(differing[0], key=len)
    return _is_slip(short, long) or (len(short) == 1 and short.isascii() and long.startswith(short))


def person_keys(name: str) -> set[str]:
    """Two names that `is_same_person` accepts share one of these."""
    parts = words(name)
    but_one = (" ".join((*parts[:place], "*", *parts[place + 1 :])) for place in range(len(parts)))
    return {"".join(parts), " ".join(sorted(parts)), *(but_one if len(parts) > 1 else ())}


def is_same_organisation(old: str, new: str) -> bool:
    """One word has a slip, or the names differ only in abbreviations and legal forms."""
    before, after = _telling_words(old), _telling_words(new)
    if "".join(before) == "".join(after):
        return bool(before)
    return _differ_by_a_slip(before, after) or _differ_by_a_slip(words(old), words(new))


def _differ_by_a_slip(before: Sequence[str], after: Sequence[str]) -> bool:
    differing = [(one, two) for one, two in zip(before, after, strict=False) if one != two]
    return len(before) == len(after) and len(differing) == 1 and _is_slip(*differing[0])


def is_fuller_name(old: str, new: str) -> bool:
    """One name is the other with words such as Research added, or spells out its initials."""
    short, long = sorted((_telling_words(old), _telling_words(new)), key=len)
    if len(long) > 2 and short == ["".join(word[0] for word in long)]:
        return True
    return bool(set(short) - _GENERIC) and [w for w in long if w in short or w not in _GENERIC] == short


def _telling_words(name: str) -> list[str]:
    return [_SPELT_OUT.get(word, word) for word in words(name) if word not in _FILLERS]


def _is_slip(one: str, two: str) -> bool:
    """A letter is missing or wrong, or two have changed places."""
    length = max(len(one), len(two))
    if length < _SHORTEST_WITH_A_SLIP or not (one + two).isalpha():
        return False
    for _ in ("start", "end"):
        same = len(commonprefix([one, two]))  # noqa: RUF071 (these are no paths)
        one, two = one[same:][::-1], two[same:][::-1]
    if len(one) == len(two) == 1:
        return length >= _SHORTEST_WITH_A_WRONG_LETTER
    return len(one + two) == 1 or (len(one) == 2 and one == two[::-1])
