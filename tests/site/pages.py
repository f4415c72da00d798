"""Reading a site as a crawler does, from a plain file server or from disk."""

import threading
from contextlib import contextmanager
from functools import cache, partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener, url2pathname


class Page(HTMLParser):
    """`tags` are each element's name and attributes, and `text` is all that is not markup or script."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.scripts, self._words = [], [], []
        self.feed(html)
        self.text = " ".join("".join(self._words).split())
        self.ids = [attributes["id"] for _, attributes in self.tags if "id" in attributes]
        self.links = [found[name] for _, found in self.tags for name in ("href", "src") if name in found]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        (self.scripts if self.cdata_elem == "script" else self._words).append(data)

    def all(self, tag, **wanted):
        return [found for name, found in self.tags if name == tag and wanted.items() <= found.items()]


parsed = cache(Page)


def page_at(site, folder, name="index.html"):
    return parsed((site / folder / name).read_text("utf-8"))


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    # With the default of 5, a browser's sixth connection is dropped, and is tried again a second later.
    request_queue_size = 64


@contextmanager
def file_server(site):
    """Yields the site's address, two folders below the server's root."""
    handler = partial(_Quiet, directory=site.parent.parent)
    with _Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.parent.name}/{site.name}/"
        server.shutdown()


class Crawler:
    """It follows every relative link below `root`, and lists in `faults` those that lead nowhere."""

    def __init__(self, root):
        self.root, self.faults, self.pages = root, [], {}
        self._opener = build_opener(ProxyHandler({}))

    def crawl(self):
        waiting, read = [(self.root + "index.html", "the start")], set()
        while waiting:
            url, referrer = waiting.pop()
            address = urldefrag(url).url
            if (page := self.check(url, referrer)) and address not in read:
                read.add(address)
                links = {link for link in page.links if not urlsplit(link).scheme}
                waiting += [(urljoin(address, link), address) for link in links]
        return self

    def check(self, url, referrer):
        address, fragment = urldefrag(url)
        address = address.partition("?")[0]
        if address not in self.pages:
            self.pages[address] = None
            try:
                if not address.startswith(self.root):
                    raise OSError("it leaves the site")
                self.pages[address] = self._fetch(address)
            except OSError as error:
                self.faults.append(f"{url} from {referrer}: {error}")
        page = self.pages[address]
        if fragment and not (page and fragment in page.ids):
            self.faults.append(f"{url} from {referrer}: no such fragment")
        return page

    def _fetch(self, address):
        if address.startswith("file:"):
            content = Path(url2pathname(urlsplit(address).path)).read_bytes()
        else:
            with self._opener.open(address) as response:
                content = response.read()
        if b"<title>Directory listing" in content[:300]:
            raise OSError("a folder with no page")
        return parsed(content.decode()) if content.lstrip().startswith(b"<!doctype html>") else None
