"""The types of validation: an engine's raw `Result`, and the `Violation` that is reported."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, get_args

from kg.findings import Severity
from kg.terms import Term
from kg.vocab import PREFIXES, SH


class Result(NamedTuple):
    """One SHACL result. `path` and `message` are set only where a query or a closed shape decides them."""

    shape: Term
    component: Term
    focus: Term
    value: Term | None
    path: Term | None = None
    message: str | None = None

    @classmethod
    def of(
        cls,
        shape: Term,
        component: Term,
        focus: Term,
        value: Term | None,
        path: Term | None,
        messages: list[str],
    ) -> "Result":
        """A result without the path and message that its shape gives, which the engines spell differently."""
        if component == SH.SPARQLConstraintComponent or PREFIXES["sh"] not in component:
            return cls(shape, component, focus, value, path, min(messages, default=None))
        return cls(
            shape, component, focus, value, path if component == SH.ClosedConstraintComponent else None
        )


@dataclass(frozen=True, slots=True)
class Violation:
    """One flaw. `about` is the predicate of `focus` to edit, and `value` the offending one of its values.

    `path` is the shape's path, where that is a single predicate.
    """

    code: str
    severity: Severity
    focus: Term
    path: Term | None
    value: Term | None
    about: Term | None
    message: str
    fix: str
    shape: Term | None = None
    component: Term | None = None


def in_order(violations: Iterable[Violation]) -> list[Violation]:
    """Errors first, then by code and node, whichever engine found them in whichever order."""
    severities = get_args(Severity)
    return sorted(
        set(violations),
        key=lambda v: (
            severities.index(v.severity),
            *(part or "" for part in (v.code, v.focus, v.about, v.value, v.message, v.shape, v.component)),
        ),
    )
