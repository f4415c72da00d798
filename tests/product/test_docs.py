"""The docs' `sh` and `python` examples run, their links lead somewhere, and they name every flag."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import typer.main
from markdown_it import MarkdownIt

from kg.cli.main import make_app
from tests.conftest import KG, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RUNNERS = {"sh": ["bash", "-e", "-c"], "python": [sys.executable, "-c"]}


def examples(page):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [
        (token.info, token.content) for token in tokens if token.type == "fence" and token.info in RUNNERS
    ]


@pytest.fixture(scope="module")
def catalogue(kg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    kg("init", cwd=folder)
    kg("build", cwd=folder)
    return folder


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, catalogue, tmp_path):
    folder = shutil.copytree(catalogue, tmp_path / "demo")
    environment = {**os.environ, "PATH": f"{KG.parent}{os.pathsep}{os.environ['PATH']}"}
    steps = examples(page)
    if page.name == "tutorial.md":  # It is one shell session, which starts in an empty folder.
        folder, steps = tmp_path, [("sh", "".join(code for _, code in steps))]
    for language, code in steps:
        done = subprocess.run(
            [*RUNNERS[language], code], cwd=folder, env=environment, capture_output=True, timeout=300
        )
        assert done.returncode == 0, f"{code}\n{done.stderr.decode()}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    inline = [
        child
        for token in MarkdownIt().enable("table").parse(page.read_text("utf-8"))
        for child in token.children or ()
    ]
    for link in (token.attrs.get("href") or token.attrs.get("src") for token in inline):
        if link and not link.startswith("http"):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), link
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings
                ], link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_command_reference_names_every_flag_and_no_other():
    sections = dict(
        re.findall(
            r"^### kg (\w+)\n(.*?)(?=^##|\Z)", (ROOT / "docs/commands.md").read_text("utf-8"), re.M | re.S
        )
    )
    commands = typer.main.get_command(make_app()).commands
    assert sections.keys() == commands.keys()
    for name, command in commands.items():
        flags = {
            flag
            for option in command.params
            for flag in (*option.opts, *option.secondary_opts)
            if flag[:2] == "--"
        }
        assert set(re.findall(r"--[a-z][a-z-]+", sections[name].replace("-o ", "--output "))) == flags - {
            "--help"
        }, name
