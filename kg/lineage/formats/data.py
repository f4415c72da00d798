"""JSON, for programs. Text is as the records have it."""

import json
import re
from dataclasses import asdict
from typing import Any

from kg.lineage.view import Entry, Fold, View

# JSON allows these bare, but a terminal or a line reader would act on them.
_UNSEEN = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")


def entry_data(entry: Entry) -> dict[str, Any]:
    facts = asdict(entry)
    extras = facts.pop("extras")
    return {**facts, **extras}


def _fold_data(fold: Fold) -> dict[str, Any]:
    released = {"first": fold.dates[0], "last": fold.dates[-1]} if fold.dates else None
    named = {
        "id": fold.id,
        "label": fold.name,
        "anchor": fold.anchor,
        "count": len(fold.ids),
        "ids": fold.ids,
    }
    return {**named, "risk": fold.risk, "saturation": fold.saturation, "released": released}


def encoded(document: Any) -> bytes:
    text = json.dumps(document, ensure_ascii=False, indent=2)
    return (_UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n").encode()


def data(view: View) -> bytes:
    return encoded(
        {
            "focus": view.focus,
            "summary": view.summary,
            "nodes": [entry_data(entry) for entry in view.entries],
            "edges": [vars(link) for link in view.links if link.stated_by],
            "paths": view.paths,
            "folds": [_fold_data(fold) for fold in view.folds],
            "fold_edges": [vars(link) for link in view.links if not link.stated_by],
            "hidden": sum(len(fold.ids) for fold in view.folds),
        }
    )
