"""The audit: each claim is linked to its record, flagged, and held against the others."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kg.answers.audit.claims import Claim
from kg.answers.audit.reading import MOST_CLAIMS, ClaimReader
from kg.answers.audit.replacement import Replacements
from kg.answers.audit.report import Audit, AuditedClaim
from kg.answers.audit.standing import Standings
from kg.answers.flags import WEAK, Conditions, Flag, flags_of, from_record, predecessor_flags
from kg.answers.names import Match
from kg.answers.overlap import Overlaps
from kg.answers.profiles import Profiles
from kg.errors import UsageError
from kg.resolve.models import ModelId
from kg.resolve.protocols import ProtocolLinks, Setup, link_protocol
from kg.vocab import BKG, CITO

_MOST_OVERLAPS_NAMED = 3
_MOST_SOURCES = 3
_FILE_NAME = re.compile(
    r"(?:\.{0,2}|~)/\S*|.*\.(?:txt|md|markdown|html?|[ct]sv|xlsx?|jsonl?|ya?ml|eval|pdf)|\S+/", re.IGNORECASE
)


class _Linked(NamedTuple):
    claim: Claim
    match: Match
    protocols: list[ProtocolLinks]
    model: str | None  # where all of its scores are of one model


def names_or_files(profiles: Profiles, given: Iterable[str | os.PathLike[str]]) -> list[str | Path]:
    """Takes a string for a path if it looks like one, or if it exists and is no benchmark's name."""

    def is_path(text: str) -> bool:
        if "\n" in text or not text.strip():
            return False
        exists = os.path.exists(text)  # noqa: PTH110 (never raises)
        return bool(_FILE_NAME.fullmatch(text)) or (exists and not profiles.names.match(text).benchmark)

    return [one if isinstance(one, str) and not is_path(one) else Path(one) for one in given]


def audit(
    profiles: Profiles,
    given: Iterable[str | Path],
    *,
    cutoff: str | date | None = None,
    commercial: bool = False,
) -> Audit:
    """A string is a name or pasted text. Only a `Path` is read as a file, or as a folder of result files."""
    conditions, reader = Conditions.given(cutoff, commercial), ClaimReader(profiles.names)
    claims: list[Claim] = []
    for one in given:
        if isinstance(one, Path) and not os.path.lexists(one):
            raise UsageError(f"{one} does not exist. Give a file, or a benchmark's name.")
        claims += reader.read(one)
        if len(claims) > MOST_CLAIMS:
            raise UsageError(f"There are more than {MOST_CLAIMS:,} claims. Audit them in parts.")
    if not claims:
        raise UsageError('There is nothing to audit. Give names, such as "MMLU (5-shot)", or a file of them.')
    return _audited(profiles, [_link(profiles, claim) for claim in claims], conditions, reader.notes)


def audit_model(profiles: Profiles, scored: Iterable[str], cutoff: str | None) -> Audit:
    """One claim for each of the records on which a model has scores. `cutoff` is as its source states it."""
    known = (profiles[record_id].id for record_id in scored)
    claims = [Claim(profiles.build.benchmark(one).label, one) for one in dict.fromkeys(known)]
    linked = [_Linked(claim, Match(claim.name), [], None) for claim in claims]
    return _audited(profiles, linked, Conditions(cutoff), [])


