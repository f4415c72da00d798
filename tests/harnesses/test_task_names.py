"""Which names are pulled out of harness text. `!` marks a missing name and `?` an unknown one."""

import shlex
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.records.models import Page
from kg.resolve.locations import Locations
from kg.resolve.tasks import TaskLinker

LINKER = TaskLinker([], Locations().locate)
MARKS = {"confirmed": "", "missing": "!", "unknown": "?"}


def claims(record_id, **harness):
    return LINKER.claims(Page(id=record_id, name=record_id, category="math", harness=harness))


def names(record_id, **harness):
    return {f"{c.harness.key}:{c.name}{MARKS[c.check]}" for c in claims(record_id, **harness)[0]}


LM_EVAL = [
    ("piqa", "piqa", "piqa"),
    ("piqa", "`piqa`.", "piqa"),
    ("piqa", "**piqa**", "piqa"),
    ("piqa", "piqa with zero-shot prompts", "piqa"),
    ("piqa", "task: piqa", "piqa"),
    ("piqa", "piqa; zero-shot, acc_norm", "piqa"),
    ("piqa", "piqa, 5-shot", "piqa"),
    ("piqa", "piqa, multiple_choice, acc_norm", "piqa"),
    ("piqa", "piqa; doc_to_text is the goal", "piqa"),
    ("piqa", "piqa -- scored with acc_norm", "piqa"),
    ("piqa", "piqa: two choices, like copa", "piqa"),
    ("piqa", "Implemented as `piqa`", "piqa"),
    ("piqa", "Yes, registered as piqa", "piqa"),
    ("piqa", "lm_eval --tasks piqa --num_fewshot 0", "piqa"),
    ("piqa", "lm_eval/tasks/piqa", "piqa"),
    ("piqa", "piqa (lm_eval/tasks/piqa/piqa.yaml; dataset_path baber/piqa)", "piqa"),
    ("piqa", "piqa (not piqa_ar, which is a translation)", "piqa"),
    ("piqa", "piqa (not a group)", "piqa"),
    ("piqa", "piqa (not in the Open LLM Leaderboard)", "piqa"),
    ("piqa", "piqa (piqa_ar is a different benchmark)", "piqa"),
    ("piqa", "piqa (same format as hellaswag and social_iqa)", "piqa"),
    ("piqa", "piqa (no few-shot examples; output_type multiple_choice)", "piqa"),
    ("piqa", "piqa (not listed in the README)", "piqa"),
    ("piqa", "piqa (not a task but a tag; missing labels are dropped)", "piqa"),
    ("piqa", "piqa (also piqa_ar, which is a separate benchmark)", "piqa"),
    ("gsm8k", "gsm8k (also gsm8k_cot; gsm8k_platinum has its own page)", "gsm8k gsm8k_cot"),
    ("mbpp", "mbpp (mbpp_instruct for chat; mbpp_plus is the larger extension)", "mbpp mbpp_instruct"),
    ("math", "minerva_math (minerva_math500 loads MATH-500 instead; also hendrycks_math500)", "minerva_math"),
    ("noreval", "No single group. Tags: norquad, norec_sentence", "norquad norec_sentence"),
    ("piqa", "piqa_v9", "piqa_v9!"),
    ("zork", "zork", "zork!"),
    ("zork", "zork (zero-shot)", "zork!"),
    ("zork", "zork task, zero-shot", "zork!"),
    ("zork", "zork_a, zork_b and grue", "zork_a! zork_b! grue!"),
    ("zork", "zork_a and zork_b run zero-shot", "zork_a! zork_b!"),
    ("zork", "zork (tasks zork_a, zork_b; metric exact_match)", "zork! zork_a! zork_b!"),
    ("zork", "zork (configs zork_a, zork_b)", "zork!"),
    ("anli", "anli_r1, anli_r2, and anli_r3", "anli_r1 anli_r2 anli_r3"),
    ("anli", "anli_r1; anli_r2; anli_r3", "anli_r1 anli_r2 anli_r3"),
    ("anli", "anli_r1 / anli_r2", "anli_r1 anli_r2"),
    ("anli", "anli_r1/anli_r2", "anli_r1 anli_r2"),
    ("anli", "anli_r1/r2/r3", "anli_r1 anli_r2 anli_r3"),
    ("anli", "anli_r1 anli_r2", "anli_r1 anli_r2"),
    ("anli", "anli_r1\nanli_r2", "anli_r1 anli_r2"),
    ("anli", "anli_r1, _r2, _r3", "anli_r1 anli_r2 anli_r3"),
    ("anli", "anli_r{1,2, 3}", "anli_r1 anli_r2 anli_r3"),
    ("anli", "anli_r1 (first round), anli_r2 (second), anli_r9", "anli_r1 anli_r2 anli_r9!"),
    ("anli", "anli (tag over anli_r1, anli_r2)", "anli anli_r1 anli_r2"),
    ("anli", "anli (anli_r1 and anli_r2; anli_r4 does not exist)", "anli anli_r1 anli_r2"),
    ("anli", "anli (three rounds, no aggregate: anli_r1, anli_r2)", "anli anli_r1 anli_r2"),
    ("anli", "anli (a tag, not a group, running anli_r1 and anli_r2)", "anli anli_r1 anli_r2"),
    ("anli", "Three tasks: anli_r1, anli_r2, anli_r3", "anli_r1 anli_r2 anli_r3"),
    ("anli", "No group, but anli_r1 and anli_r2 run alone", "anli_r1 anli_r2"),
    ("anli", "anli_r1 and anli_r2 are not registered", ""),
    ("xnli", "xnli_{lang}", ""),
    ("xnli", "xnli_<language> (15 tasks)", ""),
    ("xnli", "xnli_*", ""),
    ("xnli", "xnli_XX", ""),
    ("xnli", "xnli_[lang]", ""),
    ("xnli", "xnli_{ar,bg,...}", "xnli_ar xnli_bg"),
    ("xnli", "xnli_* (group xnli)", "xnli"),
    ("xnli", "xnli_<lang>, e.g. xnli_de", "xnli_de"),
    ("xnli", "xnli (group of xnli_<lang> tasks, such as xnli_de)", "xnli xnli_de"),
    ("xnli", "xnli (15 languages: ar, bg, de)", "xnli"),
    ("boolq", "boolq (tag super-glue-lm-eval-v1; config boolq)", "boolq"),
    ("boolq", "boolq; tag super-glue-lm-eval-v1", "boolq"),
    ("boolq", "boolq (also boolq-seq2seq)", "boolq boolq-seq2seq"),
    ("superglue", "super-glue-lm-eval-v1 (tag: boolq, cb, record)", "super-glue-lm-eval-v1 boolq cb record"),
    ("wmt14", "wmt14-en-fr, wmt14-fr-en", "wmt14-en-fr wmt14-fr-en"),
    ("mmlu_virology", "mmlu_virology (part of the mmlu group)", "mmlu_virology"),
    ("mmlu_virology", "mmlu_virology (in mmlu_other, and so mmlu)", "mmlu_virology"),
    ("mmlu_virology", "Not a task by itself; run mmlu", ""),
    ("zork", "none", ""),
    ("zork", "None found.", ""),
    ("zork", "N/A", ""),
    ("zork", "-", ""),
    ("zork", "not in the task list", ""),
    ("zork", "No task; the closest is gsm8k", ""),
    ("zork", "no task (gsm8k and drop are different benchmarks)", ""),
    ("zork", "Not confirmed. gsm8k_cot uses the same prompt.", ""),
    ("zork", "zork_v1 (not registered)", ""),
    ("zork", "zork_v1 was removed in 0.4", ""),
    ("zork", "see the family page", ""),
    ("zork", "Community fork only", ""),
    ("zork", "Available through a custom YAML file", ""),
    ("zork", "zork.yaml", ""),
    ("zork", "example/zork", ""),
    ("zork", "https://example.org/zork", ""),
]


