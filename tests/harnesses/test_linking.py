"""Checks, commands and suggestions, against the shipped snapshots and a catalogue's own."""

import csv
import json
import shlex
from collections import Counter

import pytest

from kg.harnesses.snapshot import Entry, Snapshot, to_bytes
from kg.records.models import Page
from kg.resolve.locations import Locations
from kg.resolve.tasks import TaskLinker

locate = Locations().locate
LINKER = TaskLinker([], locate)
HUB = "https://huggingface.co/datasets/"


def page(record_id, **fields):
    return Page(id=record_id, name=record_id, category="math", **fields)


def suggestions(record_id, url, **fields):
    record = page(record_id, dataset={"url": url}, **fields)
    suggested, astray, notes = LINKER.suggest(record, LINKER.claims(record)[0], locate(url))
    return [f"{task.harness.key}:{task.name}" for task in suggested], [task.name for task in astray], notes


def test_the_shipped_snapshots_hold_the_documented_counts():
    tasks = list(LINKER.all_tasks())
    counts = Counter((task.harness.key, task.harness.version, task.kind) for task in tasks)
    documented = {
        ("lm_eval", "0.4.13", "task"): 13_123,
        ("lm_eval", "0.4.13", "group"): 855,
        ("lm_eval", "0.4.13", "tag"): 705,
        ("inspect_evals", "0.28.0", "task"): 239,
        ("helm", "0.5.16", "task"): 306,
        ("opencompass", "0.5.4", "task"): 1_438,
        ("lighteval", "0.13.0", "task"): 567,
        ("mteb", "2.28.3", "task"): 2_100,
    }
    assert {key: counts[key] for key in documented} == documented
    assert sum(bool(task.superseded_by) for task in tasks) == 260
    assert sum(bool(task.adapted_from) for task in tasks) == 517


@pytest.mark.parametrize(
    ("field", "text", "kind", "expected"),
    [
        ("lm_eval", "mmlu", "group", "lm_eval --model hf --model_args pretrained=MODEL --tasks mmlu"),
        ("lm_eval", "ai2_arc", "tag", "--tasks ai2_arc"),
        ("helm", "mmlu", "task", "helm-run --run-entries mmlu:subject=SUBJECT --models-to-run MODEL"),
        ("helm", "mmlu:subject=anatomy", "task", "--run-entries mmlu:subject=anatomy --"),
        ("helm", "legalbench:subset=<task>", "task", "--run-entries legalbench:subset=SUBSET --"),
        ("helm", "commonsense:dataset=piqa", "task", "commonsense:dataset=piqa,method=METHOD --"),
        ("inspect_evals", "arc", "group", "inspect eval inspect_evals/arc_easy inspect_evals/arc_challenge"),
        ("inspect_evals", "livebench -T category=$x", "task", "inspect_evals/livebench -T 'category=$x'"),
        ("opencompass", "MMLU", "group", "opencompass --datasets mmlu_gen --hf-path MODEL"),
        ("bigbench", "navigate", "task", "--tasks bigbench_navigate_multiple_choice"),
        ("other", "lighteval|quiz|5|0 or lighteval|piqa|5|0", "task", "model_name=MODEL 'piqa|5'"),
        ("other", "MTEB task SciFact", "task", "mteb run --model MODEL --tasks SciFact"),
    ],
)
def test_a_confirmed_task_has_its_kind_and_command(field, text, kind, expected):
    claims, _ = LINKER.claims(page("quiz", harness={field: text}))
    [claim] = [claim for claim in claims if claim.check == "confirmed"]
    [command] = claim.commands
    assert expected in command
    assert (claim.task.kind, claim.pointer, claim.evidence) == (kind, f"/page/harness/{field}", text)


def test_one_claim_has_a_command_for_each_set_of_parameters():
    [claim], _ = LINKER.claims(page("raft", harness={"helm": "raft:subset=a, raft:subset=b"}))
    assert [shlex.split(command)[2] for command in claim.commands] == ["raft:subset=a", "raft:subset=b"]


def test_a_folder_runs_the_configs_that_the_record_gives_for_it():
    (folder, config), _ = LINKER.claims(page("mmlu", harness={"opencompass": "mmlu (config mmlu_ppl)"}))
    assert (folder.task.kind, config.task.kind) == ("group", "task")
    line = "opencompass --datasets mmlu_ppl --hf-path MODEL --hf-type base --work-dir results/opencompass"
    assert folder.commands == config.commands == (line,)


def test_a_name_is_one_shell_word():
    name = "tmmluplus_education_(profession_level)"
    assert name in shlex.split(LINKER.task("lm_eval", name).command)
    assert LINKER.task("lm_eval", "no_such_task") is None


