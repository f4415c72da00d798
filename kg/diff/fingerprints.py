"""A hash of each benchmark's statements, so that only records that may have changed are read."""

import hashlib
import re

from kg.store import BuildFolder

# All the lines of one subject.
_NODE = re.compile(rb"([^ ]++ )[^\n]*+\n(?:\1[^\n]*+\n)*+")


def fingerprints(build: BuildFolder, without_base: bool) -> dict[str, bytes]:
    """By id. The `build` block is left out. Equal hashes mean no change; unequal ones may mean none."""
    start = f"<{build.base}benchmark/".encode()
    # Only a subject or an object, never a literal that quotes one. The default base starts our terms too.
    base = re.escape(build.base.encode())
    own_iri = re.compile(rb'<%b(?!ontology#)(?:(?<![^\n]<%b)|(?=[^ "]*+ \.\n))' % (base, base))
    hashes: dict[bytes, hashlib._Hash] = {}
    for chunk in build.graph.chunks(with_runs=False):
        for node in _NODE.finditer(chunk):
            subject = node[1]
            if subject.startswith(start) and not subject.endswith(b"#build> "):
                record_id = subject[len(start) : -2].partition(b"#")[0]
                if record_id not in hashes:
                    hashes[record_id] = hashlib.sha256()
                hashes[record_id].update(own_iri.sub(b"<", node[0]) if without_base else node[0])
    return {record_id.decode(): found.digest() for record_id, found in hashes.items()}
