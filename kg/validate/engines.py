"""The two SHACL engines, behind one call that gives the same results from either."""

import logging
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from kg.errors import InputError
from kg.terms import Term, datatype_of, string, text_of, triple_of
from kg.validate.statements import canonical
from kg.validate.violation import Result
from kg.vocab import PREFIXES, SH

if TYPE_CHECKING:
    import rdflib

EngineName = Literal["auto", "pyshacl"]

# The fast engine renames blank nodes. Each is given a label that a shape of ours then reports beside it.
_LABEL = "<urn:benchkg:label>"
_LABEL_SHAPE = (
    f"{_LABEL} {SH.targetSubjectsOf} {_LABEL} .\n"
    f"{_LABEL} {SH.path} {_LABEL} .\n"
    f"{_LABEL} {SH.nodeKind} {SH.IRI} .\n"
)
_BLANK = re.compile(r"^_:\w+|(?<=> )_:\w+(?= \.$)", re.MULTILINE)


class Engine:
    """One shapes graph, compiled when it is first used."""

    # The process in which the fast engine started its threads. A fork of it would wait on them for ever.
    _threaded_process: ClassVar[int | None] = None

    def __init__(self, shapes: str, name: EngineName) -> None:
        self._shapes = shapes
        self._name = name

    def run(self, ntriples: bytes) -> set[Result]:
        data = ntriples.decode()
        if Engine._threaded_process in (None, os.getpid()) and self._fast is not None:
            try:
                return set(self._run_fast(data))
            except ValueError:
                pass  # It lacks something that this graph needs, and says so. pySHACL has the last word.
        return set(self._run_pyshacl(data))

    @cached_property
    def _fast(self) -> Any:
        if self._name != "auto":
            return None
        try:
            import shacl

            return shacl.Shapes.from_text(self._shapes + _LABEL_SHAPE, "ntriples")
        except (ImportError, ValueError):
            return None

    def _run_fast(self, data: str) -> Iterator[Result]:
        if "_:" in data:
            blanks = set(_BLANK.findall(data))
            data += "".join(f"{_LABEL[:-1]}:{blank}> {_LABEL} {blank} .\n" for blank in blanks)
        threads = _thread_count()
        results = self._fast.validate_text(data, "ntriples").results
        if _thread_count() > threads:
            Engine._threaded_process = os.getpid()
        labels = {r.value: r.focus_node[len(_LABEL) : -1] for r in results if r.source_shape == _LABEL}
        for found in results:
            if found.source_shape != _LABEL:
                yield _result(
                    found.source_shape,
                    f"<{found.component_iri}>",
                    labels.get(found.focus_node) or canonical(found.focus_node),
                    found.value and (labels.get(found.value) or canonical(found.value)),
                    found.path if re.fullmatch("<[^>]*>", found.path or "") else None,
                    found.messages,
                )

    def _run_pyshacl(self, data: str) -> Iterator[Result]:
        import pyshacl
        import rdflib

        sh = rdflib.Namespace(PREFIXES["sh"])
        with _quietly():
            graph, shapes = _rdflib_graph(data), _rdflib_graph(self._shapes)
            try:
                _, report, _ = pyshacl.validate(
                    graph, shacl_graph=shapes, advanced=True, inplace=True, do_owl_imports=False
                )
            except Exception as error:  # Its own errors, and rdflib's, re's and pyparsing's.
                report = error
        if isinstance(report, Exception):
            cause = str(report).partition("\nFor reference")[0].rstrip(". ")
            raise InputError(f"pySHACL could not run the shapes: {cause}.") from report
        for found in report.objects(None, sh.result):
            path, value = report.value(found, sh.resultPath), report.value(found, sh.value)
            yield _result(
                _term(report.value(found, sh.sourceShape)),
                _term(report.value(found, sh.sourceConstraintComponent)),
                _term(report.value(found, sh.focusNode)),
                None if value is None else _term(value),
                _term(path) if isinstance(path, rdflib.URIRef) else None,
                [str(message) for message in report.objects(found, sh.resultMessage)],
            )


def _thread_count() -> int:
    """Threads that Python doesn't know of count too. Only Linux tells, and only there does a build fork."""
    tasks = Path("/proc/self/task")
    return len(list(tasks.iterdir())) if tasks.is_dir() else 0


@contextmanager
def _quietly() -> Iterator[None]:
    """pySHACL logs what it then raises, and rdflib logs a traceback for each ill-typed literal."""
    level = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(level)


def _result(
    shape: Term, component: Term, focus: Term, value: Term | None, path: Term | None, messages: list[str]
) -> Result:
    if component == SH.SPARQLConstraintComponent or PREFIXES["sh"] not in component:
        return Result(shape, component, focus, value, path, min(messages, default=None))
    return Result(shape, component, focus, value, path if component == SH.ClosedConstraintComponent else None)


def _rdflib_graph(ntriples: str) -> "rdflib.Graph":
    """rdflib's own parser would rename blank nodes and respell literals."""
    import rdflib

    nodes: dict[Term, rdflib.term.Node] = {}

    def node(term: Term) -> rdflib.term.Node:
        if term not in nodes:
            if term[0] == '"':
                language = term[term.rindex('"') + 2 :] if term[-1] not in '">' else None
                nodes[term] = rdflib.Literal(text_of(term), language, datatype_of(term), normalize=False)
            else:
                nodes[term] = rdflib.URIRef(term[1:-1]) if term[0] == "<" else rdflib.BNode(term[2:])
        return nodes[term]

    graph = rdflib.Graph()
    for subject, predicate, value in map(triple_of, filter(None, ntriples.split("\n"))):
        graph.add((node(subject), node(predicate), node(value)))
    return graph


def _term(node: Any) -> Term:
    import rdflib

    if isinstance(node, rdflib.Literal):
        suffix = f"@{node.language}" if node.language else f"^^<{node.datatype}>" if node.datatype else ""
        return string(str(node)) + suffix
    return f"_:{node}" if isinstance(node, rdflib.BNode) else f"<{node}>"
