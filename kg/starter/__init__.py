"""A new catalogue: its settings, the starter records and results, and a workflow that publishes it."""

import json
import shutil
from pathlib import Path

from kg import resources
from kg.errors import OutputError, UsageError

_TEMPLATES = Path(__file__).parent
WORKFLOW = ".github/workflows/catalogue.yml"


def new_catalogue(folder: Path, install_from: str | None = None) -> int:
    """Adds the files to `folder`, overwriting nothing, and returns the number of records."""
    if install_from is not None and (not install_from.isprintable() or "${{" in install_from):
        raise UsageError("--install-from must be one line that pip can install, such as a git+https URL.")
    # JSON's strings are YAML's too, and the workflow hands the value to pip through the environment.
    source = json.dumps(install_from) if install_from else "${{ vars.BENCHKG_SOURCE }}"
    workflow = (_TEMPLATES / "catalogue.yml").read_text("utf-8").replace("INSTALL_FROM", source)
    pages = sorted(resources.STARTER_RECORDS.glob("*.md"))
    # A folder of results that is there already is the user's own, and gets no examples.
    results = [] if _holds_something(folder / "results") else sorted(resources.STARTER_RESULTS.iterdir())
    files = {
        "kg.toml": (_TEMPLATES / "kg.toml").read_bytes(),
        WORKFLOW: workflow.encode(),
        **{f"records/{page.name}": page.read_bytes() for page in pages},
        **{f"results/{file.name}": file.read_bytes() for file in results},
    }
    if taken := [name for name in ("kg.toml", "records", WORKFLOW) if _holds_something(folder / name)]:
        raise OutputError(f"{folder / taken[0]} is there already, so nothing was written. Give a new folder.")
    if not (folder / ".gitignore").exists():
        files[".gitignore"] = b"/build/\n/site/\n"
    is_new = not folder.exists()
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except BaseException:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        for name in files:
            if (folder / name).is_file():
                (folder / name).unlink()
        raise
    return sum(page.name != "README.md" for page in pages)


def _holds_something(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else path.exists() or path.is_symlink()
