"""Catalogues of extreme shapes, which bring out costs that grow faster than their input.

`python -m perf.shapes SHAPE SIZE FOLDER` writes one. A shape is a function from a size to envelopes and,
for some, to the rows of a table of scores.
"""

import csv
import json
import sys
from pathlib import Path

from perf.catalogue import invent, record_id, templates, word


def record(number, body=None, results=(), disposition=None, **fields):
    page = {"id": record_id(number), "name": f"{word(number).title()} Bench", "category": "coding", **fields}
    return {"page": page, "body": body, "models_covered": list(results), "disposition": disposition}


def person(number):
    return f"{word(number).title()} {word(number * 3).title()}"


def result(model, provider="acme"):
    names = {"model_id": f"{provider}/{word(model)}", "provider": provider, "provider_display": "Acme Lab"}
    setting = {"benchmark_version": "1", "configuration": "zero-shot", "attribution": "verified"}
    return {**names, **setting, "score": model % 100, "unit": "percent", "as_of": f"2025-{model % 12 + 1:02}"}


def link_to(number):
    return f"See [another]({record_id(number)}.md)."


def ordinary(size):
    """Whole records, as in the other measurements. Each is about five times as large as another shape's."""
    starters, count = templates(), size // 4
    sentences = sorted({starter["page"]["summary"] for starter in starters})
    return [invent(number, count, starters, sentences) for number in range(count)]


def chain(size):
    """Each record succeeds the one before it, and mentions one from far back."""
    facts = {"released": "2024", "contamination": {"risk": "high"}}
    return [
        record(n, link_to(n // 2), lineage={"predecessor": record_id(n - 1)} if n else {}, **facts)
        for n in range(size)
    ]


def nested_families(size):
    """Each record is the only member of the next, which also lists it as a variant."""
    return [
        record(n, page_kind="family", lineage={"family": record_id(n + 1), "variants": [record_id(n - 1)]})
        for n in range(size)
    ]


def family(size):
    """One family has all the others as members, and lists them."""
    members = [record_id(n) for n in range(1, size)]
    facts = {"dataset": {"license": "MIT"}, "contamination": {"risk": "high"}}
    return [
        record(0, page_kind="family", lineage={"variants": members}, **facts),
        *(record(n, link_to(0), lineage={"family": record_id(0)}, **facts) for n in range(1, size)),
    ]


def aliases(size):
    """All records but the first forty are aliases of one, whose own lists are short."""
    alias = {"status": "alias", "canonical_id": record_id(13)}
    facts = {"harness": {"lm_eval": "mmlu"}, "saturation": {"top_score": 50}}
    return [
        record(n, results=[result(n)], disposition=alias if n >= 40 else None, **facts) for n in range(size)
    ]


def long_lists(size):
    """One record's lists are all very long, and its variants and successors have no record."""
    numbers = range(size, 2 * size)
    long = record(
        13,
        "\n\n".join(map(link_to, numbers)),
        map(result, numbers),
        aliases=[f"{word(n)} set" for n in numbers],
        tags=list(map(word, numbers)),
        publisher={"org": "Acme Lab", "authors": list(map(person, numbers))},
        lineage={"variants": list(map(record_id, numbers)), "successors": [f"{word(n)}_2" for n in numbers]},
        sources=[{"url": f"https://example.org/{word(n)}", "title": word(n)} for n in numbers],
        harness={"lm_eval": "mmlu"},
        saturation={"top_score": 50},
    )
    return [long, *(record(n) for n in range(40) if n != 13)]


def one_of_everything(size):
    """All records share one publisher, author, paper, dataset, source, task, model, tag and alias."""
    shared = {
        "aliases": ["The Bench"],
        "tags": ["common"],
        "publisher": {"org": "Acme Lab", "authors": ["Ada Vale"]},
        "paper": {"title": "One paper", "arxiv": "2301.10000"},
        "dataset": {"url": "https://huggingface.co/datasets/acme/all", "license": "MIT", "languages": ["en"]},
        "sources": [{"url": "https://example.org/all"}],
        "harness": {"lm_eval": "mmlu_anatomy"},
    }
    return [record(n, results=[result(0)], **shared) for n in range(size)]


def similar_names(size):
    """Ids differ only in a number, and each record names a successor that is nearly one of them."""
    return [
        record(n, id=f"bench_{n}", name=f"Bench {n}", lineage={"successors": [f"bench_{n}x"]})
        if n >= 40
        else record(n)
        for n in range(size)
    ]


def score(model, benchmark, number, **columns):
    dates = {"date": f"{2020 + number % 5}-{number % 12 + 1:02}-01", "training_cutoff": "2025-01"}
    return {"model": model, "benchmark": benchmark, "score": f"{number % 997 / 10}%", **dates, **columns}


def scored_record(number):
    metric = {"name": "accuracy", "direction": "higher_is_better", "unit": "%", "max_score": 100}
    return record(number, released="2020", metric=metric, contamination={"risk": "high"})


def one_leaderboard(size):
    """Many models of one maker, whose ids differ only in a number, each have two scores on one benchmark."""
    scores = [
        score(f"acme/model-{n}", record_id(13), n + 50 * shots, shots=shots)
        for n in range(size)
        for shots in (0, 5)
    ]
    return [*map(scored_record, range(40)), *scores]


def two_models(size):
    """Two models have a score on every benchmark, and on as many names that are nearly a benchmark's."""
    scores = [
        score(f"acme/model-{model}", name, n + model)
        for n in range(size)
        for name in (record_id(n), f"{word(n).title()} Bench Lite")
        for model in range(2)
    ]
    return [*map(scored_record, range(size)), *scores]


def checkpoints(size):
    """One model has many checkpoints, each scored on one benchmark under conditions of its own."""
    scores = [score(f"acme/model@step{n}", record_id(13), n, shots=n) for n in range(size)]
    return [*map(scored_record, range(40)), *scores]


SHAPES = {
    shape.__name__: shape
    for shape in (
        ordinary,
        chain,
        nested_families,
        family,
        aliases,
        long_lists,
        one_of_everything,
        similar_names,
        one_leaderboard,
        two_models,
        checkpoints,
    )
}


def write_table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as stream:
        table = csv.DictWriter(stream, rows[0])
        table.writeheader()
        table.writerows(rows)


def write_shape(name, size, folder):
    """Writes `records` and `results` in the folder, and returns the records' pages."""
    items = SHAPES[name](size)
    envelopes = [item for item in items if "page" in item]
    for part in ("records", "results"):
        (folder / part).mkdir(parents=True)
    for envelope in envelopes:
        file = folder / "records" / f"{envelope['page']['id']}.json"
        file.write_text(json.dumps(envelope, indent=1), "utf-8")
    if scores := [item for item in items if "page" not in item]:
        write_table(folder / "results/scores.csv", scores)
    (folder / "kg.toml").write_text('results = ["results"]\n')
    return [envelope["page"] for envelope in envelopes]


if __name__ == "__main__":
    write_shape(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
