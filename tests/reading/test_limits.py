"""Input past a limit is refused, in a process whose memory and processor time are capped."""

import json
import subprocess
import sys

import pytest

HEAD = "id: demo\nname: Demo\ncategory: math\n"
OPEN = '{"id": "demo", "name": "Demo", "category": "math", "x": '
CAPPED = """
import resource, sys
from pathlib import Path
from kg.sources.record_files import read_records
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
for path in sorted(Path(sys.argv[1]).iterdir()):
    print(path.name, *(finding.code for reading in read_records(path) for finding in reading.findings[-1:]))
"""


def read_capped(folder):
    pytest.importorskip("resource")
    return subprocess.check_output([sys.executable, "-c", CAPPED, folder], text=True).splitlines()


def laughs():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)]
    return HEAD + "a0: &a0 [ha]\n" + "".join(levels)


def test_past_a_limit(tmp_path):
    files = {
        "aliases.yaml": laughs(),
        "aliased_text.yaml": f"{HEAD}a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]",
        "deep.yaml": f"{HEAD}x: {'[' * 1_000_000}",
        "deep_block.yaml": f"{HEAD}x:\n{'- ' * 100_000}a",
        "deep_by_alias.yaml": HEAD
        + "a0: &a0 x\n"
        + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)),
        "deep.json": OPEN + "[" * 1_000_000,
        "just_deep.json": OPEN + "[" * 60 + "]" * 60 + "}",
        "long.md": f"---\n{HEAD}---\n{'x' * 11_000_000}",
        "long.json": f'{OPEN}"{"x" * 11_000_000}"}}',
        "longer.json": f'{OPEN}\n"{"x" * 30_000_000}"}}',
        "marks.json": OPEN.replace('"x"', '"summary"') + json.dumps("a" + "\u0301\u0316" * 500_000) + "}",
        "many.json": OPEN + json.dumps([0] * 300_000) + "}",
        "many.yaml": f"{HEAD}x: [{'0,' * 300_000}]",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert read_capped(tmp_path) == [f"{name} over-limit" for name in sorted(files)]


def test_a_vast_key_is_not_copied_for_each_of_its_values(tmp_path):
    record = {"id": "demo", "name": "Demo", "category": "math", "k" * 1_000_000: [0] * 20_000}
    (tmp_path / "key.json").write_text(json.dumps(record, indent=0))
    assert read_capped(tmp_path) == ["key.json unknown-key"]


def test_far_above_real_use_still_reads(read):
    rows = [{"model_id": f"lab/m{number}", "score": number} for number in range(5000)]
    page = {"id": "demo", "name": "Demo", "category": "math", "x": json.loads("[" * 40 + "1" + "]" * 40)}
    record = {"page": page, "body": "x" * 5_000_000, "models_covered": rows}
    assert read(json.dumps(record)).record.to_json() == record


def test_a_file_of_other_data_is_given_up_on(read_all):
    readings = read_all(json.dumps(list(range(50_000))), "numbers.json")
    assert (len(readings), readings[-1].findings[0].code) == (1001, "over-limit")
