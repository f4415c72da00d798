"""Findings about `kg.toml`: a licence that can't be linked, and settings that a build does not use."""

from collections.abc import Collection, Iterator

from kg.config import Config
from kg.findings import Finding, Note
from kg.resolve.licences import licensing
from kg.terms import web_iri


def settings_findings(config: Config, replaced: Config | None, ids: Collection[str]) -> Iterator[Finding]:
    """`ids` are those of the catalogue's records, and `replaced` the settings that `--config` replaced."""
    file = str(config.file) if config.file else None
    if config.licence and not (licensing(config.licence)[0].spdx or web_iri(config.licence)):
        message = (
            f"The licence {config.licence[:80]!r} is no SPDX id or URL, so the catalogue has no dct:license."
        )
        fix = "Give an SPDX id, such as CC-BY-4.0, or the URL of the licence's text."
        yield Note("catalogue-licence-unlinked", "", message, fix).at(file, config.lines.get("licence"), None)
    for key in config.overrides:
        if key not in ids:
            message = f"`overrides` lists {key!r}, and this catalogue has no record with that id."
            fix = "Add the record, or take the id out of `overrides`."
            yield Note("override-without-record", "", message, fix).at(
                file, config.lines.get("overrides"), None
            )
    if replaced and _terms(replaced) not in (_terms(config), _terms(Config())):
        message = (
            f"These records have their own terms ({_terms(replaced)}), and are published under those of "
            f"{config.file} ({_terms(config)})."
        )
        fix = "Leave out --config, or give that file the same licence and credit."
        line = replaced.lines.get("licence") or replaced.lines.get("credit")
        yield Note("other-catalogue", "", message, fix).at(str(replaced.file), line, None)


def _terms(config: Config) -> str:
    return f"licence: {config.licence or 'not given'}; credit: {config.credit or 'not given'}"
