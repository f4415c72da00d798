"""`kg query` as a user calls it."""

import pytest

TITLE = "SELECT ?name { benchmark:beta dct:title ?name }"


def test_lists_and_explains_with_no_build(kg, tmp_path):
    listing = kg("query", cwd=tmp_path, env={"COLUMNS": "80"}).stdout
    assert "Listing\n  authors" in listing and max(map(len, listing.splitlines())) <= 80
    explained = kg("query", "harness-tasks", "--help", cwd=tmp_path).stdout
    assert all(part in explained for part in ("harness (default: any)", "lm_eval", "Columns: ", "Caveat: "))
    assert "--endpoint" in kg("query", "--help").stdout
    assert "Run `kg build`" in kg("query", "authors", cwd=tmp_path, code=2).stderr


def test_sparql_from_argument_file_and_stdin(ask, tmp_path):
    (tmp_path / "my query.txt").write_text(TITLE, "utf-8-sig")
    for done in (ask(TITLE), ask(tmp_path / "my query.txt"), ask("-", input=TITLE)):
        assert (done.stdout, done.stderr) == ("name\n----\nBeta\n", "")


def test_ask_and_describe(ask):
    assert ask("ASK{benchmark:beta a bkg:Placeholder}").stdout == "false\n"
    assert 'dct:title "Beta"' in ask("DESCRIBE benchmark:beta").stdout


def test_the_benchmark_prefix_follows_the_base(kg, build_of):
    folder = build_of(
        {"id": "beta", "name": "Beta", "category": "math"}, options=("--base", "https://example.org/x/")
    )
    assert "Beta" in kg("query", TITLE, "--graph", folder).stdout


def test_misspelt_terms_get_a_near_match(ask):
    done = ask("SELECT * { benchmark:betta bkg:categroy ?c ; bkg:title ?t }")
    assert done.stdout == "No rows.\n"
    said = " ".join(done.stderr.split())
    assert "bkg:categroy. Did you mean bkg:category" in said and "bkg:title. Did you mean dct:title" in said
    assert "'betta'. Did you mean 'beta'" in said


def test_an_empty_answer_says_so_beside_the_data(ask):
    done = ask("licences", "--param", "benchmark=gamma", "--format", "csv")
    assert done.stdout == "benchmark,spdx,statement,not_understood\n" and "No rows." in done.stderr


def test_a_placeholder_and_a_name_given_twice_are_pointed_out(ask):
    said = " ".join(ask("suite-overlap", "--param", "benchmarks=alpha,AQA,ghost,beta").stderr.split())
    assert "alpha is given twice, as 'alpha' and as 'AQA'" in said and "ghost has no record" in said
    assert said.count("Note:") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["licenses"], "Did you mean 'licences'"),
        (["missing.rq"], "no file missing.rq"),
        (["authors", "--param", "alpha"], "benchmark=alpha"),
        (["authors", "Shared Name"], "--param 'benchmark=Shared Name'"),
        (["authors", "benchmark=alpha"], "--param benchmark=alpha"),
        (["suspicious", "alpha"], "takes no parameter"),
        (["SELECT", "?x", "{}"], "single quotes"),
        (["usable", "--param", "category=medical"], "in the parameter topic"),
        (["authors", "--param", "benchmrk=alpha"], "Did you mean 'benchmark'"),
        (["authors", "--param", "benchmark=alpha", "--param", "benchmark=beta"], "given twice"),
        (["authors", "--param", "benchmark=Shared Name"], "alpha, beta"),
        (["authors", "--format", "turtle"], "CONSTRUCT"),
        (["authors", "--graph-iri", "urn:x:g"], "--endpoint"),
        (["CLEAR ALL"], "is an update"),
        (["SELECT (<urn:x:f>(1) AS ?x) {}"], "urn:x:f"),
    ],
)
def test_wrong_calls(ask, arguments, message):
    done = ask(*arguments, code=2)
    assert message in done.stderr and done.stdout == ""
