"""A benchmark's main facts, as labelled lines."""

from collections.abc import Iterator

from kg.mapping.own_fields import own_values
from kg.store import Node
from kg.vocab import BKG, DCT, OA, SKOS

NOT_STATED = "not stated"
# The catalogue's verdicts on a record that a user must see wherever its benchmark is offered.
DOUBTFUL_DISPOSITIONS = ("historical", "unverified")
_MOST_LISTED = 12
_TEST_SETS = {"true": "test set is public", "false": "test set is not public"}
# The facts that come along with a benchmark of an imported catalogue.
_IMPORTED = ("Also known as", "Status", "Contamination", "Saturation", "Released")
_RELATIONS = {
    "Alias of": BKG.aliasOf,
    "Member of": BKG.memberOf,
    "Succeeds": BKG.succeeds,
    "Variant of": BKG.variantOf,
    "Siblings": BKG.siblingOf,
    "Succeeded by": BKG.succeededBy,
    "Members": BKG.hasMember,
    "Variants": BKG.hasVariant,
}


def facts(benchmark: Node) -> dict[str, list[str]]:
    """Lines by label, in reading order. The verdicts are always there; other unknowns are left out."""
    source = (benchmark.node(BKG.record) or benchmark).node(BKG.fromCatalogue)
    found = dict(_stated(benchmark)) if benchmark.is_a(BKG.Benchmark) or source else {}
    if source and not benchmark.is_a(BKG.Benchmark):
        found = {label: found[label] for label in _IMPORTED if label in found}
    for field in own_values(benchmark):
        found[f"{field.label} ({field.key})" if field.label in found else field.label] = [*field.texts()]
    if source:
        rights = source.text(DCT.rights) or "no licence stated"
        found["Catalogue"] = [_joined(source.label, rights, source.text(BKG.credit))]
    for label, predicate in _RELATIONS.items():
        found[label] = [_listed([_relative(node) for node in benchmark.nodes(predicate)])]
    return {label: known for label, lines in found.items() if (known := [line for line in lines if line])}


def _relative(node: Node) -> str:
    return f"{node.text(DCT.identifier)}{' (no record)' if node.is_a(BKG.Placeholder) else ''}"


def _listed(names: list[str]) -> str:
    hidden = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {hidden} more" if hidden > 0 else "")


def _joined(*parts: str | None) -> str:
    return "; ".join(part for part in parts if part)


def _phrase(template: str, value: object) -> str | None:
    return None if value is None else template.format(value)


def _stated(benchmark: Node) -> Iterator[tuple[str, list[str | None]]]:
    dataset, metric, record = (benchmark.node(link) for link in (BKG.dataset, BKG.metric, BKG.record))
    saturation, contamination = (
        benchmark.node(BKG.saturationAssessment),
        benchmark.node(BKG.contaminationAssessment),
    )
    paper = benchmark.node(BKG.paperReference)
    yield "Summary", [benchmark.text(DCT.description)]
    yield "Also known as", [_listed(benchmark.texts(SKOS.altLabel))]
    yield "Kind", [_joined(benchmark.notation(BKG.kind), benchmark.notation(BKG.category))]
    yield "Status", [benchmark.notation(BKG.status) or NOT_STATED]
    if (disposition := record.notation(BKG.disposition)) in DOUBTFUL_DISPOSITIONS:
        yield "Disposition", [_joined(disposition, *record.texts(BKG.dispositionReason))]
    risk = _phrase("{} risk", contamination.notation(OA.hasBody)) or NOT_STATED
    yield "Contamination", [risk, contamination.text(BKG.note)]
    top, as_of = (
        _phrase("top score {}", saturation.text(BKG.topScore)),
        _phrase("as of {}", saturation.text(BKG.asOf)),
    )
    yield (
        "Saturation",
        [_joined(saturation.notation(OA.hasBody) or NOT_STATED, top, as_of), saturation.text(BKG.note)],
    )
    unread = _phrase("Needs reading: {}", dataset.text(BKG.wordsNotUnderstood))
    yield "Licence", [dataset.text(DCT.rights) or NOT_STATED, unread]
    yield (
        "Released",
        [_joined(benchmark.text(DCT.issued), _phrase("updated {}", benchmark.text(DCT.modified)))],
    )
    public = _TEST_SETS.get(dataset.text(BKG.publicTestSet) or "")
    yield "Dataset", [_joined(_phrase("{:,} items", dataset.value(BKG.size)), public), dataset.text(BKG.url)]
    scale = (
        _phrase("in {}", metric.text(BKG.unitText)),
        metric.node(BKG.direction).text(SKOS.prefLabel),
        _phrase("random {}", metric.text(BKG.randomBaseline)),
        _phrase("human {}", metric.text(BKG.humanBaseline)),
    )
    yield "Metric", [_joined(metric.text(BKG.metricName), *scale)]
    yield "Publisher", [benchmark.text(BKG.publisherText)]
    entries = benchmark.in_order(BKG.authorEntry, BKG.position)
    yield (
        "Authors",
        [
            _listed(
                [
                    ", ".join(p.label for p in e.nodes(BKG.person)) or e.text(BKG.authorText) or ""
                    for e in entries
                ]
            )
        ],
    )
    address = paper.text(BKG.url) or _phrase("arXiv {}", paper.text(BKG.arxivText))
    yield "Paper", [_joined(paper.text(DCT.title), paper.text(BKG.year)), address]
    if results := benchmark.nodes(BKG.result):
        verified = sum(result.value(BKG.verified) is True for result in results)
        yield "Results", [f"{len(results)}, of which {verified} verified"]
    researched = _phrase("researched {}", record.text(BKG.researched))
    reviewed = _phrase("reviewed {}", record.text(BKG.reviewed))
    yield "Record", [_joined(researched, reviewed, f"sources: {len(record.objects(BKG.source))}")]
