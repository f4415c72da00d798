"""The same statements as tables, which is the input that Morph-KGC and maplib want.

Arguments: NTRIPLES FOLDER. The peers get their IRIs and values ready made: a CSV file for each kind of
node, one for each predicate with several values, `tables.json`, which describes the columns, and
the RML rules.
"""

import csv
import json
import sys
from collections import defaultdict
from pathlib import Path

from kg.terms import datatype_of, is_iri, text_of, triple_of

folder = Path(sys.argv[2])
folder.mkdir(exist_ok=True)
kinds = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
with Path(sys.argv[1]).open(encoding="utf-8", newline="\n") as stream:
    for subject, predicate, value in map(triple_of, stream):
        kind = text_of(subject).partition("#")[2].partition("-")[0] or "benchmark"
        column = (text_of(predicate), "iri" if is_iri(value) else datatype_of(value))
        kinds[kind][column][text_of(subject)].append(text_of(value))

tables = {}


def write(name, columns, rows):
    with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([["node", *(f"c{n}" for n in range(len(columns)))], *rows])
    tables[name] = columns


for kind, columns in kinds.items():
    single = [column for column, values in columns.items() if max(map(len, values.values())) == 1]
    nodes = sorted({node for column in single for node in columns[column]})
    write(
        kind, single, [[node, *(columns[column].get(node, [""])[0] for column in single)] for node in nodes]
    )
    for number, column in enumerate(column for column in columns if column not in single):
        write(
            f"{kind}{number}",
            [column],
            [[node, v] for node, values in columns[column].items() for v in values],
        )
(folder / "tables.json").write_text(json.dumps(tables))

rules = ["@prefix rml: <http://w3id.org/rml/> ."]
for name, columns in tables.items():
    source = f'rml:source "{folder / name}.csv" ; rml:referenceFormulation rml:CSV'
    rules.append(f"<#{name}> rml:logicalSource [ {source} ] ;")
    for number, (predicate, kind) in enumerate(columns):
        typed = "; rml:termType rml:IRI" if kind == "iri" else f"; rml:datatype <{kind}>" if kind else ""
        value = f'rml:objectMap [ rml:reference "c{number}" {typed} ]'
        rules.append(f"  rml:predicateObjectMap [ rml:predicate <{predicate}> ; {value} ] ;")
    rules.append('  rml:subjectMap [ rml:reference "node" ; rml:termType rml:IRI ] .')
(folder / "rules.ttl").write_text("\n".join(rules))
