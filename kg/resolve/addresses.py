"""A web address taken apart, with the spellings that change nothing removed."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes

from kg.resolve.vocabulary import patterns, table
from kg.terms import web_iri

_LONGEST_URL = 2000
_PATTERNS = patterns("data/locations")
_PARTS = re.compile(r"https?://(?:www\.)?([^/?#]+)([^?#]*)\??([^#]*)#?(.*)", re.I)
_HOST = re.compile(r"[a-z0-9%_~-]+(\.[a-z0-9%_~-]+)*(:[0-9]{1,5})?")
# A second address or a remark after the first: `https://a.example; https://b.example (mirror)`.
_PROSE = re.compile(r"\s(https?://|[(\[])|[,;]\s|[\n\r\t]")


class Address(NamedTuple):
    """`host` is in lower case, without `www.`. The other parts are percent-encoded."""

    host: str
    path: tuple[str, ...]
    query: str
    fragment: str


@lru_cache(maxsize=1024)
def address_of(url: str) -> Address | None:
    """None for text that is not one web address."""
    url = url.strip()
    if len(url) > _LONGEST_URL or _PROSE.search(url):
        return None
    for other, usual in table("data/locations")["schemes"].items():
        if url.startswith(other):
            url = usual + url.removeprefix(other)
    if _PATTERNS.without_scheme.match(url):
        url = f"https://{url}"
    match = _PARTS.fullmatch(web_iri(url) or "")
    if not match:
        return None
    host = match[1].lower().removesuffix(":443").removesuffix(":80").removesuffix(".")
    if not _HOST.fullmatch(host):
        return None
    path: list[str] = []
    for part in match[2].split("/"):
        if "%" in part:
            part = quote(unquote_to_bytes(part), ":@!$&'()*+,;=")
        if part == "..":
            del path[-1:]
        elif part not in ("", "."):
            path.append(part)
    return Address(host, tuple(path), match[3], match[4])
