"""The audit on a model's page, and the forms for an audit and a suite that a server offers."""

from collections.abc import Mapping
from typing import NamedTuple

from kg.answers.audit import Audit, AuditedClaim, audit_model
from kg.answers.audit.report import Remark, remarks
from kg.answers.flags import WEAK
from kg.answers.profiles import Profiles
from kg.answers.suite import DEFAULT_SIZE, Suite
from kg.answers.suite.scope import CATEGORY
from kg.describe.models import ModelProfile
from kg.harnesses.known import HARNESSES
from kg.site.contents import Contents, once
from kg.site.layout import render
from kg.site.links import Links
from kg.vocab import BKG


class ShownClaim(NamedTuple):
    """`marks` are its flags' codes, each with its tone."""

    claim: AuditedClaim
    marks: list[tuple[str, str]]
    remarks: list[Remark]


@once
def profiles(contents: Contents) -> Profiles:
    return Profiles(contents.build)


def model_audit(contents: Contents, model: ModelProfile) -> list[ShownClaim]:
    scored = (term for row in model.scores for term in row.protocol.objects(BKG.scoredBenchmark))
    cutoff = max(model.texts(BKG.trainingCutoff), default=None)
    return _shown(audit_model(profiles(contents), map(contents.build.id_of, scored), cutoff))


def unlinked_tasks(model: ModelProfile) -> int:
    protocols = (row.protocol for row in model.scores)
    return len({one.text(BKG.taskText) for one in protocols if not one.objects(BKG.scoredBenchmark)})


def form_page(
    contents: Contents, name: str, form: Mapping[str, str], outcome: Audit | Suite | str | None
) -> str:
    return render(
        f"{name}.html",
        contents,
        Links(contents, name),
        form=form,
        error=outcome if isinstance(outcome, str) else None,
        found=None if isinstance(outcome, str) else outcome,
        audited=_shown(outcome) if isinstance(outcome, Audit) else [],
        categories=CATEGORY.choices,
        harnesses=HARNESSES,
        default_size=DEFAULT_SIZE,
    )


def _shown(audit: Audit) -> list[ShownClaim]:
    return [
        ShownClaim(claim, [(code, _tone(code)) for code in claim.codes], said)
        for claim, said in zip(audit.claims, remarks(audit), strict=True)
    ]


def _tone(code: str) -> str:
    return "bad" if code in WEAK else "unknown" if code.endswith(("unknown", "catalogue")) else "caution"
