"""What linking concludes. These types are all that the mapping knows of the resolvers.

A `key` is an entity's identity: equal keys are one node. It depends on the text and the tables alone,
never on which other records there are. `evidence` is the words of the record that a link rests on,
and `rule` is the rule that gave it.
"""

from dataclasses import dataclass, field
from typing import Literal

from kg.findings import Note
from kg.harnesses.commands import Invocation
from kg.resolve.rules import ConceptRule, LanguageRule, LicenceRule, MentionRule, ParentRule, Rule, TaskRule

Role = Literal["creator", "host", "maintainer", "wrapper", "collaborator"]
Covers = Literal["data", "code", "paper"]
LicenceStatus = Literal["plain", "mixed", "modified", "conflicting", "custom", "unstated"]
CommercialUse = Literal["allowed", "forbidden", "needs-reading"]
Check = Literal["confirmed", "missing", "unknown"]
Scope = Literal["whole", "variant", "part"]
TaskKind = Literal["task", "group", "tag"]
LocationKind = Literal["huggingface", "github", "web"]


@dataclass(frozen=True, slots=True)
class Agent:
    """An organisation or a person that publishes. A `listed` one has its name from a table of bodies."""

    key: str
    name: str
    kind: Literal["organization", "person"] = "organization"
    listed: bool = False
    other_names: tuple[str, ...] = ()
    parent: "Agent | None" = None
    ror: str | None = None
    wikidata: str | None = None
    parent_rule: Rule = ParentRule.BESIDE


@dataclass(frozen=True, slots=True)
class Attribution:
    agent: Agent
    role: Role
    evidence: str
    rule: Rule
    # None for a creator whose role the statement leaves unsaid.
    role_rule: Rule | None = None


@dataclass(frozen=True, slots=True)
class Author:
    """The person whom the entry at `position` (from 1) of `publisher.authors` names."""

    position: int
    name: str


@dataclass(frozen=True, slots=True)
class LicenceGrant:
    """An SPDX licence that a statement names. `covers` is empty where the statement leaves that open."""

    spdx: str
    covers: tuple[Covers, ...]
    evidence: str
    rule: Rule = LicenceRule.NAMED


@dataclass(frozen=True, slots=True)
class Licensing:
    """`status` and `commercial_use` are about the data. `spdx` is set only if the status is `plain`."""

    status: LicenceStatus = "unstated"
    commercial_use: CommercialUse = "needs-reading"
    spdx: str | None = None
    grants: tuple[LicenceGrant, ...] = ()
    # The rule that gave the verdict. None where the record says nothing of a licence.
    rule: Rule | None = None
    # The runs of words in the statement that are not understood. With any, use is never `allowed`.
    unread: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Location:
    """A place that holds data or code, such as `huggingface/cais/mmlu`. `url` is its one outside IRI."""

    key: str
    kind: LocationKind
    name: str
    url: str
    rule: Rule
    inside: "Location | None" = None


@dataclass(frozen=True, slots=True)
class Paper:
    """A paper with an identity outside the record, such as `arxiv-2009.03300`."""

    key: str
    url: str
    rule: Rule
    arxiv: str | None = None
    doi: str | None = None


@dataclass(frozen=True, slots=True)
class Citation:
    """How one record names its paper. `title` is folded, and `other_key` is that of a second id, if any."""

    paper: Paper
    title: str = ""
    other_key: str | None = None


@dataclass(frozen=True, slots=True)
class Concept:
    """A unit, modality, metric or programming language. Its label follows from its key."""

    key: str
    label: str
    rule: Rule = ConceptRule.LISTED


@dataclass(frozen=True, slots=True)
class Language:
    """A natural language: its BCP 47 code, English name and Library of Congress IRI."""

    code: str
    label: str
    iri: str
    rule: Rule = LanguageRule.NATURAL


@dataclass(frozen=True, slots=True)
class Harness:
    key: str
    name: str
    version: str | None
    url: str
    # What the words in capitals stand for in its commands.
    usage: str = ""


@dataclass(frozen=True, slots=True)
class Task:
    """A name that a harness can load. `groups` and the two fields after it name tasks of the same harness."""

    harness: Harness
    name: str
    kind: TaskKind
    command: str
    datasets: tuple[Location, ...] = ()
    groups: tuple[str, ...] = ()
    adapted_from: tuple[str, ...] = ()
    superseded_by: tuple[str, ...] = ()
    command_notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class TaskClaim:
    """A task that a record names as present. A confirmed one has its `task`, and `commands` that run it.

    `name` has no parameters; the commands keep those that the record gives.
    """

    harness: Harness
    name: str
    check: Check
    pointer: str
    evidence: str
    task: Task | None = None
    invocations: tuple[Invocation, ...] = ()
    near_matches: tuple[str, ...] = ()
    rule: Rule = TaskRule.NAMED
    # Why the harness cannot load a task that it has a file for. Such a claim is `missing`.
    problem: str = ""

    @property
    def commands(self) -> tuple[str, ...]:
        return tuple(invocation.line for invocation in self.invocations)


@dataclass(frozen=True, slots=True)
class Command:
    """One way to run a benchmark. `rank` counts from 1, and `rule` decided its `scope`.

    `task` is what it selects, with any HELM parameters. `remarks` are the record's sentences about it.
    """

    rank: int
    harness: Harness
    task: str
    invocation: Invocation
    scope: Scope
    rule: Rule
    claims: tuple[TaskClaim, ...]
    remarks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Mention:
    """A benchmark that a body refers to. One that is not `linked` counts only if it has a record."""

    target: str
    evidence: str
    linked: bool
    distinct: bool

    @property
    def rule(self) -> Rule:
        return MentionRule.DISTINCT if self.distinct else MentionRule.LINK if self.linked else MentionRule.ID


@dataclass(slots=True)
class RecordLinks:
    """All that follows from one record and the tables, after the maintainer's corrections."""

    attributions: tuple[Attribution, ...] = ()
    authors: tuple[Author, ...] = ()
    licensing: Licensing = field(default_factory=Licensing)
    location: Location | None = None
    repository: Location | None = None
    source_datasets: tuple[Location, ...] = ()
    same_as: tuple[str, ...] = ()
    paper: Paper | None = None
    citation: Citation | None = None
    languages: tuple[Language, ...] = ()
    programming_languages: tuple[Concept, ...] = ()
    modalities: tuple[Concept, ...] = ()
    measures: tuple[Concept, ...] = ()
    # Keyed by the text as stated: every unit in the record, and every `provider` of a result.
    units: dict[str, Concept] = field(default_factory=dict)
    providers: dict[str, Agent] = field(default_factory=dict)
    claims: tuple[TaskClaim, ...] = ()
    commands: tuple[Command, ...] = ()
    suggested_tasks: tuple[Task, ...] = ()
    # Confirmed tasks that load none of the data that the record points to.
    tasks_with_other_data: tuple[Task, ...] = ()
    mentions: tuple[Mention, ...] = ()
    # The names of the links that a maintainer has set by hand, such as `publishers`.
    corrected: tuple[str, ...] = ()
    correction_reason: str | None = None
    notes: list[Note] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Duplicate:
    """Two records that are likely one benchmark. `first` sorts before `second`."""

    first: str
    second: str
    reason: str
    rule: Rule
