"""The IRIs of a catalogue. Each follows from its node's identity, so adding a record renames nothing."""

import re

from kg.terms import Term, digest, slug

# A dot stands only before a digit, so that no segment ends like a file's name.
_SAFE_SEGMENT = re.compile(r"[a-z0-9](?:[a-z0-9_-]|\.(?=\d)){0,99}")
_DEEPEST_PATH = 3


def segment(key: str) -> str:
    """A path segment that is safe as a file name, and differs wherever the keys do."""
    return key if _SAFE_SEGMENT.fullmatch(key) else f"{slug(key)}-{digest(key)}"


def part(whole: Term, fragment: str) -> Term:
    """A small node that belongs to another: a fragment of the same document."""
    return f"{whole[:-1].partition('#')[0]}#{fragment}>"


class Iris:
    def __init__(self, base: str) -> None:
        self.base = base
        self.catalogue = f"<{base}catalogue>"

    def benchmark(self, record_id: str) -> Term:
        return f"<{self.base}benchmark/{record_id}>"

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
