"""Every rule that derives a link: its name, and one sentence that says when it applies.

Each entity carries the rule that gave it, the graph keeps it as `bkg:rule`, and `kg show` prints it.
There is one class for each kind of link, and its rules stand in the order in which they are tried.
`python -m kg.resolve.rules docs/linking.md` rewrites the table in the docs.
"""

import re
import sys
from enum import Enum
from functools import cached_property
from pathlib import Path


class Rule(Enum):
    """A rule's value is its description."""

    @cached_property
    def key(self) -> str:
        """The rule's public name: `PaperRule.ARXIV_ID` is `paper-arxiv-id`."""
        kind = re.sub("(?<=[a-z])(?=[A-Z])", "-", type(self).__name__.removesuffix("Rule"))
        return f"{kind}-{self.name}".lower().replace("_", "-")


class PublisherRule(Rule):
    ACCOUNT = "The statement names an account, as in 'Hugging Face user example42'."
    AUTHOR = "The name is that of one of the record's authors."
    LISTED = "The whole name is in the table of organisations."
    PERSON_NAME = "The name has an initial or a common given or family name, or is introduced as a person's."
    ORGANISATION_NAME = "The name has a word such as University, Institute, Lab or Inc."
    POSITION = "The name stands alone in a list of publishers, or after a word such as 'by' or 'with'."
    NAMESAKE = "A place after a listed university's name shows that another institution is meant."


class NoPublisherRule(Rule):
    CITATION = "A family name in a citation is no publisher."
    REMARK = "A name that a remark only speaks of is no publisher."
    PLATFORM = "A platform that holds the files is no publisher."
    PLACE = "A place or a language is no publisher."
    OWN_BENCHMARK = "The benchmark itself is no publisher."
    WORK = "A benchmark, a harness or a conference is no publisher."
    PROJECT = "A project is no publisher, unless the table of organisations lists it."
    UNRECOGNISED = "No rule recognises an organisation or a person in these words."


class RoleRule(Rule):
    STATED = "Words beside the name state its role."
    SOLE_PUBLISHER = "The only publisher is the creator, although the words call it a collaborator."


class ParentRule(Rule):
    LISTED = "The table of organisations gives this parent for the whole name."
    IN_NAME = "The name holds a university's or company's full name and a unit's, or calls itself its team."
    BESIDE = (
        "The statement names a lab or department, and directly beside it the one body that it belongs to."
    )


class IdentifierRule(Rule):
    LISTED = "The table of organisations gives these ROR and Wikidata ids for the whole name."


class LicenceRule(Rule):
    NO_LICENCE = "The statement gives the data no licence, or one only for the code, the paper or a source."
    UNLISTED = "The data's terms are not a licence of the SPDX list, with its version."
    CONFLICT = "Different places give different licences for the same data."
    PARTS = "The parts of the data have different licences or terms, or the licence covers only a part."
    ADDED_TERMS = "The licence comes with changes or further terms."
    DOUBT = "The statement doubts that the licence is the data's."
    UNCLEAR = "Words that are not understood leave open what the licence covers."
    WORDS_LEFT_OVER = "One licence covers the data, but the statement has further words that need reading."
    UNDERSTOOD = "One licence covers the data, and every word of the statement is understood."
    NAMED = "The statement names the licence."


class TaskRule(Rule):
    LEADS_FIELD = "The name opens a clause of the harness's own field."
    PART_OF_GROUP = "The harness has it in a group that the record names."
    BIG_BENCH = "It is the BIG-bench task that has the benchmark's name, or lm-eval's form of that task."
    LABEL = "A clause says only that the harness runs this name, and nothing before it casts doubt on that."
    BENCHMARK_NAME = "The harness has it, and it holds the benchmark's name or that of a task already found."
    PARAMETER = "The harness has it, and the record gives the benchmark's name as its parameter."
    SAME_DATA = "The harness has it, and it loads the benchmark's dataset."
    ANNOUNCED = "The harness has it, and a word such as task or variant announces it for that harness."
    NOT_IN_SNAPSHOT = (
        "The harness's snapshot lacks it, but the record clearly gives it as a task of this benchmark."
    )
    NAMED = "The task is given by its name alone, with no text around it to read."


