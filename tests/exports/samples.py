"""A small catalogue whose exports can be worked out by eye."""


def page(record_id, category="math", **fields):
    return {"id": record_id, "name": record_id.title(), "category": category, **fields}


PAPER = {"title": "Sums & 100% of {Them}", "arxiv": "2110.00001", "year": 2021}
RECORDS = [
    {
        "page": page(
            "sums",
            page_kind="family",
            aliases=["Sums; all", "S"],
            released="2021-10",
            dataset={"size": 1200, "license": "MIT", "public_test_set": False},
            publisher={"org": "OpenAI", "authors": ["Author Two", "Author One", "et al."]},
            paper=PAPER,
            saturation={"status": "watch", "top_score": 91.5},
            contamination={"risk": "high"},
            harness={"lm_eval": "gsm8k", "helm": "no_such_scenario"},
        ),
        "models_covered": [
            {"model_id": "lab/m1", "score": 80, "configuration": "0-shot", "attribution": "verified"},
            {"model_id": "lab/m1", "score": 91.5, "configuration": "5-shot"},
        ],
    },
    {"page": page("sums_easy", page_kind="subset", lineage={"family": "sums"}, paper=PAPER)},
    {"page": page("sums_code", "coding", lineage={"predecessor": "sums_easy", "successors": ["unwritten"]})},
    {
        "page": page(
            "essays", "generation", publisher={"org": "Example Institute"}, paper={"title": "On Essays"}
        )
    },
]
