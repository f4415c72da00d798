import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

import kg as benchkg
from tests.answers.samples import MARKUP, disposed, page

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def flags(audit):
    return [" ".join(claim.codes) for claim in audit]


@pytest.mark.parametrize(
    ("name", "benchmark"),
    [
        *[(name, "quiz") for name in ("Quiz (5-shot)", "QUIZ†", "Quiz [2]", "Quiz¹", "Quiz: 86.4%")],
        *[(name, "quiz") for name in ("Quiz (Someone et al., 2020)", "[Quiz](https://example.org/2)")],
        ("Contest'24", "contest_2024"),
        ("Quiz (Art)", "quiz_art"),
        ("Quiz Next w/ tools", "quiz_next_tools"),
        ("Quiz Next (no tools)", "quiz_next"),
        ("Shell [2]", "shell"),
        ("Shell v2", "shell_2"),
        ("Infirmary", "wards"),
        ("Prose Test", "essays"),
        ("gsm8k", "proofs"),
        *[(name, None) for name in ("Contest", "Contest 2025", "Shell 2.1", "Shell²", "Quiz+", "Quiz Hard")],
        *[(name, None) for name in ("Quiz, Korean", "Quizz", "50% on MATH level 5")],
    ],
)
def test_a_name_finds_its_own_record_or_none(answers, name, benchmark):
    (claim,) = answers.audit(name)
    assert (claim.claim, claim.benchmark) == (name, benchmark)
    assert ("not-in-catalogue" in claim.codes) == (benchmark is None)


def test_the_nearest_names_are_no_answer(answers):
    (claim,) = answers.audit("Contest 2025")
    assert (claim.benchmark, claim.risk, claim.nearest[0]) == (None, "unknown", "contest_2024")


@pytest.mark.parametrize(
    ("name", "conditions", "expected", "replacement"),
    [
        ("Proofs", {"cutoff": "2025-02", "commercial": True}, "", None),
        ("Quiz", {}, "high-risk", "quiz_next"),
        ("Quiz: Art", {}, "high-risk-parent risk-unknown saturation-unknown", "quiz_next"),
        ("Quiz Next", {}, "high-risk-predecessor", None),
        # The two that share its tag are retired, or in another language.
        ("Contest 2024", {}, "saturated", "proofs"),
        ("Abacus", {}, "retired", "proofs"),
        ("Shell", {}, "superseded", "shell_2"),
        ("Shell", {"commercial": True}, "superseded", None),
        ("Shell 2", {"commercial": True}, "licence", None),
        ("Proofs", {"cutoff": "2025-03"}, "before-cutoff", None),
        ("Sums", {"cutoff": "2024-06-01"}, "cutoff-uncertain risk-unknown", None),
    ],
)
def test_flags_and_replacements(answers, name, conditions, expected, replacement):
    (claim,) = answers.audit(name, **conditions)
    assert " ".join(claim.codes) == expected
    assert (claim.replacement and claim.replacement.benchmark) == replacement
    assert bool(claim.no_replacement) == (claim.is_weak and not replacement)
    assert all(flag.date and flag.source for flag in claim.flags)


def test_a_flag_quotes_the_record_that_it_rests_on(answers):
    flag = answers.audit("Quiz: Art").claims[0].flags[0]
    assert (flag.record, flag.evidence, flag.date) == ("quiz", "The risk of quiz was studied.", "2026-01-02")
    text = answers.audit("Shell", commercial=True).render()
    assert "superseded by shell_2" in text and "shell_2 (licence)" in " ".join(text.split())


def test_overlap_is_by_family_data_or_alias_and_not_by_succession(answers):
    for pair in (["Quiz Next", "quiz_next_tools"], ["Wards", "Rounds"], ["Wards", "Infirmary"]):
        own = "high-risk-predecessor " if pair[0] == "Quiz Next" else ""
        assert flags(answers.audit([*pair, "Proofs"])) == [f"{own}overlap", "overlap", ""], pair
    assert flags(answers.audit(["Quiz", "Quiz Next"])) == ["high-risk", "high-risk-predecessor"]


