"""Each value as people type it: what it is read as, and what its writer is told."""

import json

import pytest


def nested(field, value):
    *blocks, key = field.split(".")
    return f"{blocks[0]}:\n  {key}: {value}" if blocks else f"{key}: {value}"


def value_of(reading, field):
    value = reading.record.page
    for key in field.split("."):
        value = getattr(value, key)
    return value


def codes(reading):
    return [finding.code for finding in reading.findings]


AS_TYPED = [
    ("dataset.size", '"1412"', 1412),
    ("dataset.size", "0", 0),
    ("dataset.size", '""', None),
    ("dataset.size", "[]", None),
    ("dataset.public_test_set", "false", False),
    ("dataset.languages", "[no, en]", ["no", "en"]),
    ("metric.max_score", "100.0", 100.0),
    ("paper.arxiv", "2009.03300", "2009.03300"),
    ("paper.arxiv", "cs/0112017", "cs/0112017"),
    ("paper.year", '"2020"', 2020),
    ("released", "2023", "2023"),
    ("released", "2024-02-29", "2024-02-29"),
    ("status", '" unknown "', "unknown"),
    ("summary", '"  Cafe\u0301\u00a0"', "Caf\u00e9"),
    ("summary", r'"\ud83d\ude00"', "\U0001f600"),
    ("summary", "1.10", "1.10"),
    ("summary", "!!str null", "null"),
    ("publisher.authors", "[B One, A Two, B One]", ["B One", "A Two", "B One"]),
]
RESPELLED = [
    ("contamination.risk", "High", "high"),
    ("metric.direction", "Higher is better", "higher_is_better"),
    ("dataset.public_test_set", "Yes", True),
    ("dataset.public_test_set", "NO", False),
    ("dataset.size", "1,412", 1412),
    ("dataset.size", "1 412 000", 1412000),
    ("dataset.size", "1.412.000", 1412000),
    ("dataset.size", "1412.0", 1412),
    ("dataset.splits", "[train, test]", "train, test"),
    ("dataset.license", "[cc-by-4.0]", "cc-by-4.0"),
    ("metric.random_baseline", "25%", 25),
    ("metric.random_baseline", "25,5 %", 25.5),
    ("metric.random_baseline", "0,125", 0.125),
    ("metric.min_score", "−1", -1),
    ("saturation.top_score", "1,412.5", 1412.5),
    ("released", "July 2023", "2023-07"),
    ("released", "2023/07", "2023-07"),
    ("released", "2023.10", "2023-10"),
    ("released", "7/2023", "2023-07"),
    ("released", "Sept. 3rd, 2023", "2023-09-03"),
    ("released", "25/07/2023", "2023-07-25"),
    ("released", "07/25/2023", "2023-07-25"),
    ("released", "Tuesday, 25 July 2023", "2023-07-25"),
    ("released", "20230704", "2023-07-04"),
    ("released", "2023-07-25T00:00:00Z", "2023-07-25"),
    ("tags", "medical", ["medical"]),
    ("tags", "medical, qa", ["medical", "qa"]),
    ("paper.arxiv", "https://arxiv.org/pdf/2009.03300v3.pdf", "2009.03300"),
    ("paper.arxiv", "arXiv:2009.03300v2", "2009.03300"),
    ("paper.arxiv", "https://doi.org/10.48550/arXiv.2009.03300", "2009.03300"),
]
WARNED = [
    ("dataset.size", "N/A", None, "assumed-value"),
    ("lineage.family", "none", None, "assumed-value"),
    ("lineage.predecessor", "Unknown", None, "assumed-value"),
    ("lineage.successors", "[not_applicable, quiz]", ["quiz"], "assumed-value"),
    ("released", "2023-07-25 09:30", "2023-07-25", "assumed-value"),
    ("paper.year", "2020-05", 2020, "assumed-value"),
    ("publisher.authors", "One, Author", ["One, Author"], "assumed-value"),
    ("paper.arxiv", "forthcoming", "forthcoming", "invalid-arxiv-id"),
    ("repo_url", "see the paper", "see the paper", "invalid-url"),
    ("lineage.family", "BIG-bench", "BIG-bench", "invalid-reference"),
    ("tags", "[a, b, a]", ["a", "b"], "repeated-entry"),
]


@pytest.mark.parametrize(
    ("field", "typed", "expected", "code"),
    [(*row, None) for row in AS_TYPED] + [(*row, "respelled-value") for row in RESPELLED] + WARNED,
)
def test_a_value_is_read(read_fields, field, typed, expected, code):
    reading = read_fields(nested(field, typed))
    value = value_of(reading, field)
    assert (value, type(value)) == (expected, type(expected))
    assert codes(reading) == ([code] if code else [])


