"""A benchmark's commands: their rank, their flags, what is said beside them, and old builds and snapshots."""

import csv
import html
import json
import re
import shlex
import shutil

import pytest

import kg as api
from kg.harnesses.commands import invocation
from kg.harnesses.snapshot import Entry, load_harness
from kg.records.models import Envelope
from kg.resolve.linker import Linker
from tests.conftest import ROOT

LINKER = Linker()
STORED = ROOT / "tests/compatibility/format-1"
REBUILD = "built by an earlier benchkg"


def record(record_id, **harness):
    return {"page": {"id": record_id, "name": record_id, "category": "math", "harness": harness}}


def links(record_id, **harness):
    return LINKER.link(Envelope.model_validate(record(record_id, **harness)))


@pytest.mark.parametrize(
    ("record_id", "harness", "expected"),
    [
        ("glue", {"lm_eval": "cola, glue, qqp"}, "glue whole, cola part, qqp part"),
        ("anli", {"lm_eval": "anli_r1, anli_r2"}, "anli whole, anli_r1 part, anli_r2 part"),
        ("mmlu", {"lm_eval": "mmlu_anatomy"}, "mmlu whole, mmlu_anatomy part"),
        ("global_mmlu", {"lm_eval": "global_mmlu_de"}, "global_mmlu_de part"),
        ("reasoning", {"lm_eval": "arc_easy, sciq"}, "arc_easy part, sciq part"),
        ("medqa", {"lm_eval": "medqa_4options"}, "medqa_4options whole"),
        ("math", {"lm_eval": "minerva_math, hendrycks_math"}, "minerva_math whole, hendrycks_math whole"),
        ("gpqa_diamond", {"lm_eval": "gpqa"}, "gpqa variant"),
        ("gaia", {"inspect_evals": "gaia_level1, gaia"}, "gaia whole, gaia_level1 variant"),
        ("mmlu", {"helm": "mmlu", "opencompass": "mmlu"}, "mmlu whole, mmlu:subject=SUBJECT part"),
        ("mmlu", {"helm": "mmlu:subject=anatomy"}, "mmlu:subject=anatomy part"),
        ("mmlu_anatomy", {"helm": "mmlu:subject=anatomy"}, "mmlu:subject=anatomy whole"),
        ("mgsm", {"inspect_evals": "mgsm -T languages=en"}, "mgsm part"),
        ("mgsm", {"inspect_evals": "mgsm -T use_cot=False"}, "mgsm whole"),
        ("charm", {"opencompass": "charm_reason_gen"}, "charm_reason_gen variant"),
        (
            "navigate",
            {"bigbench": "navigate", "lm_eval": "bigbench_navigate_multiple_choice"},
            "bigbench_navigate_multiple_choice whole",
        ),
    ],
)
def test_the_command_that_runs_the_whole_benchmark_is_first(record_id, harness, expected):
    commands = links(record_id, **harness).commands
    assert ", ".join(f"{command.task} {command.scope}" for command in commands) == expected
    assert [command.rank for command in commands] == list(range(1, len(commands) + 1))


@pytest.mark.parametrize(
    ("harness", "text", "words", "note"),
    [
        ("lm_eval", "humaneval", "HF_ALLOW_CODE_EVAL=1 lm_eval .* --confirm_run_unsafe_code", "code that"),
        ("lm_eval", "minerva_math", "--tasks minerva_math --output_path", "pip install 'lm-eval[math]'"),
        ("lm_eval", "mmmu_val", "--model hf-multimodal .* --apply_chat_template", "images"),
        ("inspect_evals", "mbpp", "--log-dir", "Docker"),
        ("opencompass", "hellaswag_ppl", "--hf-type base", "likelihood"),
        ("opencompass", "humaneval_gen", "MODEL --work-dir", "code that"),
        ("helm", "mmlu", "--enable-huggingface-models MODEL", "abstract_algebra, anatomy"),
        ("helm", "mmlu:subject=anatomy,model=openai/gpt2", "--run-entries mmlu:subject=anatomy --", ""),
        ("lighteval", "bbq", "MODEL bbq --output-dir", ""),
        ("mteb", "SciFact", "SciFact --output-folder", ""),
    ],
)
def test_a_command_has_the_flags_that_it_needs_and_saves_its_results(harness, text, words, note):
    [command] = links("quiz", **{harness: text}).commands
    assert re.search(words, command.invocation.line)
    assert shlex.split(command.invocation.line)[-1] == f"results/{harness}"
    assert note in " ".join(command.invocation.notes)
    assert "MODEL is" in command.harness.usage


def test_options_stay_whole_and_quoted():
    options = ["-T", "languages=en,es", "-T", "dataset=a b/$c", "-T", "use_cot=False"]
    line = invocation("inspect_evals", "quiz", Entry(run=("inspect_evals/quiz",)), options=options).line
    assert shlex.split(line)[3:9] == options
    line = invocation("helm", "quiz", Entry(), "subject=Law & order,level=<n>").line
    assert shlex.split(line)[2] == "quiz:subject=Law & order,level=LEVEL"


