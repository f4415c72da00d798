"""HTTP responses that several routes share: documents with an ETag, redirects and warnings."""

import asyncio
import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from kg.server.workers.pool import Body

WARNINGS_HEADER = "Kg-Warnings"
_MOST_WARNINGS, _LONGEST_WARNING = 5, 200
_CHUNK_BYTES = 1 << 18
_SECONDS_FOR_A_CHUNK = 60


class WholeResponse(Response):
    """A finished body, sent in pieces so that it is never copied whole into the connection's buffer."""

    def __init__(self, content: Body, media_type: str, headers: Mapping[str, str]) -> None:
        super().__init__(None, 200, {**headers, "Content-Length": str(len(content))}, media_type)
        self._content = content

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        with suppress(TimeoutError):  # A client that has stopped reading loses its connection.
            for start in range(0, len(self._content), _CHUNK_BYTES):
                piece = self._content[start : start + _CHUNK_BYTES]
                async with asyncio.timeout(_SECONDS_FOR_A_CHUNK):
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body"})


def document(
    request: Request, content: bytes, media_type: str, headers: Mapping[str, str] | None = None
) -> Response:
    """With an ETag, and without the content if the client has it already."""
    tag = f'"{hashlib.sha256(media_type.encode() + content).hexdigest()[:32]}"'
    headers = {**(headers or {}), "ETag": tag}
    if tag in request.headers.get("if-none-match", ""):
        return Response(None, HTTPStatus.NOT_MODIFIED, headers)
    return WholeResponse(content, media_type, headers)


def see_other(location: str) -> Response:
    """`location` is relative, so that it holds behind a proxy that moves the site to another path."""
    return Response(f"See {location}\n", HTTPStatus.SEE_OTHER, {"Location": location}, "text/plain")


def warning_header(warnings: Sequence[str]) -> dict[str, str]:
    shown = [warning[:_LONGEST_WARNING] for warning in warnings[:_MOST_WARNINGS]]
    return {WARNINGS_HEADER: json.dumps(shown)} if shown else {}
