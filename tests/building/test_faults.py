"""Whatever goes wrong, the message is clear and the last good build stays whole."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time

import psutil
import pytest

from tests.conftest import KG


def write(folder, record_id, name=None, **fields):
    folder.mkdir(exist_ok=True)
    record = {"id": record_id, "name": record_id, "category": "math", **fields}
    (folder / f"{name or record_id}.json").write_text(json.dumps(record, indent=1))


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture(scope="module")
def pristine(kg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pristine")
    write(folder / "records", "good")
    kg("build", cwd=folder)
    return folder


@pytest.fixture
def home(pristine, tmp_path):
    """A catalogue with a good build."""
    return shutil.copytree(pristine, tmp_path / "home")


@pytest.fixture
def stays_whole(home, pristine):
    yield
    assert contents(home / "build") == contents(pristine / "build")


@pytest.fixture
def running(home):
    """A build of many files, held still while it writes its draft."""
    for number in range(600):
        write(home / "records", f"r{number}")
    process = subprocess.Popen(
        [KG, "build"], cwd=home, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    while not list(home.glob(".build.new/parts/*")):
        assert process.poll() is None
        time.sleep(0.002)
    process.send_signal(signal.SIGSTOP)
    yield process
    process.kill()
    process.wait()


def test_all_errors_come_in_one_run(kg, home, stays_whole):
    write(home / "records", "typed", dataset={"size": "many"})
    write(home / "records", "dated", released="2022-13")
    write(home / "records", "good", name="again")
    write(home / "records", "loop", lineage={"predecessor": "loop"})
    said = kg("build", cwd=home, code=1).stderr
    for place in ("typed.json:6", "dated.json:5", "again.json:2", "good.json:2", "loop.json:6"):
        assert f"records/{place}" in said
    assert sorted(path.name for path in home.iterdir()) == ["build", "records"]


def test_fail_on_never_builds_the_rest_and_lists_what_it_left_out(kg, home):
    write(home / "records", "dated", released="2022-13")
    write(home / "records", "twice", name="one")
    write(home / "records", "twice", name="two", summary="Another")
    left_out = kg("build", "--fail-on", "never", cwd=home).stderr.partition("Left out 3 records")[2]
    assert all(name in left_out for name in ("dated.json", "one.json", "two.json"))
    assert kg("query", "benchmarks", "--format", "csv", cwd=home).stdout.count("\n") == 2


def test_fail_on_warning_writes_nothing(kg, home, stays_whole):
    write(home / "records", "child", lineage={"predecessor": "gone"})
    assert "gone" in kg("build", "--fail-on", "warning", cwd=home, code=1).stderr


def test_nothing_readable_is_no_build(kg, home, stays_whole):
    (home / "records/good.json").write_text('{"id": ')
    assert "good.json:1" in kg("build", "--fail-on", "never", cwd=home, code=2).stderr


@pytest.mark.parametrize("command", ["build", "validate"])
def test_a_missing_path_or_no_records_exits_2(kg, home, stays_whole, command):
    assert "nowhere" in kg(command, "nowhere", cwd=home, code=2).stderr
    (home / "empty").mkdir()
    (home / "empty/README.md").write_text("# Notes")
    assert "no records in empty" in kg(command, "empty", cwd=home, code=2).stderr


@pytest.mark.parametrize(
    "arguments", [("build", "-o", "records"), ("records", "-o", "records"), ("records", "-o", "build")]
)
def test_a_folder_with_other_files_is_refused(kg, home, stays_whole, arguments):
    assert "did not write" in kg(*arguments, cwd=home, code=2).stderr
    assert list(contents(home / "records")) == ["good.json"]


def test_a_users_file_in_an_earlier_output_is_kept(kg, home):
    kg("records", "-o", "out", cwd=home)
    kg("records", "-o", "out", cwd=home)
    for command, folder in (("build", "build"), ("records", "out")):
        (home / folder / "notes.txt").write_text("mine")
        assert "notes.txt" in kg(command, "-o", folder, cwd=home, code=2).stderr
        assert (home / folder / "notes.txt").read_text() == "mine"


def test_a_write_that_runs_out_of_room(home, stays_whole):
    def cap_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = subprocess.run([KG, "build"], cwd=home, capture_output=True, text=True, preexec_fn=cap_file_size)
    assert done.returncode == 2
    assert "Free some space" in done.stderr
    assert not (home / ".build.new").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_a_full_disk_behind_standard_output(home):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([KG, "show", "good"], cwd=home, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "kg: output: No space left on device.\n")


def test_a_read_only_folder(home, stays_whole):
    # Root may write anywhere, unless it gives up that capability.
    unprivileged = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    home.chmod(0o555)
    done = subprocess.run([*unprivileged, KG, "build"], cwd=home, capture_output=True, text=True)
    home.chmod(0o755)
    assert done.returncode == 2
    assert "Could not write build: Permission denied" in done.stderr


def test_a_symlink_loop_as_the_output(kg, home):
    (home / "loop").symlink_to("loop")
    assert "not a folder" in kg("build", "-o", "loop", cwd=home, code=2).stderr


def test_an_output_behind_a_symlink_stays_there(kg, home):
    (home / "link").symlink_to("build")
    write(home / "records", "second")
    kg("build", "-o", "link", cwd=home)
    assert (home / "link").is_symlink()
    assert b"second" in (home / "build/graph.nt").read_bytes()


def test_a_closed_pipe_ends_quietly(home):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([KG, "show", "good"], cwd=home, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c(home, stays_whole, running):
    os.killpg(running.pid, signal.SIGINT)
    running.send_signal(signal.SIGCONT)
    assert running.communicate()[1] == "kg: interrupted.\n"
    assert running.returncode == 130
    assert not (home / ".build.new").exists()


def test_two_builds_into_one_folder(kg, home, running):
    assert "Another kg command is writing build" in kg("build", cwd=home, code=2).stderr
    running.send_signal(signal.SIGCONT)
    assert "601 benchmarks" in running.communicate()[1]


def test_a_killed_build_leaves_no_worker_and_blocks_no_later_one(kg, home, pristine, running):
    workers = psutil.Process(running.pid).children()
    running.kill()
    running.communicate()  # Returns once every worker has let go of the pipe.
    psutil.wait_procs(workers, timeout=1)
    assert contents(home / "build") == contents(pristine / "build")
    assert "601 benchmarks" in kg("build", cwd=home).stderr
    assert sorted(path.name for path in home.iterdir()) == ["build", "records"]


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("graph.nt", lambda text: text[:-200], "does not match its checksum"),
        ("manifest.json", lambda text: text[:50], "damaged"),
        ("manifest.json", lambda text: "[]", "damaged"),
        ("manifest.json", lambda text: text.replace('"format_version": 1', '"format_version": 9'), "newer"),
    ],
)
def test_a_damaged_or_newer_build_is_named_and_can_be_rebuilt(kg, home, name, change, cause):
    file = home / "build" / name
    file.write_text(change(file.read_text()))
    assert cause in kg("show", "good", cwd=home, code=2).stderr
    kg("build", cwd=home)
    kg("show", "good", cwd=home)
