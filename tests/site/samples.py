"""Invented records that between them reach every part of the site."""

ATTACK = "<script>window.attacked=1</script><img src=//outside.invalid/x onerror=attacked=1>\"'{{7*7}}"
ATTACK_URL = "javascript:window.attacked=1"

BASE = "https://example.org/open/kg/"
CREDIT = "Invented by R&D <for tests>"
SETTINGS = f'base = "{BASE}"\ntitle = "Sample catalogue"\nlicence = "CC-BY-4.0"\ncredit = "{CREDIT}"\n'


def page(record_id, **fields):
    return {"id": record_id, "name": record_id.replace("_", " ").title(), "category": "knowledge", **fields}


def verified(model, score, date, configuration="zero-shot"):
    return {
        "model_id": model,
        "score": score,
        "unit": "percent",
        "benchmark_version": "1.1",
        "configuration": configuration,
        "evidence_date": date,
        "date_type": "published",
        "source_url": "https://example.org/reports/quiz",
        "source_kind": "independent_evaluator",
        "verified_at": "2026-09-08",
    }


BODY = """# Overview

It follows [the old quiz](old_quiz.md), is like [a lost one](no_such_record.md), and has
[a home page](https://example.org/quiz) and [notes](notes/private.txt).

### Splits

| Split | Items |
|---|--:|
| test | 1200 |

![A chart](https://example.org/chart.png)
"""

QUIZ = {
    "page": page(
        "quiz",
        name="Clinic Quiz",
        aliases=["Médical Exam"],
        summary="Twelve hundred invented questions on clinical practice, with four options each.",
        measures="Whether a model recalls the standard of care.",
        task_format="One question and four options; the model gives a letter.",
        subcategory="clinical knowledge",
        category="domain",
        status="active",
        tags=["multiple-choice", "medicine"],
        metric={
            "name": "accuracy",
            "direction": "higher_is_better",
            "unit": "%",
            "min_score": 0,
            "max_score": 100,
            "random_baseline": 25,
            "human_baseline": 90.5,
            "baseline_note": "Ten clinicians took the test.",
        },
        dataset={
            "size": 1200,
            "size_note": "Counted in the test split.",
            "url": "https://huggingface.co/datasets/example-lab/quiz",
            "license": "CC BY 4.0",
            "languages": ["en", "no"],
            "modalities": ["text"],
            "splits": "test only",
            "public_test_set": False,
        },
        publisher={
            "org": "Example Lab",
            "authors": ["Author One", "Author Two"],
            "url": "https://example.org/lab",
        },
        paper={"title": "A Quiz for Clinics", "arxiv": "2401.00001", "year": 2024},
        leaderboard_url="https://example.org/board",
        repo_url="https://github.com/example-lab/quiz",
        released="2024-01",
        last_updated="2025-02-03",
        lineage={"predecessor": "old_quiz", "variants": ["quiz_mini"], "family": "suite"},
        saturation={"status": "open", "top_score": 84.5, "as_of": "2026-09", "note": "Far from the ceiling."},
        contamination={"risk": "low", "note": "The answers are held back."},
        harness={"lm_eval": "medqa_4options", "inspect_evals": "no_such_task", "other": "Its own script."},
        domains=[{"id": "clinical_care", "directness": "direct"}],
        refinements=[{"id": "triage", "directness": "proxy"}],
        sources=[
            {"url": "https://example.org/quiz/card", "title": "The data card", "accessed": "2026-09-01"}
        ],
        freshness={
            "researched": "2026-09-02",
            "researched_by": "a model",
            "reviewed": "2026-09-03",
            "reviewed_by": "another model",
        },
        difficulty="an unknown key",
    ),
    "body": BODY,
    "build": {
        "built_at": "2026-10-01T08:00:00+00:00",
        "commit": "abc1234",
        "eligibility_as_of": "2026-10-02",
        "export_schema_version": "7b",
    },
    "disposition": {
        "status": "active",
        "canonical_id": "quiz",
        "reasons": ["It has recent verified results."],
        "verified_results": [
            verified("Model A", 41.5, "2024-03-04"),
            verified("Model B", 58, "2024-11-20"),
            verified("Model C", 52.25, "2025-04-01"),
            verified("Model D", 77, "2025-10-12"),
            verified("Model E", 81, "2026-06-30"),
            verified("Model E", 84.5, "2026-09-04", "with tools"),
        ],
        "cited_results": [verified("Model F", 66.6, "2026-01-01")],
    },
    "models_covered": [
        {
            "model_id": "example-lab/model-g",
            "display_name": "Model G",
            "provider": "example-lab",
            "provider_display": "Example Lab",
            "score": 99.125,
            "as_of": "2026-08",
            "source": "its model card",
            "attribution": "unverified-legacy",
            "release_date": "2026-07-15",
            "model_id_as_evaluated": "Model G (max)",
            "citation": {"status": "pending", "url": "https://example.org/cited"},
        },
        {"model_id": "example-lab/model-h", "score": 0},
    ],
}

