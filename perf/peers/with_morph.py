"""Morph-KGC on the `rules.ttl` of a folder, with its default settings. Arguments: FOLDER OUTPUT."""

import sys
from pathlib import Path

import morph_kgc

folder, output = Path(sys.argv[1]), Path(sys.argv[2])
triples = morph_kgc.materialize_set(
    f"[CONFIGURATION]\nlogging_level=ERROR\n[records]\nmappings={folder}/rules.ttl"
)
with output.open("w", encoding="utf-8") as stream:
    stream.writelines(f"{triple} .\n" for triple in triples)
