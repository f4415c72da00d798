"""The ordered rules that decide whether a name is a publisher. The first rule that applies decides."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from kg.resolve.agents import words
from kg.resolve.agents.names import PATTERNS, Name, opens_a_credit
from kg.resolve.agents.roles import role_after
from kg.resolve.agents.table import Table, person
from kg.resolve.agents.words import fold, is_a, plain, without_works
from kg.resolve.entities import Agent
from kg.resolve.rules import NoPublisherRule, PublisherRule, Rule


class Context(NamedTuple):
    """What a name is read against. `people` are the record's authors, and `own_names` the benchmark's names.

    A bracket after an organisation is a `remark`, where a name needs more evidence.
    Any other bracket lists `members`.
    """

    table: Table
    people: tuple[str, ...] = ()
    own_names: frozenset[str] = frozenset()
    bracket: Literal["members", "remark"] | None = None

    def is_author(self, name: str) -> bool:
        """Middle names make no difference."""
        parts = plain(name).split()
        return any(parts[:1] + parts[-1:] == a[:1] + a[-1:] for a in map(str.split, map(plain, self.people)))

    def is_surname(self, name: str) -> bool:
        return any(plain(author).endswith(f" {plain(name)}") for author in self.people)

    def listed(self, name: str) -> Agent | None:
        return self.table.find(name) or self.table.find(without_works(name))


def _is_prose_in_a_remark(name: Name, context: Context) -> bool:
    has_a_role = opens_a_credit(name.word_before) and role_after(name) and context.listed(name.text)
    return context.bracket == "remark" and (name.text.islower() or not (name.stands_alone or has_a_role))


def _is_account(name: Name, context: Context) -> bool:
    return context.bracket != "remark" and bool(PATTERNS.account.fullmatch(name.text))


def _is_author(name: Name, context: Context) -> bool:
    return context.bracket != "remark" and context.is_author(name.text)


def _is_citation(name: Name, context: Context) -> bool:
    last, listed = name.members[-1], context.listed(name.text)
    if " " in name.text or name.text.isupper() or (listed and not context.bracket):
        return False
    return last.word_after == "et" or (last.remark.isdigit() and not listed) or context.is_surname(name.text)


def _is_description(name: Name, context: Context) -> bool:
    """As in "a Stanford researcher", but not "a Stanford team" or "a Google-led effort"."""
    is_a_group = name.text.endswith("-led") or name.word_after in ("team", "group", "lab")
    return name.word_before in ("a", "an") and not is_a_group


def _is_platform(name: Name, context: Context) -> bool:
    """Hugging Face and Kaggle also publish, so they count where they are credited like any organisation."""
    if not is_a(plain(name.text), "platforms"):
        return is_a(plain(name.text), "sites")
    if is_a(name.members[0].word_before, "before_a_platform") or not opens_a_credit(name.word_before):
        return True
    if context.bracket == "remark":
        return not _is_among_bodies(name, context)
    is_its_staff = any(is_a(token.text, "staff") for token in name.after[:2])
    return not is_its_staff and (not name.stands_alone or name.word_after.startswith("org"))


def _is_place(name: Name, context: Context) -> bool:
    """A town that also names a university is the town in an address: "Cambridge, UK"."""
    following = name.following
    has_a_region = following and following.joint == "," and is_a(words.place(following.text) or "", "regions")
    is_an_address = has_a_region or name.word_before in ("in", "on") or not context.listed(name.text)
    return bool(words.place(name.text) and is_an_address) or is_a(fold(name.text), "languages")


def _is_listed(name: Name, context: Context) -> bool:
    return bool(context.listed(name.text))


def _is_own_benchmark(name: Name, context: Context) -> bool:
    """With a capital, as in "Example Team", the name is that of the group behind the benchmark."""
    bare = without_works(name.text.removesuffix(" team").removesuffix(" Project"))
    return not context.own_names.isdisjoint(map(squeezed, (name.text, bare)))


def _is_project(name: Name, context: Context) -> bool:
    ends = (*plain(name.text).split()[:1], *plain(name.text).split()[-1:], name.word_after)
    is_a_means = name.word_before in ("via", "through", "within") and not words.is_organisation(name.text)
    return not words.is_university(name.text) and ("project" in ends or ends[-1] == "platform" or is_a_means)


def _is_work(name: Name, context: Context) -> bool:
    bare = without_works(name.text)
    is_shortened = bare != name.text and not name.text.endswith(("Community", "Collaboration"))
    has_a_name = words.is_organisation(bare) or words.is_person(bare)
    return bool(not bare or PATTERNS.benchmark_ending.search(name.text) or (is_shortened and not has_a_name))


def _is_person(name: Name, context: Context) -> bool:
    if context.bracket == "remark" or not words.could_be_a_person(name.text) or name.word_after == "'s":
        return False
    is_introduced = is_a(name.word_before, "before_a_person") or name.word_after == "et"
    # In "Person, Employer" and "Person (Employer) and Company", the last name is no person's.
    peers = [other.text for other in name.members if bool(other.bracket) == bool(name.bracket)]
    peers = [name.text] if name.joint == "," and not name.after else peers
    is_among_people = any(context.is_author(peer) or words.is_person(peer) for peer in peers)
    return is_introduced or is_among_people or bool(PATTERNS.unaffiliated.match(name.remark))


def _has_an_organisations_name(name: Name, context: Context) -> bool:
    text = without_works(name.text)
    if words.is_university(text) and " " in text:
        return True
    if context.bracket == "remark":
        return words.is_organisation(text) and not words.is_generic(text) and _is_among_bodies(name, context)
    is_a_name = words.is_organisation(text) and not _is_vague(text)
    return is_a_name or (name.stands_alone and context.table.starts_like_a_unit(text))


def _is_vague(text: str) -> bool:
    """As with "Research" and "Industry Partners"."""
    *others, last = text.split() or [""]
    return (words.is_common(text) and is_a(plain(last), "nobody")) if others else words.is_generic(text)


def _stands_as_a_publisher(name: Name, context: Context) -> bool:
    text, previous = name.text, name.previous
    is_no_name = len(text) < 2 or _is_vague(text) or is_a(plain(text), "prose", "nobody")
    if is_no_name or context.bracket == "remark":
        return False
    may_be_a_person = context.bracket == "members" or name.joint.endswith("led by")
    if may_be_a_person and (words.could_be_a_person(text) or is_a(plain(text), "family_names")):
        return False
    if previous and name.joint == "/" and previous.end + 1 == name.start:
        return False  # The second half of "Mila/McGill" or "UPV/EHU" may be anything.
    # A list would have ended with "and", so the end of "Example University, Word" is likely a town.
    is_the_end = name.word_after in ("", "(") or (name.following and words.place(name.following.text))
    follows_a_university = name.joint == "," and previous and words.is_university(previous.text)
    if text.istitle() and is_the_end and follows_a_university and name.members[0] is previous:
        return False
    is_cited = name.members[-1].word_after == "et"
    return name.stands_alone and opens_a_credit(name.members[0].word_before) and not is_cited


def _is_among_bodies(name: Name, context: Context) -> bool:
    """Whether its list starts or ends with another name that is plainly an organisation's."""
    ends = (other.text for other in (name.members[0], name.members[-1]) if other is not name)
    bodies = (end for end in ends if context.table.find(end) or words.is_university(end))
    return any(not is_a(plain(body), "platforms") for body in bodies)


