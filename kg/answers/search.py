"""Is there a benchmark for this? A ranked search that knows synonyms and forgives a typo.

kg/site/assets/ranking.js is the same search for a browser, and a test holds the two to the same answers.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from os.path import commonprefix
from typing import TYPE_CHECKING, Any, NamedTuple

from kg.answers.frames import data_frame
from kg.answers.search_index import (
    FIELDS,
    LIMITS,
    QUALITY,
    SEPARATOR,
    Field,
    SearchIndex,
    english,
    key_of,
    words_of,
)
from kg.describe.entries import Entry
from kg.errors import UsageError

if TYPE_CHECKING:
    import pandas as pd

# The fields in which the whole search can be a benchmark's exact name, the surest first.
_NAME_FIELDS = [place for place, field in enumerate(FIELDS) if field.kind == "name"]


class Hit(NamedTuple):
    """`licence` is the data's SPDX id, or a word for why it has none. What is not known is `unknown`."""

    benchmark: str
    name: str
    why: str
    licence: str
    commercial_use: str
    risk: str
    saturation: str
    status: str
    category: str
    summary: str


@dataclass(frozen=True)
class SearchResult:
    """`rows` are the best of `total` matches. `notes` tell of a corrected typo and of unmatched words."""

    rows: list[Hit]
    total: int
    notes: list[str]

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def to_dict(self) -> dict[str, Any]:
        """What `kg search --format json` prints."""
        return {"total": self.total, "notes": self.notes, "rows": [row._asdict() for row in self.rows]}

    def to_pandas(self) -> "pd.DataFrame":
        return data_frame(Hit._fields, self.rows)


class _Match(NamedTuple):
    """Where a benchmark holds a term best: the place in `FIELDS`, and the pattern that is in its key."""

    score: int
    field: int
    pattern: str


_Matches = dict[int, _Match]