def test_a_score_is_held_against_the_ceiling_and_the_comparable_scores(answers):
    same, other, beyond = (
        claim.scores[0] for claim in answers.audit(["Quiz: 70% (5-shot)", "Quiz: 70% (0-shot)", "Quiz: 170%"])
    )
    assert (same.headroom, same.rank, same.compared) == (30, 2, 2)
    assert "acme/large" in same.standing
    assert (other.headroom, other.rank) == (30, None)
    assert "outside the range" in beyond.standing


def test_a_files_own_cutoff_is_used_and_said(answers, answers_build):
    found = answers.audit(answers_build.parent / "scores.csv")
    assert ["before-cutoff" in claim.codes for claim in found] == [True, True, False, False]
    assert "that is used: 2024-06" in found.summary


FILES = {
    "list.txt": "\ufeffBenchmarks:\r\nNovel\r\n\r\nQuiz\r\nProofs\r\n",
    "list.md": "# Ours\n- Novel\n- Quiz\n\nProofs\n---\n",
    "list.json": '["Novel", "Quiz", "Proofs"]',
    "column.csv": "Novel\nQuiz\nProofs\n",
    "row.csv": "Novel,Quiz,Proofs\n",
}
FILES_WITH_SCORES = {
    "long.csv": "Benchmark;Score\nNovel;1,5\nQuiz;70,5\nMath;\nProofs;3,5\nAverage;25\n",
    "bare.csv": "Novel,1.5\nQuiz,70.5\nProofs,3.5\n",
    "wide.csv": "model,params,Novel,Quiz,Proofs,Avg.\nours,7,1.5,70.5,3.5,25\n",
    "turned.md": "| | Ours |\n|-|-|\n| Novel | 1.5 |\n|Quiz|**70.5**|\n|**MATH**||\n|Proofs|3.5|\n",
    "grouped.md": "|Area|Benchmark|Ours|\n|-|-|-|\n|Math|Novel|1.5|\n|Math|Quiz|70.5|\n|Math|Proofs|3.5|\n",
    "card.md": "---\nlicense: mit\n---\n# Ours\n- Novel: 1.5%\n- Quiz: 70.5\n\nIt is fast.\n\n"
    "- Layers: 12\n\nWe beat the last model by 2.5% on Quiz, and reach\n3.5% on Proofs.\n",
    "card.html": "<table><tr><th>Benchmark</th><th>Ours</th></tr><tr><td colspan=2>MATH</td></tr>"
    "<tr><td>Novel</td><td>1.5</td></tr><tr><td>Quiz<sup>2</sup></td><td>70.5</td></tr>"
    "<tr><td>Proofs</td><td>3.5</td></tr></table>",
    "paper.tex": "\\begin{tabular}{@{}lc}\\toprule\nBenchmark & Ours \\\\ \\midrule % A & B \\\\\n"
    "Novel & 1.5\\\\\n\\multicolumn{2}{c}{MATH}\\\\ Quiz~\\citep{q} & \\textbf{70.5}\\\\ "
    "Proofs$^2$ & 3.5\\\\\n\\end{tabular}",
}


@pytest.mark.parametrize("name", [*FILES, *FILES_WITH_SCORES])
def test_each_claim_of_a_file_gets_one_row_in_its_order(answers, tmp_path, name):
    (path := tmp_path / name).write_bytes({**FILES, **FILES_WITH_SCORES}[name].encode())
    found = answers.audit(path)
    assert [claim.benchmark for claim in found] == [None, "quiz", "proofs"]
    scores = [score.score.rstrip("%") for claim in found for score in claim.scores]
    assert scores == ([] if name in FILES else ["1.5", "70.5", "3.5"])


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_list_saved_on_windows(answers, tmp_path, encoding):
    (path := tmp_path / "list.txt").write_text("Quiz\nContest’24\n", encoding)
    assert [claim.claim for claim in answers.audit(path)] == ["Quiz", "Contest’24"]


