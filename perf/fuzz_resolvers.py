"""Feeds the Linker random and repetitive text, and reports crashes, unsafe keys and slow texts.

    python perf/fuzz_resolvers.py [--seconds 60] [--seed 0]

Exits with 1 if it found any.
"""

import argparse
import random
import re
import sys
import time
import traceback

from pyoxigraph import NamedNode

from kg.records.models import Envelope
from kg.resolve.entities import RecordLinks
from kg.resolve.linker import Linker

PIECES = [
    *"()[]{}<>`'\"*#%/\\|:;,.-_+&@=?!\n\t aA1é中İ²٣\0\u2028\ue000",
    *[
        "https://",
        "github.com/a/b/",
        "huggingface.co/datasets/",
        "tree/main/",
        "arxiv.org/abs/",
        "2009.03300",
    ],
    *["doi.org/10.1000/", "example.org/", "[One](one.md)", "`two`", "```", "<!--", "]: one.md", "[a]", ". "],
    *[
        "This is not ",
        " and ",
        " or ",
        ", ",
        " not ",
        "confuse ",
        " with ",
        " is a different ",
        "Name ",
        " of ",
    ],
    *["accuracy", "ROUGE-1/2", "pass@", " also ", "mean ", "en", "zh-Hans", "C++", "English", "text", "0-1"],
    *[
        "University of ",
        "Stanford",
        " Lab",
        "et al.",
        " (dataset)",
        "MIT",
        "CC BY ",
        "4.0",
        "Apache",
        " code",
    ],
    *["gsm8k", "mmlu_", "{a,b}", "subject=", " task ", " group ", "lighteval ", "--tasks ", ".py", " -- "],
]
STARTS = ["", "", "https://example.org/", "https://github.com/a/b/tree/main/", "https://doi.org/10.1000/"]
TEXT_FIELDS = [
    "name",
    "repo_url",
    "publisher.org",
    "dataset.url",
    "dataset.license",
    "metric.name",
    "metric.unit",
]
TEXT_FIELDS += ["paper.url", "paper.arxiv", "paper.title"]
TEXT_FIELDS += [
    f"harness.{key}" for key in ("lm_eval", "inspect_evals", "helm", "opencompass", "bigbench", "other")
]
LIST_FIELDS = ["aliases", "publisher.authors", "dataset.languages", "dataset.modalities"]
FIELDS = [*TEXT_FIELDS, *LIST_FIELDS, "body", "body", "provider"]
LONG_TEXT = 30_000
# A linear rule reads a long text in milliseconds, and a quadratic one takes seconds.
SLOW_SECONDS = 0.5


def random_text(chance: random.Random) -> str:
    start = chance.choice(STARTS)
    if chance.random() < 0.9:
        return start + "".join(chance.choices(PIECES, k=chance.randint(1, 25)))
    motif = "".join(chance.choices(PIECES, k=chance.randint(1, 3)))
    # Shorter texts too, which get past the rules' limits on length.
    length = chance.choice((190, 900, LONG_TEXT))
    return start + chance.choice(PIECES) + motif * (length // len(motif)) + chance.choice(PIECES)


def record_with(field: str, text: str) -> Envelope:
    page = {"id": "demo", "name": "Demo", "category": "knowledge", "paper": {"title": "A Title"}}
    page["dataset"] = {"url": "https://huggingface.co/datasets/openai/gsm8k"}
    envelope = {"page": page}
    if field == "body":
        envelope["body"] = text
    elif field == "provider":
        envelope["models_covered"] = [{"provider": text}]
    else:
        block, _, key = field.rpartition(".")
        (page.setdefault(block, {}) if block else page)[key] = [text] if field in LIST_FIELDS else text
    return Envelope.model_validate(envelope)


def check(links: RecordLinks) -> None:
    for place in filter(None, (links.location, links.repository, links.paper)):
        NamedNode(place.url)
    concepts = (*links.measures, *links.modalities, *links.programming_languages, *links.units.values())
    for entity in filter(None, (*concepts, links.paper)):
        if not re.fullmatch("[a-z0-9][a-z0-9.-]*", entity.key):
            raise ValueError(f"unsafe key {entity.key!r}")
    for note in links.notes:
        note.at(None, None, None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, linker = random.Random(options.seed), Linker([])
    # Loads the tables, so that no text is blamed for that.
    for field in FIELDS:
        linker.link(record_with(field, "Deutsch"))
    failures: dict[tuple[str, str], str] = {}
    runs, deadline = 0, time.process_time() + options.seconds
    while (started := time.process_time()) < deadline:
        field, text = chance.choice(FIELDS), random_text(chance)
        record, runs = record_with(field, text), runs + 1
        try:
            links = linker.link(record)
            linker.fingerprint(record, links)
            check(links)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            failures.setdefault((field, f"{frame.name}:{frame.lineno}"), f"{error!r} on {text[:120]!r}")
        if (spent := time.process_time() - started) > SLOW_SECONDS:
            failures[field, f"{spent:.2f} s"] = f"{len(text)} characters, {text[:80]!r}"
    for (field, what), example in sorted(failures.items()):
        print(f"{field}: {what}: {example}")
    print(f"{runs} texts, {len(failures)} failures")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
