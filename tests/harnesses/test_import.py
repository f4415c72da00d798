"""`kg import`, on tiny invented wheels and checkouts."""

import json
import zipfile

import pytest

from kg.errors import InputError
from kg.harnesses.benchmarks import benchmarks_of
from kg.harnesses.importer import import_harness
from kg.harnesses.snapshot import Description, Entry, load, load_harness, to_bytes

LM_EVAL = {
    "lm_eval/__init__.py": "raise SystemExit('The harness was run.')",
    "lm_eval/tasks/quiz/_base": "dataset_path: example/quiz\ndoc_to_text: !function a.b\ntag: quiz_tasks",
    "lm_eval/tasks/quiz/_middle.yaml": "include: _base",
    "lm_eval/tasks/quiz/a.yaml": "include: _middle.yaml\ntask: quiz_no\ndataset_name: no",
    "lm_eval/tasks/quiz/b/b.yaml": "include: [../_base]\ntask: quiz (hard)\ndataset_name: null\ntag: []",
    "lm_eval/tasks/g.yaml": "group: quiz\ntask: [quiz_tasks, {group: inner, task: [{task: quiz (hard)}]}]",
    "lm_eval/tasks/quiz/z.yaml": "task: quiz_no\ndataset_path: example/second",
    "lm_eval/tasks/quiz/README.md": """# Quiz
### Paper
Title: `A Quiz for Models`
Abstract: https://arxiv.org/abs/2401.00001.
It builds on https://arxiv.org/abs/2001.00002.
Homepage: [site](https://example.org/quiz)
""",
    "lm_eval/tasks/local.yaml": "task: local\ndataset_path: json",
}
HELM = {
    "helm/benchmark/run_specs/quiz_run_specs.py": """
@run_spec_function("quiz")
def get_quiz_spec(subject: str, method: str = "joint"):
    return ScenarioSpec(class_name="helm.benchmark.scenarios.quiz_scenario.QuizScenario")

@run_spec_function("plain")
def get_plain_spec(): ...

@run_spec_function("gone")
def get_gone_spec():
    return ScenarioSpec(class_name="helm.benchmark.scenarios.quiz_scenario.GoneScenario")

def get_helper_spec(): ...
""",
    "helm/benchmark/static/schema_quiz.yaml": """
run_groups: [{name: quiz, display_name: Quiz, description: "[(Paper)](https://arxiv.org/abs/2401.00001)."}]
""",
    "helm/benchmark/presentation/run_entries.conf": """
{description: "quiz:subject=law,model=text", priority: 1}
# {description: "quiz:subject=dropped", priority: 1}
""",
    "helm/benchmark/scenarios/quiz_scenario.py": """
class QuizScenario:
    PATH = "example/quiz"
    def get_instances(self):
        return datasets.load_dataset(self.PATH)
""",
}
INSPECT = {
    "inspect_evals/quiz/eval.yaml": """
title: Quiz
arxiv: https://arxiv.org/abs/2401.00001
dependency: quiz
metadata: {sandbox: [scorer]}
tasks: [{name: quiz_easy}, {name: quiz_hard}]
external_assets:
  - {type: huggingface, source: "example/{quiz-easy,extra}"}
  - {type: direct_url, source: example/file}
""",
    "inspect_evals/quiz/quiz.py": "import x\n@task\ndef quiz_easy(): ...\n@task()\ndef quiz_draft(): ...",
    "inspect_evals/quiz/cases/one/eval.yaml": "tasks: [{name: a_case}]",
}
OPENCOMPASS = {
    "opencompass/configs/datasets/Quiz/__init__.py": "",
    "opencompass/configs/datasets/Quiz/a.py": "prompts = []",
    "opencompass/configs/datasets/Quiz/quiz_gen.py": "from .quiz_gen_12ab import quiz_datasets",
    "opencompass/configs/datasets/Quiz/quiz_ppl.py": "from .quiz_ppl_00 import quiz_datasets",
    "opencompass/configs/datasets/Quiz/quiz_ll.py": "quiz_datasets = [dict(infer_cfg=LLInferencer)]",
    "opencompass/configs/datasets/Quiz/quiz_gen_12ab.py": """
judge = dict(abbr="a-judge", path="example/model")
quiz_datasets = [
    dict(abbr="quiz-test", path="example/quiz", infer_cfg=x),
    dict(abbr=f"quiz-part-{name}", path="opencompass/quiz", infer_cfg=x),
]
""",
}
LIGHTEVAL = {
    "lighteval/tasks/tasks/quiz.py": """
'''
name:
Quiz

paper:
https://example.org/quiz
'''
forgotten = LightevalTaskConfig(name="quiz:forgotten")
a = LightevalTaskConfig(name="quiz:a", hf_repo="example/quiz", hf_subset="a")
b = LightevalTaskConfig(name="quiz:b", hf_repo="example/quiz", hf_subset="default")
c = [LightevalTaskConfig(name=f"quiz_{language}") for language in LANGUAGES]
both = [a, b]
TASKS_TABLE = [*both, *c]
""",
    "lighteval/tasks/multilingual/tasks/quiz.py": 'TASKS_TABLE = [LightevalTaskConfig(name="quiz_fr")]',
}
MTEB = {
    "mteb/tasks/quiz.py": """
SHARED = dict(dataset={"path": "example/quiz"})
class Old:
    metadata = TaskMetadata(name="Quiz", superseded_by="Quiz.v2", **SHARED)
class New:
    metadata = TaskMetadata(name="Quiz.v2", adapted_from=["Quiz"], superseded_by=None,
        reference="https://arxiv.org/abs/2401.00001", eval_langs={"en": ["eng-Latn"], "fr": ["fra-Latn"]},
        bibtex_citation="@misc{a,\\n title = {Another Paper},\\n eprint = {2001.00002}}")
class Made:
    metadata = _metadata(name="QuizMade")
"""
}
QUIZ = ("example/quiz",)
PAPER, HOME = "https://arxiv.org/abs/2401.00001", "https://example.org/quiz"


