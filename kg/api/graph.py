"""Reading a build from Python."""

import warnings
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from kg.answers.audit import Audit, audit, names_or_files
from kg.answers.profiles import Profiles
from kg.answers.search import SearchResult, search
from kg.answers.suite import Suite, suite
from kg.api.building import StrPath
from kg.api.rows import Rows
from kg.describe import commands, derivations
from kg.errors import QueryError, UsageError
from kg.export import export, to_networkx
from kg.findings import Finding
from kg.lineage import Lineage, Options, draw
from kg.mapping.envelopes import envelope_of
from kg.queries import Answer, Engine, Library, LibraryQuery, rebuild_warnings, warnings_for
from kg.queries.advice import noting
from kg.store import BuildFolder
from kg.terms import line_of
from kg.vocab import BKG, PREFIXES

if TYPE_CHECKING:
    import networkx as nx
    import rdflib

ParameterValue = str | float | date | Iterable[str] | None


def load(folder: StrPath = "build") -> "KnowledgeGraph":
    """Opens a build folder."""
    return KnowledgeGraph(folder)


class KnowledgeGraph:
    """One build. Wherever it takes a `benchmark`, that is an id, a name or an alias."""

    def __init__(self, folder: StrPath = "build") -> None:
        self._build = BuildFolder.open(Path(folder)).holding_its_files()
        self._library = Library.of(self._build, Path(folder).absolute().parent / "queries")

    def __repr__(self) -> str:
        return f"<KnowledgeGraph of {self._build.counts['benchmarks']:,} benchmarks in {self._build.path}>"

    @property
    def base(self) -> str:
        """What the graph's IRIs start with."""
        return self._build.base

    @property
    def ids(self) -> list[str]:
        """The ids of all records, sorted."""
        return list(self._build.ids)

    @property
    def findings(self) -> list[Finding]:
        return self._build.findings()

    def record(self, benchmark: str) -> dict[str, Any]:
        """The envelope, as `kg records` writes it."""
        record_id = self._build.find_id(benchmark)
        node = self._build.benchmark(record_id)
        if node.is_a(BKG.Placeholder):
            raise UsageError(f"{record_id!r} is a placeholder: other records name it, and it has no record.")
        if node.is_a(BKG.ExternalBenchmark):
            raise UsageError(f"{record_id!r} belongs to another catalogue. Its record is at {node.iri}.")
        return envelope_of(node)

    def records(self) -> Iterator[dict[str, Any]]:
        """Every envelope, in the order of the ids."""
        return map(envelope_of, self._build.benchmarks())

    def derived(self, benchmark: str) -> list[dict[str, Any]]:
        """Each derived link with the words that it rests on, as in `kg show --format json`."""
        _warn(self._build.rebuild_warnings)
        return [row._asdict() for row in derivations(self._build.benchmark(self._build.find_id(benchmark)))]

    def commands(self, benchmark: str) -> list[dict[str, Any]]:
        """The commands that run a benchmark, the best first, as in `kg show --format json`."""
        _warn(self._build.rebuild_warnings)
        return [row._asdict() for row in commands(self._build.benchmark(self._build.find_id(benchmark)))]

    def search(self, words: str, *, limit: int | None = None) -> SearchResult:
        """What `kg search` finds, the best first."""
        _warn(self._build.rebuild_warnings)
        return search(self._profiles.search_index, words, limit)

    def audit(
        self,
        claims: StrPath | Iterable[StrPath],
        *,
        cutoff: str | date | None = None,
        commercial: bool = False,
    ) -> Audit:
        """What `kg audit` finds. Each of `claims` is a name, the text of a list or a table, or a file."""
        given = [claims] if isinstance(claims, str | PathLike) else claims
        found = audit(
            self._profiles, names_or_files(self._profiles, given), cutoff=cutoff, commercial=commercial
        )
        _warn([*self._build.rebuild_warnings, *found.notes])
        return found

    def suite(
        self,
        benchmarks: str | Iterable[str] = (),
        *,
        topics: str | Iterable[str] = (),
        categories: str | Iterable[str] = (),
        harness: str | None = None,
        commercial: bool = False,
        cutoff: str | date | None = None,
        size: int | None = None,
    ) -> Suite:
        """What `kg suite` picks."""
        picked = suite(
            self._profiles,
            _listed(benchmarks),
            topics=_listed(topics),
            categories=_listed(categories),
            harness=harness,
            commercial=commercial,
            cutoff=cutoff,
            size=size,
        )
        _warn([*self._build.rebuild_warnings, *picked.notes])
        return picked

    def query(self, query: str, /, **parameters: ParameterValue) -> Rows:
        """The rows of a library query, by its name, or of any SELECT. A missing value is None."""
        answer, caveat, notes = self._answer(query, parameters)
        if answer.boolean is not None or answer.triples is not None:
            raise QueryError("This is no SELECT query. Use ask() for ASK, and construct() for a graph.")
        return Rows(answer, caveat, notes)

    def ask(self, query: str, /, **parameters: ParameterValue) -> bool:
        """The answer to an ASK query."""
        answer = self._answer(query, parameters)[0].boolean
        if answer is None:
            raise QueryError("This is no ASK query. Use query() for SELECT, and construct() for a graph.")
        return answer

    def construct(self, query: str, /, **parameters: ParameterValue) -> "rdflib.Graph":
        """The answer to a CONSTRUCT or DESCRIBE query."""
        triples = self._answer(query, parameters)[0].triples
        if triples is None:
            raise QueryError("This is no CONSTRUCT or DESCRIBE query. Use query() or ask().")
        return _rdflib_graph(["".join(map(line_of, triples)).encode()])

    def to_rdflib(self) -> "rdflib.Graph":
        """Every triple, in a new graph."""
        _warn(self._build.rebuild_warnings)
        return _rdflib_graph(self._build.graph.chunks())

    def to_networkx(self, *, flat: bool = False) -> "nx.MultiDiGraph[str]":
        """The property graph that `kg export graphml` writes, as a new graph. `flat` joins its lists."""
        _warn(self._build.rebuild_warnings)
        return to_networkx(self._build, flat)

    @cached_property
    def lineage(self) -> Lineage:
        return Lineage.of(self._build)

    def draw(
        self,
        benchmark: str | None = None,
        format: str = "svg",
        *,
        depth: int | None = None,
        to: str | None = None,
        add: str | Iterable[str] = (),
        timeline: bool = False,
        unfold: bool = False,
    ) -> bytes:
        """What `kg lineage` writes. Characters that the format can't hold give a warning."""
        own, goal = (None if name is None else self._build.find_id(name) for name in (benchmark, to))
        options = Options(depth, goal, _listed(add), timeline, unfold)
        notes: list[str] = []
        picture = draw(self.lineage, own, format, options, notes.append)
        _warn(notes)
        return picture

    def export(self, format: str, path: StrPath, *, benchmarks: str | Iterable[str] | None = None) -> None:
        """Writes all of the graph, or only `benchmarks`. What the format can't hold gives a warning."""
        ids = None if benchmarks is None else set(map(self._build.find_id, _listed(benchmarks)))
        _warn(export(self._build, format, Path(path), ids))

    def diff(self, newer: "KnowledgeGraph", format: Literal["text", "markdown", "json"] = "text") -> str:
        """What `kg diff` prints for this build and a newer one."""
        from kg.diff import compare, render

        if format not in ("text", "markdown", "json"):
            raise UsageError(f"There is no diff format {format!r}. Give text, markdown or json.")
        return render(compare(self._build, newer._build), format)

    def write_site(self, folder: StrPath, *, sparql: bool = False) -> None:
        """Writes the static site, as `kg site` does. `sparql` adds the engine for browsers."""
        from kg.site import write_site
        from kg.site.graph_parts import size_warnings

        _warn(self._build.rebuild_warnings)
        _warn(size_warnings(self._build.counts["triples"]) if sparql else ())
        write_site(self._build, Path(folder), with_engine=sparql)

    @cached_property
    def _profiles(self) -> Profiles:
        return Profiles(self._build)

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self._build)

    def _answer(
        self, text: str, parameters: dict[str, ParameterValue]
    ) -> tuple[Answer, str | None, list[str]]:
        """The answer, with the query's caveat and the notes on its parameters."""
        is_name = len(text.split()) == 1 and "{" not in text and "<" not in text
        query = self._library.get(text) if is_name else LibraryQuery.parse("The query", text, "query")
        values = {name: _parameter_text(value) for name, value in parameters.items()}
        advice = [] if is_name else warnings_for(query.text, self._build)
        _warn([*advice, *rebuild_warnings(query.text, self._build)], stacklevel=4)
        notes = [f"It used the default {p.name}={p.default}." for p in query.defaults_used(values)]
        find_id = noting(self._build.find_id, notes.append, self._build)
        answer = self._engine.answer(query.bind(values, find_id, self._build.model_ids))
        return answer, query.caveat or None, notes


def _parameter_text(value: ParameterValue) -> str:
    """None is blank, which keeps the parameter's default."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(value)
    return "" if value is None else str(value)


def _listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _warn(notes: Iterable[str], stacklevel: int = 3) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=stacklevel)


def _rdflib_graph(ntriples: Iterable[bytes]) -> "rdflib.Graph":
    import rdflib

    graph = rdflib.Graph(bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    for chunk in ntriples:
        graph.parse(data=chunk, format="nt")
    return graph
