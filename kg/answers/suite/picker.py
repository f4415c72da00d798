"""Picks a suite. No condition is ever relaxed: where too few benchmarks fit, the suite is smaller."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from itertools import chain

from kg.answers.flags import UNFIT, Conditions, Flag, flag_codes, flags_of
from kg.answers.overlap import Overlaps
from kg.answers.profiles import ENGLISH, UNKNOWN, Profile, Profiles
from kg.answers.suite.choices import LeftOut, Pick
from kg.answers.suite.report import Suite
from kg.answers.suite.scope import groups_of
from kg.answers.suite.script import is_ready
from kg.describe import RunCommand, commands
from kg.errors import UsageError
from kg.export.bibtex import citation_keys
from kg.phrasing import counted
from kg.queries import Parameter
from kg.terms import text_of
from kg.vocab import BKG, DCT

DEFAULT_SIZE = 8
HARNESS = Parameter("the harness", "harness", "", None)
_MOST_LEFT_OUT = 8
# The condition that each flag breaks, in a user's words.
_CONDITIONS = {
    **dict.fromkeys(("high-risk", "high-risk-parent"), "contamination risk"),
    "saturated": "saturation",
    **dict.fromkeys(("superseded", "retired", "proposed"), "status"),
    **dict.fromkeys(("before-cutoff", "cutoff-uncertain", "release-unknown"), "the cutoff"),
    "licence": "the commercial licence",
    "harness": "the harness",
    "overlap": "overlap",
}
_RUNS = {"part": "only a part runs in ", "variant": "only a variant runs in "}
_RISKS, _SATURATIONS = ("low", "medium", UNKNOWN), ("open", "watch", UNKNOWN)


def suite(
    profiles: Profiles,
    benchmarks: Iterable[str] = (),
    *,
    topics: Iterable[str] = (),
    categories: Iterable[str] = (),
    harness: str | None = None,
    commercial: bool = False,
    cutoff: str | date | None = None,
    size: int | None = None,
) -> Suite:
    """Keeps `benchmarks`, whatever their flags, and adds others up to `size`. Any one topic will do."""
    conditions, topics, categories = Conditions.given(cutoff, commercial), _split(topics), _split(categories)
    harness = None if harness is None else text_of(HARNESS.terms(harness, str)[0])
    given = list(dict.fromkeys(_record_id(profiles, name) for name in benchmarks))
    if size is not None and size < max(len(given), 1):
        raise UsageError(f"The size must be at least {max(len(given), 1)}, not {size}.")
    size = size or max(DEFAULT_SIZE, len(given))
    groups = groups_of(profiles, topics, categories)
    picker = _Picker(profiles, conditions, harness, groups)
    for record_id in given:
        picker.take(record_id)
    picker.fill(size, cover_each=bool(topics or categories))
    return Suite(
        picks=tuple(picker.picks(given)),
        left_out=tuple(picker.left_out()),
        notes=tuple(picker.notes(given, size, name_groups=bool(topics or categories))),
        topics=tuple(topics),
        categories=tuple(categories),
        harness=harness,
        commercial=commercial,
        cutoff=conditions.cutoff,
        size=size,
    )


def _split(values: Iterable[str]) -> list[str]:
    """Commas part several. An empty value is kept, so that it is refused."""
    pieces = ([piece.strip() for piece in value.split(",") if piece.strip()] or [""] for value in values)
    return list(dict.fromkeys(chain.from_iterable(pieces)))


def _record_id(profiles: Profiles, name: str) -> str:
    try:
        profile = profiles[profiles.build.find_id(name)]
    except UsageError:
        if (match := profiles.names.match(name)).benchmark is None or match.scope == "part":
            raise
        profile = profiles[match.benchmark]
    if not profile.has_record:
        raise UsageError(f"{profile.id!r} is a placeholder: other records name it, and it has no record.")
    return profile.id


class _Picker:
    def __init__(
        self,
        profiles: Profiles,
        conditions: Conditions,
        harness: str | None,
        groups: dict[str, dict[str, str]],
    ) -> None:
        self._profiles, self._conditions, self._harness, self._groups = profiles, conditions, harness, groups
        self._pool = sorted({record_id for group in groups.values() for record_id in group})
        self._taken: dict[str, None] = {}
        self._overlaps = Overlaps[str](profiles, with_succession=True)
        self._command = cache(self._best_command)
        self._codes = cache(lambda record_id: flag_codes(profiles, profiles[record_id], conditions))

    def take(self, record_id: str) -> None:
        self._taken[record_id] = None
        self._overlaps.add(record_id, self._profiles[record_id])

    def fill(self, size: int, cover_each: bool) -> None:
        """The group with the fewest picks is next. One of unknown risk is taken when no other is left."""
        queues = {name: self._ranked(group) for name, group in self._groups.items()}
        while len(self._taken) < size:
            offers = []
            for place, (name, queue) in enumerate(queues.items()):
                while queue and (queue[-1] in self._taken or self._broken(queue[-1])):
                    queue.pop()
                if queue:
                    held = sum(record_id in self._groups[name] for record_id in self._taken)
                    is_late = self._profiles[queue[-1]].risk == UNKNOWN and (held > 0 or not cover_each)
                    order = (place,) if cover_each else self._merit(queue[-1])
                    offers.append((is_late, held, order, queue[-1]))
            if not offers:
                return
            self.take(min(offers)[-1])

    def picks(self, given: Sequence[str]) -> Iterator[Pick]:
        keys = citation_keys(self._profiles.build, self._taken)
        for record_id in sorted(self._taken, key=lambda one: one not in given and self._is_unknown(one)):
            profile, benchmark = self._profiles[record_id], self._profiles.build.benchmark(record_id)
            dataset, command = benchmark.node(BKG.dataset), self._command(record_id)
            items = dataset.text(BKG.size)
            yield Pick(
                benchmark=record_id,
                name=benchmark.label,
                category=profile.category,
                risk=profile.risk,
                saturation=profile.saturation,
                flags=tuple(self._flags(record_id)),
                why=self._why(profile, record_id in given),
                given=record_id in given,
                released=profile.released,
                items=int(items) if items else None,
                metric=benchmark.node(BKG.metric).text(BKG.metricName),
                licence=dataset.notation(DCT.license),
                citation=keys.get(record_id),
                harness=command.harness if command else None,
                command=command.line if command else None,
                runs_model_code=bool(command and command.runs_model_code),
                command_notes=(*command.notes, *command.remarks) if command else (),
            )

    def left_out(self) -> Iterator[LeftOut]:
        """The best known: those that most records, results and harness tasks refer to."""
        fame = self._profiles.references
        others = [record_id for record_id in self._pool if record_id not in self._taken]
        for record_id in sorted(others, key=lambda one: -fame[one])[:_MOST_LEFT_OUT]:
            flags = [flag for flag in self._flags(record_id) if flag.code in _CONDITIONS]
            full = Flag("size", "It meets every condition, but the suite is full.")
            yield LeftOut(record_id, self._profiles.build.benchmark(record_id).label, tuple(flags or [full]))

    def notes(self, given: Sequence[str], size: int, name_groups: bool) -> Iterator[str]:
        for record_id in given:
            if broken := self._broken(record_id):
                yield f"{record_id} is kept because it was given, although it fails on {', '.join(broken)}."
        if len(self._taken) < size:
            yield self._shortfall(size)
        for name, group in self._groups.items():
            if name_groups and self._groups.keys() != {name} and self._taken.keys().isdisjoint(group):
                yield f"The suite has nothing for “{name}”."

    def _shortfall(self, size: int) -> str:
        broken = [self._broken(record_id) for record_id in self._pool if record_id not in self._taken]
        total, alone = Counter(chain.from_iterable(broken)), Counter(b[0] for b in broken if len(b) == 1)
        start = f"Too few fit: the suite has {len(self._taken)} of {size}, and no condition was relaxed."
        if not total:
            held = counted(len(self._pool), "benchmark")
            return f"{start} The topics and categories cost most: they have {held}."
        first, *others = sorted(
            total, key=lambda condition: (-alone[condition], -total[condition], condition)
        )
        rest = ", ".join(f"{condition} {total[condition]:,}" for condition in others)
        return (
            f"{start} Of the {counted(len(self._pool), 'candidate')}, {first} cost most: it ruled out "
            f"{total[first]:,}, and {alone[first]:,} of those meet every other condition."
            + (f" The other conditions ruled out: {rest}." if rest else "")
        )

    def _is_unknown(self, record_id: str) -> bool:
        return self._profiles[record_id].risk == UNKNOWN

    def _ranked(self, group: dict[str, str]) -> list[str]:
        """The benchmarks with no flag that rules them out, the best last."""
        sound = [record_id for record_id in group if UNFIT.isdisjoint(self._codes(record_id))]
        # On the topic math, the category math comes before a broad exam that has the tag.
        shares = Counter(self._profiles[record_id].category for record_id in group)

        def rank(record_id: str) -> tuple[object, ...]:
            is_aside = shares[self._profiles[record_id].category] < max(shares.values())
            return self._is_unknown(record_id), is_aside, self._merit(record_id), record_id

        return sorted(sound, key=rank, reverse=True)

    def _merit(self, record_id: str) -> tuple[int, ...]:
        """The least is the best. Data with no English in it is for those who ask for its language."""
        profile, command = self._profiles[record_id], self._command(record_id)
        return (
            profile.risk == UNKNOWN,
            bool(profile.languages) and ENGLISH not in profile.languages,
            self._profiles.has_saturated_ancestor(profile) and profile.saturation == UNKNOWN,
            len(self._codes(record_id)),
            _unreadiness(command),
            profile.kind != "benchmark",
            _RISKS.index(profile.risk) + _SATURATIONS.index(profile.saturation),
            -profile.release_number,
        )

    def _best_command(self, record_id: str) -> RunCommand | None:
        nodes = map(self._profiles.build.benchmark, self._profiles.ids_of(record_id))
        found = [command for node in nodes for command in commands(node, self._harness)]
        return min(found, key=_unreadiness, default=None)

    def _own_flags(self, record_id: str) -> Iterator[Flag]:
        """The flags that only a suite has."""
        if self._harness and not self._command(record_id):
            yield Flag("harness", f"No task of {self._harness} is known to run it.")
        others = (one for one in self._overlaps.of(self._profiles[record_id]) if one.other != record_id)
        if overlap := next(others, None):
            yield Flag("overlap", f"It overlaps {overlap.other} ({overlap.reason}).")

    def _flags(self, record_id: str) -> list[Flag]:
        profile = self._profiles[record_id]
        return [*flags_of(self._profiles, profile, self._conditions), *self._own_flags(record_id)]

    def _broken(self, record_id: str) -> list[str]:
        codes = [*self._codes(record_id), *(flag.code for flag in self._own_flags(record_id))]
        return list(dict.fromkeys(_CONDITIONS[code] for code in codes if code in _CONDITIONS))

    def _why(self, profile: Profile, is_given: bool) -> str:
        fits = [group[profile.id] for group in self._groups.values() if profile.id in group]
        codes, command = self._codes(profile.id), self._command(profile.id)
        is_after = self._conditions.cutoff and not any(_CONDITIONS.get(c) == "the cutoff" for c in codes)
        reasons = [
            *(["given"] if is_given else dict.fromkeys(fits)),
            f"risk {profile.risk}",
            f"saturation {profile.saturation}",
            is_after and f"released {profile.released}, after the cutoff",
            self._conditions.commercial and "licence" not in codes and "commercial use is allowed",
            _RUNS.get(command.scope or "", "runs in ") + command.harness
            if command
            else "no command is known",
        ]
        return "; ".join(reason for reason in reasons if isinstance(reason, str) and reason)


def _unreadiness(command: RunCommand | None) -> int:
    """0 for a command that runs the whole benchmark as it stands."""
    if command is None:
        return 3
    return int(command.scope not in (None, "whole")) if is_ready(command.line) else 2
