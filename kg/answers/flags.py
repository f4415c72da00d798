"""What speaks against a benchmark, and the evidence for it. The audit and the suite both go by this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kg.answers.profiles import UNKNOWN, Profile, Profiles
from kg.mapping.stated import day_bounds
from kg.queries import Parameter
from kg.terms import text_of
from kg.vocab import BKG, DCT

# A benchmark with one of these flags is weak: an audit looks for a replacement.
WEAK = frozenset(
    ("high-risk", "high-risk-parent", "saturated", "superseded", "retired", "before-cutoff", "licence")
)
# One with any of these is never picked for a suite, nor suggested as a replacement.
UNFIT = WEAK | {"cutoff-uncertain", "release-unknown", "proposed"}
_CUTOFF = Parameter("The cutoff", "date", "", None, end="last")


@dataclass(frozen=True)
class Flag:
    """`evidence` holds the words of the record `record`, whose IRI is `source`, as of `date`."""

    code: str
    verdict: str
    evidence: str | None = None
    record: str | None = None
    source: str | None = None
    date: str | None = None


class Conditions(NamedTuple):
    """`cutoff` is a model's training cutoff: a day, or the year or month that a source gives."""

    cutoff: str | None = None
    commercial: bool = False

    @classmethod
    def given(cls, cutoff: object, commercial: bool) -> "Conditions":
        """A user's year or month means its last day, as it does in the library queries."""
        return cls(None if cutoff is None else text_of(_CUTOFF.terms(str(cutoff), str)[0]), commercial)


def flag_codes(profiles: Profiles, profile: Profile, conditions: Conditions) -> list[str]:
    holds = {
        "high-risk": profile.risk == "high",
        "high-risk-parent": profiles.risky_ancestor(profile) is not None,
        "saturated": "saturated" in (profile.saturation, profile.status),
        "superseded": profile.status == "superseded",
        "retired": profile.status == "deprecated" or profile.disposition == "historical",
        _release_code(profile.released, conditions.cutoff): True,
        "licence": conditions.commercial and profile.commercial_use != "allowed",
        "unverified": profile.disposition == "unverified",
        "proposed": profile.status == "proposed",
        "risk-unknown": profile.risk == UNKNOWN,
        "saturation-unknown": profile.saturation == UNKNOWN and profile.status != "saturated",
    }
    return [code for code, is_true in holds.items() if code and is_true]


def flags_of(profiles: Profiles, profile: Profile, conditions: Conditions) -> Iterator[Flag]:
    for code in flag_codes(profiles, profile, conditions):
        witness = (code == "high-risk-parent" and profiles.risky_ancestor(profile)) or profile
        sentences, date = _evidence(profiles, code, witness, conditions)
        yield from_record(profiles, witness.id, code, sentences, date)


def predecessor_flags(profiles: Profiles, profile: Profile) -> Iterator[Flag]:
    """A successor often exists to escape its predecessor's contamination, so this flag makes nothing weak."""
    risky = next((one for one in profile.predecessors if profiles[one].risk == "high"), None)
    if risky and profile.risk != "high" and not profiles.risky_ancestor(profile):
        verdict = f"It succeeds {risky}, whose risk is high. Check whether it keeps any of those items."
        note = profiles.build.benchmark(risky).node(BKG.contaminationAssessment).text(BKG.note)
        yield from_record(profiles, risky, "high-risk-predecessor", [verdict, note])


def from_record(
    profiles: Profiles, record_id: str, code: str, sentences: Iterable[str | None], date: str | None = None
) -> Flag:
    """The first sentence is the verdict. With no date of its own, it has that of the record's research."""
    benchmark = profiles.build.benchmark(record_id)
    record = benchmark.node(BKG.record)
    verdict, *evidence = (" ".join(sentence.split()) for sentence in sentences if sentence)
    date = date or record.text(BKG.researched) or record.text(BKG.reviewed)
    return Flag(code, verdict, " ".join(evidence) or None, record_id, benchmark.iri, date)


def _release_code(released: str | None, cutoff: str | None) -> str:
    if cutoff is None:
        return ""
    if released is None:
        return "release-unknown"
    first, last = map(text_of, day_bounds(released))
    if first > text_of(day_bounds(cutoff)[1]):
        return ""
    # As text, 2024-04-20 is not before the cutoff 2024-04, and 2024-03-31 is.
    return "before-cutoff" if last <= cutoff else "cutoff-uncertain"


def _evidence(
    profiles: Profiles, code: str, profile: Profile, conditions: Conditions
) -> tuple[list[str | None], str | None]:
    """The sentences, and their own date if they have one."""
    benchmark = profiles.build.benchmark(profile.id)
    if code in ("saturated", "saturation-unknown"):
        assessment = benchmark.node(BKG.saturationAssessment)
        top = assessment.text(BKG.topScore)
        verdict = "It is saturated." if code == "saturated" else "Whether it is saturated is not known."
        sentences = [verdict, top and f"The top score is {top}.", assessment.text(BKG.note)]
        return sentences, assessment.text(BKG.asOf)
    if "risk" in code:
        verdict = {
            "high-risk": "Its risk of contamination is high.",
            "high-risk-parent": f"It is a member or a variant of {profile.id}, whose risk is high.",
            "risk-unknown": "Its risk of contamination is not known, which does not make it low.",
        }[code]
        return [verdict, benchmark.node(BKG.contaminationAssessment).text(BKG.note)], None
    if code == "licence":
        statement = benchmark.node(BKG.dataset).text(DCT.rights)
        if not statement:
            return ["No licence is stated for its data, and that is no permission."], None
        verdict = "forbids" if profile.commercial_use == "forbidden" else "does not plainly allow"
        return [f"The licence of its data {verdict} commercial use.", f"It reads: “{statement}”"], None
    reasons = benchmark.node(BKG.record).texts(BKG.dispositionReason)
    successors = ", ".join(
        one if profiles[one].has_record else f"{one} (no record)" for one in profile.successors
    )
    release = f"It was released in {profile.released}"
    by_code: dict[str, list[str | None]] = {
        "superseded": [f"It is superseded by {successors or 'a benchmark that the record does not name'}."],
        "retired": [f"It is {'deprecated' if profile.status == 'deprecated' else 'historical'}.", *reasons],
        "unverified": ["Its results could not be verified.", *reasons],
        "proposed": ["It is proposed, and not yet in use."],
        "before-cutoff": [f"{release}, by the training cutoff {conditions.cutoff}."],
        "cutoff-uncertain": [f"{release}, which may be before the training cutoff {conditions.cutoff}."],
        "release-unknown": [f"It has no release date to hold against the cutoff {conditions.cutoff}."],
    }
    return by_code[code], None
