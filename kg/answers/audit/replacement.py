"""What to report in place of a weak benchmark: a successor, or else the most similar sound benchmark."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import islice

from kg.answers.flags import UNFIT, Conditions, flag_codes
from kg.answers.overlap import Overlaps
from kg.answers.profiles import ENGLISH, UNKNOWN, Profile, Profiles
from kg.answers.relatives import BestRelatives, Rank, relatives

# Benchmarks in these categories need have nothing in common.
_CATCH_ALLS = ("domain", "composite", UNKNOWN)
_MOST_NAMED = 3
# A tag that more benchmarks of a category have than this says little, and is slow to count.
_COMMON = 200


@dataclass(frozen=True)
class Replacement:
    """`flags` are the codes that an audit of the replacement would give."""

    benchmark: str
    reason: str
    flags: tuple[str, ...] = ()


def _shares_a_language(one: Profile, other: Profile) -> bool:
    """Data that states no language is taken to be in English."""
    return not (one.languages or {ENGLISH}).isdisjoint(other.languages or {ENGLISH})


class Replacements:
    def __init__(self, profiles: Profiles, conditions: Conditions) -> None:
        self._profiles, self._conditions = profiles, conditions
        self._best_successors = cache(
            lambda category: BestRelatives(self._successors, partial(self._rank_as_successor, category))
        )

    def best_for(self, weak: Profile) -> Replacement | None:
        if not (fitting := self._best_successors(weak.category).of(weak.id)):
            return self._similar(weak)
        best = self._profiles[fitting[0]]
        return Replacement(best.id, f"a successor of {weak.id}", self._codes(best))

    def why_none(self, weak: Profile) -> str:
        """Names the flags of the successors, for a benchmark that has no replacement."""
        later = (self._profiles[one] for one, _ in islice(relatives(weak.id, self._successors), _MOST_NAMED))
        named = [
            f"{one.id} ({' '.join(self._codes(one)) if one.has_record else 'no record'})" for one in later
        ]
        successors = f" Its successors will not do: {', '.join(named)}." if named else ""
        return f"The catalogue has nothing sound that is like it.{successors}"

    def _codes(self, profile: Profile) -> tuple[str, ...]:
        return tuple(flag_codes(self._profiles, profile, self._conditions))

    def _successors(self, record_id: str) -> tuple[str, ...]:
        return self._profiles[record_id].successors

    def _rank_as_successor(self, category: str, record_id: str) -> Rank | None:
        """A successor often stays in a high-risk family. That is excused if it has no other flag."""
        profile = self._profiles[record_id]
        codes = self._codes(profile)
        if not profile.has_record or not (UNFIT.isdisjoint(codes) or codes == ("high-risk-parent",)):
            return None
        return profile.category != category, len(codes), -profile.release_number

    def _similar(self, weak: Profile) -> Replacement | None:
        likeness: Counter[str] = Counter()
        for tag in sorted(weak.tags):
            likeness.update(self._sound.get((weak.category, tag), [])[:_COMMON])
        ids = [record_id for record_id, _ in likeness.most_common()]
        ids += self._sound.get((weak.category, ""), [])[:_COMMON] if weak.category not in _CATCH_ALLS else []
        same_items = Overlaps[str](self._profiles, with_succession=False)
        same_items.add(weak.id, weak)
        alike = (one for one in map(self._profiles.__getitem__, ids) if _shares_a_language(one, weak))
        best = next((one for one in alike if not any(same_items.of(one))), None)
        if best is None:
            return None
        shared = ", ".join(sorted(weak.tags & best.tags)[:_MOST_NAMED])
        reason = f"also in the category {weak.category}" + (f", and tagged {shared}" if shared else "")
        return Replacement(best.id, reason, self._codes(best))

    @cached_property
    def _sound(self) -> dict[tuple[str, str], list[str]]:
        """The ids with no weakness, by category and tag; the newest of those with fewest flags first."""
        codes = {profile.id: self._codes(profile) for profile in self._profiles.all}
        sound = [profile for profile in self._profiles.all if UNFIT.isdisjoint(codes[profile.id])]
        sound.sort(key=lambda profile: profile.released or "", reverse=True)
        index = defaultdict(list)
        for profile in sorted(sound, key=lambda profile: len(codes[profile.id])):
            for tag in ("", *profile.tags) if profile.risk != UNKNOWN else ():
                index[profile.category, tag].append(profile.id)
        return index
