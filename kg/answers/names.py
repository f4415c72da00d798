"""Links names and scores to the records of a finished build, by the rules that the build itself uses."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from kg.answers.profiles import Profiles
from kg.errors import near_matches
from kg.harnesses.known import HARNESSES
from kg.resolve.benchmark_names import NamedBenchmark, Scope, name_key
from kg.resolve.entities import Task
from kg.resolve.locations import Locations
from kg.resolve.scales import Scoring
from kg.resolve.score_links import ScoredRecord, ScoreLink, ScoreLinker
from kg.resolve.tasks import TaskLinker
from kg.store import BuildFolder, Node
from kg.terms import Term, text_of
from kg.vocab import BKG, DCT, SKOS

_MOST_NEAREST = 3
_SHORTLIST = 8
# Letters that more names than this share say little, and are slow to count.
_COMMON = 300


class Match(NamedTuple):
    """`candidates` holds the records that a name fits, where it fits several."""

    benchmark: str | None
    scope: Scope = "whole"
    candidates: tuple[str, ...] = ()


class Names:
    def __init__(self, profiles: Profiles) -> None:
        build, self._locate = profiles.build, Locations().locate
        repositories = _repositories(build)
        records = (_scored_record(profiles, record_id, repositories) for record_id in profiles.ids)
        self.linker = ScoreLinker(records, self._task, self._locate, _corrected(build))

    def match(self, text: str) -> Match:
        """The record that a name means, or that lists a harness task of that name."""
        if link := self.linker.corrected(text):
            return Match(link.benchmark, link.scope)
        found = self.linker.names.match(text)
        if found.benchmark or found.candidates:
            return Match(found.benchmark, found.scope, found.candidates)
        links = {link[:2] for harness in HARNESSES if (link := self.linker.listed(harness, text))}
        return Match(*links.pop()) if len(links) == 1 else Match(None)

    def nearest(self, text: str) -> tuple[str, ...]:
        """Records that are named like the text. They are leads, and never the answer."""
        key = name_key(text[:200])
        lists = sorted((self._keys_by_trigram.get(letters, []) for letters in _trigrams(key)), key=len)
        shared = Counter(other for keys in lists for other in keys[:_COMMON])
        alike = near_matches(key, [other for other, _ in shared.most_common(_SHORTLIST)])
        found = [self.linker.names.match(text).relative_of, *(self._id_by_key[other] for other in alike)]
        return tuple(dict.fromkeys(filter(None, found)))[:_MOST_NEAREST]

    def _task(self, harness: str, name: str) -> Task | None:
        return self._tasks.task(harness, name)

    @cached_property
    def _tasks(self) -> TaskLinker:
        return TaskLinker([], self._locate)

    @cached_property
    def _id_by_key(self) -> dict[str, str]:
        return self.linker.names.spellings()

    @cached_property
    def _keys_by_trigram(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for key in self._id_by_key:
            for letters in _trigrams(key):
                index[letters].append(key)
        return index


def _trigrams(key: str) -> list[str]:
    padded = f"  {key} "
    return [padded[start : start + 3] for start in range(len(key) + 1)]


def scoring_of(metric: Node) -> Scoring:
    """How a record's metric is scored."""

    def bound(predicate: Term) -> float | None:
        return None if (text := metric.text(predicate)) is None else float(text)

    direction = metric.notation(BKG.direction)
    return Scoring(
        frozenset(measure.text(SKOS.notation) or "" for measure in metric.nodes(BKG.measure)),
        metric.notation(BKG.unit),
        None if direction is None else direction == "lower_is_better",
        bound(BKG.minScore),
        bound(BKG.maxScore),
    )


def _repositories(build: BuildFolder) -> dict[Term, str]:
    """For each location on Hugging Face, the key of the repository that it is or lies in."""
    start = f"{build.base}location/huggingface/"
    found = list(build.graph.statements_under(start, (SKOS.notation, DCT.isPartOf)))
    keys = {f"<{start}{name}>": text_of(value) for name, link, value in found if link == SKOS.notation}
    return keys | {f"<{start}{name}>": keys[value] for name, _, value in found if value in keys}


def _scored_record(profiles: Profiles, record_id: str, repositories: dict[Term, str]) -> ScoredRecord:
    build, node = profiles.build, profiles.node
    former_ids = [other for other in profiles.ids_of(record_id) if not node(other).objects(BKG.kind)]
    own, dataset = node(record_id), node(f"{record_id}#dataset")
    languages = dataset.nodes(DCT.language) + dataset.nodes(BKG.programmingLanguage)
    claims = (node(f"{record_id}#{term[:-1].rpartition('#')[2]}") for term in own.objects(BKG.taskClaim))
    return ScoredRecord(
        NamedBenchmark(
            record_id,
            own.text(DCT.title) or record_id,
            (*own.texts(SKOS.altLabel), *former_ids),
            tuple(name for one in languages for name in (one.text(SKOS.notation) or "", one.label)),
            next(map(build.id_of, own.objects(BKG.aliasOf)), None),
        ),
        own.notation(BKG.kind) == "family",
        tuple(map(build.id_of, own.objects(BKG.statesFamily))),
        tuple(map(build.id_of, own.objects(BKG.statesVariant))),
        tuple(
            (claim.notation(BKG.harness) or "", claim.text(BKG.taskName) or "")
            for claim in claims
            if claim.notation(BKG.check) != "missing"
        ),
        next(map(repositories.get, dataset.objects(BKG.location)), None),
        scoring=scoring_of(node(f"{record_id}#metric")),
        size=int(size) if (size := dataset.text(BKG.size)) else None,
    )


def _corrected(build: BuildFolder) -> dict[str, ScoreLink]:
    """The corrections of scores that the build applied. It does not keep the others."""
    graph, found = build.graph, {}
    start, end = (graph.position(f"<{build.base}protocol{mark}") for mark in "/0")
    if graph.ntriples.find(f'{BKG.linkBasis} "correction"'.encode(), start, end) < 0:
        return {}
    for protocol in graph.nodes(f"<{build.base}protocol/"):
        if protocol.text(BKG.linkBasis) == "correction" and not protocol.objects(BKG.subset):
            is_whole = protocol.notation(BKG.scope) == "whole" or protocol.value(BKG.limitedRun)
            benchmark = next(map(build.id_of, protocol.objects(BKG.scoredBenchmark)), None)
            link = ScoreLink(benchmark, "whole" if is_whole else "part", "correction")
            found[protocol.text(BKG.taskText) or ""] = link
    return found