class CommandRule(Rule):
    SELECTS_PART = "A parameter chooses a subject, a language or other items, so the command runs a part."
    OTHER_SETTING = "A parameter of unknown effect is set or left open, so the command runs a variant."
    SAME_NAME = "The task, with its parameters, is named like the benchmark, so the command runs the whole."
    WIDER = "The task is named like the benchmark's family or parent, so the command runs a variant."
    MEMBER = "The task is one member of the benchmark's group, so the command runs a part."
    ONE_SUBSET = "The task is named for the one subset of the dataset that it loads, so it runs a part."
    SIDE_TASK = "The task stands beside the benchmark's main task, so the command runs a variant."
    ONLY_TASK = "The record gives just this task or group for the harness, so the command runs the whole."
    SAME_DATA = "The task is one of several ways to run the same data, so the command runs the whole."
    ONE_OF_SEVERAL = "The task is one of several that may load different items, so the command runs a part."
    GROUP_OF_PARTS = "The record names parts, and the harness's group of the benchmark's name runs the whole."


class SuggestionRule(Rule):
    SAME_DATA = "The task loads its data from the record's dataset location."
    OTHER_DATA = "The record names the task, but the task loads none of the record's data."


class LocationRule(Rule):
    HUGGING_FACE = "The address is in a Hugging Face dataset, which is taken under its current name."
    GITHUB = "The address is in a GitHub repository."
    WEB = "The address is any other web page that is no paper."


class PaperRule(Rule):
    ARXIV_ID = "The text holds an arXiv id, bare or in an address or a DOI."
    ACL_ID = "The text holds an ACL Anthology id, in an address or a DOI."
    DOI = "The text holds a DOI, bare or in a publisher's address."
    OPENREVIEW_ID = "The address holds an OpenReview id."
    TITLED_PAGE = "Any other web page identifies a paper together with the paper's title."
    BOTH_IDS = "Another record gives this id and a second one for its paper, so the two are one paper."
    SAME_TITLE = "Another record's paper has the same title and another kind of id, so the two are one paper."


class SameAsRule(Rule):
    STATED = "The record lists the address under same_as; a Wikidata item or a DOI gets its usual IRI."


class TopicRule(Rule):
    STATED = "The record lists the topic under its domains or refinements."


class LanguageRule(Rule):
    NATURAL = "The entry is the name or the code of a natural language."
    PROGRAMMING = "The entry is the name of a programming language."


class ConceptRule(Rule):
    WITH_PARAMETER = "The name is a known measure with a parameter, such as pass@1 or ROUGE-2."
    LISTED = "The name is a spelling in the table of metrics, units and modalities."
    OWN_WORDS = "The name is short and not listed, so its own words name the metric, unit or modality."


class MentionRule(Rule):
    DISTINCT = "The sentence that refers to the benchmark says that it is a different one."
    LINK = "The body has a Markdown link to the benchmark's file."
    ID = "The body has the id of a record in backticks."


class DuplicateRule(Rule):
    NAME_AND_SOURCE = "Two records have the same name, and share a dataset, a paper or a repository."
    NAME = "Two records have the same name, and neither paper nor dataset tells them apart."
    ALIAS_AND_SOURCE = (
        "One record goes by the other's name, and they share a dataset, a paper or a repository."
    )


class CorrectionRule(Rule):
    BY_MAINTAINER = "The catalogue's corrections file sets this link."


def all_rules() -> list[Rule]:
    return [rule for kind in Rule.__subclasses__() for rule in kind]


def with_rule_table(page: str) -> str:
    """A page of the docs, with the current table between its two marks."""
    start, end = "<!-- rules -->", "<!-- end of rules -->"
    rows = "".join(f"| `{rule.key}` | {rule.value} |\n" for rule in all_rules())
    table = f"| Rule | When it applies |\n|---|---|\n{rows}"
    return f"{page.partition(start)[0]}{start}\n\n{table}\n{end}{page.partition(end)[2]}"


if __name__ == "__main__":
    docs = Path(sys.argv[1])
    docs.write_text(with_rule_table(docs.read_text("utf-8")), "utf-8")