def wheel(folder, files):
    path = folder / "example-1.2.3-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("example-1.2.3.dist-info/METADATA", "Metadata-Version: 2.4\nVersion: 1.2.3\n")
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def checkout(folder, files, under=""):
    for name, text in files.items():
        (folder / under / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / under / name).write_text(text)
    (folder / "pyproject.toml").write_text('[project]\nversion = "1.2.3"\n')
    return folder


def test_lm_eval_follows_includes_and_keeps_the_first_of_two_names(tmp_path):
    snapshot, counts, skipped = import_harness("lm-eval", wheel(tmp_path, LM_EVAL))
    assert snapshot.entries == {
        "local": Entry(),
        "quiz_no": Entry("task", "no", QUIZ, ("quiz_tasks",), benchmark="quiz"),
        "quiz (hard)": Entry("task", "", QUIZ, ("quiz",), benchmark="quiz"),
        "quiz_tasks": Entry("tag", "", QUIZ, ("quiz",), benchmark="quiz"),
        "quiz": Entry("group", "", QUIZ),
    }
    assert (snapshot.version, skipped) == ("1.2.3", [])
    assert snapshot.benchmarks == {"quiz": Description("Quiz", "A Quiz for Models", PAPER, HOME)}
    assert counts == {"tasks": 3, "groups": 1, "tags": 1, "datasets": 1}


def test_lm_eval_groups_take_on_their_members_needs_and_problems(tmp_path):
    files = {
        "lm_eval/tasks/code/utils.py": 'metric = evaluate.load("code_eval")\nimport jieba\ndef score(): ...',
        "lm_eval/tasks/code/a.yaml": "task: a\nmetric_list: [{metric: !function utils.score}]",
        "lm_eval/tasks/code/b.yaml": "task: b\nprocess_docs: !function utils.gone",
        "lm_eval/tasks/code/good.yaml": "group: good\ntask: [a, {task: own, dataset_path: example/quiz}]",
        "lm_eval/tasks/code/bad.yaml": "group: bad\ntask: [good, b]",
        "lm_eval/tasks/code/typo.yaml": "group: typo\ntask: [aa]",
    }
    entries = import_harness("lm_eval", wheel(tmp_path, files)).snapshot.entries
    assert entries["good"].traits == entries["a"].traits == ("code-eval", "runs-code")
    assert entries["good"].requires == ("lm-eval[longbench]",)
    assert {name: entry.problem for name, entry in entries.items() if entry.problem} == {
        "b": "it calls utils.gone, which the package lacks",
        "bad": "its member b does not load",
        "typo": "it lists aa, which is no task",
    }


def test_helm_reads_run_specs_their_parameters_and_their_scenarios(tmp_path):
    snapshot = import_harness("crfm-helm", wheel(tmp_path, HELM)).snapshot
    assert "GoneScenario, which the package lacks" in snapshot.entries.pop("gone").problem
    choices = (("subject", ("law",)),)
    assert snapshot.entries == {
        "quiz": Entry(datasets=QUIZ, run=("quiz:subject=SUBJECT",), choices=choices, benchmark="quiz"),
        "plain": Entry(benchmark="plain"),
    }
    assert snapshot.benchmarks["quiz"] == Description("Quiz", paper_url=PAPER)


