"""A user's RDF file, in any common syntax. Nothing that it refers to is fetched."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.parsers import expat

import pyoxigraph
from pyoxigraph import RdfFormat

from kg.errors import InputError
from kg.terms import Term, Triple
from kg.validate.statements import canonical

_BY_SUFFIX = {
    ".ttl": RdfFormat.TRIG,  # TriG includes Turtle, and N-Quads includes N-Triples.
    ".turtle": RdfFormat.TRIG,
    ".trig": RdfFormat.TRIG,
    ".shacl": RdfFormat.TRIG,
    ".n3": RdfFormat.TRIG,
    ".nt": RdfFormat.N_QUADS,
    ".nq": RdfFormat.N_QUADS,
    ".jsonld": RdfFormat.JSON_LD,
    ".rdf": RdfFormat.RDF_XML,
}
_HEAD_BYTES = 1 << 16
_COMMENTS = re.compile(r"(?:\s|#[^\n]*+)*+")
_TURTLE_START = re.compile(r"@prefix\s|@base\s|(?i:prefix\s+[\w.-]*:|base)\s*<")
_STATEMENT_START = re.compile(r"(?:<[a-z][\w+.-]*:[^\s>]*>|_:\S+)\s+(?:(<[a-z][\w+.-]*:[^\s>]*>)|a\s|\{)")
_JSON_LD_KEY = re.compile(r'"@(?:context|graph|id|type)"\s*:')
_ENTITY = re.compile(r"""<!ENTITY\s+(?:%\s*)?([^\s"']++)\s*+(?:"([^"]*+)"|'([^']*+)')""")
_REFERENCE = re.compile(r"&([^\s&;]++);")
_LONGEST_ENTITY = 10_000


def is_rdf_file(path: Path) -> bool:
    """Whether this is a file of RDF rather than of records, by its name or else by its content."""
    if not path.is_file():
        return False
    if path.suffix.lower() in _BY_SUFFIX:
        return True
    try:
        with path.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
        syntax = _syntax_by_content(head.decode(_encoding(head), "ignore"))
        return _is_json_ld(_text(path)) if syntax == RdfFormat.JSON_LD else syntax is not None
    except (OSError, InputError):
        return False  # The record reader says what is wrong with it.


def read_rdf(path: Path, blank_prefix: str = "b") -> list[Triple]:
    """The statements of all the file's graphs."""
    text = _text(path)
    syntax = _BY_SUFFIX.get(path.suffix.lower()) or _syntax_by_content(text[:_HEAD_BYTES]) or RdfFormat.TRIG
    if syntax == RdfFormat.RDF_XML:
        _check_xml(text, path)
    elif syntax == RdfFormat.JSON_LD:
        _check_json(text, path)
    try:
        quads = pyoxigraph.parse(text, syntax, base_iri=path.resolve().as_uri())
        triples = list(triples_of(quads, blank_prefix))
    except SyntaxError as error:
        raise InputError(_syntax_message(path, syntax, error)) from error
    if any(value.startswith("<<") for _, _, value in triples):
        raise InputError(
            f"{path} has statements about statements (RDF 1.2), which SHACL can't check. Remove them."
        )
    return triples


def triples_of(quads: Iterable[pyoxigraph.Quad], blank_prefix: str = "b") -> Iterator[Triple]:
    """The quads as triples, with blank nodes numbered in order in place of the parser's random labels."""
    blanks: dict[Term, Term] = {}

    def term(text: str) -> Term:
        return (
            blanks.setdefault(text, f"_:{blank_prefix}{len(blanks)}") if text[0] == "_" else canonical(text)
        )

    for quad in quads:
        value = quad.object
        is_triple = isinstance(value, pyoxigraph.Triple)
        yield (
            term(str(quad.subject)),
            str(quad.predicate),
            f"<<( {value} )>>" if is_triple else term(str(value)),
        )


def _encoding(data: bytes) -> str:
    return "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def _text(path: Path) -> str:
    try:
        data = path.read_bytes()
        return data.decode(_encoding(data))
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text. Save the file as UTF-8.") from error


def _syntax_by_content(head: str) -> RdfFormat | None:
    head = _COMMENTS.sub("", head, count=1)
    if _TURTLE_START.match(head):
        return RdfFormat.TRIG
    if _STATEMENT_START.match(head):
        try:
            list(pyoxigraph.parse(head.rpartition("\n")[0] or head, RdfFormat.N_QUADS))
        except SyntaxError:
            return RdfFormat.TRIG
        return RdfFormat.N_QUADS
    if head.startswith("<") and "http://www.w3.org/1999/02/22-rdf-syntax-ns#" in head:
        return RdfFormat.RDF_XML
    return RdfFormat.JSON_LD if head.startswith(("{", "[")) and _JSON_LD_KEY.search(head) else None


def _is_json_ld(text: str) -> bool:
    """Whether the JSON is JSON-LD and not a record, which may have `@context` as an unknown key."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return False
    first = document[0] if isinstance(document, list) and document else document
    if not isinstance(first, dict) or "page" in first or {"id", "name", "category"} <= first.keys():
        return False
    return any(key.startswith("@") for key in first)


def _check_json(text: str, path: Path) -> None:
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        message = f"{path}:{error.lineno}: this is not valid JSON: {error.msg}. Correct the syntax there."
        raise InputError(message) from error
    except RecursionError as error:
        raise InputError(f"{path} is nested too deeply to read. Flatten it.") from error


def _check_xml(text: str, path: Path) -> None:
    """Refuses broken XML with its line, and entities that the RDF parser would expand without limit."""
    lengths: dict[str, int] = {}
    for name, double, single in _ENTITY.findall(text):
        value = double or single
        lengths[name] = len(value) + sum(lengths.get(inner, 0) for inner in _REFERENCE.findall(value))
        if lengths[name] > _LONGEST_ENTITY:
            limit = f"{_LONGEST_ENTITY:,} characters"
            raise InputError(f"{path}: the XML entity {name} expands to over {limit}. Write it out.")
    try:
        expat.ParserCreate().Parse(text, True)
    except expat.ExpatError as error:
        cause = f"this is not valid XML: {expat.ErrorString(error.code)}"
        raise InputError(f"{path}:{error.lineno}: {cause}. Correct the syntax there.") from error


def _syntax_message(path: Path, syntax: RdfFormat, error: SyntaxError) -> str:
    place = f"{path}:{error.lineno}" if error.lineno else str(path)
    cause = re.sub(r"^Parser error (?:at|between) line [^:]*: ", "", error.msg)
    if "remote context" in cause.lower() or "LoadDocumentCallback" in cause:
        return f"{place}: its JSON-LD context is remote, and nothing is fetched. Put the context in the file."
    name = {RdfFormat.TRIG: "Turtle or TriG", RdfFormat.N_QUADS: "N-Triples or N-Quads"}.get(
        syntax, syntax.name
    )
    return f"{place}: this is not valid {name}: {cause[:300].rstrip('.')}. Correct the syntax there."
