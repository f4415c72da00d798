"""Look-ups in N-Triples text that need not be sorted, and may hold blank nodes."""

import mmap
from collections.abc import Collection, Iterator

from kg.store.graph import SortedGraph
from kg.terms import Term, Triple, string, text_of

Index = dict[Term, list[Term]]


def canonical(term: Term) -> Term:
    """A term from a parser or an engine, with the escapes that the rest of benchkg writes."""
    if term[0] != '"' or (term.isprintable() and "\\" not in term):
        return term
    return string(text_of(term)) + term[term.rindex('"') + 1 :]


class Statements:
    """A graph with look-ups by subject and by object. A predicate is indexed on its first use."""

    def __init__(self, ntriples: bytes | mmap.mmap) -> None:
        self.ntriples = ntriples
        self._objects: dict[Term, Index] = {}
        self._subjects: dict[Term, Index] = {}

    def lines_with(self, patterns: Collection[str]) -> Iterator[bytes]:
        """The lines whose subject is followed by one of these: a predicate, or one and its object."""
        return SortedGraph(self.ntriples).chunks_with(patterns)

    def triples(self, predicate: Term) -> Iterator[Triple]:
        return SortedGraph(self.ntriples).triples([predicate])

    def by_subject(self, predicate: Term) -> Index:
        if predicate not in self._objects:
            index = self._objects[predicate] = {}
            for subject, _, value in self.triples(predicate):
                index.setdefault(subject, []).append(value)
        return self._objects[predicate]

    def objects(self, subject: Term, predicate: Term) -> list[Term]:
        return sorted(set(self.by_subject(predicate).get(subject, ())))

    def subjects(self, predicate: Term, value: Term) -> list[Term]:
        if predicate not in self._subjects:
            index = self._subjects[predicate] = {}
            for subject, values in self.by_subject(predicate).items():
                for each in values:
                    index.setdefault(each, []).append(subject)
        return sorted(set(self._subjects[predicate].get(value, ())))
