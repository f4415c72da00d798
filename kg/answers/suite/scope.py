"""Which benchmarks a suite may draw on: those of the topics and the categories that were asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from kg.answers.profiles import Profiles
from kg.answers.search import on_topic
from kg.errors import UsageError
from kg.queries import Parameter
from kg.terms import text_of

CATEGORY = Parameter("the category", "category", "", None)


class Fit(NamedTuple):
    """How surely a benchmark is on a topic, and by which words."""

    strength: int
    why: str


def groups_of(
    profiles: Profiles, topics: Sequence[str], categories: Sequence[str]
) -> dict[str, dict[str, Fit]]:
    """The benchmarks of each topic, or else of each category. A suite takes from the groups in turn."""
    wanted = [text_of(CATEGORY.terms(category, str)[0]) for category in categories]
    if not topics:
        groups: dict[str, dict[str, Fit]] = {category: {} for category in wanted}
        for profile in profiles.all:
            if not wanted or profile.category in wanted:
                groups.setdefault(profile.category, {})[profile.id] = Fit(0, f"category “{profile.category}”")
        return groups
    return {
        topic: {
            record_id: Fit(*fit)
            for record_id, fit in _on_topic(profiles, topic).items()
            if not wanted or profiles[record_id].category in wanted
        }
        for topic in topics
    }


def _on_topic(profiles: Profiles, topic: str) -> dict[str, tuple[int, str]]:
    found, meant = on_topic(profiles.search_index, topic)
    if found:
        return found
    categories = ", ".join(sorted({profile.category for profile in profiles.all}))
    hint = f" Did you mean {meant!r}?" if meant else ""
    raise UsageError(
        f"No benchmark is on the topic {topic[:200]!r}.{hint} A topic is a word from the records' names, "
        f"tags or summaries, or one of the categories: {categories}."
    )
