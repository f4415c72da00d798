"""The exception that the server turns into an HTTP error response."""

from collections.abc import Mapping
from http import HTTPStatus

from kg.errors import KgError


class Refusal(KgError):
    """The message is for the client, so it names no path of this machine."""

    def __init__(self, status: int, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = int(status), dict(headers or {})
        if status == HTTPStatus.SERVICE_UNAVAILABLE:
            self.headers["Retry-After"] = "5"
