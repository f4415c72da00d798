"""Turning a SHACL engine's results into violations, each with a message, a fix and the field to edit."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from kg.terms import Term, text_of
from kg.validate.cycles import Links, shortest_cycle
from kg.validate.names import Names
from kg.validate.paths import Compound, PropertyPath, follow, path_text, statements_between
from kg.validate.shapes import ABOUT, FIX, ON, OTHER, WORDING, YIELDS_TO, ShapeGraph, record_shapes
from kg.validate.statements import Statements
from kg.validate.violation import Result, Violation
from kg.vocab import PREFIXES, SH, prefixed

OWN_SHAPE = "own-shape"

_PLACEHOLDER = re.compile(r"\{(\w+)(?: (\w+):(\w+))?\}")
_VARIABLE = re.compile(r"\{[$?](this|value)\}")
_LONGEST_LIST = 20


def predicates_in_words(shapes: ShapeGraph) -> set[Term]:
    """The predicates whose values the shapes' messages quote."""
    texts = (text_of(value) for _, predicate, value in shapes.triples if predicate in (WORDING, FIX))
    return {f"<{PREFIXES[m[2]]}{m[3]}>" for text in texts for m in _PLACEHOLDER.finditer(text) if m[2]}


@dataclass(slots=True)
class _Case:
    """One result with the values that fill its message's placeholders."""

    result: Result
    path: PropertyPath | None
    other: Term | None = None
    value: Term | None = None
    tangle: Links = field(default_factory=dict)


