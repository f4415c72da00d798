"""Where the packaged ontology, queries and starter records and results are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the data folders inside the package; a checkout has them beside it.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ONTOLOGY = _DATA / "ontology"
QUERIES = _DATA / "queries"
STARTER_RECORDS = _DATA / "records"
STARTER_RESULTS = _DATA / "results"
