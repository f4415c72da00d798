"""The measures that a `metric.name` lists. None of them is taken for the headline one."""

from functools import lru_cache

from kg.resolve.concepts import listed, named
from kg.resolve.entities import Concept
from kg.resolve.rules import ConceptRule
from kg.resolve.vocabulary import patterns, word_lists

_LONGEST_TEXT = 1000
_WORDS = word_lists("data/metrics")
_PATTERNS = patterns("data/metrics")
_STEM_LABELS = {"ndcg": "nDCG", "mrr": "MRR", "map": "mAP"}


@lru_cache(maxsize=4096)
def measures_of(name: str) -> tuple[Concept, ...]:
    """The measures in the order stated; none where the text only describes one."""
    if len(name) > _LONGEST_TEXT:
        return ()
    text = " ".join(name.split())
    if whole := _known(text):
        return (whole,)
    remarks = _PATTERNS.remark.findall(text)
    for _ in range(3):
        text = _PATTERNS.remark.sub("", text)
    found = [measure for clause in _PATTERNS.clause_end.split(text) for measure in _clause(clause)]
    is_heading = len(found) < 2 and not any(_known(measure.label) for measure in found)
    for remark in remarks:
        parts = _parts(remark.partition(";")[0])
        adds = bool(_PATTERNS.addition.search(remark))
        names = (_PATTERNS.scope.split(part)[0] if adds else part for part in parts)
        known = list(filter(None, map(_known, names)))
        if is_heading and len(known) == len(parts) > 1:
            # `overlap (exact_match, rouge_l)`: the words before the list are no measure.
            found, is_heading = known, False
        elif len(known) == len(parts) and (len(known) > 1 or adds):
            found += known
    return tuple(dict.fromkeys(found))


def measure_named(name: str) -> Concept | None:
    """The one measure with exactly this name."""
    return _known(name) or named("metrics", name)


def _known(name: str) -> Concept | None:
    folded = name.strip().casefold()
    if match := _PATTERNS.at_k.fullmatch(folded[:30]):
        label = f"{_STEM_LABELS.get(match[1], match[1])}@{match[2]}"
        return Concept(f"{match[1]}-at-{match[2]}", label, ConceptRule.WITH_PARAMETER)
    if match := _PATTERNS.n_gram.fullmatch(folded):
        return Concept(f"{match[1]}-{match[2]}", f"{match[1].upper()}-{match[2]}", ConceptRule.WITH_PARAMETER)
    return listed("metrics", name)


def _parts(clause: str) -> list[str]:
    parts: list[str] = []
    for piece in _PATTERNS.joint.split(clause):
        part = _PATTERNS.filler.sub("", piece.strip(" ."))
        if match := _PATTERNS.shared_stem.fullmatch(part):
            parts += [match[1] + ending for ending in match[2].split("/")]
        elif "/" in part and all(map(_known, part.split("/"))):
            parts += part.split("/")
        elif part:
            parts.append(part)
    return parts


def _clause(clause: str) -> list[Concept]:
    parts = _parts(_PATTERNS.explanation.split(clause, maxsplit=1)[0])
    found = []
    for part in parts:
        head = _PATTERNS.scope.split(part, maxsplit=1)[0]
        if _PATTERNS.composite.search(part) or _PATTERNS.denial.search(part):
            break
        if measure := _known(part) or _known(head) or _known(_PATTERNS.averaging.sub("", head)):
            found.append(measure)
        elif _PATTERNS.prose.search(part):
            break
        elif len(parts) == 1 or _PATTERNS.name_ending.search(part) or _PATTERNS.identifier.fullmatch(part):
            measure = None if "/" in part or len(part.split()) > 4 else named("metrics", part, most_words=6)
            if measure and measure.key not in _WORDS.too_general:
                found.append(_known(measure.label) or measure)
    return found
