"""maplib on the tables, already in memory. Arguments: FOLDER OUTPUT. Prints seconds and triples."""

import json
import sys
import time
from pathlib import Path

import polars
from maplib import IRI, Model, Parameter, RDFType, Template, Triple, Variable

XSD = "http://www.w3.org/2001/XMLSchema#"
NATIVE = {f"{XSD}integer": polars.Int64, f"{XSD}decimal": polars.Float64, f"{XSD}date": polars.Date}

folder, output = Path(sys.argv[1]), Path(sys.argv[2])
work = []
for name, columns in json.loads((folder / "tables.json").read_text()).items():
    node = Variable("node")
    parameters, instances, schema = [Parameter(node, rdf_type=RDFType.IRI)], [], {"node": polars.String}
    for number, (predicate, kind) in enumerate(columns):
        value = Variable(f"c{number}")
        typed = RDFType.IRI if kind == "iri" else None if kind in NATIVE else RDFType.Literal(f"{XSD}string")
        parameters.append(Parameter(value, optional=True, rdf_type=typed))
        instances.append(Triple(node, IRI(predicate), value))
        schema[f"c{number}"] = NATIVE.get(kind, polars.String)
    template = Template(IRI(f"https://example.org/{name}"), parameters, instances)
    work.append((template, polars.read_csv(folder / f"{name}.csv", schema=schema)))

start = time.perf_counter()
model = Model()
for template, table in work:
    model.map(template, table)
model.write(str(output), format="ntriples")
seconds = time.perf_counter() - start
with output.open("rb") as stream:
    print(seconds, sum(1 for _ in stream))
