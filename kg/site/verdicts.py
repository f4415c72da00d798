"""The four verdicts on a benchmark, in words and tones. What is not known never gets the tone `good`."""

from functools import cache
from typing import NamedTuple

from kg.site.glossary import definition
from kg.store import Node
from kg.vocab import BKG, DCT, SKOS, concept

TONES = {
    "status": {
        "active": "good",
        "proposed": "caution",
        "saturated": "bad",
        "superseded": "bad",
        "deprecated": "bad",
    },
    "risk": {"low": "good", "medium": "caution", "high": "bad"},
    "saturation": {"open": "good", "watch": "caution", "saturated": "bad"},
}
_NOT_KNOWN = {
    "status": "It may or may not be in use.",
    "risk": "Models may have seen the items. This is not low risk.",
    "saturation": "It may or may not be used up.",
}
_COMMERCIAL_USE = {"allowed": "Commercial use is allowed.", "forbidden": "No commercial use."}


class Verdict(NamedTuple):
    scheme: str
    label: str
    tone: str
    meaning: str


@cache
def verdict(scheme: str, value: str | None) -> Verdict:
    """`value` is a notation of the closed list `scheme`, or None where the record is silent."""
    if value is None or value not in TONES[scheme]:
        return Verdict(scheme, "Unknown" if value else "Not stated", "unknown", _NOT_KNOWN[scheme])
    return Verdict(scheme, value.capitalize(), TONES[scheme][value], definition(concept(scheme, value)))


def licence_verdict(dataset: Node) -> Verdict:
    status, use = dataset.node(BKG.licenceStatus), dataset.notation(BKG.commercialUse) or ""
    spdx = dataset.notation(DCT.license)
    has_unread_words = bool(dataset.text(BKG.wordsNotUnderstood))
    if not spdx and status.text(SKOS.notation) in (None, "unstated"):
        if has_unread_words:
            return Verdict("licence", "Unclear", "unknown", "Read the statement before you use it.")
        return Verdict("licence", "Not stated", "unknown", "No licence is stated for the data.")
    meaning = _COMMERCIAL_USE.get(use, "Read the terms before you use it.")
    tone = "good" if spdx and use == "allowed" else "caution"
    return Verdict("licence", spdx or status.label.capitalize(), tone, meaning)


def verdicts(benchmark: Node) -> dict[str, Verdict]:
    return {
        "Status": verdict("status", benchmark.notation(BKG.status)),
        "Contamination risk": verdict("risk", benchmark.notation(BKG.risk)),
        "Saturation": verdict("saturation", benchmark.notation(BKG.saturation)),
        "Data licence": licence_verdict(benchmark.node(BKG.dataset)),
    }
