"""The words that tell what a name in harness text is. All are in lower case."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# What follows one of these in its clause is absent, doubtful, or said of something else.
DENIALS = _set(
    """no not none neither nor never without cannot can't isn't aren't doesn't don't didn't wasn't weren't
    lacks lack lacking absent missing except excluding excludes omits if whether unless would distinct unlike
    versus vs unrelated different differs differ rather confuse confused formerly previously former renamed
    removed dropped closest nearest similar related compare cf see planned proposed unconfirmed unverified
    n/a tbd todo unknown unavailable unsupported nothing searched checked tried"""
)
# These end a denial: "not a group, but foo_a and foo_b".
RESUMPTIONS = _set("but use only just so now whereas while")

# Nouns and verbs that announce names which a harness runs.
TASK_CUES = _set(
    """task tasks spec specs run-spec run-specs run_spec run_specs runspec run_spec_function registers
    registered --tasks --task -t --datasets --run-entries"""
)
GROUP_CUES = _set("group groups subgroup subgroups tag tags grouping")
# Weaker ones: what they announce may be a task, or a part of one.
LOOSE_CUES = _set(
    """subtask subtasks sub-task sub-tasks variant variants scenario scenarios eval evals entry entries
    runs run runnable ships exposes implements provides defines has lists offers covering aggregates
    aggregating running config configs configuration configurations via"""
)
ALSO_CUES = _set("also plus additionally sibling siblings companion")
DATASET_CUES = _set("dataset datasets")
OTHER_CUES = _set(
    """dataset_name dataset_path subset subsets split splits metric metrics directory directories dir dirs
    folder folders path file files class module package parameter parameters argument arguments field column
    template filter branch repo repository page id mirror task_alias abbr abbrs abbreviation
    inside within"""
)
CUE_NOUNS = _set(
    "task tasks group groups tag tags scenario scenarios config configs eval variant variants run"
)
# Words that can stand between a cue and its names.
FILLERS = _set(
    """the a an its their own is are as such e.g i.e eg like named called name names include includes
    including of for example namely individual individually separate separately both two three four five
    six seven eight nine ten function functions single one under"""
)
LIST_WORDS = _set("and or / & + and/or")
# A field that is just one of these names no task.
NO_NAMES = _set(
    """yes true false null nil na pending custom various multiple several many all available supported
    implemented included present community official external internal partial same other others etc default
    manual native built-in tba todo"""
)
# Settings, metrics and Python names, which are listed beside tasks and look like them.
SETTING = re.compile(
    r"(?:\d+|zero|one|few|five|n|k)[-_]?shots?|v?[\d.]+|cot|ppl|gen|multiple[-_]choice|generate_until|generative|"
    r"loglikelihood\w*|acc(?:uracy|_\w+)?|(?:quasi_)?exact_match|f1|mcc|bleu|rouge\w*|(?:word_|byte_)?perplexity|"
    r"doc_to_\w+|num_fewshot|output_type|\w+_(?:datasets|scenario|split|spec)"
)
PYTHON_CLASS = re.compile(r"\w+(?:Dataset|Scenario|Evaluator|Annotator|Metric)")

_ABSENT = (
    r"(?:(?:not|never|no longer)(?: yet)? "
    r"(?:found|registered|present|available|implemented|confirmed|supported|listed|shipped|merged|runnable|"
    r"verified|exists?)|absent|missing|removed|unconfirmed|unverified|unavailable|proposed|planned|404)"
)
_ANOTHER = (
    r"(?:an? )?(?:unrelated|name collision|(?:different|separate) (?:bench|page)|separate data|"
    r"different \w+ (?:with|of) the same)"
)
# Said right after a name, these take it back.
RETRACTION = re.compile(
    r"(?:(?:task|group|tag|config|scenario|path|directory|name|spec|run|which|that|there|itself)s? ){0,3}"
    rf"(?:(?:(?:is|are|was|were|has been|have been) )?{_ABSENT}"
    rf"|(?:\w+s )?{_ANOTHER}"
    r"|(?:is|are|was|were)(?: not|n't)\b(?! an? (?:group|tag))"
    r"|(?:is|are) (?:an? )?(?:different|distinct|another)"
    r"|(?:does|do|did)(?: not|n't) (?:exist|appear|resolve)|return(?:s|ed)? (?:a )?404"
    r"|(?:load|run|score|scoring|cover|evaluat)\w* (?:\S+ ){1,3}instead(?! of)"
    r"|belongs? to|ha(?:s|ve) \w+ own page)"
)
# So do these at the start of a remark on it. "(not listed in the README)" is about something else.
RETRACTING_REMARK = re.compile(
    rf"{_ABSENT}(?: ?$| [).;,]| (?:upstream|here|yet|as of|in the (?:registry|task list|current)))"
    rf"|(?:which is )?{_ANOTHER}|not this (?:bench|data)"
)
# Anywhere in what is said of a name, these give it to another benchmark.
SET_APART = re.compile(
    r"\b(?:own|separate|no|its|their|that) page"
    r"|\b(?:not|rather than|instead of|distinct from) (?:this|these|the original)\b"
    r"|\b(?:separate|different|distinct|another|later|earlier|newer|older|sibling|related)"
    r"(?: [\w-]+){0,3} (?:benchmark|dataset|suite|corpus)"
    r"|(?:\bis|\bare|,) (?:an?|the) (?:[\w-]+ ){0,2}(?:translation|adaptation|extension|counterpart)"
    r"|\bis the (?:\S+ ){1,2}(?:set|dataset|benchmark|suite)\b|\b(?:is|implements) \w+'s\b"
    r"|\b(?:refers? to|same name|shares? (?:only )?the name|no connection|unrelated|successor"
    r"|predecessor|not comparable|not the same|documented separately)"
)
# The start of a remark that goes on to say what the name is or does.
EXPLAINED = re.compile(
    r"`?(?: (?:task|config|run spec|scenario|tag|group))?"
    r"(?:, (?:an?|which)| (?:is|are|uses?|loads?|runs?|implements?|evaluates?|covers?|measures?)) "
)
# A remark on a name ends here.
END_OF_REMARK = re.compile(r";|\b(?:but(?! (?:it|they|that|those)\b)|while|whereas)\b")

_HARNESS_WORDS = {
    "lm_eval": "lm-eval lm_eval lm-evaluation-harness lm-eval-harness lm_evaluation_harness lm-harness",
    "inspect_evals": "inspect_evals inspect-evals inspect",
    "helm": "helm medhelm vhelm ahelm heim crfm-helm helm-run",
    "opencompass": "opencompass",
    "bigbench": "big-bench bigbench",
    "lighteval": "lighteval",
    "mteb": "mteb mmteb",
}
HARNESS_WORDS = {word: key for key, words in _HARNESS_WORDS.items() for word in words.split()}
# "Inspect Evals", "HELM Lite": the second word is still the harness's name.
HARNESS_TAILS = _set("evals ai lite classic harness package library")
# Tools that have task names of their own, which often equal those of the harnesses above.
FOREIGN_TOOL = re.compile(
    r".+-(?:harness|evals?|evaluation|skills|bench-hard)|lmms_eval|simple_evals|.*evalkit|evalplus|evalscope|evalchemy|unitxt|olmes|"
    r"harbor|openbench|forks?|forked|bbh|beir|sea-helm|promptsource|tfds|seqio"
)