@pytest.mark.parametrize(("record_id", "text", "expected"), LM_EVAL)
def test_lm_eval_field(record_id, text, expected):
    assert names(record_id, lm_eval=text) == {f"lm_eval:{name}" for name in expected.split()}


OWN_FIELDS = [
    ("helm", "raft", "raft:subset=<name>", "raft"),
    ("helm", "wmt14", "wmt_14:language_pair=cs-en,model=text, wmt_14:language_pair=de-en", "wmt_14"),
    ("helm", "gsm8k", "gsm (GSM8KScenario; get_gsm_spec; group gsm)", "gsm"),
    ("helm", "gsm8k", "run spec gsm", "gsm"),
    ("helm", "hellaswag", "commonsense:dataset=hellaswag,method=multiple_choice_joint", "commonsense"),
    ("helm", "hellaswag", "commonsense (dataset=hellaswag)", "commonsense"),
    ("helm", "imdb", "imdb (run groups imdb_contrast, robustness; only_contrast_sets option)", "imdb"),
    ("helm", "imdb", "imdb; scenario imdb_scenario; metric quasi_exact_match", "imdb"),
    ("helm", "imdb", "imdb (HELM Classic; not in HELM Lite)", "imdb"),
    ("helm", "imdb", "imdb_scenario.py", ""),
    ("inspect_evals", "gaia", "inspect_evals/gaia, inspect_evals/gaia_level1", "gaia gaia_level1"),
    ("inspect_evals", "gaia", "gaia (also gaia_level1, gaia_level2)", "gaia gaia_level1 gaia_level2"),
    ("inspect_evals", "gaia", "inspect eval inspect_evals/gaia --limit 3", "gaia"),
    ("inspect_evals", "wmdp", "wmdp (wmdp_bio, wmdp_chem)", "wmdp wmdp_bio wmdp_chem"),
    ("opencompass", "ceval", "ceval (ceval_gen and ceval_ppl configs)", "ceval ceval_gen ceval_ppl"),
    ("opencompass", "ceval", "ceval (ceval_ll; tasks ceval-law)", "ceval ceval_ll! ceval-law?"),
    (
        "opencompass",
        "leval",
        "leval (per-task configs, e.g. levaltpo, levalgsm100)",
        "leval levaltpo levalgsm100",
    ),
    ("opencompass", "race", "race (race-middle and race-high)", "race race-middle race-high"),
    ("opencompass", "ceval", "ceval_gen, ceval_ppl", "ceval_gen ceval_ppl"),
    ("opencompass", "ceval", "ceval_gen.py", "ceval_gen"),
    ("opencompass", "ceval", "ceval_gen (directory ceval; ceval_datasets)", "ceval_gen"),
    ("opencompass", "ceval", "ceval; CEvalDataset; ceval_datasets", "ceval"),
    ("opencompass", "ceval", "opencompass/configs/datasets/ceval/", "ceval"),
    ("opencompass", "ceval", "ceval-law", "ceval-law?"),
    ("opencompass", "ceval", "opencompass/ceval-exam", ""),
    ("opencompass", "boolq", "SuperGLUE_BoolQ (abbr BoolQ)", "SuperGLUE_BoolQ"),
    ("opencompass", "boolq", "BoolQ", "BoolQ"),
    ("opencompass", "alpaca_eval", "subjective/alpaca_eval", "alpaca_eval"),
    ("opencompass", "alpaca_eval", "alpaca_eval", "alpaca_eval"),
    ("lighteval", "piqa", "lighteval|piqa|5", "piqa"),
    ("mteb", "scifact", "SciFact (retrieval)", "SciFact"),
    ("bigbench", "navigate", "navigate", "navigate"),
    ("bigbench", "navigate", "bigbench/benchmark_tasks/navigate", "navigate"),
    ("bigbench", "navigate", "navigate (JSON task; also in BBH)", "navigate"),
    ("bigbench", "kanji_ascii", "kanji_ascii (subtasks meaning, kanji_ascii_sound)", "kanji_ascii"),
    ("bigbench", "kanji_ascii", "kanji_ascii/meaning", "kanji_ascii"),
    ("bigbench", "taboo", "taboo (programmatic, task.py)", "taboo?"),
]


