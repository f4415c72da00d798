"""Result files as files: renamed, cut off, oversized, among side files, and holding secrets."""

import json
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.result_files.samples import (
    Reading,
    card,
    every_eval_ever,
    helm_run,
    inspect_log,
    lighteval,
    lm_eval,
    read,
    write,
)

if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

DOCUMENTS = {
    "lm_eval": lm_eval(),
    "inspect": inspect_log(),
    "lighteval": lighteval(),
    "every_eval_ever": every_eval_ever(),
    "mteb": {"task_name": "Pairs", "mteb_version": "2", "scores": {"test": [{"main_score": 0.5}]}},
}
KEY, HOME = "sk-0123456789abcdefSECRET", "/home/private-user"


def write_archive(path, members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return path


@pytest.mark.parametrize("source", DOCUMENTS)
def test_a_run_has_one_id_however_its_file_is_named_and_saved(tmp_path, source):
    document = DOCUMENTS[source]
    files = {
        "a.json": document,
        "copy/renamed.txt": json.dumps(document, sort_keys=True),
        "windows.json": json.dumps(document, indent=1).replace("\n", "\r\n").encode("utf-16"),
    }
    runs = Reading(write(tmp_path, files)).runs
    assert [run.source for run in runs] == [source] * 3
    assert len({run.id for run in runs}) == 1


def test_a_run_id_depends_on_content_alone_and_never_changes(tmp_path):
    (run,) = read(tmp_path, lm_eval({"a": {"acc,none": 0.5}, "b": {"acc,none": 0.25}})).runs
    first, second = run.scores
    assert run.id == "aa3ebcdcdcf062678a55514337657bfe"
    assert replace(run, scores=(second, first, replace(first, line=3)), file="other").id == run.id
    assert replace(run, scores=(first, replace(second, shots=0))).id != run.id


@pytest.mark.parametrize("compression", [zipfile.ZIP_DEFLATED, zipfile.ZIP_ZSTANDARD])
def test_an_eval_archive_is_read_by_its_header_alone(tmp_path, compression):
    members = {"samples/1_epoch_1.json": b"not JSON", "header.json": inspect_log()}
    archived = Reading(write_archive(tmp_path / "renamed.zip", members, compression))
    assert archived.runs == read(tmp_path / "plain", inspect_log()).runs != []


def test_a_vast_json_log_is_read_by_its_header_alone(tmp_path):
    with (tmp_path / "log.json").open("wb") as stream:
        stream.write(json.dumps(inspect_log(), indent=2).encode()[:-10])
        stream.seek(3_000_000_000)
        stream.write(b"]\n}")
    assert Reading(tmp_path).rows("value") == [("0.5",)]


@pytest.mark.parametrize("source", DOCUMENTS)
@pytest.mark.parametrize("share", [0.1, 0.5, 0.97])
def test_a_cut_off_file_is_reported(tmp_path, source, share):
    text = json.dumps(DOCUMENTS[source], indent=2)
    found = read(tmp_path, text[: int(len(text) * share)])
    (finding,) = found.findings
    assert not found.runs
    assert finding.file.endswith("result.json")
    assert "cut off" in finding.message


def test_each_failed_or_unknown_file_is_named_with_its_cause(tmp_path):
    files = {f"{status}.json": inspect_log(status=status) for status in ("error", "cancelled", "started")}
    files |= {
        "other.json": {"colour": "red"},
        "empty.json": "",
        "helm/run_spec.json": helm_run()["run_spec.json"],
    }
    write(tmp_path, files)
    write_archive(tmp_path / "running.eval", {"_journal/start.json": {}})
    whole = write_archive(tmp_path / "cut.eval", {"header.json": inspect_log()})
    whole.write_bytes(whole.read_bytes()[:-30])
    (tmp_path / "link.json").symlink_to("nowhere")
    causes = {
        "error.json": "ended with an error",
        "cancelled.json": "was cancelled",
        "started.json": "never finished",
        "running.eval": "never finished",
        "cut.eval": "cut off",
        "other.json": "none of the formats",
        "empty.json": "is empty",
        "helm/run_spec.json": "no stats.json",
        "link.json": "link to nothing",
    }
    found = Reading(tmp_path)
    messages = {finding.file.removeprefix(f"{tmp_path}/"): finding.message for finding in found.findings}
    assert (found.runs, messages.keys()) == ([], causes.keys())
    assert [name for name, cause in causes.items() if cause not in messages[name]] == []


def test_files_and_archives_past_the_limit_are_refused(tmp_path):
    with (tmp_path / "vast.json").open("wb") as stream:
        stream.write(json.dumps(lm_eval()).encode())
        stream.truncate(100_000_001)
    write_archive(tmp_path / "bomb.eval", {"header.json": bytes(100_000_001)}, zipfile.ZIP_ZSTANDARD)
    found = Reading(tmp_path)
    assert found.codes == ["over-limit"] * 2
    assert all("100 MB" in finding.message for finding in found.findings)


def test_side_files_make_no_noise(tmp_path):
    names = (
        *(
            "samples_quiz_2026.jsonl",
            "run.log",
            "README.md",
            "logs.json",
            ".DS_Store",
            "details/quiz.parquet",
        ),
        *(
            "helm/scenarios/quiz/data.csv",
            "helm/runs/suite/groups/quiz.json",
            "helm/runs/suite/a/scenario.json",
        ),
    )
    files = dict.fromkeys(names, "{") | {"renamed.jsonl": '{"doc_id": 0}', "result.json": lm_eval()}
    files["set/logs.json"] = {"a.eval": inspect_log()}
    files["tuned/README.md"] = "---\nmodel-index:\n- name: tuned\n  results: []\n---\n"
    found = Reading(write(tmp_path, files))
    assert (len(found.runs), found.findings) == (1, [])


def test_secrets_paths_and_prompts_stay_in_the_files(tmp_path):
    address = f"https://private-user:SECRET@host.example/v1?api_key={KEY}"
    arguments = {
        "api_key": KEY,
        "token": "SECRET",
        "base_url": address,
        "cache_dir": HOME,
        "prompt": "SECRET",
    }
    written = ",".join(f"{key}={value}" for key, value in arguments.items())
    task = {"dataset_path": f"{HOME}/data", "doc_to_text": "SECRET", "metadata": arguments}
    files = {
        "a.json": lm_eval(
            model_args=f"pretrained={HOME}/m,peft={HOME}/p,{written}",
            config={"gen_kwargs": arguments},
            configs={"quiz": task},
            system_instruction="SECRET",
        ),
        "b.json": inspect_log(
            task=f"{HOME}/quiz.py",
            model=f"vllm/{HOME}/m",
            model_args=arguments,
            task_args=arguments,
            solver=f"{HOME}/solver.py@mine",
            dataset={"location": f"{HOME}/items.json"},
        ),
        "c.json": lighteval(model_name=f"{HOME}/m", model_config=arguments),
        "d.json": every_eval_ever(id=f"hf/{HOME}/m", name=f"{HOME}/m", additional_details=arguments),
        "e.md": card(f"[{{type: acc, value: 1, verifyToken: SECRET}}]\n    source: {{url: '{address}'}}"),
        "f.md": card("[{type: acc, value: 1}]", more=f"base_model: {HOME}/m\n"),
        **helm_run(name=f"quiz:path={HOME}/items,api_key=SECRET", model=f"{HOME}/m", instructions="SECRET"),
        "broken.json": json.dumps(lm_eval(model_args=written)).replace('"pre', "pre").replace('"api', "api"),
        "broken.md": card(f"[{{type: acc, verifyToken: {KEY}"),
        "failed.json": inspect_log(status="error") | {"error": {"message": f"{KEY} in {HOME}"}},
    }
    found = Reading(write(tmp_path, files))
    assert (len(found.runs), len(found.findings)) == (7, 3)
    kept = repr([found.runs, found.findings])
    assert "SECRET" not in kept
    assert "private-user" not in kept


def places(value, path=()):
    entries = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, inner in entries:
        yield (*path, key)
        yield from places(inner, (*path, key))


@settings(max_examples=80)
@given(data=st.data(), odd=st.sampled_from([None, True, -1, 1e300, "", "\ud800\0", [], [[]], {}, {"a": {}}]))
def test_a_value_of_any_type_in_any_place_gives_runs_or_findings(tmp_path_factory, data, odd):
    files = json.loads(
        json.dumps(data.draw(st.sampled_from([helm_run(), *({"a.json": d} for d in DOCUMENTS.values())])))
    )
    *parents, last = data.draw(st.sampled_from(list(places(files))))
    holder = files
    for key in parents:
        holder = holder[key]
    holder[last] = odd if parents else json.dumps(odd)
    found = Reading(write(tmp_path_factory.mktemp("odd"), files))
    assert found.runs or found.findings
    assert all(len(run.id) == 32 for run in found.runs)
    assert all(score.task.encode() and float(score.value) == float(score.value) for score in found.scores)
