"""Takes single values out of a parsed result file.

Each function accepts anything, and gives None or an empty container for a value of the wrong type.
Every text of a run passes through `text`, which is where keys and private paths are removed.
"""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit, urlunsplit

from kg.records.dates import read_date, read_timestamp
from kg.records.value_problems import Refused

LONGEST_TEXT = 1000

_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_COUNT = re.compile(r"([0-9]{1,15})(?:\.0+)?")
_EPOCH = re.compile(r"([0-9]{9,10})(?:[0-9]{3})?(?:\.[0-9]*)?")  # seconds or milliseconds
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_PLACEHOLDERS = frozenset(("", "none", "null", "n/a", "unknown", "?"))
_PATH_START = r"(?:file:/|~[\w.-]*[/\\]|\.{1,2}[/\\]|[A-Za-z]:[/\\]|\$\{?\w+\}?/|\\\\|/(?=[\w.]+/))"
_WHOLE_PATH = re.compile(rf"/|{_PATH_START}")
_PATH_INSIDE = re.compile(rf"""(?:(?<=[\s=,("'])|(?<=\w[:/])(?=/(?:home|Users)/)){_PATH_START}[^\s,)"']*""")
_URL_INSIDE = re.compile(r"""\b[a-z][a-z0-9+]{1,15}://[^\s"']+""", re.IGNORECASE)
_KEY = re.compile(
    r"(?<![A-Za-z0-9])(?:sk-[\w-]{16,}|(?:hf|gh[pousr]|gsk)_[A-Za-z0-9]{20,}|AIza[\w-]{30,}|AKIA[A-Z0-9]{16})"
    r"|(?i:(?:api[_-]?key|(?<![a-z])token|secret|password)=|bearer )[^\s,&]+"
)
_PUBLIC_QUERY_KEYS = ("id", "query", "search", "model", "dataset", "tab", "leaderboard")
_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_FILE_FORMATS = frozenset(("json", "csv", "parquet", "text", "arrow"))
_DATA_FILE = re.compile(r"\.(?:jsonl?|csv|tsv|parquet|py|txt)$")


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[dict[str, Any]]:
    """The maps in a list. A map that stands where a list belongs counts as a list of one."""
    return [entry for entry in (value if isinstance(value, list) else [value]) if isinstance(entry, dict)]


def text(value: object) -> str | None:
    """One line of text without keys, and with each local path cut to its last part."""
    return _public(value[: 2 * LONGEST_TEXT]) if isinstance(value, str) else None


def stated(value: object) -> str | None:
    """Like `text`, but None for the words that tools write for a missing value, such as `unknown`."""
    found = text(value)
    return None if found is None or found.lower() in _PLACEHOLDERS else found


def texts(value: object) -> tuple[str, ...]:
    entries = value if isinstance(value, list) else [value]
    return tuple(dict.fromkeys(found for entry in entries if (found := stated(entry))))


@lru_cache(maxsize=8192)
def _public(value: str) -> str | None:
    value = unicodedata.normalize("NFC", _CONTROL.sub("\ufffd", " ".join(value.split())))
    if "/" in value or "\\" in value:
        value = last_part(value) if is_local_path(value) else value
        value = _PATH_INSIDE.sub(lambda path: last_part(path[0]), value)
        value = _URL_INSIDE.sub(lambda address: url(address[0]) or last_part(address[0]), value)
    return _KEY.sub("…", value)[:LONGEST_TEXT] or None


def is_local_path(value: str) -> bool:
    return bool(_WHOLE_PATH.match(value))


def last_part(path: str) -> str:
    """The last part of a path or an address, without a query or a user's name and password."""
    return re.split(r"[/\\@]" if "://" in path else r"[/\\]", path.partition("?")[0].rstrip("/\\"))[-1]


def url(value: object) -> str | None:
    """A web address without the parts that carry credentials: user, password and most query parameters."""
    if not isinstance(value, str) or len(value) > LONGEST_TEXT or not value.isprintable():
        return None
    with suppress(ValueError):
        scheme, host, path, query, fragment = urlsplit(value.strip())
        if scheme in ("http", "https") and host:
            query = "&".join(pair for pair in query.split("&") if pair.split("=")[0] in _PUBLIC_QUERY_KEYS)
            parts = (scheme, host.rpartition("@")[2], path, query, "" if "=" in fragment else fragment)
            return _KEY.sub("", urlunsplit(parts))
    return None


def is_repository(name: str) -> bool:
    """Whether the name has the form `owner/name` of a Hugging Face repository."""
    return bool(_REPOSITORY.fullmatch(name))


def dataset_id(value: object) -> str | None:
    """A dataset's id. A local file or folder has none."""
    name = stated(value)
    if not name or name != value or name in _FILE_FORMATS or _DATA_FILE.search(name):
        return None
    return name if is_repository(name) or not re.search(r"[/\\]", name) else None


def number(value: object) -> str | None:
    """A finite number, as it is written."""
    if isinstance(value, str) and len(value) < 400 and _NUMBER.fullmatch(value):
        return str(value) if math.isfinite(float(value)) else None
    return None


def count(value: object) -> int | None:
    """A whole number of zero or more. Tools write -1 for a count that they don't know."""
    match = _COUNT.fullmatch(value) if isinstance(value, str) else None
    return int(match[1]) if match else None


def flag(value: object) -> bool | None:
    if isinstance(value, str):
        return {"true": True, "yes": True, "false": False, "no": False}.get(value.lower())
    return value if isinstance(value, bool) else None


def opposite(value: object) -> bool | None:
    return None if (found := flag(value)) is None else not found


def moment(value: object) -> str | None:
    """A date or an ISO 8601 timestamp, from either of those or from seconds since 1970."""
    if not isinstance(value, str) or not (value := value.strip()):
        return None
    if epoch := _EPOCH.fullmatch(value):
        return datetime.fromtimestamp(int(epoch[1]), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    try:
        return read_timestamp(str(value)) or read_date(value)
    except Refused:
        return None


def day(value: object) -> str | None:
    found = moment(value)
    return found and found[:10]


def setting(value: object) -> str | None:
    """A number, a flag, a text or a list of those, as the text of a setting."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return ",".join(texts(value))[:LONGEST_TEXT] or None
    return stated(value)


def settings(allowed: Collection[str], *sources: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
    """The allowed settings, sorted. Where several sources give one, the last counts."""
    found = {
        key: value
        for source in sources
        for key in source
        if key in allowed and (value := setting(source[key]))
    }
    return tuple(sorted(found.items()))


GENERATION_SETTINGS = frozenset(
    (
        *("temperature", "top_p", "top_k", "min_p", "do_sample", "num_beams", "repetition_penalty"),
        *("max_tokens", "max_gen_toks", "max_new_tokens", "max_length", "max_model_len", "dtype"),
        *("reasoning_effort", "reasoning_tokens", "effort", "enable_thinking"),
    )
)
