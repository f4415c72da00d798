"""Tables of scores as people save them, read as `kg build --results` reads them."""

import csv
import zipfile

import openpyxl
import pytest

from kg.runs import Run
from kg.sources.results import read_results

LONG = "model,benchmark,score,shots\nmødel-a,MMLU,77.0%,5\nmødel-a,GSM8K,0.850,8\nb,MMLU,31.5%,5\n"
EXPECTED = [
    ("b", "MMLU", "31.5", "%", 5),
    ("mødel-a", "GSM8K", "0.850", None, 8),
    ("mødel-a", "MMLU", "77.0", "%", 5),
]


def read(path, *fields):
    """Each score as its model and the given fields, and the findings other than the list of columns."""
    items = list(read_results(path))
    runs = [item for item in items if isinstance(item, Run)]
    fields = fields or ("task", "value", "unit", "shots")
    scores = [(r.model and r.model.id, *(getattr(s, f) for f in fields)) for r in runs for s in r.scores]
    return sorted(scores, key=str), [f for f in items if not isinstance(f, Run) and f.severity != "info"]


@pytest.fixture
def table(tmp_path):
    def save(content, name="scores.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(rows, merged=(), formats=None):
        book = openpyxl.Workbook()
        book.active.append(["Our results are on the next sheet."])
        sheet = book.create_sheet("Results")
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
        book.save(tmp_path / "scores.xlsx")
        return tmp_path / "scores.xlsx"

    return save


@pytest.mark.parametrize(
    "content",
    [
        LONG,
        LONG.replace(",", "\t").encode("utf-16"),
        LONG.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode("cp1252"),
        "\ufeffOur results\nExported on,2024-05-01\n\n" + LONG.replace("\n", ",\n,,,\n") + "Source: us\n",
        "".join(
            f",{line}\n" for line in LONG.replace("model,benchmark,score", "Model, TASK ,Value").split("\n")
        ),
        "Model,MMLU,MMLU,GSM8K\n,0-shot,5-shot,8-shot\nmødel-a,,77.0%,0.850\nb,n/a,31.5 %,-\n".replace(
            "MMLU,MMLU", "MMLU,"
        ),
        "Benchmark,Shots,mødel-a,b\nMMLU,5-shot,77.0%,31.5%\nGSM8K,8-shot,0.850,\n",
        "Model,MMLU \uff085-shot\uff09,GSM8K \uff088-shot\uff09\nmødel-a,77.0%,0.850\nb,31.5%,\n",
    ],
    ids=[
        "clean",
        "utf-16 tabs",
        "german windows",
        "title and gaps",
        "empty column",
        "two header rows",
        "turned",
        "full-width brackets",
    ],
)
def test_every_way_of_saving_a_table_gives_the_same_scores(table, content):
    scores, findings = read(table(content))
    assert [(model, task.split(" (")[0], *rest) for model, task, *rest in scores] == EXPECTED
    assert findings == []


def test_a_renamed_table_is_told_by_its_header_and_is_the_same_run(table):
    def ids(path):
        return {run.id for run in read_results(path) if isinstance(run, Run)}

    assert ids(table(LONG, "copy.txt")) == ids(table(LONG)) != set()


def test_errors_deviations_counts_and_costs_are_no_scores(table):
    header = "Rank,Model,#Params (B),MMLU (acc),MMLU stderr,GSM8K,GSM8K std,Votes,Cost ($),n\n"
    scores, _ = read(
        table(header + "1,a,7,61.0,0.4,20.0 ± 1.2,3.3,1585,2.5,100\n"), "task", "metric", "value", "stderr"
    )
    assert scores == [("a", "GSM8K", None, "20.0", "1.2"), ("a", "MMLU", "acc", "61.0", "0.4")]


def test_a_workbook_gives_percentages_and_merged_headings_and_names_an_uncalculated_formula(workbook):
    rows = [["Model", "GSM8K", None], [None, "0-shot", "8-shot"], ["a", 0.77, 0.85], ["b", "=B3/2", 0.5]]
    path = workbook(rows, ["B1:C1", "A1:A2"], {"B3": "0.0%", "C3": "0.000"})
    scores, (finding,) = read(path, "value", "unit", "shots")
    assert scores == [("a", "0.850", None, 8), ("a", "77.0", "%", 0), ("b", "0.5", None, 8)]
    assert "Results!B4" in finding.message and "formula" in finding.message
    (columns,) = [item for item in read_results(path) if getattr(item, "code", "") == "table-columns"]
    assert 'Sheet "Sheet" has no scores' in columns.message and "GSM8K (8-shot)" in columns.message


@pytest.mark.parametrize(
    ("row", "code", "words"),
    [
        ('c,Arena,"1,312",0', "ambiguous-cell", ["C2", "1,312", "decimals or thousands"]),
        ("c,MMLU,good,0", "bad-cell", ["C2", "not a number"]),
        ("c,MMLU,1,312,0", "bad-row", ["Row 2", "5 cells"]),
        ("c,,50,0", "bad-row", ["Row 2", "no benchmark"]),
    ],
)
def test_a_bad_row_is_named_and_the_others_are_read(table, row, code, words):
    scores, (finding,) = read(table(f"model,benchmark,score,shots\n{row}\nb,MMLU,31,5\n"))
    assert scores == [("b", "MMLU", "31", None, 5)]
    assert (finding.code, finding.line) == (code, 2) and all(word in finding.message for word in words)


def test_a_table_that_does_not_name_its_benchmark_keeps_its_scores_and_says_so(table):
    scores, (finding,) = read(table("Model,EM\na,50\n,60\n", "mmlu.csv"), "task", "value")
    assert (scores, finding.code) == ([("a", "EM", "50"), (None, "EM", "60")], "unnamed-benchmark")


def test_keys_and_home_folders_in_cells_reach_no_run(table):
    text = (
        "model,task,score,source,notes\n/home/ann/m1,MMLU,1,https://u:pw@example.org/r?token=abc,my notes\n"
    )
    (run,) = [item for item in read_results(table(text)) if isinstance(item, Run)]
    assert (run.model.id, run.url) == ("m1", "https://example.org/r") and "my notes" not in repr(run)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.csv", "empty"),
        ('model,task,score\n"a,MMLU,1\nb,MMLU,2\n', "a.csv", "never closed"),
        ("name,licence,size\nDemo,MIT,100\n", "a.csv", "no column of models"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "a.xls", "XLS"),
        (b"PK\x03\x04xl/", "a.xlsx", "damaged"),
    ],
)
def test_a_file_that_is_no_table_of_scores_gets_its_cause(table, content, name, cause):
    scores, (finding,) = read(table(content, name))
    assert scores == [] and cause in finding.message


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.infolist()[0].file_size = 300_000_000
    assert read(tmp_path / "a.xlsx")[1][0].code == "over-limit"


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("benchmarks_runs.csv", "Best score (across scorers)"),
        ("external_benchmark_mmlu.csv", "EM"),
        ("external_benchmark_aider_polyglot.csv", "Percent correct"),
    ],
)
def test_every_score_of_a_real_table_arrives_unchanged(outside_data, name, column):
    path = outside_data / "score_tables" / name
    with path.open(encoding="utf-8-sig", newline="") as stream:
        written = sorted(row[column].removesuffix("%") for row in csv.DictReader(stream))
    scores, _ = read(path, "metric", "value")
    assert sorted(value for _, metric, value in scores if metric == column) == written