@pytest.mark.parametrize(("harness", "record_id", "text", "expected"), OWN_FIELDS)
def test_the_other_harnesses_fields(harness, record_id, text, expected):
    assert names(record_id, **{harness: text}) == {f"{harness}:{name}" for name in expected.split()}


OTHER = [
    ("scifact", "MTEB task SciFact", "mteb:SciFact"),
    ("scifact", "mteb (SciFact)", "mteb:SciFact"),
    ("scifact", "The mteb package runs it as `SciFact`; BEIR calls it scifact.", "mteb:SciFact"),
    ("banking77", "Banking77Classification in MTEB", "mteb:Banking77Classification"),
    ("mteb_sts", "mteb: tasks STS12, STS13 and STSBenchmark", "mteb:STS12 mteb:STS13 mteb:STSBenchmark"),
    ("mteb_sts", "The mteb Python package (pip install mteb), task type STS, benchmark MTEB(eng, v2)", ""),
    ("piqa", "lighteval task piqa", "lighteval:piqa"),
    ("piqa", "Runs as helm|piqa|5|0.", "lighteval:piqa"),
    ("zork", "lighteval task zork_mcf", "lighteval:zork_mcf?"),
    ("piqa", "The lighteval/piqa dataset is a mirror.", ""),
    ("drop", "lighteval scores drop sharply on long inputs.", ""),
    ("gaia", "Also available as inspect_evals/gaia.", "inspect_evals:gaia"),
    ("gaia", "Inspect Evals registers gaia_level1.", "inspect_evals:gaia_level1"),
    ("drop", "lm-eval and Inspect Evals both register `drop`.", "lm_eval:drop inspect_evals:drop"),
    ("drop", "HELM has no drop scenario, but lm-eval has a drop task.", "lm_eval:drop"),
    ("drop", "No lm-eval, HELM or OpenCompass task named drop was found.", ""),
    ("drop", "lm-eval's `drop` task is an unrelated benchmark.", ""),
    ("drop", "lm-eval's `drop` task loads a different dataset with the same name.", ""),
    ("drop", "Do not confuse this with the lm-eval task `drop`.", ""),
    ("drop", "lm-eval has gsm8k_cot for a similar purpose.", ""),
    ("mbpp", "bigcode-evaluation-harness task mbpp", ""),
    ("mbpp", "A fork of lm-evaluation-harness has the task mbpp_de.", ""),
    ("mbpp", "The authors' lm-eval fork registers mbpp_de.", ""),
    ("mmmu", "lmms-eval task mmmu_val; VLMEvalKit MMMU_DEV_VAL", ""),
    ("mmmu", "lmms-eval (built on lm-eval) task mmmu_val", ""),
    ("hellaswag", "HELM runs it as commonsense:dataset=hellaswag.", "helm:commonsense"),
    ("zork", "HELM runs it as big_bench:task=zork.", "helm:big_bench"),
    (
        "navigate",
        "lm-eval ships bigbench_navigate_multiple_choice.",
        "lm_eval:bigbench_navigate_multiple_choice",
    ),
    ("navigate", "BIG-Bench Hard has a task navigate.", ""),
    ("navigate", "The BBH subset runs in lm-eval as bbh_zeroshot_navigate.", ""),
    ("navigate", "lm-eval's bbh_zeroshot_navigate has 250 of the items.", ""),
    ("physics", "The sibling BIG-bench task physics_questions is free-response.", ""),
    ("physics", "lm-eval has bigbench_physics_questions_generate_until.", ""),
    ("arithmetic", "BIG-bench has a task named arithmetic, which is a separate dataset.", ""),
    ("gem", "lm-eval path: bigbench_gem_generate_until", "lm_eval:bigbench_gem_generate_until"),
    ("bright", "It is in the mteb package as BrightRetrieval.", "mteb:BrightRetrieval"),
    ("kmmlu", "lm-eval groups in the same directory: kmmlu_direct", "lm_eval:kmmlu_direct"),
    ("kmmlu", "lm-eval directory: kmmlu_direct", ""),
    (
        "acpbench",
        "lm-eval task acp_bench; tag acp_mcq_cot_2shot",
        "lm_eval:acp_bench lm_eval:acp_mcq_cot_2shot",
    ),
    ("imdb", "HELM's imdb_ptbr holds Portuguese reviews.", ""),
    ("core_bench", "HELM's corebench run spec is about recorded conversations.", ""),
    ("mind2web", "Inspect Evals registers mind2web_sc, which has its own page.", ""),
    ("chembench", "OpenCompass has a ChemBench config too, but it reads an unrelated dataset.", ""),
    ("boolq", "lm-eval has kobest_boolq for Korean.", ""),
    ("ifeval", "lm-eval also has leaderboard_ifeval.", "lm_eval:leaderboard_ifeval"),
    ("nq", "HELM run spec natural_qa.", "helm:natural_qa"),
    ("nq", "HELM run spec natural_qa adds long answers.", ""),
    ("nq", "It has no task. HELM run spec natural_qa.", ""),
    ("nq", "Related: HELM run spec natural_qa.", ""),
    ("nq", "HELM uses short answers. Run spec narrative_qa.", ""),
    ("cb", "lm-eval: cb. OpenCompass SuperGLUE_CB.", "lm_eval:cb opencompass:SuperGLUE_CB"),
    (
        "xsum",
        "HELM: summarization_xsum, summarization_xsum_sampled",
        "helm:summarization_xsum helm:summarization_xsum_sampled",
    ),
    ("okapi", "`lm_eval --tasks hellaswag_de,hellaswag_fr`", "lm_eval:hellaswag_de lm_eval:hellaswag_fr"),
    ("okapi", "The English original runs with `lm_eval --tasks hellaswag`.", ""),
    ("zork", "Use `lm_eval --tasks mmlu` for the whole family.", ""),
    ("zork", "A fork of lm-eval: `lm_eval --tasks mmlu`.", ""),
    ("zork", "Often reported with these; HELM: narrative_qa.", ""),
    ("zork", "Like HELM's narrative_qa.", ""),
    ("okapi", "Do not run `lm_eval --tasks hellaswag` for it.", ""),
    ("nq", "Widely used. HELM: natural_qa.", "helm:natural_qa"),
    ("nq", "HELM: natural_qa (open-book).", "helm:natural_qa"),
    ("nq", "Available in HELM as natural_qa.", "helm:natural_qa"),
    ("nq", "It can be run with HELM as `natural_qa`.", "helm:natural_qa"),
    ("nq", "HELM calls it natural_qa", "helm:natural_qa"),
    ("nq", "Implemented as natural_qa in HELM.", "helm:natural_qa"),
    ("nq", "natural_qa (HELM)", "helm:natural_qa"),
    ("nq", "Not in Inspect. HELM scenario natural_qa.", "helm:natural_qa"),
    ("nq", "Not in Inspect; HELM: natural_qa", "helm:natural_qa"),
    ("nq", "HELM: natural_qa (open-book); lm-eval: nq_open", "helm:natural_qa lm_eval:nq_open"),
    ("nq", "HELM: natural_qa, lm-eval: nq_open", "helm:natural_qa lm_eval:nq_open"),
    ("zork", "Not in HELM. HELM: natural_qa.", ""),
    ("zork", "Not available in HELM as natural_qa.", ""),
    ("zork", "Often reported with these. HELM: natural_qa.", ""),
    ("zork", "HELM: natural_qa (the English original).", ""),
    ("zork", "HELM: natural_qa (a different benchmark).", ""),
    ("zork", "HELM: natural_qa (removed).", ""),
    ("zork", "The parent is available in HELM as natural_qa.", ""),
    ("gaia", "There is no inspect task named only gaia.", ""),
    ("gaia", "Inspect has no task that is just gaia.", ""),
    ("gaia", "Never use the Inspect task gaia.", ""),
    ("gaia", "Inspect has no gaia_all task, only gaia_level1.", "inspect_evals:gaia_level1"),
    ("zork", "The Inspect task zork_hard is a separate task, covering Zork-Hard.", ""),
    ("apps", "It is available in OpenCompass as apps_gen.", "opencompass:apps_gen"),
]


