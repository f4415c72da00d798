"""Findings as GitHub Actions workflow commands, which show on the lines of a pull request."""

from collections.abc import Sequence
from pathlib import PurePath

from kg.findings.finding import Finding
from kg.findings.text import by_importance, field_and_message, visible

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}


def annotations(findings: Sequence[Finding]) -> str:
    """One workflow command for each finding. Errors come first, because GitHub limits the number shown."""
    return "".join(map(_annotation, by_importance(findings)))


def _annotation(finding: Finding) -> str:
    properties = {
        "file": finding.file and PurePath(finding.file).as_posix(),
        "line": finding.file and finding.line,
        "title": finding.code,
    }
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items() if value)
    fix = f"\nFix: {finding.fix}" if finding.fix else ""
    return f"::{_COMMANDS[finding.severity]} {listed}::{_data(field_and_message(finding) + fix)}\n"


def _data(text: str) -> str:
    """Escapes line breaks, so that a record's text can't start a workflow command of its own."""
    return visible(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
