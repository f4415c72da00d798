"""What a build tells its caller."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kg.findings import Finding
from kg.validate import Violation


class LeftOut(NamedTuple):
    """A record that is not in the graph. Its id is None if it could not be told."""

    file: str
    id: str | None


@dataclass
class BuildReport:
    """`ok` is false if a finding is at or above `fail_on`; then nothing was written."""

    ok: bool = True
    findings: list[Finding] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    left_out: list[LeftOut] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    scores: int = 0


@dataclass
class Checked:
    """A report, with the SHACL result behind each finding that has one."""

    report: BuildReport = field(default_factory=BuildReport)
    violations: dict[Finding, Violation] = field(default_factory=dict)