@pytest.mark.parametrize(("record_id", "text", "expected"), OTHER)
def test_a_name_under_other_needs_a_clear_harness(record_id, text, expected):
    assert names(record_id, other=text) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Also wmdp_bio (four choices).", "wmdp_bio"),
        ("Subtasks wmdp_bio and wmdp_chem. Distinct from wmdp_cyber.", "wmdp_bio wmdp_chem"),
        ("No chat template. Runs wmdp_bio first.", "wmdp_bio"),
        ("The YAML has dataset_name wmdp_bio.", ""),
        ("The example-harness project has wmdp_bio.", ""),
        ("Often reported with mmlu_pro.", ""),
        ("wmdp_bio is a separate task, covering WMDP-Bio.", ""),
        ("Also wmdp_bio (a separate task).", ""),
        ("wmdp_bio and wmdp_chem are separate tasks.", "wmdp_bio wmdp_chem"),
        ("A Python script, wmdp_eval.py, scores wmdp_extra.", ""),
    ],
)
def test_other_goes_on_about_the_records_harness(text, expected):
    assert names("wmdp", lm_eval="wmdp", other=text) == {f"lm_eval:{n}" for n in ["wmdp", *expected.split()]}


def test_other_does_not_add_a_relative_that_loads_other_data():
    found = names("gsm8k", lm_eval="gsm8k", other="lm-eval also ships gsm8k_cot and gsm8k_platinum.")
    assert found == {"lm_eval:gsm8k", "lm_eval:gsm8k_cot"}


