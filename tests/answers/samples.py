"""An invented catalogue with one record for each thing that an audit or a suite must notice."""

MARKUP = "=1+1 <img src=x onerror=alert(1)> | *b* [a](b) \\input{x} 50% & $(touch made) `touch made`"


def page(record_id, name, category, risk="low", saturation="open", licence="MIT", language="en", **fields):
    return {
        "id": record_id,
        "name": name,
        "category": category,
        "status": "active",
        "released": "2025-03",
        "metric": {"name": "accuracy", "unit": "%", "direction": "higher_is_better", "max_score": 100},
        "contamination": {"risk": risk, "note": f"The risk of {record_id} was studied."},
        "saturation": {"status": saturation},
        "dataset": {"license": licence, "languages": [language], "url": fields.pop("url", "")},
        "sources": [{"url": f"https://example.org/{record_id}", "accessed": "2026-01-02"}],
        "freshness": {"researched": "2026-01-02"},
        **fields,
    }


def disposed(record, status, **fields):
    return {"page": record, "disposition": {"status": status, **fields}}


SHARED_DATA = "https://huggingface.co/datasets/example/wards"
PAPER = {"title": "Proofs for Machines", "arxiv": "2503.00001", "year": 2025}
RECORDS = [
    page("quiz", "Quiz", "knowledge", "high", released="2020-09", lineage={"successors": ["quiz_next"]}),
    page("quiz_art", "Quiz: Art", "knowledge", "unknown", "unknown", lineage={"family": "quiz"}),
    page("quiz_next", "Quiz Next", "knowledge", harness={"lm_eval": "mmlu_pro"}),
    page("quiz_next_tools", "Quiz Next (with tools)", "agentic", lineage={"family": "quiz_next"}),
    page("contest_2024", "Contest 2024", "math", saturation="saturated", released="2024-02", tags=["exam"]),
    page("contest_sw", "Contest in Swahili", "math", language="sw", tags=["exam"], released="2026-01"),
    page("proofs", "Proofs", "math", paper=PAPER, harness={"lm_eval": "gsm8k"}),
    page("math", "MATH", "math", "high"),
    page("sums", "Sums", "math", "unknown", released="2024"),
    disposed(page("abacus", "Abacus", "math", tags=["exam"], released="2026-02"), "historical"),
    page("shell", "Shell", "coding", status="superseded", lineage={"successors": ["shell_2"]}),
    page("shell_2", "Shell 2.0", "coding", licence="CC BY-NC 4.0", harness={"lm_eval": "humaneval"}),
    page("wards", "Wards", "domain", tags=["medicine"], url=SHARED_DATA),
    page(
        "essays", "Essays", "generation", slug_aliases=["prose_test"], lineage={"predecessor": "prose_test"}
    ),
    page("rounds", "Rounds", "domain", "medium", tags=["clinical-coding"], url=SHARED_DATA),
    disposed(page("old_wards", "Infirmary", "domain"), "alias", canonical_id="wards"),
    page("markup", MARKUP, "safety", harness={"lm_eval": "bbq"}),
]
SCORES = """\
model,benchmark,score,unit,shots,training cutoff
acme/small,Quiz,60,%,5,2024-06
acme/small,Contest 2024,10,%,5,2024-06
acme/small,Novel,1,%,5,2024-06
acme/large,Quiz,80,%,5,
"""
