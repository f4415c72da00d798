"""HTTP to another store: credentials, retries, and errors that never show a secret."""

import base64
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote

import httpx
import pyoxigraph

from kg.errors import KgError, UsageError
from kg.phrasing import printable

USER, PASSWORD, TOKEN = "KG_STORE_USER", "KG_STORE_PASSWORD", "KG_STORE_TOKEN"
ATTEMPTS = 3
_TRY_AGAIN = {429, 502, 503, 504}
_UNTOUCHED = {*range(300, 400), 401, 403, 404, 405, 413, 415, 429}
_LONGEST_WAIT = 30
_LOOPBACK = re.compile(r"localhost|::1|127(\.\d+){3}")


class StoreError(KgError):
    """Another store could not be reached, refused the request, or gave less than a whole answer."""

    def __init__(self, message: str, may_have_acted: bool = True, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.may_have_acted = may_have_acted


def store_url(text: str) -> httpx.URL:
    # The text is never echoed: a mistyped URL may hold a password.
    try:
        url = httpx.URL(text.strip())
        usable = url.scheme in ("http", "https") and url.host.encode("idna") and 0 < (url.port or 80) < 65536
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    if not usable:
        raise UsageError("The store's URL must be a web address, such as http://localhost:7878/store.")
    if url.userinfo:
        raise UsageError(f"Take the credentials out of the URL, and set {USER} and {PASSWORD} instead.")
    return url


def shown(url: httpx.URL) -> str:
    """The URL without the parts that may hold a key."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))


def checked_iri(text: str) -> str:
    try:
        return pyoxigraph.NamedNode(text).value
    except ValueError:
        raise UsageError(f"The graph's name must be an absolute IRI, and {text!r} is not.") from None


def _seconds_until(retry_after: str) -> float:
    """`Retry-After` is a number of seconds or an HTTP date. Raises ValueError for anything else."""
    if retry_after.isdecimal():
        return int(retry_after)
    moment = parsedate_to_datetime(retry_after)
    return max(0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time())


class Connection:
    """Requests to one URL, each safe to repeat. No redirect is followed, so nothing goes elsewhere."""

    def __init__(self, url: httpx.URL, timeout: float, with_credentials: bool = True) -> None:
        self.url = url
        self.name = shown(url)
        self._timeout = timeout
        settings = os.environ if with_credentials else {}
        self._user, self._password = settings.get(USER, ""), settings.get(PASSWORD, "")
        self._token = settings.get(TOKEN, "").strip()
        if self._token and (self._user or self._password):
            raise UsageError(f"Set either {TOKEN}, or {USER} and {PASSWORD}; not both.")
        if self._password and not self._user:
            raise UsageError(f"{PASSWORD} is set and {USER} is not. Set both.")
        if not re.fullmatch("[!-~]*", self._token) or not (self._user + self._password).isprintable():
            raise UsageError(f"{TOKEN if self._token else PASSWORD} has a character that HTTP can't carry.")
        self._auth: httpx.Auth | None = None
        # Whether some attempt may have reached the store and been left half done.
        self._broke = False

    @property
    def awaits_challenge(self) -> bool:
        """Whether there is a password that the store has not yet said how to send."""
        return bool(self._user) and self._auth is None

    @contextmanager
    def request(
        self,
        method: str,
        params: dict[str, str] | None = None,
        also_ok: range = range(0),
        keep_parameters: bool = True,
        **options: Any,
    ) -> Iterator[httpx.Response]:
        """A successful response, with its body still to be read."""
        client = httpx.Client(
            timeout=httpx.Timeout(self._timeout, connect=min(self._timeout, 20)),
            headers={"Authorization": f"Bearer {self._token}"} if self._token else {},
            limits=httpx.Limits(max_keepalive_connections=0),
            verify=self.url.scheme == "https",  # Plain HTTP is spared reading the certificates.
            trust_env=not _LOOPBACK.fullmatch(self.url.host),
        )
        try:
            with client:
                url = self.url if keep_parameters else self.url.copy_with(query=None)
                url = url.copy_merge_params(params) if params else url
                response = self._send_patiently(client, lambda: client.build_request(method, url, **options))
                if not response.is_success and response.status_code not in also_ok:
                    raise StoreError(
                        self.refusal(response),
                        self._broke or response.status_code not in _UNTOUCHED,
                        response.status_code,
                    )
                yield response
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            cause = self.quoted(str(error))
            raise StoreError(f"{self.name} could not be reached: {cause}", self._broke) from None
        except httpx.TimeoutException:
            raise StoreError(f"{self.name} did not answer in time.") from None
        except httpx.HTTPError as error:
            raise StoreError(f"The connection to {self.name} broke: {self.quoted(str(error))}") from None

    def post_form(self, fields: dict[str, str], accept: str) -> httpx.Response:
        """A successful response, read whole.

        QLever refuses a form that is sent to a URL with parameters, so after a 400 they move into the form.
        They stay in the URL at first, because a gateway may look for its key there.
        """
        try:
            with self.request("POST", data=fields, headers={"Accept": accept}) as response:
                response.read()
                return response
        except StoreError as error:
            if error.status != 400 or not self.url.params:
                raise
            refusal = error
        form = {name: self.url.params.get_list(name) for name in self.url.params} | fields
        try:
            with self.request(
                "POST", keep_parameters=False, data=form, headers={"Accept": accept}
            ) as response:
                response.read()
                return response
        except StoreError as error:
            raise (error if error.status == 400 else refusal) from None

    def _send_patiently(self, client: httpx.Client, request: Callable[[], httpx.Request]) -> httpx.Response:
        for attempt in range(1, ATTEMPTS):
            wait = attempt / 2
            try:
                response = self._send(client, request)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                pass
            # A slow answer is not tried again: the store may still be at work on the first request.
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                self._broke = True
            else:
                if response.status_code not in _TRY_AGAIN:
                    return response
                response.close()
                self._broke |= response.status_code != 429
                with suppress(ValueError, OverflowError):
                    wait = min(_seconds_until(response.headers.get("Retry-After", "")), _LONGEST_WAIT)
            time.sleep(wait)
        return self._send(client, request)

    def _send(self, client: httpx.Client, request: Callable[[], httpx.Request]) -> httpx.Response:
        try:
            response = client.send(request(), auth=self._auth, stream=True)
            if response.status_code in (401, 403) and self.awaits_challenge:
                response.close()
                offers = response.headers.get_list("WWW-Authenticate")
                digest = any(offer.lower().startswith("digest ") for offer in offers)
                self._auth = (httpx.DigestAuth if digest else httpx.BasicAuth)(self._user, self._password)
                response = client.send(request(), auth=self._auth, stream=True)
        except (NotImplementedError, KeyError, ValueError):
            raise StoreError(f"{self.name} asks for a kind of digest login that kg does not have.") from None
        return response

    def refusal(self, response: httpx.Response) -> str:
        status = response.status_code
        said = f"{self.name} answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
        if response.has_redirect_location:
            target = self.quoted(shown(response.next_request.url) if response.next_request else "")
            return f"{said}, and kg follows no redirect. If you trust it, use this URL: {target.rstrip('.')}"
        if status in (401, 403):
            if self._token or self._user:
                return (
                    f"{said}. Check {TOKEN if self._token else f'{USER} and {PASSWORD}'}, and their rights."
                )
            return f"{said}. Set {USER} and {PASSWORD}, or {TOKEN}."
        body = next(response.iter_bytes(1 << 16), b"").decode(errors="replace")
        if "html" in response.headers.get("Content-Type", ""):
            body = re.sub("<[^<>]*>", " ", body)
        # Virtuoso repeats the whole query after its message.
        return f"{said}. {self.quoted(body.partition('SPARQL query:')[0])}".strip()

    def quoted(self, text: str) -> str:
        """What a store said, short, on one line, and without any credential that it echoed."""
        basic = base64.b64encode(f"{self._user}:{self._password}".encode()).decode() if self._user else ""
        keys = [value for name, value in self.url.params.multi_items() if name != "graph" and len(value) > 7]
        for secret in filter(None, (basic, self._token, self._password, *keys)):
            text = text.replace(secret, "***").replace(quote(secret, safe=""), "***")
        text = printable(" ".join(text.split()))
        return f"{text[:300]}…" if len(text) > 300 else text and f"{text.rstrip('.')}."