def test_inspect_gives_a_task_only_the_dataset_that_is_surely_its_own(tmp_path):
    snapshot = import_harness("Inspect Evals", wheel(tmp_path, INSPECT)).snapshot
    easy, hard = "inspect_evals/quiz_easy", "inspect_evals/quiz_hard"
    shared = {"traits": ("runs-code", "sandbox"), "requires": ("inspect-evals[quiz]",), "benchmark": "quiz"}
    assert snapshot.entries == {
        "quiz": Entry("group", "", ("example/extra", "example/quiz-easy"), run=(easy, hard), **shared),
        "quiz_easy": Entry("task", "", ("example/quiz-easy",), ("quiz",), (easy,), **shared),
        "quiz_hard": Entry("task", "", (), ("quiz",), (hard,), **shared),
    }
    assert snapshot.benchmarks == {"quiz": Description("Quiz", paper_url=PAPER)}
    assert snapshot.open_prefixes == ("quiz_draft",)


def test_opencompass_has_configs_folders_and_abbreviations(tmp_path):
    snapshot = import_harness("opencompass", wheel(tmp_path, OPENCOMPASS)).snapshot
    broken = "it imports quiz_datasets from quiz_ppl_00, which the package lacks"
    assert {entry.benchmark for entry in snapshot.entries.values()} == {"Quiz"}
    assert {name: entry._replace(benchmark="") for name, entry in snapshot.entries.items()} == {
        "a": Entry(groups=("Quiz",), problem="it defines no list of datasets"),
        "quiz_ppl": Entry(groups=("Quiz",), problem=broken),
        "quiz_ll": Entry(groups=("Quiz",), traits=("base-model",)),
        "quiz_gen": Entry("task", "", QUIZ, ("Quiz",)),
        "quiz_gen_12ab": Entry("task", "", QUIZ, ("Quiz", "quiz-test")),
        "Quiz": Entry("group", run=("quiz_gen",)),
        "quiz-test": Entry("tag", "", QUIZ, run=("quiz_gen_12ab",)),
    }
    assert snapshot.open_prefixes == ("quiz-part-",)


def test_an_opencompass_checkout_gives_titles_and_papers(tmp_path):
    index = f"- quiz: {{name: Quiz!, paper: '{PAPER}', configpath: opencompass/configs/datasets/Quiz/a.py}}"
    project = checkout(tmp_path, OPENCOMPASS | {"dataset-index.yml": index})
    assert import_harness("opencompass", project).snapshot.benchmarks == {
        "Quiz": Description("Quiz!", paper_url=PAPER)
    }


def test_lighteval_has_literal_names_and_their_supersets(tmp_path):
    snapshot = import_harness("lighteval", wheel(tmp_path, LIGHTEVAL)).snapshot
    assert snapshot.entries == {
        "quiz": Entry("group", "", QUIZ, benchmark="quiz"),
        "quiz:a": Entry("task", "a", QUIZ, ("quiz",), benchmark="quiz"),
        "quiz:b": Entry("task", "", QUIZ, ("quiz",), benchmark="quiz"),
        "quiz:forgotten": Entry(problem="it is in no TASKS_TABLE", benchmark="quiz"),
        "quiz_fr": Entry(
            run=("quiz_fr", "--load-tasks-multilingual"),
            requires=("lighteval[multilingual]", "language-data"),
            benchmark="multilingual/quiz",
        ),
    }
    assert snapshot.benchmarks["quiz"] == Description("Quiz", homepage=HOME)


def test_mteb_keeps_its_lineage(tmp_path):
    snapshot = import_harness("MTEB", wheel(tmp_path, MTEB)).snapshot
    assert snapshot.entries == {
        "Quiz": Entry(datasets=QUIZ, superseded_by=("Quiz.v2",), benchmark="Quiz"),
        "Quiz.v2": Entry(adapted_from=("Quiz",), benchmark="Quiz.v2"),
    }
    assert snapshot.benchmarks["Quiz.v2"] == Description(paper_url=PAPER, subsets=("en", "fr"))
    assert snapshot.open_prefixes == ("QuizMade",)


@pytest.mark.parametrize(
    ("harness", "files", "under"),
    [
        ("lm_eval", LM_EVAL, ""),
        ("helm", HELM, "src"),
        ("inspect_evals", INSPECT, "src"),
        ("opencompass", OPENCOMPASS, ""),
        ("lighteval", LIGHTEVAL, "src"),
        ("mteb", MTEB, ""),
    ],
)
def test_a_wheel_a_checkout_and_the_file_agree(tmp_path, harness, files, under):
    snapshot = import_harness(harness, wheel(tmp_path, dict(reversed(files.items())))).snapshot
    project = checkout(tmp_path / harness, files, under)
    for folder in (project, project / under / harness):
        assert to_bytes(import_harness(harness, folder).snapshot) == to_bytes(snapshot)
    (tmp_path / "snapshot.json").write_bytes(to_bytes(snapshot))
    assert load(tmp_path / "snapshot.json", harness) == snapshot


