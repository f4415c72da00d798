"""The four verdicts on a benchmark, in words and tones. What is not known never gets the tone `good`."""

from functools import cache
from typing import NamedTuple

from kg.describe.entries import UNCLEAR, licence_name
from kg.describe.facts import NOT_STATED
from kg.site.glossary import defined, definition
from kg.store import Node
from kg.vocab import BKG, DCT, concept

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
_NO_LICENCE = {
    UNCLEAR: "Read the statement before you use it.",
    NOT_STATED: "No licence is stated for the data.",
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


@cache
def licence_verdict(licence: str, use: str | None) -> Verdict:
    """`licence` is as `licence_name` gives it, and `use` is the notation of the commercial use."""
    label = (
        licence.capitalize() if licence in _NO_LICENCE or defined(concept("licence", licence)) else licence
    )
    if licence in _NO_LICENCE:
        return Verdict("licence", label, "unknown", _NO_LICENCE[licence])
    meaning = _COMMERCIAL_USE.get(use or "", "Read the terms before you use it.")
    return Verdict("licence", label, "good" if use == "allowed" else "caution", meaning)


def verdicts(benchmark: Node) -> dict[str, Verdict]:
    dataset = benchmark.node(BKG.dataset)
    licence = licence_name(
        dataset.notation(DCT.license),
        dataset.notation(BKG.licenceStatus),
        bool(dataset.text(BKG.wordsNotUnderstood)),
    )
    return {
        "Status": verdict("status", benchmark.notation(BKG.status)),
        "Contamination risk": verdict("risk", benchmark.notation(BKG.risk)),
        "Saturation": verdict("saturation", benchmark.notation(BKG.saturation)),
        "Data licence": licence_verdict(licence, dataset.notation(BKG.commercialUse)),
    }
