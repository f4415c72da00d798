"""Invented records with every shape of lineage, and every kind of awkward name."""

import random


def record(id, name=None, released=None, risk=None, saturation=None, more=None, **lineage):
    return {
        "id": id,
        "name": name or id.replace("_", " ").title(),
        "category": "knowledge",
        "released": released,
        "contamination": {"risk": risk},
        "saturation": {"status": saturation},
        "lineage": lineage,
        **(more or {}),
    }


def alias(id, canonical):
    return {"page": record(id), "disposition": {"status": "alias", "canonical_id": canonical}}


NAMES = {
    "odd_quotes": "Say \"hi\" \\N \\ &amp; 'x'",
    "odd_markup": "</script><img src=x onerror=alert(1)>",
    "odd_mermaid": '"] --> x %%{a}%% `b` direction TB #35;',
    "odd_breaks": "one\ntwo\x00three\x1b[31m\u202efour\ufffe",
    "odd_arabic": "مقياس اللغة 2024",
    "odd_chinese": "中文大规模多任务语言理解评测基准测试集合",
    "odd_glyphless": "Private \U0010fff0 use",
    "odd_long": "W" * 5000,
}
EXAM = {
    "page_kind": "family",
    "summary": "Questions from exams.",
    "dataset": {"url": "https://huggingface.co/datasets/example/exam"},
    "publisher": {"org": "Stanford University"},
    "harness": {"lm_eval": "hellaswag"},
}
EXAM_LINKS = {"successors": ["exam_pro"], "variants": ["exam_fr", "end"]}
RECORDS = [
    {
        "page": record("exam", "Exam", "2020-09", "high", "saturated", EXAM, **EXAM_LINKS),
        "body": "See also [Alone](alone.md).",
    },
    record(
        "exam_pro",
        "Exam Pro",
        "2024-06",
        "medium",
        "watch",
        {"aliases": ["XP 2"]},
        family="exam",
        predecessor="exam",
    ),
    record("exam_ultra", "Exam Ultra", "2025", "low", "open", predecessor="exam_pro"),
    record("exam_law", "Exam Law", "2020-09-07", "unknown", family="exam"),
    record("exam_fr", "Exam French", "2022-01"),
    record("alone", "Alone", "2023-07"),
    record("twin_a", "Twin", variants=["twin_b", "twin_c"]),
    record("twin_b", "Twin", variants=["twin_a", "twin_c"]),
    record("twin_c", variants=["twin_a", "twin_b"]),
    record("loop_a", predecessor="loop_c"),
    record("loop_b", predecessor="loop_a"),
    record("loop_c", predecessor="loop_b"),
    record("selfish", family="selfish"),
    record("original", predecessor="origin"),
    alias("old_name", "original"),
    record("follower", predecessor="old_name"),
    record("suite", successors=["suite_two"]),
    record("suite_two"),
    *(record(f"part_{n:03}", risk="high" if n >= 150 else "low", family="suite") for n in range(200)),
    record("odd", NAMES["odd_markup"] + "!", variants=list(NAMES)),
    *(record(id, name, more={"summary": name[:200]}) for id, name in NAMES.items()),
]


PUBLISHER = "Zebra Labs and Mango Institute, with co-authors from Apple"
VARIANTS = [f"v_{n:02}" for n in range(64)]
LARGE = [
    record("base", more={"publisher": {"org": PUBLISHER}}, variants=VARIANTS),
    record("z_next", predecessor="base"),
    *(
        record(id, None, f"202{n % 4}-05", "low", ("open", "saturated")[n % 2])
        for n, id in enumerate(VARIANTS)
    ),
    record("line_0", family="line"),
    *(record(f"line_{n}", family="line", predecessor=f"line_{n - 1}") for n in range(1, 6)),
]


def tangles(seed, count):
    """Small groups whose links are drawn at random: cycles, nested families, siblings, aliases."""
    chance, records = random.Random(seed), []
    for group in range(count):
        ids = [f"t{group}_{n}" for n in range(chance.choice([2, 3, 5, 8, 12, 60]))]
        variants = {id: [] for id in ids}
        for _ in range(len(ids) // 2):
            one, other = chance.choice(ids), chance.choice(ids)
            variants[one].append(chance.choice([other, other, f"{other}_missing"]))
            if chance.random() < 0.4:
                variants[other].append(one)
        for place, id in enumerate(ids):
            earlier = ids if chance.random() < 0.1 else ids[: max(place, 1)]
            links = {
                key: chance.choice(earlier) for key in ("family", "predecessor") if chance.random() < 0.5
            }
            name = " ".join(chance.choices(["Wide", "Benchmark", "of", "Many-Tasks"], k=chance.randint(1, 9)))
            released = chance.choice([None, "2019", "2021-03", "2021-04-30", "2025-12"])
            page = record(id, name, released, variants=variants[id], **links)
            disposition = {"status": "alias", "canonical_id": chance.choice(ids)}
            records.append({"page": page, "disposition": disposition} if chance.random() < 0.08 else page)
    return records
