"""The server's private copy of a build.

Pages and dumps read their files long after the start, and a mapped file that is cut short ends the process.
With a copy, nothing that happens to the build folder can touch a running server.
"""

import hashlib
import json
import re
from pathlib import Path

from kg.errors import InputError, OutputError
from kg.store import BuildFolder
from kg.store.folder import FILES, MANIFEST, damaged, read_manifest
from kg.store.score_index import INDEX_FILE

_OWN_QUERY = re.compile(r"queries/[^/\\]+")
_CHUNK_BYTES = 1 << 20


def copy_build(source: Path, copy: Path) -> None:
    """Copy a build into an empty folder, checking each file against the manifest."""
    while True:
        manifest = read_manifest(source)
        try:
            (copy / "queries").mkdir(exist_ok=True)
            for name, checksum in manifest["files"].items():
                if name in (*FILES, INDEX_FILE) or _OWN_QUERY.fullmatch(name):
                    _copy_file(source, copy, name, checksum)
            (copy / MANIFEST).write_text(json.dumps(manifest), "utf-8")
            return
        except InputError:
            if read_manifest(source) == manifest:  # Otherwise a new build has just landed.
                raise
        except OSError as error:
            raise OutputError(
                f"Could not copy {source} to {copy.parent}: {error.strerror}. "
                "Check that it can be read, and that TMPDIR names a folder with room for it."
            ) from None


def _copy_file(source: Path, copy: Path, name: str, checksum: str) -> None:
    if not (source / name).is_file():
        raise damaged(source, f"{name} is missing")
    found = hashlib.sha256()
    with (source / name).open("rb") as original, (copy / name).open("wb") as target:
        while chunk := original.read(_CHUNK_BYTES):
            found.update(chunk)
            target.write(chunk)
    if found.hexdigest() != checksum:
        raise damaged(source, f"{name} does not match its checksum in {MANIFEST}")


def open_copy(copy: Path) -> BuildFolder:
    """Copying has checked the files, so they are not read again."""
    return BuildFolder.unchecked(copy, read_manifest(copy), trust_runs=True)
