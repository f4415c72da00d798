"""The table of codes in the docs. `python -m kg.findings.table docs/findings.md` brings it up to date."""

import sys
from pathlib import Path
from typing import get_args

from kg.findings.finding import Severity, codes

START, END = "<!-- codes -->", "<!-- end of codes -->"


def code_table() -> str:
    rows = ["| Code | Severity | Meaning |", "|---|---|---|"]
    for severity in get_args(Severity):
        for name, code in sorted(codes().items()):
            if code.severity == severity:
                about = code.about.replace("|", "\\|")
                rows.append(f"| `{name}` | {severity} | {about} |")
    return "\n".join(rows)


def rewrite(page: Path) -> None:
    before, rest = page.read_text("utf-8").split(START)
    page.write_text(f"{before}{START}\n\n{code_table()}\n\n{END}{rest.split(END)[1]}", "utf-8")


if __name__ == "__main__":
    rewrite(Path(sys.argv[1]))
