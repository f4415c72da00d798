"""Reading a request's parameters and body, strictly and within the size limit."""

from collections.abc import Mapping
from email.message import Message
from http import HTTPStatus
from urllib.parse import parse_qsl

from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request

from kg.errors import UsageError
from kg.server.limits import KB, MB, Limits
from kg.server.negotiation import accept_for
from kg.server.refusal import Refusal

Parameters = ImmutableMultiDict[str, str]

_FORM = "application/x-www-form-urlencoded"
_SPARQL = {"application/sparql-query": "query", "application/sparql-update": "update"}
_ROOM_FOR_OTHER_PARAMETERS = 4 * KB
# A client that is still sending does not read the refusal, so this much is read and thrown away.
_MOST_TO_DISCARD = 64 * MB


def longest_encoding(limits: Limits) -> int:
    """The most bytes that the parameters of an allowed query can take, percent-encoded."""
    return 3 * limits.max_query_kb * KB + _ROOM_FOR_OTHER_PARAMETERS


def accept_of(request: Request) -> str:
    return ", ".join(request.headers.getlist("accept"))


def wanted_types(request: Request, formats: list[str]) -> str:
    """An Accept header: the request's own, unless it has a `format`."""
    return accept_for(formats[0]) if formats and formats[0] else accept_of(request)


async def parameters_of(request: Request, limits: Limits, bodies: Mapping[str, str] = _SPARQL) -> Parameters:
    """Those of the URL and of a form. A body of a media type in `bodies` counts as the parameter it names."""
    if len(request.scope["query_string"]) > longest_encoding(limits):
        raise limits.query_too_long(in_url=True)
    try:
        pairs = _pairs(request.scope["query_string"])
        if request.method == "POST":
            body, media_type = await _body(request, limits), _body_type(request, bodies)
            pairs += _pairs(body) if media_type == _FORM else [(bodies[media_type], body.decode("utf-8-sig"))]
    except UnicodeDecodeError:
        raise UsageError("The request is not UTF-8 text. Encode it as UTF-8.") from None
    return ImmutableMultiDict(pairs)


def _pairs(encoded: bytes) -> list[tuple[str, str]]:
    return parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict")


def _body_type(request: Request, bodies: Mapping[str, str]) -> str:
    header = Message()
    header["Content-Type"] = request.headers.get("content-type", "")
    media_type, charset = header.get_content_type(), header.get_content_charset("utf-8")
    # Some HTTP libraries label every form as Latin-1, although it is percent-encoded.
    if media_type == _FORM or (media_type in bodies and charset in ("utf-8", "utf8", "us-ascii")):
        return media_type
    raise Refusal(
        HTTPStatus.UNSUPPORTED_MEDIA_TYPE,
        f"Send a POST in UTF-8, with the Content-Type {_FORM} or {next(iter(bodies))}.",
    )


async def _body(request: Request, limits: Limits) -> bytes:
    body, size, most = bytearray(), 0, longest_encoding(limits)
    async for chunk in request.stream():
        size += len(chunk)
        if size <= most:
            body += chunk
        elif size > most + _MOST_TO_DISCARD:
            break
    if size > most:
        raise limits.query_too_long(in_url=False)
    return bytes(body)
