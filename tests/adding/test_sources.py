"""What each kind of source becomes."""

import csv
import datetime
import json
import shutil

import openpyxl
import pytest
import rdflib

import kg as api

CLEAN = (
    "name,size,license,released,languages,authors,arxiv\n"
    'Démo QA,1319,MIT,2024-03-15,"en, de","Hopper, G. M.; Ada Lovelace",2110.14160\n'
    "Other+,12000,,2023-03,,,\n"
)
AS_SAVED = (
    "Our benchmarks;;\r\n\r\n;BENCHMARK;# Items;Licence;Release Date;Language(s);Author;arXiv ID;\r\n;;;\r\n"
    ";Démo QA ;1,319;MIT;15.03.2024;en, de;Hopper, G. M. and Ada Lovelace;arXiv:2110.14160v2;\r\n"
    ";Other+;12k;n/a;March 2023;-;;\r\n;Total;13319\r\n"
)
PAGES = {
    "demo_qa": {
        "id": "demo_qa",
        "name": "Démo QA",
        "category": "unknown",
        "dataset": {"size": 1319, "license": "MIT", "languages": ["en", "de"]},
        "publisher": {"authors": ["Hopper, G. M.", "Ada Lovelace"]},
        "paper": {"arxiv": "2110.14160"},
        "released": "2024-03-15",
    },
    "other_plus": {
        "id": "other_plus",
        "name": "Other+",
        "category": "unknown",
        "dataset": {"size": 12000},
        "released": "2023-03",
    },
}
CARD = """---
pretty_name: Demo Set
language: [no, sv]
license: {licence}
source_datasets: [original, extended|wikipedia]
dataset_info:
  splits:
  - {{name: train, num_examples: 1200}}
  - {{name: test, num_examples: 30}}
---
- **Paper:** [Demo: a set for showing things](https://arxiv.org/abs/2110.14160)
- **Repository:** [More Information Needed](https://github.com/huggingface/datasets)
{more}"""


def without_sources(pages):
    return {
        key: {name: value for name, value in page.items() if name != "sources"} for key, page in pages.items()
    }


@pytest.mark.parametrize(
    "content", [CLEAN, AS_SAVED.encode("cp1252"), AS_SAVED.replace(";", "\t").encode("utf-16")]
)
def test_a_table_as_people_save_it_gives_the_records_of_a_clean_one(folder, content):
    assert folder.add(content).findings == []
    assert without_sources(folder.pages()) == PAGES
    assert folder.pages()["demo_qa"]["sources"] == [{"title": "Added from the table table.csv"}]


def test_a_table_that_was_pasted_together_gives_the_records_of_a_clean_one(folder):
    assert folder.add('```csv\nname,human baseline\n"Demo\u00a0QA\nHard",８９．５\n```\n').findings == []
    assert without_sources(folder.pages()) == {
        "demo_qa_hard": {
            "id": "demo_qa_hard",
            "name": "Demo QA Hard",
            "category": "unknown",
            "metric": {"human_baseline": 89.5},
        }
    }


def test_a_dash_below_a_heading_is_no_metric(folder):
    folder.add("Model,Demo\n,-\nm,61.5\n")
    assert (folder.path / "results/table.csv").read_text() == "model,task,score\nm,Demo,61.5\n"


def test_a_workbook_gives_the_same_records(folder):
    book = openpyxl.Workbook()
    rows = list(csv.reader(CLEAN.splitlines()))
    rows[1][1], rows[1][3], rows[1][6] = 1319, datetime.datetime(2024, 3, 15), 2110.1416
    rows[2][3] = datetime.datetime(2023, 3, 1)
    for row in rows:
        book.active.append(row)
    book.active["D3"].number_format = "mmm yyyy"
    book.save(folder.path / "table.xlsx")
    api.add(folder.path / "table.xlsx", output=folder.records)
    assert without_sources(folder.pages()) == PAGES


def test_an_ambiguous_date_names_its_cell_unless_its_column_settles_it(folder):
    (finding,) = folder.add("name,released,updated\nAa,03/04/2024,03/04/2024\nBb,2024,25/04/2024\n").findings
    assert finding.line == 2 and "Cell B2" in finding.message and "day or the month" in finding.message
    assert (folder.pages()["aa"].get("released"), folder.pages()["aa"]["last_updated"]) == (
        None,
        "2024-04-03",
    )


