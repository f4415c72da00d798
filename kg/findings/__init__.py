"""Findings (errors, warnings and suggestions about the input), and their output formats."""

from kg.findings.finding import Code, Finding, Note, Severity, codes

__all__ = ["Code", "Finding", "Note", "Severity", "codes"]
