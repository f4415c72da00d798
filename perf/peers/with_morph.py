"""Morph-KGC on the tables, with its default settings.

Arguments: FOLDER OUTPUT. Prints its seconds and the number of triples.
"""

import json
import sys
import time
from pathlib import Path

import morph_kgc

folder, output = Path(sys.argv[1]), Path(sys.argv[2])
rules = ["@prefix rml: <http://w3id.org/rml/> ."]
for name, columns in json.loads((folder / "tables.json").read_text()).items():
    source = f'rml:source "{folder / name}.csv" ; rml:referenceFormulation rml:CSV'
    rules.append(f"<#{name}> rml:logicalSource [ {source} ] ;")
    for number, (predicate, kind) in enumerate(columns):
        typed = "; rml:termType rml:IRI" if kind == "iri" else f"; rml:datatype <{kind}>" if kind else ""
        value = f'rml:objectMap [ rml:reference "c{number}" {typed} ]'
        rules.append(f"  rml:predicateObjectMap [ rml:predicate <{predicate}> ; {value} ] ;")
    rules.append('  rml:subjectMap [ rml:reference "node" ; rml:termType rml:IRI ] .')
(folder / "rules.ttl").write_text("\n".join(rules))

start = time.perf_counter()
triples = morph_kgc.materialize_set(
    f"[CONFIGURATION]\nlogging_level=ERROR\n[tables]\nmappings={folder}/rules.ttl"
)
with output.open("w", encoding="utf-8") as stream:
    stream.writelines(f"{triple} .\n" for triple in triples)
print(time.perf_counter() - start, len(triples))
