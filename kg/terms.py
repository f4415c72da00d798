"""RDF terms as their N-Triples text: `<iri>`, `"text"` or `"1"^^<datatype>`.

A term is then a plain string. It hashes, sorts and writes with no conversion, which is what makes
mapping and reading a large graph fast.
"""

import hashlib
import json
import re
import unicodedata
from decimal import Decimal
from urllib.parse import quote

Term = str
Triple = tuple[Term, Term, Term]
Value = str | int | float | bool

XSD = "http://www.w3.org/2001/XMLSchema#"
TRUE, FALSE = f'"true"^^<{XSD}boolean>', f'"false"^^<{XSD}boolean>'

# Beyond what N-Triples requires, whatever some reader takes for a line break is escaped too.
_SPECIAL = re.compile('["\\\\\x00-\x1f\x7f\x85\u2028\u2029\ufffe\uffff]')
_SHORT_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_DATE_TYPES = {4: "gYear", 7: "gYearMonth", 10: "date"}
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?")
_WEB_URL = re.compile(r"(https?://[\w.~-]+(?::\d+)?)([/?#].*)?", re.IGNORECASE | re.DOTALL)
_PLAIN_WEB_URL = re.compile(r"https?://[A-Za-z0-9.-]+(/[A-Za-z0-9/._~?=&+:,-]*)?")
_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
_NOT_ALPHANUMERIC = re.compile("[^a-z0-9]+")
_LONGEST_SLUG = 60


def iri(text: str) -> Term:
    return f"<{text}>"


def string(text: str) -> Term:
    if text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    return f'"{_SPECIAL.sub(_escape, text)}"'


def _escape(match: re.Match[str]) -> str:
    return _SHORT_ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04X}"


def integer(number: int) -> Term:
    return f'"{number}"^^<{XSD}integer>'


def decimal(number: float) -> Term:
    """Always `xsd:decimal`, in one spelling a value: rdflib's Turtle rounds doubles."""
    digits = repr(number + 0)
    if "e" in digits:
        digits = format(Decimal(digits), "f")
    digits = digits.removesuffix(".0")
    return f'"{"0" if digits == "-0" else digits}"^^<{XSD}decimal>'


def double(number: float) -> Term:
    return f'"{number!r}"^^<{XSD}double>'


def boolean(truth: bool) -> Term:
    return TRUE if truth else FALSE


def date(text: str) -> Term:
    """A year, month, day or timestamp, typed by its precision. Any other spelling stays a string."""
    if len(text) in _DATE_TYPES:
        return f'"{text}"^^<{XSD}{_DATE_TYPES[len(text)]}>'
    return f'"{text}"^^<{XSD}dateTime>' if _TIMESTAMP.fullmatch(text) else string(text)


def is_iri(term: Term) -> bool:
    return term[0] == "<"


def text_of(term: Term) -> str:
    """The IRI, or the literal's text."""
    if term[0] == "<":
        return term[1:-1]
    quoted = term[: term.rindex('"') + 1]
    # The escapes that `string` writes are all JSON's too.
    return str(json.loads(quoted)) if "\\" in quoted else quoted[1:-1]


def datatype_of(term: Term) -> str | None:
    """A typed literal's datatype IRI."""
    return term[term.rindex("<") + 1 : -1] if term[0] == '"' and term[-1] == ">" else None


def value_of(term: Term) -> Value:
    """Numbers and booleans as Python's; dates, IRIs and the rest as their text."""
    text, datatype = text_of(term), datatype_of(term)
    if datatype in (f"{XSD}integer", f"{XSD}decimal"):
        return float(text) if "." in text else int(text)
    if datatype == f"{XSD}double":
        return float(text)
    return text in ("true", "1") if datatype == f"{XSD}boolean" else text


def line_of(triple: Triple) -> str:
    return f"{triple[0]} {triple[1]} {triple[2]} .\n"


def triple_of(line: str) -> Triple:
    subject, predicate, rest = line.split(" ", 2)
    return subject, predicate, rest[: rest.rindex(" .")]


def digest(text: str, length: int = 8) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def slug(text: str) -> str:
    """Lower-case ASCII words joined by hyphens. A hash is added where letters would be lost."""
    folded = text.casefold()
    if not folded.isascii():
        folded = "".join(c for c in unicodedata.normalize("NFKD", folded) if not unicodedata.combining(c))
    words = _NOT_ALPHANUMERIC.sub("-", folded).strip("-")
    loses_letters = not folded.isascii() and any(c.isalnum() and not c.isascii() for c in folded)
    if words and not loses_letters and len(words) <= _LONGEST_SLUG:
        return words
    return f"{words[:_LONGEST_SLUG].strip('-')}-{digest(folded)}".lstrip("-")


def web_iri(url: str) -> str | None:
    """An http(s) URL as an IRI that strict parsers take; None for any other text."""
    if _PLAIN_WEB_URL.fullmatch(url):
        return url
    match = _WEB_URL.fullmatch(url)
    if not match:
        return None
    before, mark, fragment = _STRAY_PERCENT.sub("%25", match[2] or "").partition("#")
    allowed = "%/?:@!$&'()*+,;="
    return quote(match[1], ":/") + quote(before, allowed) + mark + quote(fragment, allowed)
