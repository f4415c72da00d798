"""Loads the build, and reloads it when its folder changes. A request keeps the build that it started with."""

import asyncio
import gc
import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kg.errors import KgError
from kg.queries import Library
from kg.server.limits import Limits
from kg.server.snapshot import open_copy
from kg.server.workers.pool import Pool
from kg.site import Site, SiteFile
from kg.store.folder import MANIFEST

_POLL_SECONDS = 0.5
_log = logging.getLogger(__name__)


class ServedBuild:
    """One build, ready to answer."""

    def __init__(self, copy: Path, pool: Pool) -> None:
        self.pool, self.build = pool, open_copy(copy)
        self.site, self.library = Site(self.build, live=True), Library.of(self.build)
        self.queries = {query.name: query for query in self.library}
        self.slow_files: dict[str, SiteFile] = {}
        self.requests = 0

    @classmethod
    async def load(cls, source: Path, limits: Limits) -> "ServedBuild":
        copy = Path(tempfile.mkdtemp(prefix="kg-serve-"))
        pool = Pool(source, copy, limits)
        try:
            await pool.start()
            served = await asyncio.to_thread(cls, copy, pool)
        except BaseException:
            pool.close()
            shutil.rmtree(copy, ignore_errors=True)
            raise
        for problem in served.library.problems():
            _log.warning("Left out: %s", problem.replace(str(copy), str(source)))
        return served

    @property
    def graph_iri(self) -> str:
        """The name of the one graph, as `kg push` names it."""
        return self.build.catalogue.iri

    def close(self) -> None:
        self.pool.close()
        shutil.rmtree(self.build.path, ignore_errors=True)


class Reloader:
    def __init__(self, folder: Path, limits: Limits) -> None:
        self._folder, self._limits = folder, limits
        self._open: list[ServedBuild] = []  # The last is the current one.
        self._seen: object = None

    @contextmanager
    def current(self) -> Iterator[ServedBuild]:
        served = self._open[-1]
        served.requests += 1
        try:
            yield served
        finally:
            served.requests -= 1

    async def load(self) -> None:
        self._seen = self._state()
        self._open.append(await ServedBuild.load(self._folder, self._limits))
        _log.info("Serving %s: %s triples.", self._folder, f"{self._open[-1].build.counts['triples']:,}")

    async def follow(self) -> None:
        """Load each new build that appears in the folder. Never returns."""
        state = self._seen
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self._close_unused()
            earlier, state = state, self._state()
            # A folder that is being copied into is left until it has settled.
            if state == earlier and state != self._seen and (self._folder / MANIFEST).exists():
                try:
                    await self.load()
                except (KgError, OSError) as error:
                    _log.warning("%s Still serving the earlier build.", error)

    def _state(self) -> object:
        """Changes whenever a file of the build does, so that one which is mended gets another try."""
        with suppress(OSError):
            paths = sorted([*self._folder.iterdir(), *self._folder.glob("queries/*")])
            marks = [path.stat() for path in paths if path.exists() and not path.name.startswith(".")]
            return [(mark.st_ino, mark.st_size, mark.st_mtime_ns) for mark in marks]
        return None

    def _close_unused(self) -> None:
        if unused := [served for served in self._open[:-1] if not served.requests]:
            while unused:
                self._open.remove(unused[-1])
                unused.pop().close()
            gc.collect()  # A site refers to itself, and keeps the removed copy mapped until it is collected.

    def close(self) -> None:
        while self._open:
            self._open.pop().close()
