"""The nodes of the models that runs name, with what follows from all runs together."""

from collections.abc import Callable, Collection, Iterator

from kg import terms
from kg.mapping.iris import Iris
from kg.mapping.shared import SharedNodes
from kg.mapping.stated import day_bounds
from kg.resolve.entities import Agent
from kg.resolve.models import Joins, ModelId, maker_of, with_origins
from kg.runs import ModelReference
from kg.terms import Term, Triple
from kg.vocab import BKG, FOAF


def models_named(references: Collection[ModelReference]) -> set[ModelId]:
    """The models that were run, those that they are checkpoints or adaptations of, and their base models."""
    bases = (ModelId(base) for reference in references for base in reference.base_models)
    return {*with_origins(map(ModelId.of, references)), *bases}


def model_triples(
    references: Collection[ModelReference], joins: Joins, shared: SharedNodes, agent: Callable[[str], Agent]
) -> Iterator[Triple]:
    """Each model's type and label go to `shared`, since records may name the same model."""

    def node(model: ModelId, name: str | None = None, provider: Term | None = None) -> Term:
        return shared.model(model.text, name, provider)

    for model in models_named(references):
        if origin := model.origin:
            yield node(model), BKG.adaptationOf if model.adaptations else BKG.checkpointOf, node(origin)
        if canonical := joins.canonical.get(model):
            yield node(model), BKG.sameModelAs, node(canonical)
        node(model)
    for reference in references:
        own, maker = ModelId.of(reference), maker_of(reference)
        provider = shared.organization(agent(maker)) if maker else None
        # What a source says beside an id is about that id's model, and not about an adapter on top of it.
        named = node(ModelId(reference.id), reference.name, provider)
        if own.revision:
            node(ModelId(own.id, own.revision), None, provider)
        yield from _stated_facts(named, reference)
        yield from ((named, BKG.baseModel, node(ModelId(b))) for b in reference.base_models if b != own.id)
    for base in {base for reference in references for base in reference.base_models}:
        if maker := maker_of(ModelReference(base)):
            node(ModelId(base), None, shared.organization(agent(maker)))
    yield from _cutoffs(references, joins, node)


def _cutoffs(
    references: Collection[ModelReference], joins: Joins, node: Callable[[ModelId], Term]
) -> Iterator[Triple]:
    """A card states the cutoff under one id, and a harness runs the model under another."""
    latest: dict[ModelId, tuple[Term, str]] = {}
    for reference in references:
        if cutoff := reference.training_cutoff:
            model = joins.canonical.get(ModelId(reference.id), ModelId(reference.id))
            stated = day_bounds(cutoff)[1], cutoff
            latest[model] = max(stated, latest.get(model, stated))
    for model in (*latest, *joins.canonical):
        if found := latest.get(joins.canonical.get(model, model)):
            yield node(model), BKG.trainedUntil, found[0]
            yield node(model), BKG.trainingCutoff, terms.date(found[1])


def _stated_facts(model: Term, reference: ModelReference) -> Iterator[Triple]:
    if reference.hub_id:
        yield model, BKG.hubId, terms.string(reference.hub_id)
        if page := terms.web_iri(f"https://huggingface.co/{reference.hub_id}"):
            yield model, FOAF.page, terms.iri(page)
    if reference.released:
        yield model, BKG.releaseDate, terms.date(reference.released)


def best_score_triples(
    iris: Iris, record_id: str, score: Term, value: float, model: ModelReference | None
) -> list[Triple]:
    """On the benchmark itself, so that a question about all benchmarks need not read every score."""
    benchmark = iris.benchmark(record_id)
    triples = [(benchmark, BKG.bestScore, score), (benchmark, BKG.bestValue, terms.decimal(value))]
    if model:
        triples.append((benchmark, BKG.bestModel, iris.model(ModelId.of(model).text)))
    return triples