def test_the_command_prints_the_columns_and_takes_map_and_set(kg, folder):
    folder.write("t.csv", "Eval,Terms,Date,Colour\nDemo,MIT,2024,red\n,MIT,,\n")
    flags = "--map", "dataset.license=terms", "--map", "released=", "--set", "category=Math"
    lines = [line.split() for line in kg("add", "t.csv", *flags, cwd=folder.path).stderr.splitlines()]
    for line in ("Eval -> name", "Terms -> dataset.license", "Date -> nowhere", "Colour -> nowhere"):
        assert line.split() in lines
    assert ["t.csv:3:", "Row", "3", "has", "no", "name;"] in [line[:6] for line in lines]
    assert without_sources(folder.pages()) == {
        "demo": {"id": "demo", "name": "Demo", "category": "math", "dataset": {"license": "MIT"}}
    }


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("Just some words.", {"name": "a.txt"}, "dataset cards"),
        ("x,y\n1,2\n", {}, "Croissant"),
        ("Benchmark,Citations\nDemo,12\n", {}, "--as records or --as scores"),
        (CLEAN, {"columns": {"license": "x"}}, "'dataset.license'"),
        (CLEAN, {"columns": {"name": "nane"}}, "Did you mean 'name'"),
        (CLEAN, {"values": {"category": "mth"}}, "math"),
    ],
)
def test_what_cannot_be_added_is_refused_with_its_cause(folder, content, options, words):
    with pytest.raises(api.KgError, match=words):
        folder.add(content, **options)
    assert not folder.records.exists()


def test_no_name_writes_outside_the_folder_and_every_name_stays_text(folder):
    names = ["../../up", "C:\\x", "=1+1", "<b>: #x", "评测", "README", "x", "no", "y" * 200]
    folder.add("name,size\n" + "".join(f"{name},1\n" for name in names))
    assert sorted(page["name"] for page in folder.pages().values()) == sorted(names)
    assert sorted(path.name for path in folder.path.iterdir()) == ["records", "table.csv"]


def test_scores_go_to_one_long_file_and_a_changed_score_is_a_conflict(folder):
    wide = "Model,Demo (5-shot)\n=m,61.0%\n"
    folder.add(wide, "Our Scores.csv")
    written = folder.path / "results/our-scores.csv"
    assert written.read_text() == "model,task,score,unit,shots\n'=m,Demo (5-shot),61.0,%,5\n"
    assert folder.add(wide, "Our Scores.csv").writes == {}
    (conflict,) = folder.add(wide.replace("61.0", "62"), "Our Scores.csv").findings
    assert "61.0" in conflict.message and "62" in conflict.message
    folder.add(wide.replace("61.0", "62"), "Our Scores.csv", overwrite=True)
    assert written.read_text().endswith("shots\n'=m,Demo (5-shot),62,%,5\n")


def test_a_card_gives_only_what_it_states(folder):
    folder.add(CARD.format(licence="[mit]", more=""), "demo_set/README.md")
    assert without_sources(folder.pages())["demo_set"] == {
        "id": "demo_set",
        "name": "Demo Set",
        "category": "unknown",
        "dataset": {
            "size": 1230,
            "size_note": "all splits",
            "license": "mit",
            "languages": ["no", "sv"],
            "splits": "train (1,200), test (30)",
            "source_datasets": ["wikipedia"],
        },
        "paper": {"title": "Demo: a set for showing things", "arxiv": "2110.14160"},
    }


@pytest.mark.parametrize(
    ("licence", "more", "statement"),
    [
        ("other", "", None),
        ("[unknown]", "", None),
        ("[mit, other]", "", "mit, other"),
        ("mit\nextra_gated_prompt: Agree", "", "mit; access needs agreeing to further terms"),
        ("mit", "### Licensing Information\nFor research purposes only.", "mit; For research purposes only."),
    ],
)
def test_a_card_never_gives_more_of_a_licence_than_it_states(folder, licence, more, statement):
    folder.add(CARD.format(licence=licence, more=more), "card.md")
    assert folder.pages()["demo_set"]["dataset"].get("license") == statement


@pytest.mark.parametrize("configs", ["[law, art]", "[{config_name: law}, {config_name: art}]"])
def test_a_cards_configurations_are_its_subsets(folder, configs):
    folder.add(CARD.format(licence=f"mit\nconfigs: {configs}", more=""), "card.md")
    assert sorted(folder.pages()["demo_set"]["dataset"]["subsets"]) == ["art", "law"]


def test_a_card_under_a_datasets_old_name_finds_the_row_that_cites_its_paper(folder):
    folder.add("benchmark,source\nMMLU,https://arxiv.org/abs/2110.14160\n")
    card = CARD.format(licence="mit", more="").replace("Demo Set", "HendrycksTest")
    assert folder.add(card, "hendrycks_test/README.md").changed == ["mmlu"]


