"""The named rules of `data/rules.toml`, by the kind of link that they derive.

Each entity carries the rule that gave it, the graph keeps it as `bkg:rule`, and `kg show` prints it.
`python -m kg.resolve.rules docs/linking.md` rewrites the table in the docs.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from kg.resolve.vocabulary import Section, table


@dataclass(frozen=True, slots=True)
class Rule:
    """`key` is the rule's public name, and `value` the sentence that says when it applies."""

    key: str
    value: str = field(compare=False, repr=False)


class Rules(Section[Rule]):
    """The rules of one kind, in order. `PaperRule.ARXIV_ID` has the key `paper-arxiv-id`."""

    def __init__(self, kind: str) -> None:
        sentences = table("data/rules")[kind]
        self._named = {name: Rule(f"{kind}-{name}", sentence) for name, sentence in sentences.items()}
        super().__init__(lambda name: self._named[name.lower().replace("_", "-")])

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._named.values())


PublisherRule = Rules("publisher")
NoPublisherRule = Rules("no-publisher")
RoleRule = Rules("role")
ParentRule = Rules("parent")
IdentifierRule = Rules("identifier")
LicenceRule = Rules("licence")
TaskRule = Rules("task")
CommandRule = Rules("command")
SuggestionRule = Rules("suggestion")
LocationRule = Rules("location")
PaperRule = Rules("paper")
SameAsRule = Rules("same-as")
TopicRule = Rules("topic")
LanguageRule = Rules("language")
ConceptRule = Rules("concept")
MentionRule = Rules("mention")
DuplicateRule = Rules("duplicate")
CorrectionRule = Rules("correction")


def all_rules() -> list[Rule]:
    return [rule for kind in table("data/rules") for rule in Rules(kind)]


def with_rule_table(page: str) -> str:
    """A page of the docs, with the current table between its two marks."""
    start, end = "<!-- rules -->", "<!-- end of rules -->"
    rows = "".join(f"| `{rule.key}` | {rule.value} |\n" for rule in all_rules())
    listing = f"| Rule | When it applies |\n|---|---|\n{rows}"
    return f"{page.partition(start)[0]}{start}\n\n{listing}\n{end}{page.partition(end)[2]}"


if __name__ == "__main__":
    docs = Path(sys.argv[1])
    docs.write_text(with_rule_table(docs.read_text("utf-8")), "utf-8")