def test_a_category_is_not_the_benchmark_of_that_name(answers):
    found = answers.audit("|Model|Reasoning|Math|Quiz|\n|-|-|-|-|\n|ours|1|2|3|\n")
    assert [claim.benchmark for claim in found] == [None, None, "quiz"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Quiz\n" * 50_001, "more than 50,000"),
        (b"", "no claim"),
        (b"%PDF-1.7\nQuiz", "no known format"),
        (b'{"results": {', "damaged|cut|line"),
    ],
    ids=["long", "empty", "pdf", "cut"],
)
def test_a_file_that_cannot_be_read_is_named(answers, tmp_path, content, message):
    (path := tmp_path / "claims").write_bytes(content)
    with pytest.raises(benchkg.InputError, match=message) as raised:
        answers.audit(path)
    assert str(path) in str(raised.value)


def test_the_command_gives_what_the_api_does_and_refuses_bad_calls(kg, answers_build, answers):
    done = kg("audit", "Quiz", "-", "--graph", answers_build, "--format", "csv", input="Novel\nShell\n")
    frame = answers.audit(["Quiz", "Novel", "Shell"]).to_pandas().fillna("")
    assert list(csv.DictReader(io.StringIO(done.stdout))) == frame.to_dict("records")
    for wrong, message in [
        ([" "], "nothing to audit"),
        (["Quiz", "--cutoff", "2024-13"], "YYYY-MM-DD"),
        (["missing.csv"], "missing.csv does not exist"),
    ]:
        done = kg("audit", *wrong, "--graph", answers_build, code=2)
        assert message in done.stderr and not done.stdout


def test_a_pasted_name_stays_text(answers):
    found = answers.audit([f"{MARKUP} too", "Quiz"])
    assert json.loads(found.render("json"))["claims"][0]["claim"] == f"{MARKUP} too"
    assert list(csv.reader(io.StringIO(found.render("csv"))))[1][0].startswith("'=1+1")
    html = MarkdownIt("commonmark").enable("table").render(found.render("markdown"))
    assert html.count("<td>") == 12 and not re.search('<img|<em>|<code>|href="b"', html)


def test_an_alias_of_no_record_is_never_clean(build_of):
    lost = disposed(page("lost", "Lost", "math", "high"), "alias", canonical_id="nowhere")
    (claim,) = benchkg.load(build_of(lost, options=["--fail-on", "never"])).audit("Lost")
    assert (claim.benchmark, claim.codes) == ("lost", ["high-risk"])


# Each name that is not plainly its record's id, a part of it, or unknown.
OTHER_NAMES = {
    "arc_easy": "arc",
    "inspect_evals/arc_easy": "arc",
    "arena_elo_overall": "arena_elo",
    "hendrycksTest-anatomy": "mmlu_anatomy",
    "hendrycksTest-clinical_knowledge": "mmlu_clinical_knowledge",
    "lambada_openai": "lambada",
    "crows_pairs_english": "crows_pairs",
    "MMLU-Pro (overall)": "mmlu_pro",
}


def letters(text):
    return re.sub("[^a-z0-9]", "", text.lower().removeprefix("inspect_evals/")).replace(
        "hendryckstest", "mmlu"
    )


def test_the_real_cards_results_and_tables_have_no_wrong_match(catalogue_build, outside_data):
    cards = sorted(outside_data.glob("results/model_cards/*/README.md"))
    tables = [outside_data / "score_tables/benchmarks_runs.csv", *outside_data.glob("benchmark_tables/*.csv")]
    found = benchkg.load(catalogue_build).audit([*cards, *tables, outside_data / "results"])
    matched = {(one.claim, one.benchmark, "part" in one.codes) for one in found if one.benchmark}
    for claim, benchmark, is_part in matched:
        plainly = letters(claim) == letters(benchmark) or (
            is_part and letters(claim).startswith(letters(benchmark))
        )
        assert plainly or OTHER_NAMES.get(claim) == benchmark, (claim, benchmark)
    assert {"GPQA diamond", "SWE-Bench verified", "Terminal Bench", "CrowSPairs"} <= {
        row[0] for row in matched
    }
    unknown = {one.claim for one in found if not one.benchmark}
    assert unknown >= {"MATH level 5", "OTIS Mock AIME 2024-2025", "ARC-AGI", "Fiction.LiveBench", "mmlu_eu"}
    assert unknown >= {"SuperGLUE", "KoBBQ", "FrenchCrowSPairs", "flores_en_de", "WikiText-103", "MTEB NQ"}
