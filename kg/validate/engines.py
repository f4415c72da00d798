"""The two SHACL engines, behind one call that gives the same results from either."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal

from kg.terms import Term, datatype_of
from kg.validate.statements import canonical
from kg.validate.violation import Result
from kg.vocab import SH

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
            # It raises where it lacks something that a query needs. pySHACL then has the last word.
            with suppress(ValueError):
                results = set(self._run_fast(data))
                if not any(_is_too_long(result.value) for result in results):
                    return results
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
                yield Result.of(
                    found.source_shape,
                    f"<{found.component_iri}>",
                    labels.get(found.focus_node) or canonical(found.focus_node),
                    found.value and (labels.get(found.value) or canonical(found.value)),
                    found.path if re.fullmatch("<[^>]*>", found.path or "") else None,
                    found.messages,
                )

    def _run_pyshacl(self, data: str) -> Iterator[Result]:
        from kg.validate.pyshacl_engine import run_pyshacl  # Slow to import.

        return run_pyshacl(data, self._shapes)


def _is_too_long(value: Term | None) -> bool:
    """Whether a number has over 18 digits in a row, which the fast engine wrongly calls ill-formed."""
    return bool(value and datatype_of(value) and re.search("[0-9]{19}", value))


def _thread_count() -> int:
    """The threads of this process, native ones too. It is 0 outside Linux, where no build forks."""
    tasks = Path("/proc/self/task")
    return len(list(tasks.iterdir())) if tasks.is_dir() else 0
