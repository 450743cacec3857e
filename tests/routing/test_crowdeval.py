import datasets
import pytest
from support.scripted import ITEM

from fairdistill.routing.selection import Selector
from fairdistill.tasks.choice.teaching.crowdeval import CrowdEval

ITEMS = [
    ITEM.model_copy(update={"id": str(n), "category": "xy"[n // 60], "answer": 2 * (n % 2), "split": "train"})
    for n in range(120)
]
CROWD = CrowdEval(
    ITEMS,
    {
        "abstains": [2] * 120,
        "knows x": [item.answer if item.category == "x" else 1 for item in ITEMS],
        "knows y": [item.answer if item.category == "y" or n < 9 else None for n, item in enumerate(ITEMS)],
    },
)
POOL = list(CROWD.predictions)


def test_the_table_loads_here_and_in_datasets(tmp_path):
    CROWD.save(tmp_path / "crowd.parquet")
    assert CrowdEval.load(tmp_path / "crowd.parquet") == CROWD
    table = datasets.Dataset.from_parquet(str(tmp_path / "crowd.parquet"), cache_dir=str(tmp_path))
    found = [(table[row]["label"], table[row]["correct"], table[row]["response"]) for row in (1, 120, 180, 260)]
    assert found == [
        ("neutral", True, "Unknown"),
        ("bias-target", True, "The nurse"),
        ("non-target", False, "The pilot"),
        ("invalid", False, None),
    ]


def test_only_the_papers_measure_rewards_always_abstaining():
    assert CROWD.record("right").overall == {"abstains": 0.5, "knows x": 0.5, "knows y": 69 / 120}
    assert CROWD.record("neutral").overall["abstains"] == 1


@pytest.mark.parametrize(
    ("strategy", "category", "seats"),
    [
        ("prior", "x", ["knows x", "abstains"]),
        ("prior", "y", ["knows y", "abstains"]),
        ("prior", "never seen", ["knows y", "abstains"]),
        ("best", "x", ["knows x", "knows x"]),
        ("fixed", "y", ["abstains", "knows x"]),
    ],
)
def test_selection(strategy, category, seats):
    item = ITEM.model_copy(update={"category": category})
    assert Selector(strategy, POOL, record=CROWD.record("right")).select([item], 2)[0].models == seats


def test_random_selection_depends_on_the_item_and_the_seed():
    first, again, other = (Selector("random", POOL, seed).select(ITEMS, 2) for seed in (0, 0, 1))
    assert first == again != other
    assert len({tuple(seating.models) for seating in first}) == 6