class ViolationMessages:
    def __init__(self, shapes: ShapeGraph, data: Statements) -> None:
        self._shapes = shapes
        self._data = data
        self._names = Names(data)

    def of_constraints(self, results: Iterable[Result]) -> Iterator[Violation]:
        """Violations of shapes that have no `shape:wording`. A value is reported once, whatever it breaks."""
        seen = set()
        for result in sorted(results, key=lambda result: (result.component, result.shape)):
            if self._shapes.text(result.shape, WORDING):
                continue
            speaker = result.component
            if result.component == SH.NodeConstraintComponent:
                speaker = self._shapes.first(result.shape, SH.node) or speaker
            case = _Case(result, self._shapes.path(result.shape), value=result.value)
            flaw = (result.focus, case.path, result.value or result.component)
            if flaw not in seen:
                seen.add(flaw)
                code = self._shapes.code(speaker) or self._shapes.code(result.shape) or ""
                yield self._violation(case, code, *self._words(speaker, case, exact=True))

    def of_rules(
        self,
        results: Collection[Result],
        malformed: Iterable[Violation] = (),
        tangles: dict[tuple[Term, Term], Links] | None = None,
    ) -> Iterator[Violation]:
        """Violations of shapes that have a `shape:wording`. `tangles` is keyed by cycle shape and node."""
        tangles = tangles or {}
        reported = {(result.shape, result.focus) for result in results} | tangles.keys()
        spoilt: dict[Term | None, set[Term | None]] = {}
        for violation in malformed:
            spoilt.setdefault(violation.focus, set()).add(violation.about)
        told = set()
        for result in sorted(results, key=lambda result: result.focus):
            tangle = tangles.get((result.shape, result.focus))
            if not self._shapes.text(result.shape, WORDING) or (tangle and id(tangle) in told):
                continue
            told.add(id(tangle))
            better = self._shapes.objects(result.shape, YIELDS_TO)
            for case in self._cases(result, tangle):
                if any((shape, case.other or result.focus) in reported for shape in better):
                    continue
                # A rule that trips over a malformed value adds nothing to the finding about that value.
                unusable = spoilt.get(result.focus, set()) | spoilt.get(case.other, set())
                if not case.tangle and unusable and unusable & self._shapes.predicates(result.shape):
                    continue
                yield self._of_rule(case)

    def of_own_shapes(self, results: Iterable[Result], files: str) -> Iterator[Violation]:
        """Violations of a user's shapes, with their `sh:message` or else the constraint's default one."""
        for result in results:
            case = _Case(result, result.path or self._shapes.path(result.shape), value=result.value)
            message, fix = (
                record_shapes().text(result.component, says) if case.path else None for says in (WORDING, FIX)
            )
            own = result.message or self._shapes.text(result.shape, SH.message)
            message = self._filled(message, case, exact=True) if message and not own else self._own(case, own)
            fix = self._shapes.text(result.shape, FIX) or fix or "Change the record to fit the shape."
            named = self._shapes.named(result.shape)
            rule = f"The rule is {prefixed(named) if named else 'a shape'} in {files}."
            yield self._violation(case, OWN_SHAPE, message, f"{self._filled(fix, case, exact=True)} {rule}")

    def _own(self, case: _Case, message: str | None) -> str:
        focus, value = case.result.focus, case.value
        details = [path_text(case.path)] if case.path else []
        details += [self._names.exact(value)] if value and value != focus else []
        detail = f" ({' '.join(details)})" if details else ""
        if not message:
            return f"{self._names.exact(focus)} breaks {prefixed(_parameter(case.result.component))}{detail}."
        message = _VARIABLE.sub(lambda name: self._filled(f"{{{name[1]}}}", case, exact=True), message)
        return f"{self._names.exact(focus)}: {message}{detail}"

    def _cases(self, result: Result, tangle: Links | None) -> Iterator[_Case]:
        path, link = self._shapes.path(result.shape), self._shapes.path(result.shape, OTHER)
        if tangle:
            yield _Case(result, path, shortest_cycle(tangle, result.focus)[1], tangle=tangle)
        elif link is None:
            yield _Case(result, path)
        elif link == path:
            yield _Case(result, path, result.value)
        else:
            others = follow(self._data, result.focus, link)
            if isinstance(path, Compound) and path.operator == "/" and path.parts[0] == link:
                rest = Compound("/", path.parts[1:])
                others = [other for other in others if result.value in follow(self._data, other, rest)]
            yield from (_Case(result, path, other) for other in others)

    def _of_rule(self, case: _Case) -> Violation:
        shapes, result = self._shapes, case.result
        focus, about = result.focus, shapes.first(result.shape, ABOUT)
        cycle = shapes.cycle(result.shape)
        link = cycle[0] if cycle else shapes.path(result.shape, OTHER)
        if about is None and link and case.other:
            focus, about, case.value = next(statements_between(self._data, focus, link, case.other))
        elif about is None or about == case.path:
            case.value = result.value
        else:
            if onward := shapes.path(result.shape, ON):
                focus = next(iter(follow(self._data, focus, onward)), focus)
            case.value = next(iter(self._data.objects(focus, about)), None)
        words = self._words(result.shape, case, exact=False)
        return self._violation(case, shapes.code(result.shape) or "", *words, focus, about)

    def _violation(
        self,
        case: _Case,
        code: str,
        message: str,
        fix: str,
        focus: Term | None = None,
        about: Term | None = None,
    ) -> Violation:
        result = case.result
        path = case.path if isinstance(case.path, str) else None
        return Violation(
            code=code,
            severity=self._shapes.severity(result.shape),
            focus=focus or result.focus,
            path=path,
            value=case.value,
            about=about or path,
            message=message,
            fix=fix,
            shape=self._shapes.named(result.shape),
            component=result.component,
        )

    def _words(self, speaker: Term, case: _Case, exact: bool) -> tuple[str, str]:
        message, fix = (self._shapes.text(speaker, says) or "" for says in (WORDING, FIX))
        return self._filled(message, case, exact), self._filled(fix, case, exact)

    def _filled(self, template: str, case: _Case, exact: bool) -> str:
        name = self._names.exact if exact else self._names.plain
        result, value = case.result, case.value
        nodes = {"this": result.focus, "value": value, "other": case.other}

        def text(placeholder: re.Match[str]) -> str:
            match placeholder.groups():
                case (key, None, None) if key in nodes:
                    return name(nodes[key] or result.focus)
                case (key, prefix, local) if key in nodes and prefix in PREFIXES:
                    values = self._data.objects(nodes[key] or result.focus, f"<{PREFIXES[prefix]}{local}>")
                    return _listed(map(name, values)) or "not given"
                case ("field", *_) if case.path:
                    return path_text(case.path)
                case ("iri", *_):
                    return result.focus
                case ("values", *_) if case.path:
                    return _listed(map(name, follow(self._data, result.focus, case.path))) or "none"
                case ("limit", *_):
                    return self._limit(result)
                case ("length", *_) if value:
                    return str(len(text_of(value)))
                case ("guess", *_):
                    return self._names.guess(value) if value else ""
                case ("members", *_) if case.tangle:
                    return self._members(case.tangle, result.focus)
            return placeholder[0]

        return _PLACEHOLDER.sub(text, template)

    def _limit(self, result: Result) -> str:
        parameters = self._shapes.objects(result.shape, _parameter(result.component))
        items = [item for each in parameters for item in self._shapes.members(each) or [each]]
        return _listed(text_of(item) if item[0] == '"' else prefixed(item) for item in items)

    def _members(self, tangle: Links, start: Term) -> str:
        cycle = shortest_cycle(tangle, start)
        rest = _listed(map(self._names.plain, sorted(tangle.keys() - set(cycle))))
        ring = _listed(map(self._names.plain, cycle), " → ")
        return f"{ring}; further cycles join it to {rest}" if rest else ring


def _parameter(component: Term) -> Term:
    """`sh:minCount` for `sh:MinCountConstraintComponent`."""
    name = prefixed(component).removesuffix("ConstraintComponent")
    if not name.startswith("sh:"):
        return component
    return SH.sparql if name == "sh:SPARQL" else f"<{PREFIXES['sh']}{name[3].lower()}{name[4:]}>"


def _listed(names: Iterable[str], between: str = ", ") -> str:
    names = list(names)
    more = len(names) - _LONGEST_LIST
    return between.join(names[:_LONGEST_LIST]) + (f"{between}and {more} more" if more > 0 else "")