ALIAS = {
    "page": page("quiz_alias", summary="Only the alias says this.", dataset={"size": 7}),
    "disposition": {"status": "alias", "canonical_id": "quiz"},
}

_TEXT = dict.fromkeys
HOSTILE = {
    "page": page(
        "hostile",
        **_TEXT(["name", "summary", "measures", "task_format", "subcategory", ATTACK], ATTACK),
        **_TEXT(["aliases", "tags"], (ATTACK,)),
        **_TEXT(["leaderboard_url", "repo_url"], ATTACK_URL),
        metric=_TEXT(["name", "unit", "baseline_note"], ATTACK),
        dataset={
            **_TEXT(["size_note", "license", "splits"], ATTACK),
            "url": ATTACK_URL,
            "languages": [ATTACK],
            "modalities": [ATTACK],
        },
        publisher={"org": ATTACK, "authors": [ATTACK], "url": ATTACK_URL},
        paper={"title": "</script>" + ATTACK, "url": 'https://example.org/paper"onclick="attacked=1'},
        lineage={"predecessor": "old_quiz", "variants": [ATTACK]},
        saturation={"note": ATTACK},
        contamination={"note": ATTACK},
        harness=_TEXT(
            ["lm_eval", "inspect_evals", "helm", "opencompass", "bigbench", "lighteval", "mteb", "other"],
            ATTACK,
        ),
        domains=[{"id": ATTACK, "directness": "direct"}],
        sources=[{"url": ATTACK_URL, "title": ATTACK}, {"url": "data:text/html," + ATTACK}],
        freshness=_TEXT(["researched_by", "reviewed_by"], ATTACK),
    ),
    "body": f"{ATTACK}\n\n[a]({ATTACK_URL}) [b](JaVa&#x53;cript:attacked=1) <{ATTACK_URL}>\n"
    "[c](//outside.invalid) ![d](https://outside.invalid/x.png) ![e](data:image/png;base64,AA)\n"
    f"[f](file:///x)\n\n```{ATTACK}\n{ATTACK}\n```",
    "build": {"commit": ATTACK},
    "disposition": {
        "reasons": [ATTACK],
        "verified_results": [
            {**verified(ATTACK, score, f"202{score}-01-01", ATTACK), "source_url": ATTACK_URL}
            for score in (1, 2, 3)
        ],
    },
    "models_covered": [
        {
            **_TEXT(
                ["model_id", "display_name", "provider", "provider_display", "unit", "benchmark_version"],
                ATTACK,
            ),
            "score": 1,
            "source": ATTACK_URL,
            "citation": {"status": ATTACK, "url": ATTACK_URL},
        }
    ],
}

MEMBERS = 105

RECORDS = [
    QUIZ,
    ALIAS,
    HOSTILE,
    page("bare"),
    page("index"),
    page("old_quiz_hard", contamination={"risk": "low"}, lineage={"family": "old_quiz"}),
    page("wordy", summary="Long. " * 500, measures="Longer. " * 500, aliases=["w" * 300]),
    {
        "page": page("losses", metric={"direction": "lower_is_better"}),
        "disposition": {
            "verified_results": [verified(f"M{n}", 50 - n, f"{2000 + n}-05-01") for n in range(20)]
        },
    },
    {
        "page": page("aimless"),
        "disposition": {"verified_results": [verified(f"M{n}", n, f"2024-05-0{n}") for n in (1, 2, 3)]},
    },
    page("suite", page_kind="family"),
    page(
        "old_quiz",
        status="superseded",
        released="2019",
        contamination={"risk": "high"},
        saturation={"status": "saturated"},
        dataset={"license": "CC BY-NC 4.0"},
    ),
    page(
        "vague", status="unknown", contamination={"risk": "unknown"}, dataset={"license": "MIT (code only)"}
    ),
    *(
        page(
            f"part_{number:03}",
            category="math",
            lineage={"family": "suite"},
            publisher={"org": "Example Lab"},
        )
        for number in range(MEMBERS)
    ),
]
