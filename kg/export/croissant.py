"""Croissant 1.0, with one file for each benchmark. It describes no data files, since records name none."""

import json
from pathlib import Path
from typing import Any

from kg.export.source import Source
from kg.mapping.envelopes import envelope_of
from kg.output import file_name
from kg.records.dotted_fields import flattened
from kg.store import Node
from kg.terms import text_of
from kg.vocab import BKG, CITO, DCT, FOAF, RDF, SCHEMA, SKOS

_CROISSANT_TERMS = (
    "citeAs column extract field fileProperty fileObject fileSet format includes isLiveDataset jsonPath "
    "key md5 parentField path recordSet references regex repeated replace samplingRate separator source "
    "subField transform"
)
# Croissant's readers expect its whole context, though these files use little of it.
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    **{term: f"cr:{term}" for term in _CROISSANT_TERMS.split()},
}


def write(source: Source, folder: Path) -> None:
    for record_id in source.build.ids:
        benchmark = source.build.benchmark(record_id)
        if not benchmark.objects(BKG.aliasOf):
            text = json.dumps(_description(benchmark, source), ensure_ascii=False, indent=2)
            (folder / file_name(record_id, ".json")).write_bytes(f"{text}\n".encode())


def _description(benchmark: Node, source: Source) -> dict[str, Any]:
    fields, dataset = flattened(envelope_of(benchmark)), benchmark.node(BKG.dataset)
    organisations = [
        each for each in benchmark.nodes(DCT.publisher) if FOAF.Person not in each.objects(RDF.type)
    ]
    authors = [entry.node(BKG.person) for entry in benchmark.in_order(BKG.authorEntry, BKG.position)]
    # Only a licence that plainly covers the data becomes an address. Any other statement stays text.
    licence = dataset.node(DCT.license).text(SKOS.notation)
    description = {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": fields["name"],
        "alternateName": fields.get("aliases"),
        "identifier": benchmark.iri,
        "description": fields.get("summary") or fields.get("measures"),
        "url": fields.get("dataset.url") or benchmark.iri,
        "sameAs": list(map(text_of, benchmark.objects(SCHEMA.sameAs))),
        "license": f"https://spdx.org/licenses/{licence}.html" if licence else fields.get("dataset.license"),
        "creator": [
            {"@type": "sc:Person", "name": name} for each in authors if (name := each.text(FOAF.name))
        ],
        "publisher": [{"@type": "sc:Organization", "name": each.label} for each in organisations],
        "citation": next(map(text_of, benchmark.node(CITO.isDescribedBy).objects(FOAF.page)), None),
        "datePublished": fields.get("released"),
        "dateModified": fields.get("last_updated"),
        "inLanguage": sorted(
            code for each in dataset.nodes(DCT.language) for code in each.texts(SKOS.notation)
        ),
        "keywords": fields.get("tags"),
        "isBasedOn": fields.get("dataset.source_datasets"),
        "sdLicense": source.about_of(benchmark).get("licence"),
        "creditText": source.about_of(benchmark).get("credit"),
    }
    return {key: value for key, value in description.items() if value}
