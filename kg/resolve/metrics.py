"""The measures that a `metric.name` lists. None of them is taken for the headline one."""

import re
from functools import lru_cache

from kg.resolve.concepts import listed, named
from kg.resolve.entities import Concept
from kg.resolve.rules import ConceptRule

_LONGEST_TEXT = 1000
_REMARK = re.compile(r"\(([^()]*)\)")
_CLAUSE_END = re.compile(r";|\. ")
_EXPLANATION = re.compile(r":| -- | [—–-] |—")
_JOINT = re.compile(r",|\s(?:and|or|plus|&|\+|/)\s")
_FILLER = re.compile(r"^(?:(?:and|or|plus|also|with|both) )+|(?: (?:is|are))?(?: also)? reported$", re.I)
_AVERAGING = re.compile(
    r"^(?:(?:harmonic|unweighted|weighted|mean|average|overall|zero-shot|few-shot) )+", re.I
)
_SCOPE = re.compile(r" (?:on|for|across|over|per|against|averaged|via|using|under|vs\.?) ", re.I)
# `mean of accuracy and F1` is one figure, and lists nothing.
_COMPOSITE = re.compile(
    r"\b(?:mean|average|sum|product|combination|composite|not|no|than)\b(?: of\b|$)", re.I
)
_ADDITION = re.compile(r"^and\b|\balso\b")
_DENIAL = re.compile(r"\b(?:not|no|never|rather than|instead of)\b", re.I)
_PROSE = re.compile(
    r"(?<![\w-])(?:the|an?|of|on|in|is|are|as|by|to|for|with|per|across|over|from|each)\b"
    r"|\b(?:varies|see|depends|averaged|reported|specific|dependent|metrics?|unknown|none)\b",
    re.I,
)
_NAME_ENDING = re.compile(r"\b(?:rate|score|accuracy|error|f1|precision|recall|correlation|index)$", re.I)
_IDENTIFIER = re.compile(r"(?=[A-Za-z])(?=.*[_@]|.+[A-Z0-9])\S+")
# Measures that take a parameter: pass@1, nDCG@10, ROUGE-2, BLEU-4.
_AT_K = re.compile(r"(pass|avg|maj|cons|recall|precision|ndcg|mrr|map|hits?)(?: ?@ ?|[_ -]at[_ -])([0-9]+|k)")
_N_GRAM = re.compile(r"(rouge|bleu)[_ -]?([1-4])")
_SHARED_STEM = re.compile(r"(rouge[_ -]?|bleu[_ -]?|[a-z]+@)((?:\w{1,4}/)+\w{1,4})", re.I)
_STEM_LABELS = {"ndcg": "nDCG", "mrr": "MRR", "map": "mAP"}
_TOO_GENERAL = {"score", "rate", "mean", "average", "overall", "aggregate", "composite", "index", "error"}


@lru_cache(maxsize=4096)
def measures_of(name: str) -> tuple[Concept, ...]:
    """The measures in the order stated; none where the text only describes one."""
    if len(name) > _LONGEST_TEXT:
        return ()
    text = " ".join(name.split())
    if whole := _known(text):
        return (whole,)
    remarks = _REMARK.findall(text)
    for _ in range(3):
        text = _REMARK.sub("", text)
    found = [measure for clause in _CLAUSE_END.split(text) for measure in _clause(clause)]
    is_heading = len(found) < 2 and not any(_known(measure.label) for measure in found)
    for remark in remarks:
        parts = _parts(remark.partition(";")[0])
        adds = bool(_ADDITION.search(remark))
        known = [measure for part in parts if (measure := _known(_SCOPE.split(part)[0] if adds else part))]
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
    if match := _AT_K.fullmatch(folded[:30]):
        return Concept(
            f"{match[1]}-at-{match[2]}",
            f"{_STEM_LABELS.get(match[1], match[1])}@{match[2]}",
            ConceptRule.WITH_PARAMETER,
        )
    if match := _N_GRAM.fullmatch(folded):
        return Concept(f"{match[1]}-{match[2]}", f"{match[1].upper()}-{match[2]}", ConceptRule.WITH_PARAMETER)
    return listed("metrics", name)


def _parts(clause: str) -> list[str]:
    parts: list[str] = []
    for piece in _JOINT.split(clause):
        part = _FILLER.sub("", piece.strip(" ."))
        if match := _SHARED_STEM.fullmatch(part):
            parts += [match[1] + ending for ending in match[2].split("/")]
        elif "/" in part and all(map(_known, part.split("/"))):
            parts += part.split("/")
        elif part:
            parts.append(part)
    return parts


def _clause(clause: str) -> list[Concept]:
    parts = _parts(_EXPLANATION.split(clause, maxsplit=1)[0])
    found = []
    for part in parts:
        head = _SCOPE.split(part, maxsplit=1)[0]
        if _COMPOSITE.search(part) or _DENIAL.search(part):
            break
        if measure := _known(part) or _known(head) or _known(_AVERAGING.sub("", head)):
            found.append(measure)
        elif _PROSE.search(part):
            break
        elif len(parts) == 1 or _NAME_ENDING.search(part) or _IDENTIFIER.fullmatch(part):
            measure = None if "/" in part or len(part.split()) > 4 else named("metrics", part, most_words=6)
            if measure and measure.key not in _TOO_GENERAL:
                found.append(_known(measure.label) or measure)
    return found
