"""What real pages do: repeated keys, cut values, unknown keys and missing blocks."""

import json

import pytest

from kg.sources.record_files import find_record_files, read_records

REQUIRED = {"id": "demo", "name": "Demo", "category": "math"}


def found(reading):
    return [(finding.code, finding.line) for finding in reading.findings]


def test_aliases_given_twice_are_joined(read_fields, read):
    reading = read_fields("aliases: [one]\nstatus: active\naliases:\n  - two")
    assert reading.record.page.aliases == ["one", "two"]
    assert found(reading) == [("repeated-key", 7)]
    as_json = read(json.dumps(REQUIRED)[:-1] + ', "aliases": ["one"], "aliases": ["two"]}')
    assert as_json.record.page.aliases == ["one", "two"]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("status: active\nstatus: active", "repeated-key"),
        ("status: active\nstatus: proposed", "conflicting-key"),
        ("tags: [a]\ntags: [b]", "conflicting-key"),
        ("paper: {year: 2020}\npaper: {year: 2021}", "conflicting-key"),
    ],
)
def test_another_key_given_twice(read_fields, lines, code):
    reading = read_fields(lines)
    assert found(reading) == [(code, 6)]
    assert (reading.record is None) == (code == "conflicting-key")


def test_a_cut_value_is_joined_again(read_fields):
    reading = read_fields(
        "summary: Café 😀\ndataset: {splits: train, dev, test, size: 1,000,000, url:, license: MIT}\n"
        "sources: [{title: One, two,\n   two}]"
    )
    page = reading.record.page
    assert page.dataset.to_json() == {"splits": "train, dev, test", "size": 1_000_000, "license": "MIT"}
    assert page.sources[0].title == "One, two, two"
    cut = [finding.pointer for finding in reading.findings if finding.code == "unquoted-comma"]
    assert cut == ["/dataset/splits", "/dataset/size", "/sources/0/title"]


def test_empty_and_internal_things_leave_no_trace(read_fields):
    reading = read_fields(
        'paper: {title: "", year: null}\nsources: [{url: ""}, ~]\nowner_id: 7\nslug_aliases: [a]'
    )
    assert reading.record.to_json() == {"page": REQUIRED}
    assert (reading.record.page.dataset.url, reading.record.page.page_kind, reading.findings) == (
        None,
        None,
        [],
    )


def test_unknown_keys_are_kept_alike_from_yaml_and_json(read_fields, read):
    from_yaml = read_fields(
        "extra: {n: 1, f: 1.5, s: '1', b: false, w: no, d: 2023-07-25, z: 007, e: [], l: [0, ~]}"
    )
    extra = {"n": 1, "f": 1.5, "s": "1", "b": False, "w": "no", "d": "2023-07-25", "z": "007", "l": [0]}
    from_json = read(json.dumps({**REQUIRED, "extra": extra}))
    assert from_yaml.record.page.model_extra == from_json.record.page.model_extra == {"extra": extra}


@pytest.mark.parametrize(
    ("lines", "hint"), [("dataset: {licence: MIT}", "`license`"), ("size: 5", "under `dataset`")]
)
def test_an_unknown_key_gets_a_near_match(read_fields, lines, hint):
    (finding,) = read_fields(lines).findings
    assert finding.code == "unknown-key" and hint in finding.fix


def test_rows_may_be_bare(read_fields):
    page = read_fields("sources: [https://example.org/a]\ndomains: {id: law}").record.page
    assert (page.sources[0].url, page.domains[0].id) == ("https://example.org/a", "law")


def test_anchors_and_merges(read_fields):
    reading = read_fields("sources:\n- &s {url: 'https://example.org', title: A}\n- {<<: *s, title: B}")
    assert [(s.url, s.title) for s in reading.record.page.sources] == [
        ("https://example.org", t) for t in "AB"
    ]


def test_every_real_record_reads(outside_data):
    files = find_record_files([outside_data / "catalogue", outside_data / "envelopes"]).files
    readings = [reading for path in files for reading in read_records(path)]
    assert len(readings) == 118 and all(reading.record for reading in readings)
    joined = [r.id for r in readings if any(finding.code == "repeated-key" for finding in r.findings)]
    assert len(joined) == 8 and {"gpqa", "bbh", "mbpp"} <= set(joined)
    pages = {reading.id: reading.record.page for reading in readings}
    assert pages["med_dialog"].dataset.splits == "train, validation, test"
    assert not any(finding.code == "unknown-key" for reading in readings for finding in reading.findings)
