"""Making, checking and building a catalogue from Python."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal

from kg import pipeline
from kg.config import FailOn, load_config
from kg.errors import UsageError
from kg.pipeline import BuildReport, Job
from kg.starter import new_catalogue

StrPath = str | PathLike[str]
ShaclEngine = Literal["auto", "pyshacl"]


def init(folder: StrPath = ".", *, install_from: str | None = None) -> None:
    """Makes a new catalogue, as `kg init` does."""
    new_catalogue(Path(folder), install_from)


def build(
    *paths: StrPath,
    output: StrPath = "build",
    base: str | None = None,
    fail_on: FailOn | None = None,
    all_tasks: bool | None = None,
    engine: ShaclEngine = "auto",
    config: StrPath | None = None,
    results: StrPath | Sequence[StrPath] | None = None,
    previous: StrPath | None = None,
) -> BuildReport:
    """Builds the records in `paths`, by default `records/`. Unless the report is `ok`, nothing is written."""
    job = _job(paths, config, engine, fail_on, base, all_tasks, results=results)
    if previous is not None:
        job = replace(job, config=replace(job.config, previous=Path(previous)))
    return pipeline.build(job, Path(output))


def check(
    *paths: StrPath,
    shapes: StrPath | Sequence[StrPath] = (),
    fail_on: FailOn | None = None,
    engine: ShaclEngine = "auto",
    config: StrPath | None = None,
    results: StrPath | Sequence[StrPath] | None = None,
) -> BuildReport:
    """Finds every flaw in records or RDF files, as `kg validate` does, and writes nothing."""
    return pipeline.check(_job(paths, config, engine, fail_on, shapes=shapes, results=results)).report


def _job(
    paths: Sequence[StrPath],
    config: StrPath | None,
    engine: ShaclEngine,
    fail_on: FailOn | None,
    base: str | None = None,
    all_tasks: bool | None = None,
    shapes: StrPath | Sequence[StrPath] = (),
    results: StrPath | Sequence[StrPath] | None = None,
) -> Job:
    if engine not in ("auto", "pyshacl"):
        raise UsageError(f"engine is {engine!r}. Give auto or pyshacl.")
    places = [Path(path) for path in paths or ["records"]]
    settings = load_config(places, None if config is None else Path(config))
    settings = settings.overridden(base, fail_on, all_tasks, None if results is None else _paths(results))
    return Job(places, settings, engine, _paths(shapes))


def _paths(given: StrPath | Sequence[StrPath]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else [Path(path) for path in given]
