"""A benchmark or a model as `kg show --format json` gives it."""

from typing import Any

from kg.describe.aliases import canonical_ids
from kg.describe.commands import commands
from kg.describe.derivations import derivations
from kg.describe.models import ModelProfile
from kg.mapping.envelopes import envelope_of
from kg.store import BuildFolder
from kg.vocab import BKG


def as_json(build: BuildFolder, name: str) -> dict[str, Any]:
    if build.means_model(name):
        return ModelProfile(build, name).as_json()
    record_id = build.find_id(name)
    benchmark = build.benchmark(record_id)
    canonical = build.benchmark(canonical_ids(build).get(record_id, record_id))
    is_alias = canonical.term != benchmark.term and canonical.is_a(BKG.Benchmark)
    return {
        "id": record_id,
        "canonical": envelope_of(canonical) if is_alias else None,
        "iri": benchmark.iri,
        "record": envelope_of(benchmark) if benchmark.is_a(BKG.Benchmark) else None,
        "derived": [row._asdict() for row in derivations(benchmark)],
        "commands": [row._asdict() for row in commands(benchmark)],
    }
