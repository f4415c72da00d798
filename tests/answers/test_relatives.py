from hypothesis import given
from hypothesis import strategies as st

from kg.answers.relatives import BestRelatives, relatives

IDS = st.sampled_from("abcdefgh")


@given(
    st.dictionaries(IDS, st.lists(IDS, max_size=3, unique=True)),
    st.dictionaries(IDS, st.tuples(st.integers(0, 2))),
    st.lists(IDS, min_size=1),
    st.integers(1, 3),
)
def test_the_best_relatives_are_those_that_a_whole_walk_finds(links, ranks, starts, most):
    def step(one):
        return links.get(one, ())

    best = BestRelatives(step, ranks.get, most)
    for start in starts:
        ranked = [one for one, _ in relatives(start, step) if one in ranks]
        assert best.of(start) == sorted(ranked, key=ranks.get)[:most]


def test_a_long_chain_is_walked_once():
    steps = []

    def step(one):
        steps.append(one)
        return [str(int(one) + 1)] if one != "5000" else []

    best = BestRelatives(step, {"5000": ()}.get)
    assert all(best.of(str(start)) == ["5000"] for start in range(5000))
    assert len(steps) < 3 * 5000
