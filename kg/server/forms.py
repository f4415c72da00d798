"""The parameters of `/audit` and `/suite`, and the call that each makes in a worker."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from kg.answers import audit, suite
from kg.answers.profiles import Profiles
from kg.errors import UsageError, did_you_mean
from kg.server.negotiation import HTML
from kg.server.requests import Parameters
from kg.site import Site

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "markdown": "text/markdown",
    "text": "text/plain",
    "latex": "application/x-latex",
    "shell": "application/x-sh",
}
_TEXT, _TEXTS = {"type": "string"}, {"type": "array", "items": {"type": "string"}}
_TRUTH = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(
    ("false", "off", "no", "0", ""), False
)


class Field(NamedTuple):
    description: str
    schema: Mapping[str, Any]


class Question(NamedTuple):
    """`bodies` are the media types that a POST may have, each with the field that it fills."""

    summary: str
    fields: Mapping[str, Field]
    formats: tuple[str, ...]
    ask: Callable[[Profiles, Parameters], audit.Audit | suite.Suite]
    bodies: Mapping[str, str]


def _conditions(given: Parameters) -> dict[str, Any]:
    if (commercial := _TRUTH.get(given.get("commercial", "").lower())) is None:
        raise UsageError(f"commercial must be true or false, not {given['commercial'][:80]!r}.")
    return {"cutoff": given.get("cutoff"), "commercial": commercial}


def _audit(profiles: Profiles, given: Parameters) -> audit.Audit:
    return audit.audit(profiles, given.getlist("claims"), **_conditions(given))


def _suite(profiles: Profiles, given: Parameters) -> suite.Suite:
    size = given.get("size")
    if size and not (size.isdecimal() and len(size) < 10):
        raise UsageError(f"The size must be a whole number, not {size[:80]!r}.")
    return suite.suite(
        profiles,
        [name for names in given.getlist("benchmarks") for name in names.split(",") if name.strip()],
        topics=given.getlist("topic"),
        categories=given.getlist("category"),
        harness=given.get("harness"),
        size=int(size) if size else None,
        **_conditions(given),
    )


_CONDITIONS = {
    "cutoff": Field("The model's training cutoff: YYYY, YYYY-MM or YYYY-MM-DD.", _TEXT),
    "commercial": Field("The data's licence must plainly allow commercial use.", {"type": "boolean"}),
}
QUESTIONS = {
    "audit": Question(
        "Can I trust these numbers?",
        {
            "claims": Field("A name, or the text of a list, table, model card or result file.", _TEXTS),
            **_CONDITIONS,
        },
        audit.FORMATS,
        _audit,
        dict.fromkeys(("text/plain", "text/markdown", "text/csv"), "claims"),
    ),
    "suite": Question(
        "What should I run?",
        {
            "benchmarks": Field("Benchmarks to keep, and to add to.", _TEXTS),
            "topic": Field("Any one of the topics will do.", _TEXTS),
            "category": Field("Only these categories.", _TEXTS),
            "harness": Field("The harness that must run it.", _TEXT),
            "size": Field(f"How many benchmarks, by default {suite.DEFAULT_SIZE}.", {"type": "integer"}),
            **_CONDITIONS,
        },
        suite.FORMATS,
        _suite,
        {},
    ),
}


def check_parameters(question: Question, given: Parameters) -> None:
    for name in given.keys() - {"format"}:
        if name not in question.fields:
            hint = did_you_mean(name, question.fields)
            raise UsageError(
                f"There is no parameter {name[:80]!r}.{hint} It takes: {', '.join(question.fields)}."
            )
        if len(given.getlist(name)) > 1 and question.fields[name].schema != _TEXTS:
            raise UsageError(f"The parameter {name!r} is given twice, and takes one value.")


def form_values(given: Parameters) -> dict[str, str]:
    """What the page's fields show."""
    values = {name: ("\n" if name == "claims" else ", ").join(given.getlist(name)) for name in given}
    return values | {"commercial": "on" if _TRUTH.get(values.get("commercial", "").lower()) else ""}


def answer_form(site: Site, name: str, form: str, media_type: str) -> bytes:
    """`form` holds the parameters, percent-encoded. One that is empty counts as left out."""
    given = Parameters(parse_qsl(form))
    found = QUESTIONS[name].ask(site.profiles, given)
    if media_type == HTML:
        return site.form(name, form_values(given), found).read()
    return found.render(next(format for format, known in MEDIA_TYPES.items() if known == media_type)).encode()
