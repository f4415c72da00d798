"""The `summary_*.csv` of OpenCompass: a row for each dataset and metric, and a column for each model."""

import csv
import re
from collections.abc import Iterator

from kg.decoding import decode
from kg.findings import Finding
from kg.runs import Run
from kg.sources.file import SourceFile
from kg.sources.scores.collector import Collector
from kg.sources.scores.documents import MAX_YAML_BYTES
from kg.sources.scores.models import model_reference
from kg.sources.scores.values import stated, text

_HEADER = "dataset,version,metric,mode,"
# OpenCompass adds the back end to the name of a model that is given on its command line.
_BACK_END = re.compile(r"_hf(?:-vllm|-turbomind)?$")


def recognises(file: SourceFile) -> bool:
    return file.head.startswith(_HEADER)


def read(file: SourceFile) -> Iterator[Run | Finding]:
    lines = decode(file.read_bytes(MAX_YAML_BYTES), "replace").splitlines()
    header, *rows = csv.reader(line[: csv.field_size_limit()] for line in lines)
    collector = Collector(file, "a summary of OpenCompass")
    for column, name in enumerate(header[4:], 4):
        for row in rows:
            # A dash marks a heading, or a task that gave no result.
            if len(row) > column and row[column] not in ("-", "") and (task := text(row[0])):
                version, metric, mode = (None if cell == "-" else stated(cell) for cell in row[1:4])
                collector.add(task, metric, row[column], filter=mode, task_version=version)
        model = model_reference(_BACK_END.sub("", name), {}, from_hub=False)
        collector.end_run("opencompass", model, harness="opencompass")
    yield from collector.results()