@pytest.mark.parametrize(
    ("field", "typed", "code"),
    [
        ("released", "03/04/2023", "ambiguous-value"),
        ("released", "25/07/23", "ambiguous-value"),
        ("dataset.size", "1.412", "ambiguous-value"),
        ("metric.human_baseline", "89,125%", "ambiguous-value"),
        ("released", "2023-02-29", "invalid-date"),
        ("released", "2022-13", "invalid-date"),
        ("released", "2023-25-07", "invalid-date"),
        ("released", "0000", "invalid-date"),
        ("released", "Spring 2023", "invalid-date"),
        ("released", "2023-07-25T25:00:00", "invalid-date"),
        ("dataset.size", "many", "wrong-type"),
        ("dataset.size", "14k", "wrong-type"),
        ("dataset.size", "1,41", "wrong-type"),
        ("dataset.size", "12.5", "wrong-type"),
        ("dataset.size", "true", "wrong-type"),
        ("metric.max_score", ".inf", "wrong-type"),
        ("metric.max_score", "1e999", "wrong-type"),
        ("dataset.public_test_set", "partly", "wrong-type"),
        ("dataset", "large", "wrong-type"),
        ("contamination.risk", "severe", "not-in-list"),
    ],
)
def test_a_value_is_refused_by_field_value_and_line(read_fields, field, typed, code):
    reading = read_fields(nested(field, typed))
    (finding,) = reading.findings
    assert (reading.record, reading.id) == (None, "demo")
    assert (finding.code, finding.severity, finding.line) == (code, "error", 5 + field.count("."))
    assert finding.pointer == "/" + field.replace(".", "/")
    assert field in finding.message and typed in finding.message


def test_an_ambiguous_date_offers_both_readings(read_fields):
    fix = read_fields("released: 03/04/2023").findings[0].fix
    assert "2023-04-03" in fix and "2023-03-04" in fix


def test_a_percentage_on_a_scale_of_one_is_ambiguous(read_fields):
    assert "ambiguous-value" in codes(read_fields("metric: {random_baseline: 25%, max_score: 1.0}"))


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ('"summary": 5', "wrong-type"),
        ('"summary": true', "wrong-type"),
        ('"tags": 5', "wrong-type"),
        ('"tags": [["a"]]', "wrong-type"),
        ('"metric": {"max_score": NaN}', "wrong-type"),
        ('"dataset": {"size": ' + "9" * 5000 + "}", "wrong-type"),
        ('"other": [Infinity]', "wrong-type"),
        (r'"summary": "\ud800"', "bad-encoding"),
        (r'"\ud800": 1', "bad-encoding"),
        ('"name": "Another"', "conflicting-key"),
    ],
    ids=lambda value: value[:30],
)
def test_json_is_as_strict(read, entry, code):
    reading = read(f'{{"id": "demo", "name": "Demo", "category": "math", {entry}}}', "demo.json")
    assert reading.record is None
    assert [finding.code for finding in reading.findings if finding.severity == "error"] == [code]
    assert "".join(f.message + f.pointer for f in reading.findings).encode()


@pytest.mark.parametrize(("number", "found"), [("2009.03300", []), ("2009.033", ["assumed-value"])])
def test_an_arxiv_id_as_a_json_number_has_its_zeros(read, number, found):
    reading = read(f'{{"id": "demo", "name": "D", "category": "math", "paper": {{"arxiv": {number}}}}}')
    assert (reading.record.page.paper.arxiv, codes(reading)) == ("2009.03300", found)


def test_timestamps_are_kept_as_written(read):
    stamp = "2026-10-01T08:00:00.50+00:00"
    record = {
        "page": {"id": "demo", "name": "Demo", "category": "math"},
        "build": {"built_at": stamp},
        "models_covered": [{"as_of": stamp, "score": 0}],
    }
    assert read(json.dumps(record)).record.to_json() == record


def test_all_flaws_come_at_once(read):
    reading = read("---\nid: My Bench\ncategory: maths\nreleased: soon\n---\n")
    assert sorted(codes(reading)) == ["invalid-date", "invalid-id", "missing-field", "not-in-list"]
    fixes = " ".join(finding.fix for finding in reading.findings)
    assert "my_bench" in fixes and 'Did you mean "math"' in fixes


@pytest.mark.parametrize(
    ("typed", "dropped"),
    [
        ("subcategory: Quiz #2", "#2"),
        ("summary: Counts the # of steps", "# of steps"),
        ("summary: Ranked\n  #1 by votes", "#1 by votes"),
        ("tags: #math #logic", "#math #logic"),
        ("tags:\n  - C #sharp", "#sharp"),
        ("dataset:\n  license: MIT # for the code only", "# for the code only"),
    ],
)
def test_text_that_a_hash_cuts_gets_a_warning(read_fields, typed, dropped):
    (finding,) = read_fields(typed).findings
    assert (finding.code, finding.severity) == ("unquoted-hash", "warning")
    assert dropped in finding.message and finding.line >= 5


@pytest.mark.parametrize(
    "typed",
    [
        'summary: "Quiz" #2',
        "summary: C# and F#",
        "summary: Quiz  # to be reworded",
        "tags: [math] #more to come",
        "tags: # none yet",
        "status: active #checked",
        "released: 2023-07 # the preprint",
        "dataset: #from the card\n  size: 12 #items",
        "summary: Quiz\n# a line of comment",
    ],
)
def test_a_harmless_comment_gets_no_finding(read_fields, typed):
    assert read_fields(typed).findings == []
