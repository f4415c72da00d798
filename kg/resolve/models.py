"""Models as sources name them: their identity, their makers, and which ids are surely one model."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from kg.runs import ModelReference

# Owners in model ids, with the maker that each stands for.
_MAKERS = {
    "openai": "OpenAI",
    "openai-community": "OpenAI",
    "anthropic": "Anthropic",
    "google": "Google",
    "meta": "Meta",
    "meta-llama": "Meta",
    "facebook": "Meta",
    "microsoft": "Microsoft",
    "mistral": "Mistral AI",
    "mistralai": "Mistral AI",
    "cohere": "Cohere",
    "xai": "xAI",
    "x-ai": "xAI",
    "deepseek": "DeepSeek",
    "deepseek-ai": "DeepSeek",
    "qwen": "Qwen",
    "eleutherai": "EleutherAI",
    "allenai": "Allen Institute for AI",
    "nvidia": "NVIDIA",
    "amazon": "Amazon",
    "ai21": "AI21 Labs",
}
# Back ends and services that are written before a model's whole id, as in `hf/Qwen/Qwen2.5-7B`.
_ROUTE = re.compile(r"^(?:hf|huggingface|vllm|sglang|together|openrouter)/(?=[^/]+/[^/]+$)")


class ModelId(NamedTuple):
    """A model, one of its checkpoints, or a model adapted from it. Each is a node of its own."""

    id: str
    revision: str | None = None
    adaptations: tuple[str, ...] = ()

    @classmethod
    def of(cls, model: ModelReference) -> "ModelId":
        revision = None if model.revision == "main" else model.revision or None
        return cls(model.id, revision, tuple(sorted(model.adaptations)))

    @property
    def text(self) -> str:
        """`org/name@revision+adaptation`."""
        return "+".join([f"{self.id}@{self.revision}" if self.revision else self.id, *self.adaptations])

    @property
    def origin(self) -> "ModelId | None":
        """The model that this is adapted from, or is a checkpoint of."""
        if self.adaptations:
            return ModelId(self.id, self.revision)
        return ModelId(self.id) if self.revision else None


class Joins(NamedTuple):
    """`canonical` has only the ids that another stands for. `suggested` are groups that may be one model."""

    canonical: dict[ModelId, ModelId]
    suggested: list[list[str]]


def maker_of(model: ModelReference) -> str | None:
    """The stated maker, or else the owner in an id of Hugging Face or of a known provider."""
    owner, _, name = (model.hub_id or _ROUTE.sub("", model.id)).partition("/")
    if model.maker or not name or "/" in name:
        return model.maker
    return _MAKERS.get(owner.casefold()) or (owner if model.hub_id else None)


def with_origins(models: Iterable[ModelId]) -> Iterator[ModelId]:
    for model in models:
        step: ModelId | None = model
        while step:
            yield step
            step = step.origin


def join_models(
    models: Collection[ModelId], references: Iterable[ModelReference], corrected: Mapping[str, str | None]
) -> Joins:
    """Joins ids that differ only in case or in a provider's prefix, or that share a Hugging Face id.

    A correction names the id that another is the same as, or None to keep it apart from all.
    """
    hub_ids: dict[str, set[str]] = {}
    for reference in references:
        if reference.hub_id:
            hub_ids.setdefault(reference.id, set()).add(reference.hub_id)
    ids = {model.id for model in models}
    same: list[list[str]] = []
    by_spelling: dict[str, list[str]] = {}
    for model_id in ids - corrected.keys():
        stated = {hub_id.casefold() for hub_id in hub_ids.get(model_id, ())}
        for spelling in {_ROUTE.sub("", model_id.casefold()), *(stated if len(stated) == 1 else ())}:
            by_spelling.setdefault(spelling, []).append(model_id)
    owners: dict[str, list[str]] = {}
    for spelling, spelt in by_spelling.items():
        same.append(spelt)
        if "/" in spelling:
            owners.setdefault(spelling.partition("/")[2], []).append(spelling)
    for name, spellings in owners.items():
        makers = {_MAKERS.get(spelling.partition("/")[0]) for spelling in spellings}
        if len(makers) == 1 and None not in makers:
            same.append([one for spelling in (name, *spellings) for one in by_spelling.get(spelling, ())])
    same += ([one, other] for one, other in corrected.items() if other and one in ids and other in ids)
    leader = _leaders([group for group in same if len(group) > 1])

    def preference(model_id: str) -> tuple[bool, bool, bool, int, str]:
        is_hub_id = model_id in hub_ids.get(model_id, ())
        return model_id in corrected, not is_hub_id, model_id.count("/") != 1, len(model_id), model_id

    groups: dict[ModelId, list[ModelId]] = {}
    for model in models:
        groups.setdefault(model._replace(id=leader.get(model.id, model.id)), []).append(model)
    canonical: dict[ModelId, ModelId] = {}
    for group in groups.values():
        first = min(group, key=lambda model: preference(model.id))
        canonical |= {model: first for model in group if model != first}
    alike: dict[str, set[str]] = {}
    for model_id in ids - corrected.keys():
        name = re.sub(r"[\W_]+", "-", model_id.rpartition("/")[2].casefold())
        alike.setdefault(name, set()).add(canonical.get(ModelId(model_id), ModelId(model_id)).id)
    suggested = {tuple(sorted(group)) for group in alike.values() if len(group) > 1}
    return Joins(canonical, [list(group) for group in sorted(suggested)])


def _leaders(groups: list[list[str]]) -> dict[str, str]:
    """For each id in the groups, one id that stands for all that overlapping groups join it to."""
    if not groups:
        return {}
    import networkx as nx  # Slow to import.

    joined: nx.utils.UnionFind[str] = nx.utils.UnionFind()
    for group in groups:
        joined.union(*group)
    return {model_id: joined[model_id] for group in groups for model_id in group}
