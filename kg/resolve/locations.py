"""One Location for a Hugging Face dataset, a GitHub repository or a web place, whatever the spelling."""

import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import unquote

from kg.resolve.addresses import Address, address_of
from kg.resolve.entities import Location
from kg.resolve.papers import is_paper
from kg.resolve.rules import LocationRule
from kg.resolve.vocabulary import patterns, table, word_lists

_NAME = re.compile(r"(?!\.+$)[a-z0-9_.-]{1,100}")
_WORDS = word_lists("data/locations")
_PATTERNS = patterns("data/locations")


class Locations:
    """Resolves URLs. `renames` maps a Hugging Face dataset's old `owner/name` to its new one.

    `old/*` to `new/*` renames an owner, and a name renamed to itself undoes a shipped rename.
    """

    def __init__(self, renames: Mapping[str, str] | None = None) -> None:
        pairs = {**table("data/dataset_renames"), **(renames or {})}
        self._renames: dict[str, str] = {old.lower(): new.lower() for old, new in pairs.items()}
        self.locate = lru_cache(maxsize=4096)(self._locate)

    def _locate(self, url: str) -> Location | None:
        """None for a paper, and for text that is no web address."""
        address = address_of(url)
        if address is None or is_paper(address):
            return None
        if address.host in _WORDS.hub_hosts:
            return self._dataset(address.path) or _web_place(address._replace(host="huggingface.co"))
        return _repository(address) or _web_place(address)

    def _dataset(self, path: tuple[str, ...]) -> Location | None:
        if path[:1] == ("api",):
            path = path[1:]
        if len(path) < 2 or path[0].lower() != "datasets":
            return None
        # The Hub's oldest datasets have no owner: /datasets/squad/viewer.
        end = 2 if len(path) == 2 or path[2] in _WORDS.hub_views else 3
        parts = [unquote(part).lower().removesuffix(".git") for part in path[1:end]]
        if not all(map(_NAME.fullmatch, parts)):
            return None
        name = self._current_name("/".join(parts))
        url = f"https://huggingface.co/datasets/{name}"
        whole = Location(f"huggingface/{name}", "huggingface", name, url, LocationRule.HUGGING_FACE)
        view, rest = path[end : end + 1], path[end + 1 :]
        if not view or view[0] not in _WORDS.hub_file_views:
            return whole
        # Without the dash, a folder of an ownerless dataset would have the key of an owner's dataset.
        return _inside(whole, _after_revision(rest), "tree/main", "/" if "/" in name else "/-/")

    def _current_name(self, name: str) -> str:
        seen: list[str] = []
        while name not in seen:
            seen.append(name)
            owner, slash, dataset = name.partition("/")
            if name in self._renames:
                name = self._renames[name]
            elif slash and f"{owner}/*" in self._renames:
                name = self._renames[f"{owner}/*"].removesuffix("*") + dataset
        # A rename that reverses a shipped one makes a circle, whose names are still one dataset.
        return min(seen[seen.index(name) :])


def _repository(address: Address) -> Location | None:
    host, path = address.host, address.path
    if len(path) < 2 or (host != "github.com" and host not in _WORDS.github_raw_hosts):
        return None
    owner, repository = path[0].lower(), path[1].lower().removesuffix(".git")
    if owner in _WORDS.github_pages or not (_NAME.fullmatch(owner) and _NAME.fullmatch(repository)):
        return None
    name = f"{owner}/{repository}"
    whole = Location(f"github/{name}", "github", name, f"https://github.com/{name}", LocationRule.GITHUB)
    if host in _WORDS.github_raw_hosts:
        return _inside(whole, _after_revision(path[2:]), "tree/HEAD")
    if len(path) > 2 and path[2] in _WORDS.github_file_views:
        return _inside(whole, _after_revision(path[3:]), "tree/HEAD")
    if len(path) > 3 and path[2] in ("releases", "wiki"):
        # Two releases of one repository hold different files.
        return _inside(whole, path[2:], "", "/-/")
    return whole


def _after_revision(path: tuple[str, ...]) -> tuple[str, ...]:
    return path[3:] if path[:1] == ("refs",) else path[1:]


def _inside(whole: Location, path: tuple[str, ...], view: str, joint: str = "/") -> Location:
    if not path:
        return whole
    tail = "/".join(path)
    url = "/".join(filter(None, (whole.url, view, tail)))
    return Location(whole.key + joint + tail, whole.kind, f"{whole.name}/{tail}", url, whole.rule, whole)


def _web_place(address: Address) -> Location:
    path = address.path[:-1] if address.path[-1:] in (("index.html",), ("index.htm",)) else address.path
    name = "/".join((address.host, *path))
    if query := "&".join(p for p in address.query.split("&") if p and not _PATTERNS.tracking.match(p)):
        name += f"?{query}"
    if address.fragment.startswith(("/", "!")) and address.fragment.strip("/!"):
        # A single-page site keeps its routes in the fragment.
        name += f"#{address.fragment}"
    return Location(f"web/{name}", "web", name, f"https://{name}", LocationRule.WEB)
