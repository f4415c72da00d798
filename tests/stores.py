"""Real stores on loopback, for tests: `with oxigraph(folder) as store`, `with virtuoso(folder) as store`."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import pytest

VIRTUOSO_SETTINGS = """
[Database]
DatabaseFile = store.db
ErrorLogFile = store.log
LockFile = store.lck
TransactionFile = store.trx
xa_persistent_file = store.pxa
TempStorage = TempDatabase

[TempDatabase]
DatabaseFile = temp.db
TransactionFile = temp.trx

[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
NumberOfBuffers = 20000
MaxDirtyBuffers = 15000
CaseMode = 2
DirsAllowed = .

[HTTPServer]
ServerPort = 127.0.0.1:{port}
ServerRoot = .
ServerThreads = 10
MaxKeepAlives = 10

[SPARQL]
ResultSetMaxRows = {most_rows}
"""


@dataclass(frozen=True)
class RunningStore:
    """`store_url` is for `kg push`, with `credentials` as its environment; `query_url` for `--endpoint`."""

    name: str
    store_url: str
    query_url: str
    credentials: dict[str, str] = field(default_factory=dict)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def program_at(name, remedy):
    folders = [str(Path(sys.executable).parent), os.environ.get("PATH", ""), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join(folders))
    if not found:
        stop = pytest.fail if os.environ.get("KG_TEST_REQUIRE_ALL") == "1" else pytest.skip
        stop(f"{name} is not installed: {remedy}")
    return found


@contextmanager
def _running(command, folder, query_url):
    log = folder / "output.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + 240
        while not _answers(query_url):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text(errors="replace")
            time.sleep(0.1)
        yield
    finally:
        process.kill()
        process.wait()


def _answers(query_url):
    try:
        return httpx.get(query_url, params={"query": "ASK {}"}, trust_env=False).is_success
    except httpx.TransportError:
        return False


@contextmanager
def oxigraph(folder, *options):
    program = program_at("oxigraph", "pip install oxigraph")
    address = f"127.0.0.1:{free_port()}"
    store = RunningStore("oxigraph", f"http://{address}/store", f"http://{address}/query")
    with _running(
        [program, "serve", "--bind", address, "--location", "data", *options], folder, store.query_url
    ):
        yield store


@contextmanager
def virtuoso(folder, most_rows=10_000):
    program = program_at("virtuoso-t", "apt-get install virtuoso-opensource-7-bin")
    port = free_port()
    settings = VIRTUOSO_SETTINGS.format(port=port, sql_port=free_port(), most_rows=most_rows)
    (folder / "virtuoso.ini").write_text(settings)
    root = f"http://127.0.0.1:{port}"
    # The account that every new Virtuoso database starts with.
    credentials = {"KG_STORE_USER": "dba", "KG_STORE_PASSWORD": "dba"}
    store = RunningStore("virtuoso", f"{root}/sparql-graph-crud-auth", f"{root}/sparql", credentials)
    with _running([program, "+foreground", "+configfile", "virtuoso.ini"], folder, store.query_url):
        yield store
