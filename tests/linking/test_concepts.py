import pytest

from kg.resolve.concepts import modalities_of, unit_of
from kg.resolve.languages import languages_of
from kg.resolve.metrics import measures_of


@pytest.mark.parametrize(
    ("entries", "natural", "programming"),
    [
        (["en", "English", "eng_Latn", "en-GB", "English (US)"], ["en"], []),
        (["zh-Hans", "Chinese (Simplified)", "Traditional Chinese", "cmn", "中文"], ["zh"], []),
        (["no", "ga", "ger", "fil", "arz_Arab"], ["no", "ga", "de", "fil", "ar"], []),
        (["Deutsch", "Egyptian Arabic", "русский", "Hakka Chinese"], ["de", "ar", "ru", "zh"], []),
        (["English and French"], ["en", "fr"], []),
        (["Java", "Javanese"], ["jv"], ["java"]),
        (
            ["C", "C++", "C#", "go", "R", "Python 3", "Lua"],
            [],
            ["c", "cpp", "csharp", "go", "r", "python", "lua"],
        ),
        (
            ["en", "py", "ts", "sh", "ml", "lua", "cs"],
            ["en"],
            ["python", "typescript", "shell", "ocaml", "lua", "csharp"],
        ),
        (["zu", "ts", "ml", "lua", "cs"], ["zu", "ts", "ml", "lua", "cs"], []),
    ],
)
def test_languages(entries, natural, programming):
    spoken, coded, notes = languages_of(entries)
    assert ([each.code for each in spoken], [each.key for each in coded], notes) == (natural, programming, [])


def test_a_coding_benchmark_reads_ts_as_typescript_but_pl_as_polish():
    (spoken,), (coded,), _ = languages_of(["pl", "ts"], about_code=True)
    assert (spoken.label, coded.label) == ("Polish", "TypeScript")


def test_language_iris():
    assert [language.iri for language in languages_of(["English", "fil"])[0]] == [
        "http://id.loc.gov/vocabulary/iso639-1/en",
        "http://id.loc.gov/vocabulary/iso639-2/fil",
    ]


@pytest.mark.parametrize(
    "entry", ["multilingual", "mul", "all", "n/a", "non-English", "not-set", "English subtitles", "pl", "nan"]
)
def test_unclear_languages_stay_text(entry):
    spoken, coded, (note,) = languages_of(["Python", entry])
    assert (spoken, len(coded), note.pointer) == ((), 1, "/page/dataset/languages/1")


@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        ("percent", ["%", "percent", "Percentage", "% F1", "accuracy (%)"]),
        ("percentage-points", ["percentage points", "pp"]),
        ("tokens-per-second", ["tokens/second", "tok/s"]),
        ("score-0-to-1", ["score (0-1)", "Score, 0.0 – 1.0"]),
        ("score-minus-1-to-1", ["score (-1 to 1)"]),
    ],
)
def test_units(key, spellings):
    (unit,) = set(map(unit_of, spellings))
    assert unit.key == key


def test_modalities():
    found, (note,) = modalities_of(["Text", "images", "image+text", "multimodal", "Point cloud"])
    assert [concept.key for concept in found] == ["text", "image", "point-cloud"]
    assert note.pointer == "/page/dataset/modalities/3"


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("bleu, rouge1, rougeL, bert_score (no headline)", ["BLEU", "ROUGE-1", "ROUGE-L", "BERTScore"]),
        ("text overlap (exact_match, f1_score, bleu_4)", ["exact match", "F1", "BLEU-4"]),
        ("ROUGE-1/2/L and chrF++", ["ROUGE-1", "ROUGE-2", "ROUGE-L", "chrF++"]),
        ("Pass@1 (also pass@10 for repairs)", ["pass@1", "pass@10"]),
        ("accuracy (choices); EM and F1 (spans)", ["accuracy", "exact match", "F1"]),
        ("accuracy (pass@1, exact match on the answer)", ["accuracy"]),
        ("jury_score (average of accuracy, precision and recall)", ["jury score"]),
        ("Suite Score: mean of accuracy and F1", ["suite score"]),
        ("LLM-as-judge score", ["llm as judge score"]),
        ("average of precision and recall", []),
        ("F1, not accuracy or BLEU", ["F1"]),
        ("depends on the task", []),
    ],
)
def test_metrics(name, labels):
    assert [measure.label for measure in measures_of(name)] == labels
