"""What the site needs to know of the whole graph. Each part is read when a page first asks for it."""

import re
import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from kg.describe import canonical_ids
from kg.lineage import Lineage
from kg.queries import Library, LibraryQuery
from kg.store import BuildFolder, Node
from kg.terms import Term, iri, text_of
from kg.vocab import BKG, RDF, RDFS

_Result = TypeVar("_Result")
# What the mapping makes of a key. An outside address that happens to start with the base has no page.
_IRI_PATH = re.compile(r"[a-z][a-z-]*(/[a-z0-9][a-z0-9_.-]*)+")


class Contents:
    def __init__(self, build: BuildFolder, live: bool, with_engine: bool = False) -> None:
        self.build, self.graph, self.base, self.live = build, build.graph, build.base, live
        self.with_engine = with_engine
        self._kept: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def kept(self, key: Hashable, make: Callable[[], _Result]) -> _Result:
        """Threads that want the same thing wait for one of them to make it."""
        if key not in self._kept:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._kept:
                    self._kept[key] = make()
        return cast(_Result, self._kept[key])

    def node(self, iri_path: str) -> Node | None:
        """The node that has its page at this path."""
        if not _IRI_PATH.fullmatch(iri_path):
            return None
        node = self.graph.node(iri(self.base + iri_path))
        return node if node.objects(RDF.type) else None

    def path_of(self, term: Term) -> str:
        """The path of a node's IRI under the base, without its fragment."""
        return term[len(self.base) + 1 : -1].partition("#")[0]


def once(make: Callable[[Contents], _Result]) -> Callable[[Contents], _Result]:
    """Keeps a function's result for as long as its site is open."""

    @wraps(make)
    def kept(contents: Contents) -> _Result:
        return contents.kept(make, lambda: make(contents))

    return kept


@once
def catalogue(contents: Contents) -> Node:
    return contents.build.catalogue


def is_former(node: Node) -> bool:
    """Whether all that the graph has of it is a tombstone or a move. A placeholder has its lineage too."""
    return node.is_a(BKG.FormerIri) and not node.is_a(BKG.Placeholder)


@once
def former_paths(contents: Contents) -> dict[str, None]:
    """The paths, in order, whose pages only say that the IRI has moved or was removed."""
    nodes = contents.graph.instances(BKG.FormerIri)
    return {contents.path_of(node.term): None for node in nodes if "#" not in node.term and is_former(node)}


@once
def labels(contents: Contents) -> dict[str, str]:
    """The path and label of each node that has a page and is in use."""
    start, former = f"<{contents.base}", former_paths(contents)
    return {
        path: text_of(label)
        for subject, _, label in contents.graph.triples([RDFS.label])
        if subject.startswith(start)
        and _IRI_PATH.fullmatch(path := subject[len(start) : -1])
        and path not in former
    }


@once
def incoming(contents: Contents) -> dict[str, dict[Term, list[Term]]]:
    """For the path of each shared node: the subjects on other pages that link to it, by predicate."""
    found: dict[str, dict[Term, list[Term]]] = {}
    # Only an object can end a line, so words inside a literal never match.
    link = re.compile(b" <%b(?!benchmark/)([^>#\n ]+)> \\.\n" % re.escape(contents.base.encode()))
    for chunk in contents.graph.chunks(with_runs=False):
        for match in link.finditer(chunk):
            start = chunk.rfind(b"\n", 0, match.start()) + 1
            subject, predicate = chunk[start : match.start()].decode().split(" ")
            found.setdefault(match[1].decode(), {}).setdefault(predicate, []).append(subject)
    return found


@once
def aliases(contents: Contents) -> dict[str, str]:
    return canonical_ids(contents.build)


@once
def aliases_of(contents: Contents) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for alias, canonical in aliases(contents).items():
        found.setdefault(canonical, []).append(alias)
    return found


@once
def library(contents: Contents) -> list[LibraryQuery]:
    return list(Library.of(contents.build))


def library_by_topic(contents: Contents) -> dict[str, list[LibraryQuery]]:
    topics: dict[str, list[LibraryQuery]] = {}
    for query in library(contents):
        topics.setdefault(query.topic, []).append(query)
    return topics


@once
def lineage(contents: Contents) -> Lineage:
    return Lineage.of(contents.build)
