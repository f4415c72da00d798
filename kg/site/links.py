"""Where things are on the site, as seen from one page. Every link is relative and names a real file."""

from kg.site.contents import Contents, aliases
from kg.terms import Term, web_iri
from kg.vocab import PREFIXES, prefixed

ONTOLOGY = f"<{PREFIXES['bkg']}"
# The paths of the IRIs that every site has, whatever its records.
OWN_IRIS = ("", "catalogue", "ontology", "queries", "shapes")
# An alias's `index.html` leads on to the canonical page; this file beside it stays put.
ALIAS_PAGE = "record.html"


def page_file(folder: str, number: int = 1) -> str:
    name = "index.html" if number == 1 else f"page-{number}.html"
    return f"{folder}/{name}" if folder else name


def anchor_of(term: Term) -> str:
    """A term's id on the ontology's page: `size` for `bkg:size`, and `dct-title` for `dct:title`."""
    return prefixed(term).removeprefix("bkg:").replace(":", "-")


class Links:
    def __init__(self, contents: Contents, path: str) -> None:
        self._contents, self.path = contents, path
        self.root = "../" * path.count("/")

    def page(self, folder: str, number: int = 1) -> str:
        return self.root + page_file(folder, number)

    def benchmark(self, record_id: str) -> str:
        if external := self._contents.build.external.get(record_id):
            return external.iri
        name = ALIAS_PAGE if record_id in aliases(self._contents) else "index.html"
        return f"{self.root}benchmark/{record_id}/{name}"

    def term(self, term: Term) -> str | None:
        """An IRI's place on the site, or else on the web. None for one that is unsafe to follow."""
        if term.startswith(ONTOLOGY):
            return f"{self.root}ontology/index.html#{term[len(ONTOLOGY) : -1]}"
        if term.startswith(self._contents.base, 1):
            path, mark, fragment = term[len(self._contents.base) + 1 : -1].partition("#")
            if path in OWN_IRIS:
                return self.page(path) + mark + fragment
            if self._contents.node(path):
                kind, _, key = path.partition("/")
                return (self.benchmark(key) if kind == "benchmark" else self.page(path)) + mark + fragment
        return web_iri(term[1:-1])
