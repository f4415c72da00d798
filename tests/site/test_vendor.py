"""The third-party files of the query pages."""

import json
import re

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
