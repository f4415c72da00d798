"""Read statements.txt as records to build, and as labels in the form of labels.yaml."""

from pathlib import Path
from typing import Any

STATEMENTS = Path(__file__).with_name("statements.txt")


def labelled_statements() -> tuple[list[dict[str, Any]], dict[str, dict[str, Any]]]:
    """The records, and the labels by record id. An id holds the statement's line number."""
    records, labels = [], {}
    for number, line in enumerate(STATEMENTS.read_text(encoding="utf-8").splitlines(), 1):
        if not line or line.startswith("#"):
            continue
        name, rest = line.split(" :: ")
        statement, expected = rest.split(" =>")
        items = [item.strip() for item in expected.split(" | ") if item.strip()]
        record_id = f"line_{number}"
        records.append({"id": record_id, "name": name, "category": "domain", "publisher": {"org": statement}})
        labels[record_id] = {
            "organizations": [item.split(" = ") for item in items if not item.startswith("?")],
            "optional": {"organizations": [item[1:].split(" = ") for item in items if item.startswith("?")]},
        }
    return records, labels
