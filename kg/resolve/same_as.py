"""The IRI under which linked data knows a Wikidata item or a DOI."""

import re

from kg.resolve.papers import identify

_WIKIDATA = re.compile(r"(?:https?://(?:www\.|m\.)?wikidata\.org/(?:wiki|entity)/)?(Q[1-9][0-9]*)/?")


def outside_iri(text: str) -> str | None:
    if item := _WIKIDATA.fullmatch(text):
        return f"http://www.wikidata.org/entity/{item[1]}"
    found = identify(text)
    return found.url if found and found.doi else None