@pytest.mark.parametrize(
    ("harness", "key", "title", "paper", "main", "subset"),
    [
        ("lm_eval", "mmlu", "MMLU", "2009.03300", "mmlu", "anatomy"),
        ("inspect_evals", "arc", "ARC", "1803.05457", "arc", None),
        ("helm", "mmlu", "MMLU", "openreview", "mmlu", "anatomy"),
        ("opencompass", "openbookqa", "OpenBookQA", "1809.02789", "obqa", None),
        ("lighteval", "mmlu", "Mmlu", "2009.03300", "mmlu", "anatomy"),
    ],
)
def test_the_shipped_snapshots_describe_their_benchmarks(harness, key, title, paper, main, subset):
    [found] = [benchmark for benchmark in benchmarks_of(load_harness(harness)) if benchmark.id == key]
    assert title in found.about.title and paper in found.about.paper_url
    assert found.tasks[0] == main
    assert subset in found.subsets if subset else found.subsets == ()


def test_unreadable_files_are_named_and_the_rest_is_kept(kg, tmp_path):
    broken = {
        "lm_eval/tasks/bad.yaml": "task: [",
        "lm_eval/tasks/circle.yaml": "include: circle.yaml\ntask: circle",
        "lm_eval/tasks/deep.yaml": "task: " + "[" * 50_000,
        "lm_eval/tasks/outside.yaml": "include: ../../../elsewhere.yaml\ntask: outside",
    }
    done = kg("import", "lm_eval", wheel(tmp_path, LM_EVAL | broken), cwd=tmp_path)
    assert done.stdout == "lm-evaluation-harness 1.2.3: 3 tasks, 1 groups, 1 tags, 1 datasets.\n"
    assert "tasks/bad.yaml, tasks/circle.yaml, tasks/deep.yaml, tasks/outside.yaml" in done.stderr
    assert json.loads((tmp_path / "harnesses/lm_eval.json").read_text())["format_version"] == 2


def test_the_snapshot_goes_beside_the_config_or_where_it_is_told(kg, tmp_path):
    source, config = wheel(tmp_path, MTEB), tmp_path / "catalogue/kg.toml"
    assert "no settings file" in kg("import", "mteb", source, "--config", config, code=2).stderr
    config.parent.mkdir()
    config.write_text("")
    kg("import", "mteb", source, "--config", config, cwd=tmp_path)
    kg("import", "mteb", source, "-o", "own.json", cwd=tmp_path)
    assert (tmp_path / "own.json").read_bytes() == (config.parent / "harnesses/mteb.json").read_bytes()
    assert not (tmp_path / "harnesses").exists()
    assert "the source itself" in kg("import", "mteb", source, "-o", source, code=2).stderr


@pytest.mark.parametrize(
    ("files", "spoil", "message"),
    [
        (LM_EVAL, lambda content: content[: len(content) // 2], "is damaged"),
        (LM_EVAL, lambda content: content.replace(b"was run", b"was ran"), "fails its checksum"),
        (LM_EVAL, lambda content: b"", "is damaged"),
        (MTEB, lambda content: content, "use `kg import mteb`"),
        ({"lm_eval/__init__.py": ""}, lambda content: content, "holds no lm-evaluation-harness tasks"),
    ],
)
def test_a_damaged_or_wrong_wheel_leaves_the_old_snapshot(kg, tmp_path, files, spoil, message):
    old = tmp_path / "harnesses/lm_eval.json"
    old.parent.mkdir()
    old.write_text("old")
    source = wheel(tmp_path, files)
    source.write_bytes(spoil(source.read_bytes()))
    error = kg("import", "lm_eval", source, cwd=tmp_path, code=2).stderr
    assert message in error
    assert source.name in error
    assert [file.read_text() for file in old.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("harness", "message"),
    [
        ("lm_evl", "Did you mean 'lm_eval'?"),
        ("big-bench", "kg import lm_eval"),
        ("helm", "no-deps crfm-helm"),
    ],
)
def test_a_wrong_call_says_what_to_do(kg, tmp_path, harness, message):
    assert message in kg("import", harness, "absent.whl", cwd=tmp_path, code=2).stderr


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-20], "damaged snapshot: Invalid JSON"),
        (lambda text: "[]", "damaged snapshot"),
        (lambda text: text.replace('["example/quiz"]', "7"), "at /tasks/0/datasets"),
        (lambda text: '{"format_version": 3, "shape": "new"}', "newer than this benchkg"),
        (lambda text: text.replace('"mteb"', '"helm"'), "a snapshot of 'helm'"),
    ],
)
def test_a_damaged_or_newer_snapshot_is_refused(tmp_path, spoil, message):
    file = tmp_path / "mteb.json"
    file.write_text(spoil(to_bytes(import_harness("mteb", wheel(tmp_path, MTEB)).snapshot).decode()))
    with pytest.raises(InputError, match=message) as error:
        load(file, "mteb")
    assert str(file) in str(error.value)
