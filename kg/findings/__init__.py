"""What a build has to say about its input, and the ways to print it."""

from kg.findings.finding import Code, Finding, Note, Severity, codes

__all__ = ["Code", "Finding", "Note", "Severity", "codes"]
