"""The usual way to the same build: an rdflib Graph, pySHACL, and rdflib's three serialisations.

It is handed the finished triples, and its clock starts once they are read: reading and linking records
cost it nothing. Arguments: BUILD OUTPUT. Prints its seconds and CPU seconds.
"""

import sys
import time
from pathlib import Path

import pyshacl
from rdflib import Graph, Literal, URIRef

from kg.store import BuildFolder
from kg.terms import datatype_of, is_iri, text_of

build, output = Path(sys.argv[1]), Path(sys.argv[2])
plain = [
    (text_of(subject), text_of(predicate), text_of(value), is_iri(value), datatype_of(value))
    for subject, predicate, value in BuildFolder.open(build).graph.triples()
]
start, cpu_start = time.perf_counter(), time.process_time()
graph = Graph()
for subject, predicate, value, is_node, datatype in plain:
    graph.add(
        (URIRef(subject), URIRef(predicate), URIRef(value) if is_node else Literal(value, datatype=datatype))
    )
conforms, _, report = pyshacl.validate(graph, shacl_graph=str(build / "shapes.ttl"), allow_warnings=True)
assert conforms, report
output.mkdir(exist_ok=True)
for syntax, name in (("nt", "graph.nt"), ("turtle", "graph.ttl"), ("json-ld", "graph.jsonld")):
    graph.serialize(output / name, syntax, encoding="utf-8")
print(time.perf_counter() - start, time.process_time() - cpu_start)
