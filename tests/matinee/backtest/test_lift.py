import numpy as np
import pandas as pd
import pytest

from matinee.backtest import lift
from matinee.backtest.lift import Lift, history_bands, lift_by, lift_interval


def equal_methods(rng, viewers, lists_each):
    """Simulated scores with a true lift of 1. Each viewer suits one method better, in all of their lists."""
    keys = np.repeat(rng.integers(2**64, size=viewers, dtype=np.uint64), lists_each)
    chances = np.repeat(rng.beta(0.5, 1.5, (2, viewers)), lists_each, axis=1)
    return keys, *((rng.random(chances.shape) < chances) * rng.random(chances.shape))


@pytest.mark.parametrize("pools", [1000, 75])
def test_the_interval_holds_a_true_lift_of_one_about_95_times_in_100(pools, monkeypatch):
    monkeypatch.setattr(lift, "MOST_POOLS", pools)
    rng = np.random.default_rng(0)
    found = [lift_interval(*equal_methods(rng, 200, 8), seed) for seed in range(400)]
    assert 0.92 <= np.mean([one.low <= 1 <= one.high for one in found]) <= 0.98


def test_pooling_viewers_keeps_the_interval(monkeypatch):
    scores = equal_methods(np.random.default_rng(0), 3500, 2)
    pooled = lift_interval(*scores, 0)
    monkeypatch.setattr(lift, "MOST_POOLS", 3500)
    each = lift_interval(*scores, 0)
    assert pooled.high - pooled.low == pytest.approx(each.high - each.low, rel=0.1)


def test_neither_row_order_nor_copies_of_a_viewers_lists_change_the_interval():
    rng = np.random.default_rng(0)
    scores, order = equal_methods(rng, 300, 3), rng.permutation(900)
    found = lift_interval(*scores, 0)
    assert lift_interval(*(column[order] for column in scores), 0) == found
    copied = lift_interval(*(np.tile(column, 5) for column in scores), 0)
    assert copied.model_dump() == pytest.approx(found.model_dump())


def test_a_lift_over_nothing_is_undefined_and_over_one_hit_unbounded():
    keys, ours = np.arange(20, dtype=np.uint64), np.full(20, 0.5)
    assert lift_interval(keys, ours, np.zeros(20), 0) is None
    found = lift_interval(keys, ours, np.eye(20)[0], 0)
    assert (found.lift, found.high) == (10, None)


def test_groups_come_in_order_each_with_its_own_lift():
    scores = pd.DataFrame({"key": [1, 2, 3, 3, 4], "history": [20, 19, 2, 4, 5], "ndcg": [1, 0.5, 0.25, 0.25, 0.5]})
    groups = lift_by(scores.assign(trending_ndcg=0.5), history_bands(scores["history"]), 0)
    found = [(one.group, one.lists, one.viewers, one.lift.lift) for one in groups]
    assert found == [("2–4", 2, 1, 0.5), ("5–19", 2, 2, 1), ("20+", 1, 1, 2)]


def test_rounding_never_hides_on_which_side_of_one_a_figure_lies():
    assert Lift(lift=1.1, low=1.002, high=1.204).interval() == "1.002 to 1.20"
    assert Lift(lift=1, low=0.9996, high=None).interval() == "0.9996 or more"
