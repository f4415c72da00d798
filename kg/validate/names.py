"""Short names for RDF nodes and values in messages: record ids rather than IRIs."""

import re
from bisect import bisect_left
from difflib import get_close_matches
from functools import cached_property

from kg.terms import XSD, Term, datatype_of, text_of
from kg.validate.statements import Statements
from kg.vocab import BKG, DCT, PREFIXES, RDF, RDFS, prefixed

_LONGEST_VALUE = 60
_NEIGHBOURS = 3
_CONCEPT = re.compile(f"<{re.escape(PREFIXES['bkg'])}[a-z]+-(.+)>")
# The literals that Turtle writes without quotes.
_BARE = {
    f"{XSD}integer": re.compile(r"-?[0-9]{1,30}"),
    f"{XSD}decimal": re.compile(r"-?[0-9]{1,30}\.[0-9]{1,30}"),
    f"{XSD}boolean": re.compile("true|false"),
}
_NOT_A_DIGIT = re.compile(r"\D")


class Names:
    def __init__(self, data: Statements) -> None:
        self._data = data

    def plain(self, term: Term) -> str:
        """The name that a record uses: its id for any of its parts, and the code for a concept."""
        if term[0] == '"':
            return _literal(term)
        if concept := _CONCEPT.fullmatch(term):
            return concept[1]
        return self._id(term) or self._id(f"{term.partition('#')[0]}>") or self.exact(term)

    def exact(self, term: Term) -> str:
        """A name that keeps RDF terms apart: `mmlu#dataset` from `mmlu`, and `"5"` from `5`."""
        if term[0] == '"':
            datatype = datatype_of(term)
            if datatype in _BARE and _BARE[datatype].fullmatch(text_of(term)):
                return text_of(term)
            suffix = f"^^{prefixed(f'<{datatype}>')}" if datatype else term[term.rindex('"') + 1 :]
            return f'"{_shortened(text_of(term))}"{suffix}'
        document, mark, fragment = term[:-1].partition("#")
        if identifier := self._id(term):
            return identifier
        if mark and (identifier := self._id(f"{document}>")):
            return f"{identifier}#{fragment}"
        return self._blank(term) if term[0] == "_" else prefixed(term)

    def guess(self, term: Term) -> str:
        """A "Did you mean" sentence for a misspelt record id; empty if no id is close."""
        wrong = text_of(term) if term[0] == '"' else self._id(term) or ""
        wrong = re.sub(r"[\s-]", "_", wrong[:100].lower())
        # A slip spares the start or the end, so the right id sorts nearby, forwards or backwards.
        forwards, backwards = self._sorted_ids
        near = {*_around(forwards, wrong), *(each[::-1] for each in _around(backwards, wrong[::-1]))}
        # Ids that differ in a number are editions, not slips.
        digits = _NOT_A_DIGIT.sub("", wrong)
        near = {each for each in near if _NOT_A_DIGIT.sub("", each) == digits}
        matches = get_close_matches(wrong, sorted(near), 1, 0.87)
        return f" Did you mean {matches[0]}?" if matches else ""

    @cached_property
    def _sorted_ids(self) -> tuple[list[str], list[str]]:
        ids = [found for node in self._data.subjects(RDF.type, BKG.Benchmark) if (found := self._id(node))]
        return sorted(ids), sorted(each[::-1] for each in ids)

    def _id(self, node: Term) -> str | None:
        ids = [term for term in self._data.objects(node, DCT.identifier) if term[0] == '"']
        return _shortened(text_of(ids[0]), 90) if ids else None

    def _blank(self, node: Term) -> str:
        for predicate in (RDFS.label, DCT.title, RDF.type):
            for value in self._data.objects(node, predicate):
                if value[0] != "_":
                    return f"[{prefixed(predicate)} {self.exact(value)}]".replace("rdf:type", "a", 1)
        return "a blank node"


def _around(names: list[str], name: str) -> list[str]:
    place = bisect_left(names, name)
    return names[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]


def _literal(term: Term) -> str:
    text = _shortened(text_of(term))
    return text if (datatype_of(term) or "").startswith(XSD) or text.isidentifier() else f'"{text}"'


def _shortened(text: str, limit: int = _LONGEST_VALUE) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"
