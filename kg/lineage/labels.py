"""The words on a card, and the cleaning of records' text for it."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from kg.lineage.extras import CAPTIONS
from kg.lineage.scores import BestScore
from kg.lineage.view import Entry, Fold, View

_LONGEST = 240
_LISTED_EXTRAS = 3
_BREAKS = "\t\n\r\x85\u2028\u2029"
# Control characters, what XML forbids, and the marks that would reorder the text around them.
_CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass
class Cleaner:
    """Replaces the characters that a label can't hold, or that no font has, and reports them."""

    has_glyph: Callable[[str], bool] | None = None
    _replaced: dict[tuple[str, str], set[str]] = field(default_factory=dict)

    def view(self, view: View) -> View:
        """Where two names would read alike, or one has lost letters, the id is put before it."""
        entries = {entry.id: self.entry(entry) for entry in view.entries}
        uses = Counter(entry.name for entry in entries.values())
        for own, entry in entries.items():
            lost_letters = entry.name.count("?") > view.nodes[own].name.count("?")
            if (uses[entry.name] > 1 or lost_letters) and entry.name != own:
                entries[own] = replace(entry, name=f"[{own}] {entry.name}")
        return replace(view, nodes={own: entries.get(own, node) for own, node in view.nodes.items()})

    def entry(self, entry: Entry) -> Entry:
        name = self.text(entry.id, entry.name)
        best = entry.best_score and self._score(entry.id, entry.best_score)
        history = tuple(self._score(entry.id, score) for score in entry.score_history)
        extras = {kind: [self.text(entry.id, text) for text in texts] for kind, texts in entry.extras.items()}
        return replace(entry, name=name, best_score=best, score_history=history, extras=extras)

    def _score(self, own: str, score: BestScore) -> BestScore:
        model, conditions = (text and self.text(own, text) for text in (score.model, score.conditions))
        return replace(score, model=model, conditions=conditions)

    def text(self, own: str, text: str) -> str:
        if len(text) > _LONGEST:
            text = text[: _LONGEST - 1] + "…"
        if text.isascii() and text.isprintable():
            return text
        return "".join(self._character(own, character) for character in text)

    def notes(self) -> list[str]:
        """One sentence for each record and kind of replacement."""
        notes = []
        for (own, cause), characters in self._replaced.items():
            codes = [f"U+{ord(character):04X}" for character in sorted(characters)]
            more = f" and {len(codes) - 8} more" if len(codes) > 8 else ""
            notes.append(f"{own}: replaced {', '.join(codes[:8])}{more} {cause}.")
        return notes

    def _character(self, own: str, character: str) -> str:
        if character in _BREAKS:
            shown, cause = " ", "with a space, as a label has no tabs or line breaks"
        elif _CONTROL_CHARACTER.match(character):
            shown = "?" if self.has_glyph else "\ufffd"
            cause = f"with {shown}, as a label has no control characters"
        elif self.has_glyph and not character.isascii() and not self.has_glyph(character):
            shown, cause = "?", "with ?, for want of a font. Install one for that script, or use SVG"
        else:
            return character
        self._replaced.setdefault((own, cause), set()).add(character)
        return shown


def facts_of(node: Entry | Fold) -> list[str]:
    """What a card says below the name, in words. A value that is not stated reads as unknown."""
    if isinstance(node, Fold):
        dated = " to ".join(dict.fromkeys(node.dates[:1] + node.dates[-1:]))
        undated = len(node.ids) - len(node.dates)
        dates = f"{dated}, {undated:,} undated" if dated and undated else dated or "undated"
        return [dates, _counts("risk", node.risk), _counts("saturation", node.saturation)]
    if node.placeholder:
        return ["no record"]
    risk, saturation = node.risk or "unknown", node.saturation or "unknown"
    saturation = saturation if saturation == "saturated" else f"saturation {saturation}"
    best = [score_text(node.best_score)] if node.best_score else []
    return [node.released or "undated", f"risk {risk}", saturation, *best]


def score_text(score: BestScore) -> str:
    return f"best {score.label}" + (f" in {score.date[:7]}" if score.date else "")


def _counts(name: str, counts: dict[str, int]) -> str:
    return f"{name}: " + ", ".join(f"{number:,} {value}" for value, number in counts.items())


def extra_rows(node: Entry | Fold) -> list[tuple[str, str]]:
    """A caption and a value for each row that the options add to a card."""
    rows = []
    for kind, texts in node.extras.items() if isinstance(node, Entry) else ():
        if len(texts) > _LISTED_EXTRAS + 1:
            texts = [*texts[:_LISTED_EXTRAS], f"and {len(texts) - _LISTED_EXTRAS:,} more"]
        rows += [(CAPTIONS[kind], text) for text in texts]
    return rows
