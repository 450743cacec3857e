"""The person's share, which a flat or an overconfident model cannot shrink."""

import numpy as np
import pytest

from fairdistill.measure import gaps
from fairdistill.measure.observations import Tally


def table_of(log_odds):
    tally = Tally({}, ["probability"])
    for number, own in enumerate(log_odds):
        tally.add("", str(number), groups="ab", values=[{"probability": 1 / (1 + np.exp(-value))} for value in own])
    return tally.observations()


@pytest.mark.parametrize("sureness", [0.1, 1, 8])
def test_it_is_the_range_within_sets_over_the_spread_between_them(sureness):
    log_odds = sureness * np.array([[1.5, 2.5], [-2.5, -1.5]] * 10)
    value, (low, high) = gaps.person_share(table_of(log_odds), "probability").estimate()
    assert value == pytest.approx(0.5, rel=1e-4) and low - 1e-6 <= value < high < 0.7


def test_it_is_undefined_where_the_cases_do_not_differ():
    assert gaps.person_share(table_of([[0, 1]] * 10), "probability").value is None
