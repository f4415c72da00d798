"""The field table of runs: where each field of `kg.runs` stands in the graph. It drives both directions.

Scores that were measured alike share one protocol node, which keeps a score down to a few triples.
"""

from kg import terms
from kg.mapping.fields import Value
from kg.vocab import BKG, MLS, PROV

RUN_TYPES = (BKG.Run, MLS.Run, PROV.Activity)
SCORE_TYPES = (BKG.Score, MLS.ModelEvaluation)
PROTOCOL_TYPES = (BKG.Protocol, MLS.EvaluationSpecification)

# Of a `Run`, on the run's node.
RUN = (
    Value("source", BKG.sourceFormat),
    Value("harness", BKG.harnessUsed),
    Value("harness_version", BKG.harnessVersionUsed),
    Value("date", BKG.measuredOn, terms.date),
    Value("measured_by", BKG.measuredBy),
    Value("relationship", BKG.evaluatorRelationship),
    Value("url", BKG.publishedAt),
    Value("source_title", BKG.publishedIn),
    Value(
        "settings",
        BKG.setting,
        lambda pair: terms.string("=".join(pair)),
        lambda term: tuple(terms.text_of(term).split("=", 1)),
        many=True,
    ),
)
# Of a `ModelReference`, on the run's node too: two sources may say different things of one model.
MODEL = (
    Value("id", BKG.statedModelId),
    Value("name", BKG.statedModelName),
    Value("hub_id", BKG.statedHubId),
    Value("revision", BKG.statedRevision),
    Value("adaptations", BKG.statedAdaptation, many=True),
    Value("maker", BKG.statedMaker),
    Value("base_models", BKG.statedBaseModel, many=True),
    Value("released", BKG.statedRelease, terms.date),
    Value("training_cutoff", BKG.statedCutoff, terms.date),
)
# Of a `Score`, on the score's node.
SCORE = (
    Value("value", BKG.scoreText),
    Value("stderr", BKG.stderrText),
    Value("date", BKG.measuredOn, terms.date),
    Value("measured_by", BKG.measuredBy),
    Value("url", BKG.publishedAt),
    Value("verified", BKG.claimedVerified, terms.boolean),
)
# Of a `Score`, on its protocol's node.
PROTOCOL = (
    Value("task", BKG.taskText),
    Value("metric", BKG.metricText),
    Value("unit", BKG.scoreUnitText),
    Value("lower_is_better", BKG.statedLowerIsBetter, terms.boolean),
    Value("filter", BKG.answerFilter),
    Value("shots", BKG.statedShots, terms.integer),
    Value("split", BKG.split),
    Value("subset", BKG.subset),
    Value("task_version", BKG.taskVersion),
    Value("chat_template", BKG.chatTemplate, terms.boolean),
    Value("items", BKG.itemsScored, terms.integer),
    Value("total_items", BKG.itemsInTask, terms.integer),
    Value("limited", BKG.limited, terms.boolean),
    Value("groups", BKG.taskGroup, many=True),
    Value("dataset", BKG.datasetText),
    Value("dataset_config", BKG.datasetConfig),
    Value("benchmark_id", BKG.statedBenchmarkId),
)
_DERIVED = (
    *(BKG.run, BKG.protocol, MLS.hasValue, BKG.evaluatedModel, BKG.scoredBenchmark, BKG.scope),
    *(BKG.linkBasis, BKG.conditions, BKG.shots, BKG.metricKey, BKG.scoreUnit, BKG.lowerIsBetter),
    *(BKG.scaleFactor, BKG.limitedRun),
)
# Every predicate and class of runs, scores and protocols. A query that names none of them needs no run.
RUN_TERMS = frozenset(
    [
        *(field.predicate for field in (*RUN, *MODEL, *SCORE, *PROTOCOL)),
        *(*_DERIVED, *RUN_TYPES, *SCORE_TYPES, *PROTOCOL_TYPES),
    ]
)