@pytest.mark.parametrize(
    ("harness", "name"),
    [
        ("opencompass", "mmlu_all_sets"),
        ("opencompass", "livereasonbench_gen"),
        ("lighteval", "bigbench:causal_judgment"),
        ("lighteval", "aime24_avg"),
        ("helm", "medbullets_freetext"),
    ],
)
def test_a_task_that_does_not_load_is_missing_and_has_no_command(harness, name):
    found = links(name.replace(":", "_"), **{harness: name})
    assert [(claim.check, claim.task) for claim in found.claims] == [("missing", None)]
    assert found.commands == ()
    assert "unloadable-task" in [note.code for note in found.notes]
    assert LINKER.tasks.task(harness, name) is None


def test_a_records_words_go_with_the_commands_that_they_are_about():
    other = "The lm-eval task scores the validation split. That split is small. The authors have a script."
    first, second = links("boolq", lm_eval="boolq", helm="boolq (only 1,000 items)", other=other).commands
    assert first.remarks == ("The lm-eval task scores the validation split.", "That split is small.")
    assert second.remarks == ("boolq (only 1,000 items)",)


def test_pages_show_and_usable_agree_and_print_no_line_twice(kg, build_of, tmp_path):
    warning = "OpenCompass scores another split."
    build = build_of(
        record("glue", lm_eval="cola, qqp, glue", opencompass="GLUE_CoLA"),
        record("mmlu", helm="mmlu", opencompass="mmlu (configs mmlu_ppl, mmlu_gen)", other=warning),
        record("legalbench", helm="legalbench"),
    )
    graph = api.load(build)
    graph.write_site(tmp_path / "site")
    usable, table = graph.query("usable"), kg("query", "usable", "--graph", build).stdout
    assert "remarks" in next(row["note"] for row in usable if row["benchmark"] == "mmlu")
    for name, start in (("glue", "--tasks glue "), ("mmlu", "mmlu_gen "), ("legalbench", "subset=SUBSET ")):
        lines = [command["line"] for command in graph.commands(name)]
        page = html.unescape((tmp_path / f"site/benchmark/{name}/index.html").read_text("utf-8"))
        shown = kg("show", name, "--graph", build, env={"COLUMNS": "200"}).stdout
        assert start in lines[0] and len(set(lines)) == len(lines)
        assert re.findall(r'class="copyable command"><pre>([^<]* results/[^<]*)</pre>', page) == lines
        assert [line[15:] for line in shown.splitlines() if " results/" in line] == lines
        assert next(row["command"] for row in usable if row["benchmark"] == name) == lines[0]
        assert lines[0] in table
        for text in (page, shown):
            assert "MODEL is" in text
            assert (f"The record says: {warning}" in text) == (name == "mmlu")
            assert ("No command is known to run the whole" in text) == (name == "legalbench")


def test_the_real_records_lead_with_the_whole_benchmark(catalogue_build):
    graph = api.load(catalogue_build)
    for name, start in {
        "glue": "--tasks glue ",
        "ceval": "--datasets ceval_gen ",
        "hindu_knowledge": "_multiple_choice ",
        "healthbench": "inspect_evals/healthbench ",
    }.items():
        assert start in graph.commands(name)[0]["line"]
    assert "validation split" in graph.commands("medmcqa")[0]["remarks"][0]


def test_a_build_by_release_1_0_gives_its_rows_with_a_warning(kg, starter_build, tmp_path):
    old = shutil.copytree(STORED / "build", tmp_path / "build")
    assert REBUILD in kg("show", "quiz", "--graph", old).stderr
    listed = kg("query", "harness-tasks", "--graph", old, "--format", "csv")
    assert [row["task"] for row in csv.DictReader(listed.stdout.splitlines())] == ["quiz"]
    assert REBUILD not in listed.stderr
    assert "Warning: This graph was" in kg("query", "commercial-use", "--graph", old).stderr
    graph = api.load(old)
    for use in (
        lambda: graph.query("usable"),
        lambda: graph.query("licences"),
        lambda: graph.query("SELECT * { ?s ?p ?o }"),
        lambda: graph.export("csv", tmp_path / "out.csv"),
        lambda: graph.write_site(tmp_path / "site"),
    ):
        with pytest.warns(UserWarning, match=REBUILD):
            use()
    with pytest.warns(UserWarning, match=REBUILD):
        assert "--run-entries quiz" in graph.commands("quiz")[0]["line"]
    assert REBUILD in (tmp_path / "site/benchmark/quiz/index.html").read_text("utf-8")
    assert REBUILD not in kg("show", "mmlu", "--graph", starter_build).stderr


def test_a_snapshot_saved_by_release_1_0_gains_what_the_shipped_one_knows(tmp_path):
    old = {"format_version": 1, "harness": "lm_eval", "version": "0.4.9"}
    (tmp_path / "lm_eval.json").write_text(json.dumps(old | {"tasks": [{"names": {"mbpp": "", "own": ""}}]}))
    entries = load_harness("lm_eval", [tmp_path]).entries
    assert ("runs-code" in entries["mbpp"].traits, entries["own"]) == (True, Entry())
