"""Whether a sentence says plainly that a benchmark it refers to is a different thing from its own."""

from kg.resolve.vocabulary import patterns

# Stands for each reference in the sentence.
SLOT = "\ue000"

_PATTERNS = patterns("data/distinctions")
_LONGEST_LEAD = 60


def distinguished(sentence: str) -> set[int]:
    """The numbers, from 0, of the slots that the sentence sets apart."""
    if not _PATTERNS.hints.search(sentence):
        return set()
    gaps = _PATTERNS.remark.sub("", " ".join(sentence.replace("**", "").split())).split(SLOT)
    return _after_a_cue(gaps) | _before_a_verdict(gaps)


def _after_a_cue(gaps: list[str]) -> set[int]:
    found: set[int] = set()
    denying = False
    for index, gap in enumerate(gaps[:-1]):
        # A later gap starts in mid-sentence, where the subject may be the reference before it.
        before, after = (SLOT if index else "") + gap, gaps[index + 1]
        cues = [*_PATTERNS.denial.finditer(before)]
        denying = denying or bool(cues)
        if not (index and _PATTERNS.own_verb.match(gap)):
            cues += _PATTERNS.cue.finditer(before)
        if denying:
            cues += _PATTERNS.further_denial.finditer(before)
        if cues:
            lead = before[max(cue.end() for cue in cues) :]
        elif index - 1 in found and (joint := _PATTERNS.list_joint.match(gap.removeprefix(")"))):
            if _PATTERNS.own_verb.match(after):
                continue
            lead = gap.removeprefix(")")[joint.end() :]
        else:
            continue
        is_about_it = not (_PATTERNS.other_statement.search(lead) or _PATTERNS.qualified.match(after))
        if is_about_it and len(lead) <= _LONGEST_LEAD:
            found.add(index)
    return found


def _before_a_verdict(gaps: list[str]) -> set[int]:
    found: set[int] = set()
    for last, after in enumerate(gaps[1:]):
        sums_up = (match := _PATTERNS.summing_up.search(after)) and match.start() <= _LONGEST_LEAD
        if not (sums_up or _PATTERNS.contrast.match(after) or _PATTERNS.verdict.match(after)):
            continue
        first = last
        while first and _PATTERNS.plain_joint.fullmatch(gaps[first]):
            first -= 1
        # In `the judge of X is a different model`, X is not what is different.
        lead = " ".join(gaps[first].rstrip(" ;:—-").split()[-2:])
        if sums_up or not _PATTERNS.other_statement.search(lead):
            found.update(range(first, last + 1))
    return found
