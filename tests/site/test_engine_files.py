"""What `kg site --sparql` ships, and when it warns."""

import json
import re

from typer.testing import CliRunner

from kg.cli.main import make_app
from kg.site import graph_parts
from tests.conftest import ROOT


def test_the_shipped_libraries_are_the_pinned_ones_and_keep_their_licences():
    lock = (ROOT / "frontend/package-lock.json").read_text("utf-8")
    assert "://" not in lock, "A lock file must name no registry."
    packages = json.loads(lock)["packages"]
    notices = "".join(path.read_text("utf-8") for path in (ROOT / "kg/site/vendor").glob("*.LICENSE.txt"))
    shipped = dict(re.findall(r"^(\S+) (\d+\.\d+\.\d+) \(", notices, re.MULTILINE))
    assert shipped == {name: packages[f"node_modules/{name}"]["version"] for name in shipped}, (
        "Run ./dev vendor"
    )
    assert packages[""]["dependencies"].items() - shipped.items() == {
        ("esbuild", packages["node_modules/esbuild"]["version"])
    }


def test_only_a_site_with_an_engine_carries_them(sample_site, starter_site):
    assert not (sample_site / "sparql/vendor").exists() and not (sample_site / "sparql/graph").exists()
    shipped = {path.name for path in (ROOT / "kg/site/vendor").iterdir()}
    assert {path.name for path in (starter_site / "sparql/vendor").iterdir()} == shipped


def test_a_graph_too_large_for_a_browser_gets_a_warning_and_its_site(build_of, tmp_path, monkeypatch):
    build = build_of({"id": "bare", "name": "Bare", "category": "math"})
    assert graph_parts.size_warnings(graph_parts.MOST_TRIPLES) == []
    monkeypatch.setattr(graph_parts, "MOST_TRIPLES", 10)
    done = CliRunner().invoke(
        make_app("site"), ["site", "--sparql", "--graph", str(build), "-o", str(tmp_path)]
    )
    assert done.exit_code == 0 and (tmp_path / "sparql/graph").is_dir()
    assert re.search("Warning: .* Above 10, .*`kg serve`.*`kg push`", done.stderr)
