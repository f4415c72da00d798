"""Escaping text for XML 1.0."""

import re

UNFIT_FOR_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
TYPE_NAMES: dict[type, str] = {str: "string", list: "string", int: "long", float: "double", bool: "boolean"}

_SPECIAL = re.compile('[&<>"\t\n\r]')
# A parser turns a bare CR into LF, and any white space in an attribute into a space.
_ENTITIES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    "\t": "&#9;",
    "\n": "&#10;",
    "\r": "&#13;",
}


def escaped(text: str) -> str:
    """The text escaped for an element's content or a double-quoted attribute."""
    return _SPECIAL.sub(lambda mark: _ENTITIES[mark[0]], text)
