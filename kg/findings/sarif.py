"""Findings as a SARIF 2.1.0 log, for code scanning and editors."""

import linecache
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from kg.findings.finding import Code, Finding, codes
from kg.terms import digest

_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def sarif_log(findings: Sequence[Finding]) -> dict[str, Any]:
    """The log, with every property that GitHub's code scanning requires."""
    from importlib.metadata import version

    rules = {code: index for index, code in enumerate(sorted({finding.code for finding in findings}))}
    driver = {"name": "benchkg", "version": version("benchkg"), "rules": [_rule(code) for code in rules]}
    linecache.checkcache()
    seen: Counter[str] = Counter()
    results = []
    for finding in findings:
        # Without the line number, so that an alert stays the same one when lines are added above it.
        fingerprint = digest(ascii((finding.code, finding.file, finding.pointer, finding.message)), 16)
        seen[fingerprint] += 1
        results.append(_result(finding, rules[finding.code], f"{fingerprint}:{seen[fingerprint]}"))
    return {
        "$schema": _SCHEMA,
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": results}],
    }


def _rule(code: str) -> dict[str, Any]:
    severity, about = codes().get(code, Code("warning", code))
    advice = f"Each alert gives its own fix. To change its severity, set {code} under [findings] in kg.toml."
    return {
        "id": code,
        "shortDescription": {"text": _plain(about)},
        "fullDescription": {"text": _plain(about)},
        "help": {"text": _plain(f"{about} {advice}")},
        "defaultConfiguration": {"level": _LEVELS[severity]},
    }


def _result(finding: Finding, rule_index: int, fingerprint: str) -> dict[str, Any]:
    # GitHub refuses a result with no file, so a finding about the whole catalogue goes to its settings.
    line = finding.line or 1
    region = {
        "startLine": line,
        "startColumn": 1,
        "endLine": line,
        "endColumn": _width(finding.file, line) + 1,
    }
    location: dict[str, Any] = {
        "physicalLocation": {"artifactLocation": {"uri": _uri(finding.file or "kg.toml")}, "region": region}
    }
    if finding.pointer:
        location["logicalLocations"] = [{"fullyQualifiedName": finding.pointer, "kind": "property"}]
    text = f"{finding.message} Fix: {finding.fix}" if finding.fix else finding.message
    return {
        "ruleId": finding.code,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": {"text": _plain(text)},
        "locations": [location],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _width(file: str | None, line: int) -> int:
    """The length of a line in UTF-16 code units, which SARIF counts columns in; 0 if it can't be read."""
    text = linecache.getline(file, line) if file else ""
    return len(text.rstrip("\r\n").encode("utf-16-le")) // 2


def _plain(text: str) -> str:
    """Escapes the brackets and braces that SARIF would read as a link or an argument."""
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return text.replace("{", "{{").replace("}", "}}")


def _uri(file: str) -> str:
    """Relative to the working folder if it lies there, since a code host looks it up in the repository."""
    path = Path(file)
    path = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
