"""Invented catalogues of any size: `python -m perf.catalogue COUNT FOLDER [pages|envelopes]`.

Each record is a starter record with new identities. Organisations, people, papers, locations and models
grow with the count, as do lineage and results. A seventh of the records name real harness tasks.
"""

import json
import random
import sys
from pathlib import Path

import yaml

from kg import resources
from kg.sources.record_files import find_record_files, read_records

SYLLABLES = [start + vowel for start in "bdfgklmnprstvz" for vowel in "aeiou"]
LICENCES = [
    "MIT",
    "Apache-2.0",
    "CC BY 4.0",
    "CC-BY-NC-4.0",
    "MIT (code); CC BY-SA 4.0 (data)",
    "Not stated on the dataset card",
    None,
]


def word(number):
    """A pronounceable word that differs for every number."""
    number += len(SYLLABLES) ** 2
    letters = ""
    while number:
        number, digit = divmod(number, len(SYLLABLES))
        letters += SYLLABLES[digit]
    return letters


def record_id(number):
    return f"{word(number)}_bench"


def templates():
    files = find_record_files([resources.STARTER_RECORDS]).files
    return [reading.record.to_json() for file in files for reading in read_records(file)]


def lineage(number, chance):
    """Blocks of forty: a family of ten, a line of five successors, variants, a dangling link, and loners."""
    place, first = number % 40, number - number % 40
    if 0 < place <= 10:
        return {"family": record_id(first)}
    if 11 < place <= 15:
        return {"predecessor": record_id(number - 1)}
    if place in (18, 22):
        return {"variants": [record_id(number - 1), record_id(number - 2)]}
    if place == 24:
        return {"successors": [f"{word(number)}_next"], "variants": [record_id(chance.randrange(number))]}
    return {}


def results(count, chance):
    models = chance.sample(range(20 + count // 10), chance.choice([0, 0, 0, 0, 2, 3, 6]))
    return [
        {
            "model_id": f"{word(model // 5)}-lab/{word(model)}-1",
            "display_name": f"{word(model).title()} 1",
            "provider": f"{word(model // 5)}-lab",
            "provider_display": f"{word(model // 5).title()} Lab",
            "score": round(chance.uniform(20, 95), 1),
            "unit": "percent",
            "as_of": f"2026-{chance.randint(1, 9):02}",
            "source": f"https://example.org/reports/{word(model)}",
            "attribution": chance.choice(["verified", "unverified-legacy"]),
            "benchmark_version": "1.0",
            "configuration": chance.choice(["zero-shot", "five-shot"]),
        }
        for model in models
    ]


def invent(number, count, starters, sentences):
    chance, name = random.Random(number), word(number)
    page = json.loads(json.dumps(starters[number % len(starters)]["page"]))
    lab, other = (word(chance.randrange(5 + count // 4)).title() for _ in range(2))
    paper = number - number % 2
    arxiv = f"{2301 + paper // 90_000}.{10_000 + paper % 90_000}"
    page |= {
        "id": record_id(number),
        "name": f"{name.title()} Bench",
        "aliases": [f"{name.upper()}-B"],
        "page_kind": "family" if number % 40 == 0 else "subset" if number % 40 <= 10 else "benchmark",
        "status": chance.choice(["active", "active", "saturated", "unknown"]),
        "released": f"{2016 + number % 40 // 4}-{number % 4 * 3 + 1:02}",
        "last_updated": None,
        "lineage": lineage(number, chance),
        "metric": {"name": "accuracy", "direction": "higher_is_better", "unit": "%", "max_score": 100},
        "paper": {"title": f"{word(paper).title()}: a harder test", "arxiv": arxiv, "year": 2023},
        "repo_url": f"https://github.com/{lab.lower()}/{name}",
        "publisher": {
            "org": chance.choice(
                [f"{lab} Lab", f"{lab} Lab (dataset); University of {other} (current host)"]
            ),
            "authors": [
                f"{word(paper + n).title()} {word(paper * 3 + n).title()}" for n in range(2 + paper % 7)
            ],
        },
    }
    page.get("saturation", {}).update(top_score=round(chance.uniform(40, 99), 1))
    page.setdefault("dataset", {}).update(
        url=f"https://huggingface.co/datasets/{lab.lower()}/{name}", license=chance.choice(LICENCES)
    )
    if number % 7:
        page["harness"] = {"other": f"The authors' own scripts in the {name} repository."}
    for source in page.get("sources", []):
        source["url"] += f"?{name}"
    sections = (f"## Part {n}\n\n{' '.join(chance.sample(sentences, 5))}" for n in range(1, 7))
    body = "\n\n".join(sections) + f"\n\nSee also [another]({record_id(chance.randrange(count))}.md)."
    return {"page": page, "body": body, "models_covered": results(count, chance)}


def needed_parameters(query, models=()):
    """Invented benchmarks for the parameters of a library query that must name some, or two of `models`."""
    if query.name == "compare-models" and models:
        return {"model": models[0], "other": models[-1]}
    ids = {"benchmark": record_id(13), "benchmarks": ",".join(map(record_id, (0, 1, 12, 13, 30)))}
    return {p.name: ids[p.type] for p in query.parameters if p.type in ids and p.default != ""}


def write_catalogue(count, folder, form="envelopes"):
    """With the form `pages`, the records that have no results are Markdown pages."""
    starters = templates()
    sentences = sorted({starter["page"]["summary"] for starter in starters})
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        record = invent(number, count, starters, sentences)
        if form == "pages" and not record["models_covered"]:
            front = yaml.dump(record["page"], Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False)
            (folder / f"{record_id(number)}.md").write_text(f"---\n{front}---\n{record['body']}\n", "utf-8")
        else:
            (folder / f"{record_id(number)}.json").write_text(json.dumps(record, indent=1), "utf-8")


if __name__ == "__main__":
    write_catalogue(int(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])
