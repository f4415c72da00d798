"""The sentences of a record's harness text that are shown with a command, such as a warning about a split.

They are quoted and never interpreted, so a sentence is shown whenever it may be about the task.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from kg.records.models import Page
from kg.resolve.entities import TaskClaim
from kg.resolve.tasks.wording import PATTERNS
from kg.resolve.vocabulary import table

_MOST_FOR_A_COMMAND = 4
_LONGEST_REMARK = 600
_LONGEST_TEXT = 20_000
# With fewer words than this beside its task names, a harness's own field is only a list.
_FEWEST_WORDS = 3
_WORD = re.compile(r"\w+(?:-\w+)*")


def _sentences(text: str | None) -> list[str]:
    return list(filter(None, PATTERNS.sentence_end.split(" ".join((text or "")[:_LONGEST_TEXT].split()))))


class Remarks:
    def __init__(self, page: Page, claims: Sequence[TaskClaim]) -> None:
        self._by_harness: dict[str, list[str]] = defaultdict(list)
        self._by_task: dict[str, list[str]] = defaultdict(list)
        tasks = {claim.name for claim in claims}
        for key in dict.fromkeys(claim.harness.key for claim in claims):
            text = " ".join(_sentences(getattr(page.harness, key, None)))
            prose = [word for word in text.split() if tasks.isdisjoint(_WORD.findall(word))]
            if len(prose) >= _FEWEST_WORDS or PATTERNS.warns.search(" ".join(prose)):
                self._by_harness[key].append(text)
        # A task that is named like its benchmark is not what every sentence with that word is about.
        tasks -= {page.id, page.name}
        lists: list[list[str]] = []
        for sentence in _sentences(page.harness.other):
            harnesses = table("tasks/shapes")["harnesses"].items()
            named = [self._by_harness[key] for key, name in harnesses if re.search(name, sentence)]
            named = named or [self._by_task[task] for task in tasks.intersection(_WORD.findall(sentence))]
            lists = named or (lists if PATTERNS.continues.match(sentence) else [])
            # A warning that names no harness or task may be about any of them.
            for remarks in lists or ([self._by_harness[""]] if PATTERNS.warns.search(sentence) else []):
                remarks.append(sentence)

    def about(self, claims: Sequence[TaskClaim]) -> tuple[str, ...]:
        found = [self._by_task[claim.name] for claim in claims]
        found += [self._by_harness[key] for key in (*(claim.harness.key for claim in claims), "")]
        remarks = dict.fromkeys(remark for some in found for remark in some[:_MOST_FOR_A_COMMAND])
        shown = list(remarks)[:_MOST_FOR_A_COMMAND]
        return tuple(remark[:_LONGEST_REMARK] + "…" * (len(remark) > _LONGEST_REMARK) for remark in shown)