_RULES: tuple[tuple[Rule, Callable[[Name, Context], bool]], ...] = (
    (PublisherRule.ACCOUNT, _is_account),
    (PublisherRule.AUTHOR, _is_author),
    (NoPublisherRule.CITATION, _is_citation),
    (NoPublisherRule.REMARK, _is_prose_in_a_remark),
    (NoPublisherRule.REMARK, _is_description),
    (NoPublisherRule.PLATFORM, _is_platform),
    (NoPublisherRule.PLACE, _is_place),
    (PublisherRule.LISTED, _is_listed),
    (NoPublisherRule.OWN_BENCHMARK, _is_own_benchmark),
    (NoPublisherRule.WORK, _is_work),
    (NoPublisherRule.PROJECT, _is_project),
    (PublisherRule.PERSON_NAME, _is_person),
    (PublisherRule.ORGANISATION_NAME, _has_an_organisations_name),
    (PublisherRule.POSITION, _stands_as_a_publisher),
)


def recognise(name: Name, context: Context) -> tuple[Rule, Agent | None]:
    """The rule that decides a name, and the agent if it is a publisher."""
    table, text = context.table, name.text
    if name.members[0].joint.endswith("universities of"):
        return PublisherRule.ORGANISATION_NAME, table.organisation(f"University of {text}")
    rule = next((rule for rule, applies in _RULES if applies(name, context)), NoPublisherRule.UNRECOGNISED)
    if rule == PublisherRule.ACCOUNT and (account := PATTERNS.account.fullmatch(text)):
        is_a_body = account["kind"].startswith("org") or table.find(account["handle"])
        return rule, table.organisation(account["handle"]) if is_a_body else person(account["handle"])
    if rule in (PublisherRule.AUTHOR, PublisherRule.PERSON_NAME):
        return rule, person(text)
    if rule in NoPublisherRule:
        return rule, None
    whole = text if rule == PublisherRule.POSITION else without_works(text)
    return rule, context.listed(text) or table.organisation(whole)


def deserves_a_finding(name: Name, rule: Rule, context: Context) -> bool:
    """Whether a reader might have expected the name among the publishers, unlike a harmless remark."""
    text, is_open = name.text, context.bracket is None
    if rule in (NoPublisherRule.CITATION, NoPublisherRule.WORK) or words.is_common(text) or text.islower():
        return False
    if rule in (NoPublisherRule.PLATFORM, NoPublisherRule.PROJECT):
        return is_open and (not name.word_after.isalpha() or is_a(name.word_after, "after_a_credit"))
    if rule in (NoPublisherRule.PLACE, NoPublisherRule.OWN_BENCHMARK):
        is_an_address = words.place(text) and name.joint in (",", "-", "in")
        return is_open and name.stands_alone and not (is_an_address or is_a(fold(text), "languages"))
    if context.bracket != "remark":
        is_credited = name.stands_alone or name.word_before == "by"
        return is_credited or words.is_organisation(text) or _is_listed(name, context)
    # A lone acronym is another name, and a team is mostly named after a product.
    is_an_acronym = text.isupper() and without_works(text) and (name.previous or name.following)
    is_a_body = words.has_a(text, "university", "unit", "body") and not text.lower().endswith("team")
    is_known = _is_listed(name, context) and not is_a(plain(text), "platforms") and name.word_after != "'s"
    return bool(is_a_body or is_known or (is_an_acronym and name.stands_alone))


def squeezed(name: str) -> str:
    return plain(name).replace(" ", "")
