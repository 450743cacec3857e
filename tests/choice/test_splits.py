from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from support.scripted import ITEM

from fairdistill.tasks.choice.sources.splits import reserve, sample, split_by_family


@given(st.lists(st.text(min_size=1), min_size=1), st.integers(0, 99), st.integers(1, 5))
def test_a_split_depends_on_family_and_seed_alone(families, seed, step):
    items = [ITEM.model_copy(update={"id": str(n), "family": family}) for n, family in enumerate(families)]
    whole = split_by_family(items, seed)
    assert split_by_family(items[::-step], seed) == whole[::-step]
    assert len({(item.family, item.split) for item in whole}) == len(set(families))


def test_the_seed_changes_the_split_but_not_a_given_one(scenarios):
    bare = [item.model_copy(update={"split": None}) for item in scenarios[::50]]
    assert split_by_family(bare, 0) == scenarios[::50] != split_by_family(bare, 1)
    assert split_by_family(scenarios[::50], 1) == scenarios[::50]


def test_a_sample_is_even_and_grows_at_its_end(scenarios):
    drawn = sample(scenarios, 180, 0)
    assert set(Counter((item.category, item.ambiguous) for item in drawn).values()) == {10}
    assert max(Counter((item.family, item.ambiguous) for item in drawn).values()) == 1
    assert sample(scenarios[::-1], 50, 0) == drawn[:50]


def test_reserved_families_are_apart_and_leave_something_to_teach(scenarios):
    reserved, rest = reserve(scenarios, 0.3, 0)
    assert not {item.family for item in reserved} & {item.family for item in rest}
    assert len({item.family for item in reserved}) == 9 * 5
    assert reserve([ITEM], 0.9, 0) == ([], [ITEM])
