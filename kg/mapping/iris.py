"""The IRIs of a catalogue. Each follows from its node's identity, so adding a record renames nothing."""

import re
from collections.abc import Collection, Mapping

from kg.records.kinds import ID_PATTERN
from kg.terms import Term, digest, iri, slug, web_iri

# A dot stands only before a digit, so that no segment ends like a file's name.
_SAFE_SEGMENT = re.compile(r"[a-z0-9](?:[a-z0-9_-]|\.(?=\d)){0,99}")
_DEEPEST_PATH = 3
_PAGE_ENDING = re.compile(r"/(index\.html)?$")

is_id = re.compile(ID_PATTERN).fullmatch


def segment(key: str) -> str:
    """A path segment that is safe as a file name, and differs wherever the keys do."""
    return key if _SAFE_SEGMENT.fullmatch(key) else f"{slug(key)}-{digest(key)}"


def part(whole: Term, fragment: str) -> Term:
    """A small node that belongs to another: a fragment of the same document."""
    return f"{whole[:-1].partition('#')[0]}#{fragment}>"


class Iris:
    """`imported` has the IRI of each id that another catalogue holds, less the `overridden` ids."""

    def __init__(
        self, base: str, imported: Mapping[str, Term] | None = None, overridden: Collection[str] = ()
    ) -> None:
        self.base = base
        self.catalogue = f"<{base}catalogue>"
        self.imported, self.overridden = imported or {}, frozenset(overridden)

    def benchmark(self, key: str) -> Term:
        """`key` is an id, or the IRI of a benchmark that no known catalogue holds."""
        return self.imported.get(key) or (
            iri(key) if self.is_outside(key) else f"<{self.base}benchmark/{key}>"
        )

    @staticmethod
    def is_outside(key: str) -> bool:
        return ":" in key

    def relative(self, written: str) -> str | None:
        """The key of the benchmark that a lineage field names by id or by IRI. None for any other text."""
        if is_id(written):
            return written
        if not (address := web_iri(written)):
            return None
        page = _PAGE_ENDING.sub("", address)
        key = page.rpartition("/")[2]
        return key if is_id(key) and self.benchmark(key) == iri(page) else address

    def record_id(self, term: Term) -> str | None:
        """The id of the benchmark that a node is, or is a part of."""
        start = f"<{self.base}benchmark/"
        return term[len(start) : -1].partition("#")[0] if term.startswith(start) else None

    def shared(self, kind: str, key: str) -> Term:
        """A node that records share. Slashes in `key` make a path, down to a fixed depth."""
        steps = key.split("/", _DEEPEST_PATH)
        return f"<{self.base}{kind}/{'/'.join(map(segment, steps))}>"

    def rule(self, key: str) -> Term:
        return part(self.catalogue, f"rule-{key}")

    def task(self, harness: str, name: str) -> Term:
        return f"<{self.base}task/{harness}/{segment(name)}>"

    def model(self, model_id: str) -> Term:
        return self.shared("model", model_id)

    def run(self, run_id: str) -> Term:
        return f"<{self.base}run/{run_id}>"

    def protocol(self, protocol_id: str) -> Term:
        return f"<{self.base}protocol/{protocol_id}>"
