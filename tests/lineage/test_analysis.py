import json

import pytest

from kg.errors import UsageError
from kg.lineage import Lineage
from kg.store import BuildFolder


def edges(lineage):
    return [(c, facts["relation"], p, facts["stated_by"]) for c, p, facts in lineage.graph.edges(data=True)]


def test_nodes_hold_what_is_stated_and_no_more(lineage):
    assert lineage.graph.nodes["exam"] == {
        "name": "Exam",
        "placeholder": False,
        "kind": "family",
        "category": "knowledge",
        "released": "2020-09",
        "risk": "high",
        "saturation": "saturated",
    }
    assert "risk" not in lineage.graph.nodes["exam_fr"]
    assert lineage.graph.nodes["end"] == {"name": "end", "placeholder": True}


def test_two_relations_to_one_target_are_kept_with_who_states_them(lineage):
    assert {edge for edge in edges(lineage) if edge[0] == "exam_pro"} == {
        ("exam_pro", "member_of", "exam", "exam_pro"),
        ("exam_pro", "succeeds", "exam", "exam_pro"),
        ("exam_pro", "succeeds", "exam", "exam"),
    }


def test_edges_are_the_rows_of_the_listing_query(kg, sample_build, lineage):
    answer = json.loads(kg("query", "lineage-edges", "--graph", sample_build, "--format", "json").stdout)
    columns = ("child", "relation", "parent", "stated_by")
    rows = [tuple(row[column]["value"] for column in columns) for row in answer["results"]["bindings"]]
    assert sorted(edges(lineage)) == sorted(rows)


def test_one_sided_links_are_found_from_both_ends(lineage):
    assert lineage.ancestors("exam_ultra") == ["exam_pro", "exam"]
    assert lineage.ancestors("exam_fr") == lineage.ancestors("end") == ["exam"]
    assert lineage.descendants("exam") == ["end", "exam_fr", "exam_law", "exam_pro", "exam_ultra"]
    assert lineage.descendants("exam", depth=1) == ["end", "exam_fr", "exam_law", "exam_pro"]


def test_mutual_variants_are_siblings_and_not_ancestors(lineage):
    assert lineage.ancestors("twin_a") == lineage.descendants("twin_a") == []
    assert lineage.siblings("twin_a") == ["twin_b", "twin_c"]
    assert not lineage.in_cycle("twin_a")


def test_nothing_is_its_own_ancestor_in_a_cycle(lineage):
    assert lineage.ancestors("loop_a") == ["loop_c", "loop_b"]
    assert lineage.ancestors("selfish") == []
    assert lineage.in_cycle("loop_a") and lineage.in_cycle("selfish")


def test_an_alias_shares_its_records_lineage(lineage):
    assert lineage.ancestors("follower") == ["old_name", "original", "origin"]
    assert lineage.ancestors("old_name") == ["origin"]
    assert lineage.descendants("original") == ["follower"]


def test_related_leaves_out_cousins_and_folds_nothing(lineage):
    assert lineage.related("exam_pro") == ["exam", "exam_pro", "exam_ultra"]
    assert lineage.related("exam_ultra", 1) == ["exam_pro", "exam_ultra"]
    assert lineage.related("exam", 0) == ["exam"]
    assert len(lineage.related("suite")) == 202


@pytest.mark.parametrize(
    ("start", "end", "path"),
    [
        ("exam", "exam_ultra", ["exam", "exam_pro", "exam_ultra"]),
        ("exam_law", "end", ["exam_law", "exam", "end"]),
        ("follower", "origin", ["follower", "old_name", "original", "origin"]),
        ("twin_c", "twin_a", ["twin_c", "twin_a"]),
        ("alone", "alone", ["alone"]),
        ("alone", "exam", None),
    ],
)
def test_path(lineage, start, end, path):
    assert lineage.path(start, end) == path


def test_families_and_components(lineage):
    families, components = lineage.families(), lineage.components()
    assert list(families) == ["exam", "suite"]
    assert families["exam"] == ["exam_law", "exam_pro"]
    assert [len(ids) for ids in components] == [202, 9, 6, 4, 3, 3, 1, 1]
    assert components[-2:] == [["alone"], ["selfish"]]


def test_a_wrong_id_gets_a_near_match(lineage):
    with pytest.raises(UsageError, match="Did you mean 'exam_pro'"):
        lineage.ancestors("exam_pr0")


def test_the_real_catalogue(catalogue_build):
    real = Lineage.of(BuildFolder.open(catalogue_build))
    assert (len(real.graph), len(edges(real))) == (114 + 49, 127)
    assert real.ancestors("bbeh") == ["bbh", "big_bench"]
    assert real.related("mimic_bhc") == ["mimic_bhc", "mimic_repsum", "mimic_rrs"]
    assert real.related("medtext") == ["medtext"]
