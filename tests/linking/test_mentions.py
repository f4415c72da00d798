import pytest

from kg.resolve.mentions import mentions_of


def distinct(sentence):
    body = sentence.replace("X", "[One](one.md)").replace("Y", "`two`")
    return " ".join(mention.target for mention in mentions_of("own", body) if mention.distinct)


@pytest.mark.parametrize(
    "sentence",
    [
        "This is not X and not Y.",
        "It is also not the older X, or the clinical tasks Y.",
        "Demo-QA is neither X nor Y.",
        "Do not confuse it with X (a puzzle set) or\nY.",
        "Do not fold this id into X or Y.",
        "Not to be confused with X or Y.",
        "It is distinct from X and unrelated to Y.",
        "The harness also has X and Y; those are other datasets.",
        "X and Y are different benchmarks.",
        "X is a translation, not this set. Not an alias of Y.",
    ],
)
def test_plain_denials_are_distinct(sentence):
    assert distinct(sentence) == "one two"


@pytest.mark.parametrize(
    "sentence",
    [
        "Part of the X family.",
        "It is not in X.",
        "It is not a subset of X.",
        "It is not comparable with X.",
        "It is not X's successor.",
        "It is not only X in translation.",
        "X is not saturated.",
        "X is not Y.",
        "X is distinct from Y.",
        "It is no different from X.",
        "It is different from X only in its prompt.",
        "The judge of X is a different model.",
        "X is a separate page.",
        "This is not new. X came first.",
        "It is not hard, unlike X.",
        "If the answer is wrong, it is not counted toward X.",
    ],
)
def test_other_sentences_are_not(sentence):
    assert distinct(sentence) == ""


@pytest.mark.parametrize(
    "sentence",
    ["This is not X, which replaced Y.", "This is not X, and Y is its parent.", "It is not X but Y."],
)
def test_a_denial_ends_with_its_clause(sentence):
    assert distinct(sentence) == "one"


def test_one_mention_a_target_with_its_sentence():
    body = """## Lineage
See `one` and [itself](own.md). It follows [One](./one.md#notes), e.g. in size. Also `two`.

- [Three][3], [elsewhere](https://example.org/four.md), ![picture](five.md), `[code](six.md)`

```
[fenced](seven.md)
```
<!-- [hidden](eight.md) -->

[3]: three.md
"""
    one, three, two = mentions_of("own", body)
    assert (one.linked, one.evidence) == (True, "It follows [One](./one.md#notes), e.g. in size.")
    assert (two.linked, two.evidence) == (False, "Also `two`.")
    assert (three.target, three.linked) == ("three", True)


def test_evidence_is_bounded_and_holds_the_reference():
    (mention,) = mentions_of("own", "word " * 5000 + "`one` " + "word " * 5000)
    assert "`one`" in mention.evidence
    assert len(mention.evidence) <= 402
