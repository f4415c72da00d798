"""Which benchmarks a suite may draw on: those of the topics and the categories that were asked for."""

from collections.abc import Sequence

from kg.answers.profiles import Profiles
from kg.answers.search import on_topic, respelt
from kg.errors import UsageError
from kg.queries import Parameter
from kg.terms import text_of

CATEGORY = Parameter("the category", "category", "", None)


def groups_of(
    profiles: Profiles, topics: Sequence[str], categories: Sequence[str]
) -> dict[str, dict[str, str]]:
    """The benchmarks of each topic, or else of each category, each with the reason that it belongs."""
    wanted = [text_of(CATEGORY.terms(category, str)[0]) for category in categories]
    if not topics:
        groups: dict[str, dict[str, str]] = {category: {} for category in wanted}
        for profile in profiles.all:
            if not wanted or profile.category in wanted:
                groups.setdefault(profile.category, {})[profile.id] = f"category “{profile.category}”"
        return groups
    return {
        topic: {
            record_id: why
            for record_id, why in _on_topic(profiles, topic).items()
            if not wanted or profiles[record_id].category in wanted
        }
        for topic in topics
    }


def _on_topic(profiles: Profiles, topic: str) -> dict[str, str]:
    if found := on_topic(profiles.search_index, topic):
        return found
    meant = respelt(profiles.search_index, topic)
    categories = ", ".join(sorted({profile.category for profile in profiles.all}))
    hint = f" Did you mean {meant!r}?" if meant else ""
    raise UsageError(
        f"No benchmark is on the topic {topic[:200]!r}.{hint} A topic is a word from the records' names, "
        f"tags or summaries, or one of the categories: {categories}."
    )
