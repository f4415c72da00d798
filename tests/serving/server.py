"""A real `kg serve` process on loopback: `with serving("--graph", build) as server`."""

import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

import httpx
import psutil

from tests.conftest import KG

BASE = "https://w3id.org/benchkg/"
CROSS_JOIN = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l"
ENDLESS = f"SELECT (COUNT(*) AS ?n) {{ {CROSS_JOIN} }}"
GREEDY = f"SELECT * {{ {CROSS_JOIN} }} ORDER BY ?c ?f ?i ?l"
BOUNDLESS = f"SELECT * {{ {CROSS_JOIN} }}"
# If the server's own memory limit ever breaks, a test must fail and not take the machine with it.
SAFETY_CAP = 3_000_000_000


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


def alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Server:
    def __init__(self, process, scratch):
        self.process, self._scratch = process, scratch
        self.url = process.stdout.readline().strip()
        assert self.url, self.log
        self.endpoint = f"{self.url}sparql"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=120)

    @property
    def log(self):
        return (self._scratch / "log").read_text()

    @property
    def copies(self):
        return list((self._scratch / "tmp").iterdir())

    def get(self, path, accept="*/*", **params):
        return self.http.get(path, params=params or None, headers={"Accept": accept})

    def ask(self, query, accept="*/*", **params):
        return self.http.post("sparql", data={"query": query, **params}, headers={"Accept": accept})

    def fork_servers(self):
        return psutil.Process(self.process.pid).children()

    def workers(self):
        return [
            worker
            for fork_server in self.fork_servers()
            for worker in fork_server.children()
            if alive(worker)
        ]

    def busy_workers(self):
        with contextlib.suppress(psutil.NoSuchProcess):
            return [worker for worker in self.workers() if worker.cpu_times().user > 0.15]
        return []

    def memory(self):
        return sum(p.memory_info().rss for p in (psutil.Process(self.process.pid), *self.fork_servers()))


@contextlib.contextmanager
def serving(*options, cwd=None):
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        Path(folder, "tmp").mkdir()
        process = subprocess.Popen(
            [KG, "serve", "--port", "0", *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            cwd=cwd,
            env={**os.environ, "TMPDIR": f"{folder}/tmp", "MALLOC_ARENA_MAX": "8"},
            start_new_session=True,
        )
        with process:
            try:
                if psutil.LINUX:
                    psutil.Process(process.pid).rlimit(psutil.RLIMIT_AS, (SAFETY_CAP, SAFETY_CAP))
                server = Server(process, Path(folder))
                with server.http:
                    yield server
            finally:
                process.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(30)
                process.kill()
        assert "Traceback" not in server.log, server.log


def values(response, column):
    assert response.status_code == 200, response.text
    return [row[column]["value"] for row in response.json()["results"]["bindings"]]
