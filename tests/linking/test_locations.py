import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.resolve.locations import Locations

locate = Locations().locate

SPELLINGS = {
    "huggingface/cais/mmlu": [
        "https://huggingface.co/datasets/cais/mmlu",
        "http://www.HuggingFace.co/datasets/CAIS/MMLU/",
        "https://hf.co/datasets/cais/mmlu/viewer/anatomy/test?row=3",
        "https://huggingface.co/datasets/cais/mmlu/tree/main",
        "https://huggingface.co/datasets/cais/mmlu.git",
        "huggingface.co/datasets/cais/mmlu#licence",
        "hf://datasets/cais/mmlu",
        "https://huggingface.co/datasets/hendrycks_test/viewer",
    ],
    "huggingface/zai-org/longbench": [
        "https://huggingface.co/datasets/THUDM/LongBench",
        "https://huggingface.co/datasets/zai-org/LongBench",
    ],
    "github/lab/suite": [
        "https://github.com/Lab/Suite",
        "http://www.github.com/lab/suite.git/",
        "https://github.com/lab/suite/tree/master",
        "https://github.com/lab/suite?tab=readme-ov-file#data",
        "git@github.com:lab/suite.git",
    ],
    "github/lab/suite/data/Test%20set.json": [
        "https://github.com/lab/suite/blob/main/data/Test set.json",
        "https://github.com/Lab/suite/raw/0a1b2c3/data/Test%20set.json",
        "https://raw.githubusercontent.com/lab/suite/refs/heads/main/data/%54est%20set.json",
    ],
    "web/example.org/Data?id=7": [
        "http://WWW.example.org:80/Data/?id=7&utm_source=x#top",
        "https://example.org/Data/index.html?id=7",
    ],
    "web/huggingface.co/lab": ["https://hf.co/lab", "https://huggingface.co/lab/"],
    "web/doi.org/10.5281/zenodo.1": ["https://doi.org/10.5281/zenodo.1"],
}


@pytest.mark.parametrize("key", SPELLINGS)
def test_every_spelling_gives_one_location(key):
    (location,) = set(map(locate, SPELLINGS[key]))
    assert location.key == key


def test_a_path_is_a_location_inside_its_repository():
    first, second = (locate(f"https://github.com/lab/suite/tree/main/{task}") for task in ("one", "One"))
    assert first != second
    assert first.inside == second.inside == locate("https://github.com/lab/suite")


def test_datasets_are_not_joined_on_their_last_name():
    names = ("mirror/gsm8k", "openai/gsm8k", "suite", "lab/suite", "lab/tree/main/suite")
    assert len({locate(f"https://huggingface.co/datasets/{name}").key for name in names}) == len(names)


@pytest.mark.parametrize(
    "url",
    [
        "https://arxiv.org/abs/2211.08584v2",
        "https://aclanthology.org/N18-1021/",
        "https://huggingface.co/papers/2009.03300",
        "https://doi.org/10.1145/1.2",
        "https://example.org/overview.pdf",
        "https://www.nature.com/articles/sdata201635",
        "on request",
        "javascript:alert(1)",
        "https://example.org/a; https://example.org/b",
    ],
)
def test_papers_and_prose_are_no_locations(url):
    assert locate(url) is None


def test_a_catalogue_extends_undoes_and_reverses_renames():
    own = Locations({"Old/Set": "THUDM/Set", "gsm8k": "gsm8k", "cais/mmlu": "hendrycks_test"})

    def name(dataset):
        return own.locate(f"https://huggingface.co/datasets/{dataset}").name

    assert (name("old/set"), name("gsm8k")) == ("zai-org/set", "gsm8k")
    assert name("cais/mmlu") == name("hendrycks_test")


@given(
    st.sampled_from(["example.org/", "github.com/a/b/tree/main/", "huggingface.co/datasets/a/b/blob/main/"]),
    st.text("aB/%2 {|[#?=.é", max_size=12),
)
def test_a_locations_url_is_an_iri_that_leads_back_to_it(start, rest):
    if location := locate(f"https://{start}{rest}"):
        pyoxigraph.NamedNode(location.url)
        assert locate(location.url) == location
