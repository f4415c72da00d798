"""Findings about `kg.toml`: a licence that can't be linked, and settings that a build does not use."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kg.config import FILE_NAME, Config, load_config
from kg.findings import Finding, Note
from kg.resolve.licences import licensing
from kg.terms import web_iri


def settings_findings(config: Config, record_files: Iterable[Path]) -> Iterator[Finding]:
    if config.licence and not (licensing(config.licence)[0].spdx or web_iri(config.licence)):
        message = (
            f"The licence {config.licence[:80]!r} is no SPDX id or URL, so the catalogue has no dct:license."
        )
        fix = "Give an SPDX id, such as CC-BY-4.0, or the URL of the licence's text."
        file = str(config.file) if config.file else None
        yield Note("catalogue-licence-unlinked", "", message, fix).at(file, config.lines.get("licence"), None)
    folders = {
        folder for parent in {file.parent for file in record_files} for folder in _nearest_settings(parent)
    }
    for folder in sorted(folders):
        if config.file and config.file.samefile(folder / FILE_NAME):
            continue
        other = load_config([folder], None)
        if (other.licence, other.credit) != (config.licence, config.credit):
            used = f"those of {config.file} ({_terms(config)})" if config.file else "none"
            message = f"These records have their own terms ({_terms(other)}), and are published under {used}."
            fix = (
                "Build each catalogue by itself, or give --config a file whose licence and credit cover both."
            )
            line = other.lines.get("licence") or other.lines.get("credit")
            yield Note("other-catalogue", "", message, fix).at(str(other.file), line, None)


def _nearest_settings(folder: Path) -> list[Path]:
    """The folder whose `kg.toml` a build of this folder alone would read, if there is one."""
    return [each for each in (folder.absolute(), folder.resolve().parent) if (each / FILE_NAME).is_file()][:1]


def _terms(config: Config) -> str:
    return f"licence: {config.licence or 'not given'}; credit: {config.credit or 'not given'}"