def _audited(profiles: Profiles, linked: list[_Linked], conditions: Conditions, notes: list[str]) -> Audit:
    standings, overlaps = Standings(profiles.build), _overlaps(profiles, linked)
    replacements = cache(lambda conditions: Replacements(profiles, conditions))

    @cache
    def about(record_id: str, conditions: Conditions) -> AuditedClaim:
        profile, benchmark = profiles[record_id], profiles.build.benchmark(record_id)
        flags = (*flags_of(profiles, profile, conditions), *predecessor_flags(profiles, profile))
        is_weak = any(flag.code in WEAK for flag in flags)
        cited = benchmark.node(BKG.record).in_order(BKG.source, BKG.position)
        addresses = (source.node(CITO.hasCitedEntity).iri for source in cited)
        replacement = replacements(conditions).best_for(profile) if is_weak else None
        return AuditedClaim(
            "",
            profile.id,
            benchmark.label,
            profile.risk,
            profile.saturation,
            flags,
            replacement,
            replacements(conditions).why_none(profile) if is_weak and not replacement else None,
            sources=tuple(islice(filter(None, addresses), _MOST_SOURCES)),
        )

    audited = []
    for position, (claim, match, protocols, model) in enumerate(linked):
        scores = tuple(
            standings.of(*pair, links) for pair, links in zip(claim.scores, protocols, strict=True)
        )
        if match.benchmark is None:
            audited.append(replace(_unknown(profiles, claim, match), model=model, scores=scores))
            continue
        found = about(match.benchmark, conditions._replace(cutoff=conditions.cutoff or _stated_cutoff(claim)))
        part = [Flag("part", f"It covers only a part of {found.benchmark}.")] if match.scope == "part" else []
        flags = (*found.flags, *overlaps.get(position, ()), *part)
        audited.append(replace(found, claim=claim.text, model=model, flags=flags, scores=scores))
    stated = set() if conditions.cutoff else {_stated_cutoff(one.claim) for one in linked}
    stated_cutoffs = tuple(sorted(filter(None, stated)))
    return Audit(tuple(audited), conditions.cutoff, conditions.commercial, tuple(notes), stated_cutoffs)


def _link(profiles: Profiles, claim: Claim) -> _Linked:
    """A score knows its harness, subset and dataset, so it is linked more surely than its bare name."""
    linker, match = profiles.names.linker, profiles.names.match(claim.name)
    protocols = [link_protocol(score, Setup.of(run), linker) for run, score in claim.scores]
    links = [protocol.link for protocol in protocols]
    benchmarks = {link.benchmark for link in links}
    is_bare = not any(run.harness or score.dataset or score.subset for run, score in claim.scores)
    if len(benchmarks) == 1 and (links[0].benchmark or not is_bare):
        is_part = all(link.scope == "part" for link in links)
        match = Match(links[0].benchmark, "part" if is_part else "whole", match.candidates)
    models = {ModelId.of(run.model).text if run.model else None for run, _ in claim.scores}
    return _Linked(claim, match, protocols, models.pop() if len(models) == 1 else None)


def _stated_cutoff(claim: Claim) -> str | None:
    cutoffs = {run.model.training_cutoff if run.model else None for run, _ in claim.scores}
    return cutoffs.pop() if len(cutoffs) == 1 else None


def _unknown(profiles: Profiles, claim: Claim, match: Match) -> AuditedClaim:
    flags = [Flag("not-in-catalogue", "It is matched to no record, so nothing is known of it.")]
    if match.candidates:
        flags.append(Flag("ambiguous", f"The name fits {' and '.join(match.candidates)}. Give an id."))
    nearest = match.candidates or profiles.names.nearest(claim.name)
    return AuditedClaim(claim.text, flags=tuple(flags), nearest=nearest)


def _overlaps(profiles: Profiles, linked: Sequence[_Linked]) -> dict[int, list[Flag]]:
    """Claims about two models count nothing twice, so each model's claims are a list of their own."""
    lists: dict[str | None, Overlaps[int]] = defaultdict(lambda: Overlaps(profiles, with_succession=False))
    known = {position: one for position, one in enumerate(linked) if one.match.benchmark}
    for position, one in known.items():
        lists[one.model].add(position, profiles[one.match.benchmark or ""])
    flags = {}
    for position, one in known.items():
        profile = profiles[one.match.benchmark or ""]
        rivals = lists.values() if one.model is None else [lists[one.model], lists[None]]
        found = (found for rival in rivals for found in rival.of(profile) if found.other != position)
        if first := list(islice(found, _MOST_OVERLAPS_NAMED + 1)):
            named = [f"{linked[other].claim.text} ({reason})" for other, reason in first]
            listed = "; ".join(named[:_MOST_OVERLAPS_NAMED]) + (
                "; and more" if named[_MOST_OVERLAPS_NAMED:] else ""
            )
            flags[position] = [from_record(profiles, profile.id, "overlap", [f"It overlaps {listed}."])]
    return flags
