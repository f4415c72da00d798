"""Keeps every benchmark, organisation, person, paper and model of the previous release at its IRI."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from kg.findings import Finding, Note
from kg.mapping.releases import FormerIri
from kg.records.raw import pointer_of
from kg.redirects import chain_ends
from kg.releases.moves import Moves
from kg.resolve.corrections import Place
from kg.resolve.entities import Agent
from kg.store import BuildFolder, Node
from kg.terms import Term, Triple, iri
from kg.vocab import BKG, DCAT, DCT, FOAF, ORG, RDF

# Each class that lasts: what a message calls it, and the field that names one.
_KINDS = {
    BKG.Benchmark: ("benchmark", "/page/id"),
    ORG.Organization: ("organisation", "/page/publisher/org"),
    FOAF.Person: ("person", "/page/publisher/authors"),
    BKG.Paper: ("paper", "/page/paper"),
    BKG.Model: ("model", "/models_covered"),
}
_CLASSES = (BKG.FormerIri, *_KINDS, BKG.Placeholder)

# An old path under the base, with the new one or None, and its place in corrections.yaml.
StatedMoves = Mapping[str, tuple[str | None, Place]]


def _classes(build: BuildFolder) -> dict[Term, Term]:
    """Each lasting IRI with its class. A former IRI that lineage still names counts as former."""
    found: dict[Term, Term] = {}
    for subject, _, kind in build.graph.triples([f"{RDF.type} {kind}" for kind in _CLASSES]):
        if subject.startswith(build.base, 1) and found.get(subject) != BKG.FormerIri:
            found[subject] = kind
    return found


class LastingIris:
    """`notes` has what vanished since the previous release, each with the id of a record to show it at."""

    def __init__(
        self, old: BuildFolder, new: BuildFolder, stated: StatedMoves, organization: Callable[[str], Agent]
    ) -> None:
        self._old, self._new = old, new
        before, self._living = _classes(old), _classes(new)
        vanished: dict[Term, Term] = {}
        added = set(self._living)
        self._moves = moves = Moves(old, new, vanished, added, organization)
        for term, kind in before.items():
            added.discard(rebased := moves.rebased(term))
            now = self._living.get(rebased)
            if now is None or (now == BKG.Placeholder and kind != now):
                vanished[term] = kind
        self._stated = {
            self._term(path): (target and self._term(target), place)
            for path, (target, place) in stated.items()
        }
        self._known = self._living.keys() | map(moves.rebased, vanished) if stated else set()
        self._former: dict[Term, FormerIri] = {}
        self.notes: list[tuple[str | None, Note]] = []
        # Benchmarks come first, since the rest is traced through them.
        for term, kind in sorted(vanished.items(), key=lambda item: item[1] != BKG.Benchmark):
            self._keep(old.graph.node(term), kind)

    def triples(self) -> Iterator[Triple]:
        """An IRI that moved twice leads straight to where it is now."""
        steps = {term: former.replacement for term, former in self._former.items() if former.replacement}
        for target in list(steps.values()):
            for onward in self._new.graph.node(target).objects(DCT.isReplacedBy):
                steps[target] = onward
        ends = chain_ends(steps)
        for term, (_, place) in self._stated.items():
            if term in steps and term not in ends:
                raise place.error((), "these moves run in a cycle", "Lead each to an IRI that is in use.")
        for term, former in self._former.items():
            yield from former._replace(replacement=ends.get(term)).triples(term in self._living)

    def unused_corrections(self) -> Iterator[Finding]:
        for term, (target, place) in self._stated.items():
            if term not in self._former:
                problem = f"{self._path(term)} has not vanished from any release"
            elif target and target not in self._known:
                problem = f"Nothing has the IRI {target[1:-1]}"
            else:
                continue
            pointer, message = pointer_of(place.path), f"{problem}, so this correction does nothing."
            note = Note("unused-correction", pointer, message, "Correct the path, or remove the entry.")
            yield note.at(str(place.file), place.line(()), pointer)

    def _term(self, path: str) -> Term:
        return iri(self._new.base + path.removeprefix(self._new.base).strip("/"))

    def _path(self, term: Term) -> str:
        return term[len(self._new.base) + 1 : -1]

    def _keep(self, node: Node, kind: Term) -> None:
        moves, term = self._moves, self._moves.rebased(node.term)
        if kind == BKG.FormerIri:
            former = FormerIri.of(node)
            target = former.replacement and moves.rebased(former.replacement)
        else:
            former = FormerIri(term, node.label, None, self._old.catalogue.text(DCAT.version))
            target = moves.find(kind, node)
        stated, _ = self._stated.get(term, ("", None))
        if is_stated := stated is None or stated in self._known:
            target = stated
        self._former[term] = former._replace(term=term, replacement=target)
        if target and kind == BKG.Benchmark:
            moves.of_benchmarks[term] = target
        if kind in _KINDS and not is_stated:
            self.notes.append(self._note(node, kind, target))

    def _note(self, node: Node, kind: Term, target: Term | None) -> tuple[str | None, Note]:
        (noun, pointer), path = _KINDS[kind], self._path(self._moves.rebased(node.term))
        subject = f"The {noun} {node.label[:100]!r} ({path})"
        if target:
            fix = (
                f"Nothing, if that is right. If not, write `{path}: null` under `moved` in corrections.yaml."
            )
            return None, Note("iri-moved", "", f"{subject} has moved to {self._path(target)}.", fix)
        message = f"{subject} was in the previous release and is gone. Its IRI stays as a tombstone."
        if kind == BKG.Benchmark:
            fix = (
                f"If it has a new id, add `slug_aliases: [{self._old.id_of(node.term)}]` to that record; "
                "`kg rename` avoids this. To retire it, restore it with the disposition historical. "
                f"If it is to go, write `{path}: null` under `moved` in corrections.yaml."
            )
            return None, Note("iri-removed", "", message, fix)
        stand_ins = list(islice(self._moves.stand_ins(node.term), 2))
        guess = self._path(stand_ins[0].term) if len(stand_ins) == 1 else "NEW_PATH"
        fix = f"Under `moved` in corrections.yaml, write `{path}: {guess}` if it moved, or `{path}: null`."
        referrers = [self._moves.successor(subject) for subject, _ in self._moves.referrers(node.term)]
        records = [self._new.id_of(each.term) for each in referrers if each.is_a(BKG.Benchmark)]
        if not records:
            return None, Note("iri-unused", "", message, fix)
        return records[0], Note("iri-removed", pointer, message, fix)
