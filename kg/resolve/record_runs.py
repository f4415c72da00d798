"""The scores that a record holds itself, as runs like those of result files."""

from collections.abc import Iterator

from kg.records.models import CoveredModel, Envelope, VerifiedResult
from kg.runs import RECORD_SOURCE, ModelReference, Run, Score
from kg.terms import decimal, text_of, web_iri

_RELATIONSHIPS = {
    "provider_self_report": "provider",
    "benchmark_author": "benchmark-author",
    "independent_evaluator": "third-party",
}


def record_runs(record: Envelope) -> list[Run]:
    """One run for each model and configuration. A score that two of the record's lists hold counts once."""
    scores: dict[tuple[ModelReference | None, str | None, str | None], list[Score]] = {}
    for model, row, date, url, verified in _rows(record):
        if row.score is not None:
            score = Score(
                record.page.id,
                None,
                text_of(decimal(row.score)),
                row.unit,
                task_version=row.benchmark_version,
                benchmark_id=record.page.id,
                date=date,
                url=url if url and web_iri(url) else None,
                verified=verified,
            )
            scores.setdefault((model, row.configuration, row.source_kind), []).append(score)
    return [
        Run(
            RECORD_SOURCE,
            model,
            tuple(own),
            relationship=_RELATIONSHIPS.get(kind or ""),
            settings=(("configuration", configuration),) if configuration else (),
        )
        for (model, configuration, kind), own in scores.items()
    ]


def _rows(
    record: Envelope,
) -> Iterator[
    tuple[ModelReference | None, CoveredModel | VerifiedResult, str | None, str | None, bool | None]
]:
    covered = set()
    ids_by_text: dict[str | None, set[str]] = {}
    for row in record.models_covered:
        name = row.model_id or row.model_id_as_evaluated or row.display_name
        # A stated id already has its maker, as the record's corrections have it.
        maker = None if row.model_id else row.provider_display or row.provider
        released = row.release_date and row.release_date[:10]
        model = ModelReference(name, row.display_name, maker=maker, released=released) if name else None
        yield model, row, row.as_of, row.source, row.attribution and row.attribution == "verified"
        covered.add(
            (row.model_id_as_evaluated, row.score, row.unit, row.benchmark_version, row.configuration)
        )
        if row.model_id and row.model_id_as_evaluated:
            ids_by_text.setdefault(row.model_id_as_evaluated, set()).add(row.model_id)
    disposition = record.disposition
    for rows, verified in ((disposition.verified_results, True), (disposition.cited_results, None)):
        for one in rows:
            if (one.model_id, one.score, one.unit, one.benchmark_version, one.configuration) not in covered:
                ids = ids_by_text.get(one.model_id, set())
                name = min(ids) if len(ids) == 1 else one.model_id
                yield ModelReference(name) if name else None, one, one.evidence_date, one.source_url, verified
