"""The files that are for hosts and crawlers: assets, the sitemap and content-negotiation rules."""

import re
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from kg.site.contents import Contents, aliases, labels
from kg.site.files import Files
from kg.site.layout import fill
from kg.site.pages import queries
from kg.site.pages.listings import by_kind

_ASSETS = Path(__file__).parent.parent / "assets"
_SITEMAP_LIMIT = 50_000


def asset_files(_: Contents) -> Files:
    return {f"assets/{asset.name}": asset.read_bytes for asset in sorted(_ASSETS.iterdir())}


def rule_files(contents: Contents) -> Files:
    path = urlsplit(contents.base).path
    rules = partial(
        fill, base=contents.base, path=path, decoded=unquote(path), pattern=re.escape(unquote(path))
    )
    return {
        ".nojekyll": bytes,
        "robots.txt": lambda: f"User-agent: *\nAllow: /\nSitemap: {contents.base}sitemap.xml\n",
        "hosting/apache.htaccess": partial(rules, "hosting/apache.htaccess", elsewhere=False),
        "hosting/w3id.htaccess": partial(rules, "hosting/apache.htaccess", elsewhere=True),
        "hosting/nginx.conf": partial(rules, "hosting/nginx.conf"),
    }


def sitemap_files(contents: Contents) -> Files:
    redirects = {f"benchmark/{alias}" for alias in aliases(contents)}
    folders = ["catalogue", "lineage", "ontology", "shapes", "quality", *by_kind(contents)]
    folders += [
        path.removesuffix("/index.html") for path in queries.files(contents) if path.endswith(".html")
    ]
    folders += [path for path in labels(contents) if path not in redirects]
    addresses = [contents.base, *(f"{contents.base}{folder}/" for folder in folders)]
    sitemap = partial(fill, "hosting/sitemap.xml", index=False)
    if len(addresses) <= _SITEMAP_LIMIT:
        return {"sitemap.xml": partial(sitemap, addresses=addresses)}
    parts: Files = {
        f"sitemap-{number}.xml": partial(sitemap, addresses=addresses[start : start + _SITEMAP_LIMIT])
        for number, start in enumerate(range(0, len(addresses), _SITEMAP_LIMIT), 1)
    }
    return {
        "sitemap.xml": partial(sitemap, index=True, addresses=[contents.base + n for n in parts]),
        **parts,
    }
