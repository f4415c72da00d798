"""Which of a list of claims to distrust, and why.

print(audit(Profiles(build), ["MMLU (5-shot)", Path("README.md")], cutoff="2024-06").render("markdown"))
"""

from kg.answers.audit.auditor import audit, audit_model, names_or_files
from kg.answers.audit.report import FORMATS, Audit, AuditedClaim

__all__ = ["FORMATS", "Audit", "AuditedClaim", "audit", "audit_model", "names_or_files"]
