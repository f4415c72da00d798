"""Findings as the standard `sh:ValidationReport`."""

from collections.abc import Sequence

from kg.findings import Finding
from kg.terms import Term, integer, string
from kg.validate.shapes import CODE, FIX, NAMESPACE, SEVERITIES
from kg.validate.violation import Violation
from kg.vocab import PREFIXES, SH, prefixed

_SEVERITY = {name: term for term, name in SEVERITIES.items()}
_FILE, _LINE, _POINTER, _READING = (f"<{NAMESPACE}{name}>" for name in ("file", "line", "pointer", "Reading"))


def report_turtle(violations: Sequence[Violation], other_findings: Sequence[Finding] = ()) -> bytes:
    """One result for each violation, and for each finding from reading or linking.

    The report conforms if it has no error, and says so with SHACL 1.2's `sh:conformanceDisallows`.
    """
    results = [*map(_of_violation, violations), *map(_of_finding, other_findings)]
    flaws: list[Violation | Finding] = [*violations, *other_findings]
    conforms = all(flaw.severity != "error" for flaw in flaws)
    namespaces = sorted({**PREFIXES, "shape": NAMESPACE}.items())
    statements = [
        "[] a sh:ValidationReport",
        f"sh:conforms {str(conforms).lower()}",
        "sh:conformanceDisallows sh:Violation",
        *results,
    ]
    body = " ;\n    ".join(statements)
    head = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in namespaces if f" {prefix}:" in body)
    return f"{head}\n{body} .\n".encode(errors="backslashreplace")


def _of_violation(violation: Violation) -> str:
    return _result(
        violation,
        {
            SH.focusNode: violation.focus,
            SH.resultPath: violation.about or violation.path,
            SH.value: violation.value,
            SH.sourceShape: violation.shape,
            SH.sourceConstraintComponent: violation.component,
        },
    )


def _of_finding(finding: Finding) -> str:
    """A SHACL result for a finding from reading or linking. Its file's name is the focus node."""
    return _result(
        finding,
        {
            SH.focusNode: _text(finding.file or "the catalogue"),
            SH.sourceConstraintComponent: _READING,
            _FILE: finding.file and _text(finding.file),
            _LINE: integer(finding.line) if finding.line else None,
            _POINTER: finding.pointer and _text(finding.pointer),
        },
    )


def _result(flaw: Violation | Finding, place: dict[Term, Term | None]) -> str:
    says = {
        SH.resultSeverity: _SEVERITY[flaw.severity],
        **place,
        SH.resultMessage: _text(flaw.message),
        CODE: _text(flaw.code),
        FIX: _text(flaw.fix),
    }
    lines = "".join(f" ;\n        {_short(key)} {_short(value)}" for key, value in says.items() if value)
    return f"sh:result [\n        a sh:ValidationResult{lines}\n    ]"


def _text(text: str) -> Term:
    # A file name that isn't UTF-8 arrives with lone surrogates, which Turtle can't hold.
    return string(text.encode(errors="replace").decode())


def _short(term: Term) -> str:
    name = f"shape:{term[len(NAMESPACE) + 1 : -1]}" if term.startswith(f"<{NAMESPACE}") else prefixed(term)
    return name if name.partition(":")[2].isalpha() and name.isascii() else term
