"""Starting, changing to a new build, and ending."""

import json
import os
import shutil
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest

from tests.serving.server import ENDLESS, alive, eventually, serving, values

IDS = "SELECT ?id { [] a bkg:Benchmark ; dct:identifier ?id } ORDER BY ?id"


def write_records(folder, *ids):
    (folder / "records").mkdir(exist_ok=True)
    (folder / "records/all.json").write_text(
        json.dumps([{"id": name, "name": name, "category": "math"} for name in ids])
    )


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


def test_a_port_in_use(kg, starter_build):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = kg("serve", "--graph", starter_build, "--port", port, code=2).stderr
    assert f"Port {port}" in said and "--port 0" in said


def test_what_it_cannot_start_with(kg, starter_build, tmp_path):
    def refusal(*options, code=2):
        return kg(
            "serve", "--port", 0, *options, cwd=tmp_path, code=code, env={"TMPDIR": str(tmp_path)}
        ).stderr

    assert "no build in build" in refusal()
    assert "--timeout must be above 0" in refusal("--timeout", "0")
    shutil.copytree(starter_build, tmp_path / "cut")
    (tmp_path / "cut/graph.ttl").write_text("")
    assert "The build in cut is damaged: graph.ttl" in refusal("--graph", "cut")
    assert [path.name for path in tmp_path.iterdir()] == ["cut"]
    (tmp_path / "records").mkdir()
    (tmp_path / "records/broken.json").write_text("{")
    assert "The build failed" in refusal(code=1)


def test_it_builds_first_then_follows_new_builds_and_outlasts_damaged_ones(kg, tmp_path):
    write_records(tmp_path, "one")
    with serving(cwd=tmp_path) as server, ThreadPoolExecutor() as clients:
        over = threading.Event()

        def keep_asking():
            seen = []
            while not over.wait(0.01):
                seen.append(tuple(values(server.ask(IDS), "id")))
                assert server.get("benchmark/one/").status_code == 200
            return seen

        def serves(*ids):
            return values(server.ask(IDS), "id") == list(ids)

        assert serves("one")
        steady = [clients.submit(keep_asking) for _ in range(2)]
        try:
            write_records(tmp_path, "one", "two")
            kg("build", cwd=tmp_path)
            eventually(lambda: serves("one", "two"))
            assert server.get("benchmark/two", "text/turtle").status_code == 200

            dump = (tmp_path / "build/graph.nt").read_bytes()
            for name in ("graph.nt", "shapes.ttl", "findings.json"):
                (tmp_path / "build" / name).write_text("")
            eventually(lambda: "Still serving the earlier build" in server.log)
            assert serves("one", "two") and server.get("dumps/graph.nt").content == dump
            assert server.get("shapes/").status_code == server.get("quality/").status_code == 200

            shutil.rmtree(tmp_path / "build")
            write_records(tmp_path, "one", "three")
            kg("build", cwd=tmp_path)
            eventually(lambda: serves("one", "three"))
        finally:
            over.set()
        assert all(set(client.result()) <= {("one",), ("one", "two"), ("one", "three")} for client in steady)
        eventually(lambda: len(server.fork_servers()) == len(server.copies) == 1)


def test_a_running_query_outlasts_a_new_build(starter_build, build_of, tmp_path):
    newer, folder = (
        build_of({"id": "one", "name": "One", "category": "math"}),
        shutil.copytree(starter_build, tmp_path / "build"),
    )
    with ThreadPoolExecutor() as clients, serving("--graph", folder) as server:
        running = clients.submit(server.ask, ENDLESS)
        (worker,) = eventually(server.busy_workers)
        shutil.copytree(newer, folder, dirs_exist_ok=True)
        eventually(lambda: values(server.ask(IDS), "id") == ["one"])
        eventually(lambda: server.workers() == [worker])
        assert not running.done()
        server.process.terminate()
        assert running.result().status_code == 503


def test_it_recovers_when_the_system_kills_the_graphs_process(starter_build):
    with serving("--graph", starter_build) as server:
        before = values(server.ask(IDS), "id")
        (fork_server,) = server.fork_servers()
        family = [fork_server, *server.workers()]
        fork_server.kill()
        eventually(lambda: not any(map(alive, family)))
        assert values(server.ask(IDS), "id") == before


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_it(starter_build, sent):
    with ThreadPoolExecutor() as clients, serving("--graph", starter_build) as server:
        running = clients.submit(server.ask, ENDLESS)
        family = [*eventually(server.busy_workers), *server.fork_servers()]
        os.killpg(server.process.pid, sent)  # As a terminal sends Ctrl-C.
        code = server.process.wait(30)
        eventually(lambda: not any(map(alive, family)) and not server.copies, seconds=30)
        if sent != signal.SIGKILL:
            assert (code, running.result().status_code) == (0, 503)
            assert "shutting down" in running.result().text
        socket.create_server(("127.0.0.1", urlsplit(server.url).port)).close()
