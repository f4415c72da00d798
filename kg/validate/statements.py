"""Look-ups in N-Triples text that need not be sorted, and may hold blank nodes."""

import mmap
import re
from collections.abc import Collection, Iterator
from os.path import commonprefix

from kg.terms import Term, Triple, string, text_of, triple_of

Index = dict[Term, list[Term]]


def canonical(term: Term) -> Term:
    """A term from a parser or an engine, with the escapes that the rest of benchkg writes."""
    if term[0] != '"' or (term.isprintable() and "\\" not in term):
        return term
    return string(text_of(term)) + term[term.rindex('"') + 1 :]


def _any_of(texts: Collection[str]) -> str:
    """A pattern that spells each common start once. `re` would try every whole IRI in turn."""
    common = commonprefix(list(texts))  # noqa: RUF071 (these are no paths)
    rests: dict[str, list[str]] = {}
    for text in sorted(texts):
        rests.setdefault(text[len(common) : len(common) + 1], []).append(text[len(common) :])
    return re.escape(common) + (f"(?:{'|'.join(map(_any_of, rests.values()))})" if len(rests) > 1 else "")


class Statements:
    """A predicate is indexed when it is first asked for, so a graph with no flaw costs nothing."""

    def __init__(self, ntriples: bytes | mmap.mmap) -> None:
        self.ntriples = ntriples
        self._objects: dict[Term, Index] = {}
        self._subjects: dict[Term, Index] = {}

    def lines_with(self, patterns: Collection[str]) -> Iterator[bytes]:
        """The lines whose subject is followed by one of these: a predicate, or one and its object."""
        data, wanted = self.ntriples, re.compile(f" {_any_of(patterns)} ".encode())
        position = 0
        while match := wanted.search(data, position):
            start = data.rfind(b"\n", 0, match.start()) + 1
            position = data.find(b"\n", match.end()) + 1 or len(data)
            if data.find(b" ", start) == match.start():  # Not an object, or words inside a literal.
                yield data[start:position]

    def triples(self, predicate: Term) -> Iterator[Triple]:
        return (triple_of(line.decode()) for line in self.lines_with([predicate]))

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