@pytest.mark.parametrize(
    ("harness", "wrong", "right"),
    [
        ("lm_eval", "helaswag", "hellaswag"),
        ("lm_eval", "jellaswag", "hellaswag"),
        ("lm_eval", "HellaSwag", "hellaswag"),
        ("lm_eval", "mgsm_cot_native_de", "mgsm_native_cot_de"),
        ("inspect_evals", "aime_2024", "aime2024"),
    ],
)
def test_a_missing_name_gets_a_warning_with_near_matches(harness, wrong, right):
    claim, [note] = LINKER.claim(harness, wrong, "/page/harness", "a correction")
    assert (claim.check, claim.task, claim.commands, claim.near_matches[0]) == ("missing", None, (), right)
    assert note.code == "missing-task"
    assert f"{claim.harness.version} has no task {wrong!r}. Did you mean {right!r}" in note.message


@pytest.mark.parametrize(
    ("harness", "name"), [("lighteval", "quiz"), ("bigbench", "quiz"), ("opencompass", "cmmlu-anatomy")]
)
def test_a_name_that_could_be_made_at_run_time_is_unknown(harness, name):
    claim, notes = LINKER.claim(harness, name, "/page/harness", "a correction")
    assert (claim.check, notes) == ("unknown", [])


def test_a_field_that_names_nothing_gets_a_note_but_other_does_not():
    claims, notes = LINKER.claims(page("quiz", harness={"helm": "not found", "other": "A script."}))
    assert (claims, [(note.code, note.pointer) for note in notes]) == (
        (),
        [("no-task-name", "/page/harness/helm")],
    )


def test_a_task_that_loads_the_dataset_is_suggested():
    suggested, astray, [note] = suggestions(
        "covid_dialog", HUB + "lighteval/covid_dialogue", harness={"helm": "covid_dialog"}
    )
    assert (suggested, astray, note.code) == (["lighteval:covid_dialogue"], [], "unlisted-task")


def test_a_subset_is_offered_only_tasks_for_its_own_part():
    suggested, _, _ = suggestions("mmlu_anatomy", HUB + "cais/mmlu", harness={"lm_eval": "mmlu_anatomy"})
    assert "lm_eval:mmlu_anatomy_generative" in suggested
    assert "lm_eval:mmlu_anatomy" not in suggested
    assert all("anatomy" in name for name in suggested)
    assert suggestions("mmlu_physics", HUB + "cais/mmlu", page_kind="subset")[0] == []


def test_a_suite_is_offered_a_few_groups_and_nothing_that_it_lists_through_one():
    suggested, _, _ = suggestions("mmlu", HUB + "cais/mmlu", harness={"lm_eval": "mmlu"})
    offered = [LINKER.task(*name.split(":", 1)) for name in suggested if name.startswith("lm_eval")]
    assert 0 < len(offered) <= 5
    assert all(task.kind == "group" and "mmlu" not in (task.name, *task.groups) for task in offered)


def test_a_renamed_dataset_is_the_same_but_another_owners_is_not():
    assert suggestions("gsm8k", HUB + "gsm8k", harness={"lm_eval": "gsm8k"})[1] == []
    suggested, astray, [note] = suggestions("gsm8k", HUB + "example/gsm8k", harness={"lm_eval": "gsm8k"})
    assert (suggested, astray) == ([], ["gsm8k"])
    assert (note.code, note.pointer) == ("task-loads-other-data", "/page/harness/lm_eval")


def test_a_repository_is_no_evidence_about_data():
    assert suggestions("gsm8k", "https://github.com/openai/gsm8k", harness={"lm_eval": "gsm8k"}) == (
        [],
        [],
        [],
    )


def test_a_catalogues_own_snapshot_wins_in_a_build_and_a_damaged_one_stops_it(kg, tmp_path):
    harness = {"lm_eval": "quiz, piqa", "helm": "mmlu:subject=anatomy", "bigbench": "quiz"}
    record = {"id": "quiz", "name": "Quiz", "category": "math", "harness": harness}
    for folder in ("records", "harnesses"):
        (tmp_path / folder).mkdir()
    (tmp_path / "kg.toml").write_text("")
    (tmp_path / "records/quiz.json").write_text(json.dumps(record))
    own = tmp_path / "harnesses/lm_eval.json"
    own.write_bytes(to_bytes(Snapshot("lm_eval", "9.9", {"quiz": Entry()})))
    kg("build", cwd=tmp_path)
    rows = csv.DictReader(kg("query", "harness-tasks", "--format", "csv", cwd=tmp_path).stdout.splitlines())
    assert {(row["harness"], row["task"], row["check"]) for row in rows} == {
        ("lm_eval", "quiz", "confirmed"),
        ("lm_eval", "piqa", "missing"),
        ("helm", "mmlu", "confirmed"),
        ("bigbench", "quiz", "unknown"),
    }
    findings = json.loads((tmp_path / "build/findings.json").read_text())
    [warning] = [finding for finding in findings if finding["code"] == "missing-task"]
    assert (warning["severity"], warning["pointer"]) == ("warning", "/harness/lm_eval")
    assert "9.9 has no task 'piqa'" in warning["message"]

    own.write_text("{")
    assert "lm_eval.json is a damaged snapshot" in kg("build", cwd=tmp_path, code=2).stderr
