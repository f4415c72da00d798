"""Findings as a linter prints them, grouped by code so that many warnings don't bury one error."""

import re
from collections.abc import Iterator, Sequence
from typing import get_args

from kg.findings.finding import Finding, Severity, codes
from kg.phrasing import dotted

_WARNINGS_SHOWN = 3
_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "place": "1", "aside": "2"}
# Control characters, line separators, marks that reorder text, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """The text on one line, with whatever a terminal would act on spelt out."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def field_and_message(finding: Finding) -> str:
    field = dotted(finding.pointer or "")
    is_named = not field or finding.message.startswith(f"`{field.removeprefix('page.')}`")
    return finding.message if is_named else f"{field}: {finding.message}"


def by_importance(findings: Sequence[Finding]) -> list[Finding]:
    """Errors first; then by code, file and line."""
    severities = get_args(Severity)
    return sorted(findings, key=lambda f: (severities.index(f.severity), f.code, f.file or "", f.line or 0))


def grouped_text(findings: Sequence[Finding], *, verbose: bool, colour: bool) -> str:
    """The findings grouped by code. Errors come last, so that they stay on the screen."""
    groups: dict[tuple[Severity, str], list[Finding]] = {}
    for finding in by_importance(findings):
        groups.setdefault((finding.severity, finding.code), []).append(finding)
    printer = _Printer(colour)
    blocks = []
    for severity in reversed(get_args(Severity)):
        chosen = [group for (each, _), group in groups.items() if each == severity]
        if severity == "info" and not verbose:
            blocks += ["\n".join(printer.counts(chosen))] if chosen else []
        else:
            whole = verbose or severity == "error"
            blocks += ["\n".join(printer.group(group, whole)) for group in chosen]
    return "\n".join(f"{block}\n" for block in blocks)


class _Printer:
    def __init__(self, colour: bool) -> None:
        self._colour = colour

    def group(self, group: list[Finding], whole: bool) -> Iterator[str]:
        yield self._heading(group)
        # Saying "1 more" would take the room of the finding itself.
        shown = group if whole or len(group) <= _WARNINGS_SHOWN + 1 else group[:_WARNINGS_SHOWN]
        for finding, following in zip(shown, [*shown[1:], None], strict=True):
            place = ":".join(str(part) for part in (finding.file, finding.line) if part and finding.file)
            parts = [self._styled(place, "place"), visible(field_and_message(finding))]
            yield "  " + ": ".join(filter(None, parts))
            # A run of warnings with one fix gives it once.
            again = following and following.fix == finding.fix and finding.severity != "error"
            if finding.fix and not again:
                yield f"    {self._styled('fix:', 'aside')} {visible(finding.fix)}"
        if hidden := len(group) - len(shown):
            yield "  " + self._styled(f"… and {hidden:,} more; --verbose lists them", "aside")

    def counts(self, groups: list[list[Finding]]) -> Iterator[str]:
        yield from map(self._heading, groups)
        yield "  " + self._styled("--verbose lists the suggestions", "aside")

    def _heading(self, group: list[Finding]) -> str:
        first = group[0]
        heading = self._styled(f"{first.severity}[{first.code}]", first.severity)
        count = f" ({len(group):,})" if len(group) > 1 or first.severity == "info" else ""
        about = f": {codes()[first.code].about}" if first.code in codes() else ""
        return heading + count + about

    def _styled(self, text: str, style: str) -> str:
        text = visible(text)
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour and text else text
