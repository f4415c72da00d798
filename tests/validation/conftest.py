import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from kg.vocab import PREFIXES

# Sound records that between them have a node of every class, and a value for every rule to look at.
FULL = {
    "page": {
        "id": "alpha",
        "name": "Alpha Bench",
        "category": "math",
        "status": "superseded",
        "summary": "Sums.",
        "released": "2020-02-29",
        "last_updated": "2021",
        "metric": {
            "name": "accuracy",
            "direction": "higher_is_better",
            "unit": "%",
            "min_score": 0,
            "max_score": 100,
            "random_baseline": 25,
            "human_baseline": 89.8,
        },
        "dataset": {
            "size": 10,
            "url": "https://huggingface.co/datasets/example/alpha",
            "license": "MIT",
            "languages": ["en", "Python"],
            "modalities": ["text"],
        },
        "publisher": {"org": "Example University", "authors": ["Author One"]},
        "paper": {"title": "Alpha", "arxiv": "2001.00001", "year": 2020},
        "lineage": {"family": "greek", "successors": ["beta"], "variants": ["alpha_lite"]},
        "saturation": {"status": "watch", "top_score": 91.5, "as_of": "2024-05"},
        "contamination": {"risk": "high"},
        "harness": {"bigbench": "arithmetic"},
        "domains": [{"id": "algebra", "directness": "direct"}],
        "sources": [{"url": "https://example.org/alpha", "accessed": "2024-05-01"}],
        "colour": "blue",
    },
    "body": "Not to be confused with [Beta](beta.md).",
    "build": {"built_at": "2024-05-01T10:00:00Z"},
    "disposition": {"status": "active", "canonical_id": "alpha"},
    "models_covered": [{"model_id": "lab/one", "score": 50, "unit": "percent", "as_of": "2024-05-01"}],
}
OTHERS = [
    {"id": "greek", "name": "Greek", "category": "math", "page_kind": "family"},
    {
        "id": "beta",
        "name": "Beta",
        "category": "math",
        "released": "2022",
        "lineage": {"predecessor": "alpha"},
    },
    {
        "page": {"id": "beta_alias", "name": "Another name", "category": "math"},
        "disposition": {"status": "alias", "canonical_id": "beta"},
    },
    *(
        {"id": id, "name": "Gamma Bench", "category": "math", "paper": {"arxiv": "2001.00002"}}
        for id in ("gamma_bench", "gammabench")
    ),
]


@pytest.fixture(scope="session")
def full_build(kg, build_of, tmp_path_factory):
    """A second release, with scores, an own field and a relative in an imported catalogue."""
    theirs = build_of(
        {"id": "delta", "name": "Delta", "category": "math"}, options=["--base", "https://d.example/"]
    )
    first = build_of(FULL, *OTHERS, {"id": "gone", "name": "Gone", "category": "math"})
    settings = tmp_path_factory.mktemp("settings") / "kg.toml"
    settings.write_text(
        f'version = "2"\nimports = [{json.dumps(str(theirs))}]\nresults = ["scores.csv"]\n'
        '[fields.steward]\nproperty = "https://example.org/steward"\n'
    )
    settings.with_name("scores.csv").write_text("model,benchmark,score\nlab/one,alpha,51\n")
    own = {"id": "own", "name": "Own", "category": "math", "steward": "Desk", "lineage": {"family": "delta"}}
    return build_of(FULL, *OTHERS, own, options=["--config", settings, "--previous", first])


@pytest.fixture(scope="session")
def full_graph(full_build):
    return (full_build / "graph.nt").read_text("utf-8")


@pytest.fixture
def turtle(tmp_path):
    """Writes Turtle that may use benchkg's prefixes, and `:` for its own names."""

    def write(text, name="file.ttl"):
        prefixes = {**PREFIXES, "": "https://example.org/", "id": "https://w3id.org/benchkg/benchmark/"}
        head = " ".join(f"@prefix {prefix}: <{iri}> ." for prefix, iri in prefixes.items())
        (tmp_path / name).write_text(f"{head}\n{text}\n", "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def mock_server():
    """A loopback server. `requests` lists the paths that it was asked for."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "application/ld+json")
            self.end_headers()
            self.wfile.write(json.dumps({"@context": {}}).encode())

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}/", requests
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
