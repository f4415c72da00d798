"""`schema:Dataset` markup for search engines."""

from typing import Any

from kg.site.contents import Contents, catalogue
from kg.site.dcat_ap import DEFAULT_DESCRIPTION
from kg.store import Node
from kg.vocab import BKG, CITO, DCAT, DCT, FOAF, SKOS

# What Google Dataset Search asks of a description.
_SHORTEST, _LONGEST = 50, 5000


def _dataset(node: Node, words: list[str | None], fallback: str, facts: dict[str, Any]) -> dict[str, Any]:
    description = " ".join(filter(None, words))
    if len(description) < _SHORTEST:
        description = f"{description} {fallback}".strip()
    if len(description) > _LONGEST:
        description = description[: _LONGEST - 1] + "…"
    return {
        "@context": {"@vocab": "https://schema.org/"},
        "@type": "Dataset",
        "name": node.label,
        "description": description,
        "url": node.iri,
        **{key: value for key, value in facts.items() if value},
    }


def _agent(agent: Node) -> dict[str, str]:
    return {"@type": "Person" if agent.is_a(FOAF.Person) else "Organization", "name": agent.label}


def benchmark_markup(contents: Contents, benchmark: Node) -> dict[str, Any]:
    dataset, listed_in = benchmark.node(BKG.dataset), contents.build.catalogue_of(benchmark)
    entries = benchmark.in_order(BKG.authorEntry, BKG.position)
    people = (person for entry in entries for person in entry.nodes(BKG.person))
    category = benchmark.notation(BKG.category)
    return _dataset(
        benchmark,
        [benchmark.text(DCT.description), benchmark.text(BKG.measures)],
        f"{benchmark.label} is an AI benchmark that this catalogue files under {category}.",
        {
            "identifier": benchmark.text(DCT.identifier),
            "alternateName": benchmark.texts(SKOS.altLabel),
            "keywords": benchmark.texts(DCAT.keyword),
            "license": dataset.text(DCT.license),
            "inLanguage": [language.text(SKOS.notation) for language in dataset.nodes(DCT.language)],
            "creator": [_agent(person) for person in people if person],
            "publisher": [_agent(agent) for agent in benchmark.nodes(DCT.publisher)],
            "datePublished": benchmark.text(DCT.issued),
            "dateModified": benchmark.text(DCT.modified),
            "citation": benchmark.node(CITO.isDescribedBy).text(FOAF.page),
            "includedInDataCatalog": {"@type": "DataCatalog", "name": listed_in.label, "url": contents.base},
        },
    )


def catalogue_markup(contents: Contents, downloads: dict[str, str]) -> dict[str, Any]:
    """`downloads` maps addresses to media types."""
    node = catalogue(contents)
    publishers = [_agent(agent) for agent in node.nodes(DCT.publisher)]
    return _dataset(
        node,
        [node.text(DCT.description)],
        DEFAULT_DESCRIPTION,
        {
            "license": node.text(DCT.license),
            "identifier": node.text(DCT.identifier),
            "version": node.text(DCAT.version),
            "datePublished": node.text(DCT.issued),
            "creator": publishers,
            "publisher": publishers,
            "keywords": ["AI benchmarks", "model evaluation", "knowledge graph"],
            "creditText": node.text(BKG.credit),
            "distribution": [
                {"@type": "DataDownload", "contentUrl": url, "encodingFormat": media_type}
                for url, media_type in downloads.items()
            ],
        },
    )