def test_other_does_not_add_the_members_of_a_namesake():
    other = "lm-eval's arithmetic tag (arithmetic_2da, arithmetic_1dc) is the GPT-3 set."
    found = names("arithmetic", lm_eval="bigbench_arithmetic_generate_until", other=other)
    assert found == {"lm_eval:bigbench_arithmetic_generate_until"}


def test_other_adds_another_prompt_for_the_same_part_of_a_suite():
    found = names(
        "bbh_snarks", lm_eval="bbh_fewshot_snarks", other="Also bbh_zeroshot_snarks, bbh_zeroshot_navigate."
    )
    assert found == {"lm_eval:bbh_fewshot_snarks", "lm_eval:bbh_zeroshot_snarks"}


def test_other_goes_on_about_a_harness_whose_field_is_a_template():
    found = names(
        "xnli", lm_eval="xnli_{lang}", other="For example xnli_de. The subgroups include xnli_west."
    )
    assert found == {"lm_eval:xnli_de", "lm_eval:xnli_west!"}


def test_a_title_without_its_bracket_is_not_the_benchmarks_name():
    harness = {"other": "The English original is in lm-eval as winogrande."}
    page = Page(id="winogrande_afr", name="Winogrande (African)", category="math", harness=harness)
    assert LINKER.claims(page)[0] == ()


