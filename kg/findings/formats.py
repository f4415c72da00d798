"""Rendering findings as text, JSON, SARIF or GitHub annotations."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Literal

from kg.findings.finding import Finding
from kg.findings.github import annotations
from kg.findings.sarif import sarif_log
from kg.findings.text import grouped_text

Format = Literal["text", "json", "sarif", "github"]


def render(
    findings: Sequence[Finding], format: Format, *, verbose: bool = False, colour: bool = False
) -> str:
    """The findings, ending in a line break unless there is nothing to print. Only text leaves any out."""
    if format == "text":
        return grouped_text(findings, verbose=verbose, colour=colour)
    if format == "github":
        return annotations(findings)
    document = sarif_log(findings) if format == "sarif" else [asdict(finding) for finding in findings]
    # ASCII, so that a control character or a file name that isn't UTF-8 is harmless on any stream.
    return json.dumps(document, indent=2) + "\n"