def test_croissant_is_read_with_either_spelling_of_schema_org(folder):
    document = {
        "@context": {"sc": "http://schema.org/"},
        "@type": "http://schema.org/Dataset",
        "sc:name": {"@value": "Demo"},
        "license": "https://spdx.org/licenses/CC-BY-4.0.html",
        "sameAs": "https://www.wikidata.org/wiki/Q42",
        "creator": [
            {"@type": "sc:Person", "name": "Ada Lovelace"},
            {"@type": "sc:Organization", "name": "MIT"},
        ],
    }
    folder.add(json.dumps(document), "demo.json")
    page = folder.pages()["demo"]
    assert (page["dataset"], page["publisher"]) == (
        {"license": "CC-BY-4.0"},
        {"org": "MIT", "authors": ["Ada Lovelace"]},
    )
    api.build(folder.records, output=folder.path / "build")
    graph = rdflib.Graph().parse(folder.path / "build/graph.nt")
    assert list(graph.objects(None, rdflib.SDO.sameAs)) == [
        rdflib.URIRef("http://www.wikidata.org/entity/Q42")
    ]


def test_our_croissant_export_is_json_ld_and_matches_its_own_records(kg, starter_build, folder):
    kg("export", "croissant", "--graph", starter_build, "-o", folder.path / "out")
    graph = rdflib.Graph().parse(folder.path / "out/gsm8k.json", format="json-ld")
    assert [str(each) for each in graph.objects(None, rdflib.SDO.license)] == [
        "https://spdx.org/licenses/MIT.html"
    ]
    api.init(folder.path)
    assert api.add(folder.path / "out", output=folder.records, dry_run=True).added == []


def test_our_csv_export_reads_back_and_a_derived_column_states_nothing(kg, starter_build, folder):
    kg("export", "csv", "--graph", starter_build, "-o", folder.path / "all.csv")
    api.add(folder.path / "all.csv", output=folder.path / "copy")
    api.build(folder.path / "copy", output=folder.path / "build")
    old, new = api.load(starter_build), api.load(folder.path / "build")
    ids = [row["id"] for row in old.query("benchmarks")]
    assert [new.record(each)["page"] for each in ids] == [old.record(each)["page"] for each in ids]

    api.init(folder.path)
    with (folder.path / "all.csv").open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    next(row for row in rows if row["id"] == "gsm8k").update(
        name="gsm8k", spdx="GPL-3.0", publishers="Nobody"
    )
    with (folder.path / "all.csv").open("w", encoding="utf-8", newline="") as stream:
        table = csv.DictWriter(stream, list(rows[0]), delimiter=";")
        table.writerows([dict(zip(rows[0], rows[0], strict=True)), *rows])
    before = folder.files()
    assert api.add(folder.path / "all.csv", output=folder.records, overwrite=True).changed == ["gsm8k"]
    assert folder.files() == before | {"gsm8k.md": before["gsm8k.md"].replace(b"name: GSM8K", b"name: gsm8k")}


def test_the_real_sources_go_into_the_real_catalogue_without_a_duplicate(outside_data, folder):
    shutil.copytree(outside_data / "catalogue", folder.records, copy_function=shutil.copyfile)
    sources = [
        outside_data / name for name in ("benchmark_tables", "dataset_cards", "croissant", "score_tables")
    ]
    report = api.add(*sources, output=folder.records)
    assert {finding.code for finding in report.findings} == {"conflicting-value"}
    known = (
        "aider_polyglot arc bbh bbq boolq crows_pairs cybench flores gpqa_diamond gsm8k hellaswag lambada "
    )
    known += "livebench medmcqa mmlu openbookqa pubmedqa swe_bench_verified terminal_bench"
    assert sorted(report.changed + report.unchanged) == known.split()
    assert {"math_level_5", "arc_agi", "squad", "squad_v2", "holisticbias", "holisticbiasr"} <= set(
        report.added
    )
    assert api.add(*sources, output=folder.records).writes == {}
    built = api.build(folder.records, output=folder.path / "build", results=[folder.path / "results"])
    assert built.ok and [finding.code for finding in built.findings].count("likely-duplicate") == 2


def test_full_width_digits_are_numbers(tmp_path):
    (tmp_path / "ours.csv").write_text("name,size\nDemo,１３１９\n", "utf-8")
    (tmp_path / "scores.csv").write_text("model,benchmark,score\nm,Demo,６１．５\n", "utf-8")
    assert not api.add(tmp_path / "ours.csv", tmp_path / "scores.csv", output=tmp_path / "records").findings
    assert "size: 1319" in (tmp_path / "records/demo.md").read_text()
    assert "m,Demo,61.5" in (tmp_path / "results/scores.csv").read_text()


def test_a_header_alone_is_named_as_the_cause(kg, tmp_path):
    (tmp_path / "ours.csv").write_text("name,size\n")
    assert "a header, and no rows" in kg("add", "ours.csv", cwd=tmp_path, code=2).stderr


@pytest.mark.parametrize("dash", ["-", "−", "－"])
def test_a_dash_of_any_width_states_nothing(tmp_path, dash):
    (tmp_path / "ours.csv").write_text(f"name,licence,summary\nDemo,{dash},．．．\n", "utf-8")
    api.add(tmp_path / "ours.csv", output=tmp_path / "records")
    record = (tmp_path / "records/demo.md").read_text("utf-8")
    assert "license" not in record and "．．．" in record