def test_a_name_that_two_of_the_records_harnesses_have_is_left_alone():
    found = names("wmdp", lm_eval="wmdp", inspect_evals="wmdp", other="Also wmdp_bio.")
    assert found == {"lm_eval:wmdp", "inspect_evals:wmdp"}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("mgsm -T languages=en,es -T use_cot=False", ["languages=en,es", "use_cot=False"]),
        ("mgsm -T dataset=\"a/b\" -T note='two words'.", ["dataset=a/b", "note=two words"]),
        ('mgsm -T "languages=en, es" -T t=0.5, zero-shot', ["languages=en, es", "t=0.5"]),
        ('mgsm -T languages=["en","es"]', ['languages=["en","es"]']),
        ("`inspect eval inspect_evals/mgsm --limit 3 -T use_cot=False`", ["use_cot=False"]),
        ("mgsm (-T use_cot=False -T languages=en)", ["use_cot=False", "languages=en"]),
        ("mgsm with -T use_cot=False", ["use_cot=False"]),
        ("mgsm (do not pass -T use_cot=False)", []),
    ],
)
def test_inspects_options_stay_whole_in_the_command(text, options):
    (claim,), _ = claims("mgsm", inspect_evals=text)
    arguments = shlex.split(claim.commands[0])
    assert [value for flag, value in pairwise(arguments) if flag == "-T"] == options


@pytest.mark.parametrize(
    ("record_id", "harness", "rules"),
    [
        ("anli", {"lm_eval": "anli (tag over anli_r1)"}, ["task-leads-field", "task-part-of-group"]),
        ("nq", {"other": "HELM: natural_qa"}, ["task-label"]),
        ("zork", {"other": "Scores come from HELM's big_bench:task=zork."}, ["task-parameter"]),
        ("zork", {"lm_eval": "zork (tasks zork_a)"}, ["task-leads-field", "task-not-in-snapshot"]),
    ],
)
def test_each_claim_names_its_rule(record_id, harness, rules):
    assert [claim.rule.key for claim in claims(record_id, **harness)[0]] == rules


WORDS = st.sampled_from(
    [*"(),;:.{}<>`/|*_-\n\x00é", "not", "task", "HELM", "in", "piqa", "mmlu:subject=", "-T", "a=b", " ", " "]
)


@given(st.lists(WORDS | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_distinct_claims_whose_evidence_is_in_it(text):
    found, _ = claims(
        "piqa", lm_eval=f"piqa; {text}", helm=text or None, opencompass=text or None, other=text or None
    )
    assert len({(claim.harness.key, claim.name) for claim in found}) == len(found)
    assert all(claim.evidence and claim.evidence in f"piqa; {text}" for claim in found)


@pytest.mark.parametrize("piece", ["(", "{a,b}", "{", "a_b, ", "not in HELM ", "a", "x is not, ", "<", "a|"])
def test_a_very_long_text_is_read(piece):
    found, notes = claims("piqa", lm_eval="piqa; " + piece * 100_000)
    assert found[0].name == "piqa"
    assert (notes[-1].code, notes[-1].pointer) == ("long-harness-text", "/page/harness/lm_eval")
