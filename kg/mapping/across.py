"""What follows only from all records together: lineage, placeholders, mentions, aliases and shared papers."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from kg.mapping.aliases import Aliases
from kg.mapping.ancestry import Ancestry
from kg.mapping.iris import Iris, part, segment
from kg.mapping.shared import SharedNodes
from kg.records.models import Envelope
from kg.resolve.entities import Citation, Duplicate, Mention, RecordLinks
from kg.resolve.papers import same_papers
from kg.terms import TRUE, Term, Triple, string
from kg.vocab import BKG, CITO, DCT, OWL, RDF, RDFS


class Outline(NamedTuple):
    """The little of a record that refers to others, so that the records themselves needn't be kept."""

    families: tuple[str, ...]
    predecessors: tuple[str, ...]
    successors: tuple[str, ...]
    variants: frozenset[str]
    canonical_id: str | None
    mentions: tuple[Mention, ...]
    citation: Citation | None

    @classmethod
    def of(cls, record: Envelope, links: RecordLinks, iris: Iris) -> "Outline":
        def ids(*targets: str | None) -> tuple[str, ...]:
            return tuple(key for target in targets if target and (key := iris.relative(target)))

        lineage = record.page.lineage
        return cls(
            ids(lineage.family),
            ids(lineage.predecessor),
            ids(*lineage.successors),
            frozenset(ids(*lineage.variants)),
            record.disposition.canonical_id,
            links.mentions,
            links.citation,
        )

    def relatives(self) -> dict[str, str]:
        """Each benchmark that it names as a relative, with the field that does."""
        fields = {"family": self.families, "predecessor": self.predecessors, "successors": self.successors}
        named = {target: field for field, targets in fields.items() for target in targets}
        return dict.fromkeys(self.variants, "variants") | named


def placeholders(outlines: Mapping[str, Outline]) -> set[str]:
    return {
        target for outline in outlines.values() for target in outline.relatives() if target not in outlines
    }


def triples_across(
    outlines: Mapping[str, Outline],
    external: Mapping[str, Outline],
    aliases: Aliases,
    duplicates: Iterable[Duplicate],
    iris: Iris,
    shared: SharedNodes,
) -> Iterator[list[Triple]]:
    """The triples, in groups that each describe their nodes whole. `external` are other catalogues'."""
    every = {**outlines, **external}
    for missing in placeholders(every):
        node, name = iris.benchmark(missing), string(missing)
        yield [(node, RDF.type, BKG.Placeholder), (node, DCT.identifier, name), (node, RDFS.label, name)]
    yield from aliases.former_ids(placeholders(every), iris)
    ancestry = Ancestry()
    external_aliases = Aliases({key: outline.canonical_id for key, outline in every.items()}, {})
    for record_id in every:
        its_side, its_aliases = (outlines, aliases) if record_id in outlines else (every, external_aliases)
        triples = [*_lineage(record_id, every, iris), *_references(record_id, its_side, iris, shared)]
        triples += its_aliases.of_record(record_id, iris)
        ancestry.read(triples)
        yield triples
    yield [*ancestry.circles(iris.catalogue), *ancestry.kinship(iris)]
    yield from _papers(outlines, iris, shared)
    for duplicate in duplicates:
        for one, other in ((duplicate.first, duplicate.second), (duplicate.second, duplicate.first)):
            benchmark, candidate = iris.benchmark(one), iris.benchmark(other)
            node = part(benchmark, f"duplicate-{other}")
            yield [
                (benchmark, BKG.possibleDuplicateOf, candidate),
                (benchmark, BKG.duplicateSuggestion, node),
                (node, RDF.type, BKG.DuplicateSuggestion),
                (node, BKG.possibleDuplicateOf, candidate),
                (node, BKG.evidence, string(duplicate.reason)),
                (node, BKG.rule, shared.rule(duplicate.rule)),
            ]


def _papers(outlines: Mapping[str, Outline], iris: Iris, shared: SharedNodes) -> Iterator[list[Triple]]:
    """Benchmarks share one node for a paper. The nodes for its other ids stay, so that their IRIs work."""
    cited = {record_id: outline.citation for record_id, outline in outlines.items() if outline.citation}
    joined = same_papers(cited.values())
    for record_id, citation in cited.items():
        benchmark, node = iris.benchmark(record_id), iris.shared("paper", citation.paper.key)
        if citation.paper not in joined:
            yield [(benchmark, CITO.isDescribedBy, node)]
            continue
        paper, rule = joined[citation.paper]
        main = iris.shared("paper", paper.key)
        shared.found.facts |= {(node, OWL.sameAs, main), (main, OWL.sameAs, node)}
        yield [(benchmark, CITO.isDescribedBy, main), (benchmark, BKG.rule, shared.rule(rule))]


def _descent(child: Term, upward: Term, parent: Term, downward: Term) -> Iterator[Triple]:
    yield from ((child, upward, parent), (child, BKG.hasParent, parent))
    yield from ((parent, downward, child), (parent, BKG.hasChild, child))


def _lineage(record_id: str, outlines: Mapping[str, Outline], iris: Iris) -> Iterator[Triple]:
    outline, benchmark = outlines[record_id], iris.benchmark(record_id)
    for family in map(iris.benchmark, outline.families):
        yield from _descent(benchmark, BKG.memberOf, family, BKG.hasMember)
        yield benchmark, DCT.isPartOf, family
    for predecessor in map(iris.benchmark, outline.predecessors):
        yield from _descent(benchmark, BKG.succeeds, predecessor, BKG.succeededBy)
    for successor in map(iris.benchmark, outline.successors):
        yield from _descent(successor, BKG.succeeds, benchmark, BKG.succeededBy)
    for variant in outline.variants - {record_id}:
        if variant in outlines and record_id in outlines[variant].variants:
            yield benchmark, BKG.siblingOf, iris.benchmark(variant)
        else:
            yield from _descent(iris.benchmark(variant), BKG.variantOf, benchmark, BKG.hasVariant)


def _references(
    record_id: str, outlines: Mapping[str, Outline], iris: Iris, shared: SharedNodes
) -> Iterator[Triple]:
    outline, benchmark = outlines[record_id], iris.benchmark(record_id)
    for mention in outline.mentions:
        known = mention.target in outlines
        if not (known or mention.linked):
            continue
        node = part(benchmark, f"mention-{segment(mention.target)}")
        yield benchmark, BKG.mention, node
        yield node, RDF.type, BKG.Mention
        yield node, BKG.mentionedId, string(mention.target)
        yield node, BKG.evidence, string(mention.evidence)
        yield node, BKG.rule, shared.rule(mention.rule)
        if mention.distinct:
            yield node, BKG.distinct, TRUE
        if known:
            yield benchmark, BKG.mentions, iris.benchmark(mention.target)
        if known and mention.distinct:
            yield benchmark, BKG.notToBeConfusedWith, iris.benchmark(mention.target)