def search(index: SearchIndex, query: str, limit: int | None = None) -> SearchResult:
    """The benchmarks that fit every word. If none does, those that fit the most, and at least half."""
    if not query.strip():
        raise UsageError("Give some words to search for, as in: medical question answering.")
    if len(query) > LIMITS["characters"]:
        raise UsageError(f"A search may be {LIMITS['characters']} characters long. Give fewer words.")
    if limit is not None and limit < 1:
        raise UsageError(f"The limit must be 1 or more, not {limit}.")
    words, notes = words_of(query).split(), []
    matches: dict[str, _Matches] = {}
    named = _named(index, words)
    for term in _terms(words, keep_filler=bool(named)):
        found = _matches(index, term)
        if not (found or named) and (meant := _correction(index, term)) and (found := _matches(index, meant)):
            notes.append(f"Nothing has “{term}”, so this is for “{meant}”.")
            words, term = [meant if word == term else word for word in words], meant
        matches[term] = found
    named = _named(index, words) if notes else named
    counts = Counter(number for found in matches.values() for number in found)
    most = len(matches) if named else max([*counts.values(), (len(matches) + 1) // 2])
    fitting = {*named, *(number for number, count in counts.items() if count == most)}
    if fitting and most < len(matches):
        notes.append("No benchmark fits every word. These fit the most.")
    phrase = [_matches(index, " ".join(matches))] if len(matches) > 1 else []
    ranked = _ranked(index, fitting, named, [*matches.values(), *phrase])
    rows = []
    for number in ranked[:limit]:
        reasons = [
            _reason(index, number, found[number]) if number in found else f"not “{term}”"
            for term, found in ({"": named} if number in named else matches).items()
        ]
        rows.append(_hit(index.entries[number], "; ".join(dict.fromkeys(reasons))))
    return SearchResult(rows, len(ranked), notes)


def on_topic(index: SearchIndex, topic: str) -> dict[str, str]:
    """The benchmarks that are about a topic, each with the reason. This is stricter than a search.

    Every word must fit, with no typo. A summary counts only where no name, category or tag has the word.
    """
    terms = _terms(words_of(topic[: LIMITS["characters"]]).split(), keep_filler=False)
    matches = [_about(index, term) for term in terms]
    return {
        index.entries[number].id: ", ".join(dict.fromkeys(_reason(index, number, m[number]) for m in matches))
        for number in (matches[0] if matches else ())
        if all(number in found for found in matches)
    }


def respelt(index: SearchIndex, topic: str) -> str | None:
    """The topic without its typos, if it has any."""
    words = words_of(topic[: LIMITS["characters"]]).split()
    meant = [word if _about(index, word) else _correction(index, word) or word for word in words]
    return " ".join(meant) if meant != words else None


def _about(index: SearchIndex, term: str) -> _Matches:
    found = _matches(index, term, ("name", "alias", "category", "topic", "content"), QUALITY["start"])
    if any(FIELDS[match.field].kind == "category" for match in found.values()):
        # Beside the category, only a tag that is the word itself counts: clinical coding is not coding.
        tags = {f"{SEPARATOR}{word}{SEPARATOR}" for word in (term, *_synonyms(term))}
        return {
            number: match
            for number, match in found.items()
            if FIELDS[match.field].kind == "category"
            or any(tag in keys[number] for tag in tags for keys in index.keys_of("topic"))
        }
    return found or _matches(index, term, ("summary",), QUALITY["synonym"])


def _ranked(index: SearchIndex, fitting: set[int], named: _Matches, matches: list[_Matches]) -> list[int]:
    """By name first, and then by score. A term counts for more the fewer benchmarks have it."""
    scores: Counter[int] = Counter()
    for found in filter(None, matches):
        rarity = (len(index.entries) // len(found)).bit_length()
        scores.update({number: rarity * match.score for number, match in found.items()})
    return sorted(fitting, key=lambda n: (-named[n].score if n in named else 0, -scores[n], n))


def _terms(words: list[str], keep_filler: bool) -> list[str]:
    """The words, less the filler. A phrase that has synonyms stays whole."""
    phrases = {phrase for row in english()["synonyms"] for phrase in row}
    terms, start = [], 0
    while start < len(words):
        longer = (" ".join(words[start : start + size]) for size in range(LIMITS["longest_phrase"], 1, -1))
        terms.append(next((phrase for phrase in longer if phrase in phrases), words[start]))
        start += terms[-1].count(" ") + 1
    meaningful = [term for term in terms if keep_filler or term not in english()["filler"]]
    return list(dict.fromkeys(meaningful or terms))


def _synonyms(term: str) -> list[str]:
    return [other for row in english()["synonyms"] if term in row for other in row if other != term]


def _patterns(term: str, field: Field) -> list[tuple[str, int]]:
    """What to look for in this field's keys, with its quality, the best first."""
    synonyms = _synonyms(term)
    if field.kind == "category":
        return [(f" {word} ", QUALITY["word"]) for word in (term, *synonyms)]
    if field.kind == "publisher":
        # A word with synonyms is a topic, and says little in a name such as Institute of Science.
        return [(f" {term}", QUALITY["inside" if synonyms else "word"])]
    patterns = [(f" {term} ", QUALITY["word"])]
    forms = [term]
    if field.kind == "topic":
        patterns += [(f" {word} ", QUALITY["synonym"]) for word in synonyms]
        for ending, replacement in english()["endings"]:
            if match := re.match(ending, term):
                forms.append(replacement.replace("$1", match[1]))
    patterns += [(f" {form}", QUALITY["start"]) for form in forms]
    # Chinese and Japanese put no space between words.
    inside = [form for form in forms if len(form) >= LIMITS["shortest_inside"] or not form.isascii()]
    if field.kind == "name" and not inside and len(term) > 1:
        inside = [f"{term} "]
    return patterns + [(form, QUALITY["inside"]) for form in inside]


def _matches(index: SearchIndex, term: str, labels: Collection[str] = (), least_quality: int = 0) -> _Matches:
    """By a benchmark's place in the index. Of equal matches, the first field's is kept."""
    best: _Matches = {}
    for place, field in enumerate(FIELDS):
        for pattern, quality in _patterns(term, field):
            if quality < least_quality or (labels and field.label not in labels):
                continue
            match = _Match(quality * field.weight, place, pattern)
            for number in [number for number, key in enumerate(index.keys[place]) if pattern in key]:
                if number not in best or match.score > best[number].score:
                    best[number] = match
    return best


def _named(index: SearchIndex, words: list[str]) -> _Matches:
    """The benchmarks whose name or alias is the whole search, whose name begins so, or whose task it is."""
    joined = "".join(words)
    named: _Matches = {}
    ways = [(place, f"{SEPARATOR}{joined}{SEPARATOR}") for place in _NAME_FIELDS]
    ways.insert(-1, (0, f"{SEPARATOR}{joined}"))
    for score, (place, pattern) in enumerate(reversed(ways) if joined else (), start=1):
        match = _Match(score, place, pattern)
        named |= {number: match for number, key in enumerate(index.keys[place]) if pattern in key}
    return named


def _correction(index: SearchIndex, term: str) -> str | None:
    """The commonest word that is one typo away. A digit is never changed: 2023 is no typo for 2024."""
    listed = [word for row in english()["synonyms"] for word in row]
    if len(term) < LIMITS["shortest_typo"] or not term.isascii() or term in listed:
        return None
    known = Counter(listed)
    for keys in index.keys:
        known.update("".join(keys).replace(SEPARATOR, " ").split())
    digits = re.sub("[^0-9]", "", term)
    near = [
        word
        for word in known
        if abs(len(word) - len(term)) < 2
        and word.isascii()
        and _one_typo_apart(word, term)
        and re.sub("[^0-9]", "", word) == digits
    ]
    return min(near, key=lambda word: (-known[word], word), default=None)


def _one_typo_apart(one: str, other: str) -> bool:
    """A letter added, dropped or changed, or two letters swapped."""
    same = len(commonprefix([one, other]))  # noqa: RUF071 (these are no paths)
    one, other = one[same:], other[same:]
    swapped = one[1:2] + one[:1] + one[2:]
    return one != other and (one[1:] in (other, other[1:]) or other[1:] == one or swapped == other)


def _reason(index: SearchIndex, number: int, match: _Match) -> str:
    """The field, with the text that matched; of a long text, only the words that did."""
    field = FIELDS[match.field]
    if match.field == 0:
        return field.label
    texts = index.texts[number][match.field]
    text = next(text for text in texts if match.pattern in key_of([text], field))
    if len(text.split(" ")) > LIMITS["longest_quote"] and field.kind != "name":
        key = f" {words_of(text)} "
        start = key.index(match.pattern)
        end = start + len(match.pattern.rstrip())
        text = key[key.rindex(" ", 0, start + 1) + 1 : key.index(" ", end)]
    return f"{field.label} “{text}”"


def _hit(entry: Entry, why: str) -> Hit:
    commercial, risk, saturation, status = (
        verdict or "unknown" for verdict in (entry.commercial, entry.risk, entry.saturation, entry.status)
    )
    status = f"{status}, {entry.disposition}" if entry.disposition else status
    return Hit(
        entry.id,
        entry.name,
        why,
        entry.licence,
        commercial,
        risk,
        saturation,
        status,
        entry.category,
        entry.summary,
    )
