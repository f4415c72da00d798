"""Whether a sentence says plainly that a benchmark it refers to is a different thing from its own."""

import re

# Stands for each reference in the sentence.
SLOT = "\ue000"

# Most sentences have none of these, and need no closer look.
_HINTS = re.compile(r"[Nn](?:o[tr ]|['’]t|ever|either)|ifferent|eparate|istinct|nrelated|other |onfus")
_REMARK = re.compile(rf" ?\([^(){SLOT}]*\)")
_NEGATION = r"(?:not|never|n['’]t|no)"
_ITSELF = (
    r"(?:\b(?i:it|this|these|this \w+)"
    r"|(?:^|[;:] )(?!The |Its |A |An |That |There )(?:[A-Z`][^ ]* ){0,3}[A-Z`][^ ]*)"
)
# What `not` denies must be a name, as in `not the older X`; `not counted toward X` says something else.
_A_NAME = r"(?=$|the |this repository|[A-Z0-9`]|\w+[-_]\w+ $)"
# Words after which the references are other things.
_DENIAL = re.compile(
    rf"{_ITSELF}(?: is| are|['’]s)(?: also| likewise| therefore)?(?: not|n['’]t| neither) "
    rf"{_A_NAME}"
    rf"|^(?:[-*] )?(?:Not|Nor is (?:it|this)) {_A_NAME}"
)
_CUE = re.compile(
    rf"{_NEGATION} (?:to )?(?:be )?(?:confus|conflat|mistak|fold|merg|mix)\w*(?: [^ {SLOT}]+){{0,5}}?"
    r" (?:with|into|for) "
    r"|(?:easily|often|sometimes) confused with "
    rf"|{_NEGATION} (?:the same(?: [\w-]+){{0,2}} as|an? (?:alias|duplicate|synonym) (?:of|for)|related to) "
    r"|(?<!not )(?<!no )\b(?:distinct|(?:different|separate|distinct) (?:benchmark|dataset|task|evaluation"
    r"|measurement|thing|suite|project|test)s?|(?<=is )(?:different|separate)) from "
    r"|(?<!not )\bunrelated to |\bno (?:relation|connection) (?:to|with) |\bnothing to do with "
    r"|\b(?:the|an|two|three) unrelated ",
    re.IGNORECASE,
)
_FURTHER_DENIAL = re.compile(rf"(?:(?:,? and|,|;) not |,? nor (?:is it )?){_A_NAME}")
# A word that makes the reference part of some other statement: `not in X`, `not Y, which replaced X`.
_OTHER_STATEMENT = re.compile(
    r"[;:]| -- |—|\b(?:in|of|on|to|from|with|by|as|at|for|than|into|under|like|unlike|via|within|inside|among"
    r"|about|against|towards?|before|after|beside|alongside|behind|over|between|without|only"
    r"|but|which|that|whose|where|while|because|though|although|since|so|see|it|its|they|is|are|was|were"
    r"|has|have|uses?|using|yet|replacing|extending|predecessor|successor|parent)\b"
)
_LIST_JOINT = re.compile(r"(?: [\w-]+){0,2}?(?:,|,? (?:and|or|nor)| ?/)(?= |$)")
_PLAIN_JOINT = re.compile(r"(?:,|,? (?:and|or)| ?/)(?: the)? ?| \(")
_QUALIFIED = re.compile(r"['’]s\b|-\w| only\b| (?:subset|split|variant|successor|predecessor)\b")
_OWN_VERB = re.compile(r"\)?(?: (?:is|are|was|were|has|have|remains|uses|covers)\b)")
# Words before which the references are other things.
_VERDICT = re.compile(
    r"\)?(?: [\w-]+){0,4}?(?:,[^,;]{1,80},)?(?: but it|, which)? (?:is|are) (?:an? |two |both |also )?"
    r"(?:entirely |completely |wholly )?(?:different|separate|distinct|unrelated|other)\b"
    r"(?! (?:pages?|records?|ids?|names?|spellings?|keys?|entry|entries|from|to|only|in)\b)"
)
_CONTRAST = re.compile(r"\)? (?:is|are) [^;]{1,200}, not this\b(?! (?:page|record|id|repository)['’]s)")
_SUMMING_UP = re.compile(
    r"; (?:those|these|they|both|that) (?:is|are) (?:an? )?(?:other|different|separate|unrelated|distinct) "
    r"(?:dataset|benchmark|task|evaluation|thing|suite|test)"
)
_LONGEST_LEAD = 60


def distinguished(sentence: str) -> set[int]:
    """The numbers, from 0, of the slots that the sentence sets apart."""
    if not _HINTS.search(sentence):
        return set()
    gaps = _REMARK.sub("", " ".join(sentence.replace("**", "").split())).split(SLOT)
    return _after_a_cue(gaps) | _before_a_verdict(gaps)


def _after_a_cue(gaps: list[str]) -> set[int]:
    found: set[int] = set()
    denying = False
    for index, gap in enumerate(gaps[:-1]):
        # A later gap starts in mid-sentence, where the subject may be the reference before it.
        before, after = (SLOT if index else "") + gap, gaps[index + 1]
        cues = [*_DENIAL.finditer(before)]
        denying = denying or bool(cues)
        if not (index and _OWN_VERB.match(gap)):
            cues += _CUE.finditer(before)
        if denying:
            cues += _FURTHER_DENIAL.finditer(before)
        if cues:
            lead = before[max(cue.end() for cue in cues) :]
        elif index - 1 in found and (joint := _LIST_JOINT.match(gap.removeprefix(")"))):
            if _OWN_VERB.match(after):
                continue
            lead = gap.removeprefix(")")[joint.end() :]
        else:
            continue
        if len(lead) <= _LONGEST_LEAD and not _OTHER_STATEMENT.search(lead) and not _QUALIFIED.match(after):
            found.add(index)
    return found


def _before_a_verdict(gaps: list[str]) -> set[int]:
    found: set[int] = set()
    for last, after in enumerate(gaps[1:]):
        sums_up = (match := _SUMMING_UP.search(after)) and match.start() <= _LONGEST_LEAD
        if not (sums_up or _CONTRAST.match(after) or _VERDICT.match(after)):
            continue
        first = last
        while first and _PLAIN_JOINT.fullmatch(gaps[first]):
            first -= 1
        # In `the judge of X is a different model`, X is not what is different.
        if sums_up or not _OTHER_STATEMENT.search(" ".join(gaps[first].rstrip(" ;:—-").split()[-2:])):
            found.update(range(first, last + 1))
    return found
