"""What a clause's licence is said to cover, or failing that, where it was read."""

import re
from typing import Literal, NamedTuple

from kg.resolve.entities import Covers
from kg.resolve.licences.clauses import Clause

Source = Literal["card", "repository", "mirror", "other-work", "paper", "unsaid"]


class Scope(NamedTuple):
    covers: tuple[Covers, ...]
    source: Source


_PAPER = r"(?:paper|article|preprint|manuscript|publication|arxiv|anthology|proceedings)"
_SAYS = (
    r"(?:say|said|state|stating|declare|specif|describe|release|report|give|name|claim|call|list|note"
    r"|mention|licenses)"
)
# Places where a licence is read. Their words say nothing of what it covers.
_CARD = re.compile(
    r"\b(?:data ?set|data)(?:'s)?[ -](?:card|page|tag|metadata|viewer|listing)s?\b|\bcard ?data\b"
    r"|\bdatasheet\b"
    r"|\bcards?\b|\bdataset_infos?\b|\bdatasets/\S+"
)
_HUB = re.compile(r"hugging ?face|\bhf\b|\bhub\b|\bkaggle\b|\bzenodo\b|\bmodelscope\b|\bfigshare\b|\bosf\b")
_PAPER_AS_SOURCE = re.compile(
    rf"\b(?:per|according to|(?:stated|given|declared|specified|described) (?:in|by)|in) (?:the "
    rf"|its )?(?:\w+ )?{_PAPER}(?: paper)?"
    rf"(?!(?:'s)?(?: own)? (?:arxiv|listing|abstract page|page|licen[cs]e\b(?! section| statement)))"
    rf"|\b(?:arxiv )?{_PAPER}(?:'s)?(?: \w+){{0,2}} {_SAYS}\w*(?<!listing)(?<!released)"
    rf"|\b{_PAPER}(?:'s|,)? (?:appendix|section|authors|github|repo\w*|ethics|datasheet|checklist)"
)
_ARXIV_PAGE = re.compile(
    r"\barxiv(?:'s)? (?:listing|abstract|page|licen|record|html|abs\b|submission)|(?:on|per) arxiv"
)
_WORD = re.compile(r"[^\s(),]+")
_PATH = re.compile(
    r"/\w{1,80}[-_]|[-_]\w{1,80}/|https?:|(?<!source)(?<!inspect)(?<!lm)(?<!non)[-_](?:code|data|eval)s?$"
)
_NOT_COVERED = re.compile(
    r"\b(?:not|rather than|excluding|except(?: for)?|as opposed to)\b(?! (?:only|just)\b)[^,)]{0,120}"
)
_DATA = re.compile(
    r"\b(?:data|data ?sets?|database|corpus|corpora|questions?|annotations?|prompts?|problems?|items?"
    r"|examples?"
    r"|materials?|contents?|images?|videos?|audio|texts?|passages?|labels?|translations?|conversations?"
    r"|rubrics?"
    r"|splits?|subsets?|(?:test|dev|validation|training) sets?|non-code|everything|puzzles?|transcripts?"
    r"|recordings?|(?:jsonl?|csv|tsv|parquet) files?"
    r"|(?:benchmark|tasks?)(?! (?:repo|readme|director|folder|github|page|site|website|licen|header|is in"
    r"|lives)))\b"
    r"(?![ -](?:code|scripts?|load\w+|generat\w+|process\w+|pipeline|harness|implementation|software"
    r"|tool\w*)\b)"
)
_CODE = re.compile(
    r"(?<!non-)(?<!papers with )\b(?:code(?:base)?|software|scripts?|implementation|toolkit|tooling|package"
    r"|library(?! of)|framework|baselines?|loader|evaluator|scorer|generator|wrapper"
    r"|pypi|setup\.py|pyproject)\b"
)
_HARNESS = re.compile(r"\b(?:harness|inspect[ _]evals|lm[-_]eval\w*|helm|opencompass(?!/)|lighteval)\b")
_WHAT_CODE_DOES = re.compile(
    r"(?:(?<=code)|(?<=scripts)|(?<=software)) (?:that|which|to|used to) [^,)§]{0,80}"
)
_PAPER_AS_SUBJECT = re.compile(rf"\b{_PAPER}\b(?:'s)?(?: own)?(?: (?:text|content))?")
_MIRROR = re.compile(
    r"\b(?:mirror|re-?upload|re-?host|third-party|unofficial|community upload|cop(?:y|ies)\b|fork)"
)
_OTHER_WORK = re.compile(
    r"\b(?:repackag|derivative (?:data|bench)|successor|follow-up|sibling|unrelated)"
    r"|\b(?:space|website|models?|weights) (?:is|are) (?:under )? ?§"
    r"|§ (?:\(|for )(?:the )?(?:documentation|docs|website|model weights|models?)(?:\)|$)"
)
_REPOSITORY = re.compile(
    r"\b(?:repo|repos|repository|repositories|github|gitlab|readme|licen[cs]e(?:\.\w+| file))\b"
)


def is_about_data(text: str) -> bool:
    return bool(_DATA.search(_CARD.sub(" ", text)))


def _is_about_code(text: str, on_a_card: bool = False) -> bool:
    """A harness stands for its code, unless it only owns or loads a copy of the data."""
    is_a_copy = on_a_card or _HUB.search(text) or _MIRROR.search(text)
    return bool(_CODE.search(text) or (_HARNESS.search(text) and not is_a_copy))


def is_about_another_thing(text: str) -> bool:
    """Whether lower-case text speaks of code, a paper or a copy, and not of the data itself."""
    subject = _PAPER_AS_SUBJECT.search(_PAPER_AS_SOURCE.sub(" ", text)) or _is_about_code(text)
    return bool(_OTHER_WORK.search(text) or (subject and not is_about_data(text)))


def scope_of(clause: Clause) -> Scope:
    text = f"{clause.before} § {clause.after.strip()}".lower()
    return Scope(covered_by(text), source_of(text))


def source_of(text: str) -> Source:
    if _OTHER_WORK.search(text):
        return "other-work"
    if _MIRROR.search(text):
        return "mirror"
    if _CARD.search(text) or _HUB.search(text):
        return "card"
    if _REPOSITORY.search(text):
        return "repository"
    return "paper" if _PAPER_AS_SOURCE.search(text) else "unsaid"


def covered_by(text: str) -> tuple[Covers, ...]:
    """`text` is in lower case, with § for the licence's name."""
    before, mark, after = text.rpartition("§")
    words = before + mark + _NOT_COVERED.sub(" ", after)
    # The words inside a name such as "example/code_eval" cover nothing.
    words = _WORD.sub(lambda word: " " if _PATH.search(word[0]) else word[0], words)
    words, cards = _CARD.subn(" ", _WHAT_CODE_DOES.sub("", words))
    if cards:
        # Beside a dataset's card, the code's repository is a second place where the licence was read.
        words = words.replace("code repo", "repo")
    on_arxiv = bool(_ARXIV_PAGE.search(words))
    words, papers = _PAPER_AS_SUBJECT.subn(" ", _PAPER_AS_SOURCE.sub(" ", words))
    data, code = bool(_DATA.search(words)), _is_about_code(words, cards > 0)
    # Beside other words, "paper" names a second witness more often than a second thing covered.
    paper = (
        (on_arxiv or papers > 0) and not data and not code and source_of(text) not in ("card", "repository")
    )
    found: dict[Covers, bool] = {"data": data, "code": code, "paper": paper}
    return tuple(thing for thing, named in found.items() if named)
