from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from matinee.shards import in_memory
from matinee.titles.rules import baskets, mine_rules, one_title_rules
from matinee.titles.settings import RuleSettings

RNG = np.random.default_rng(0)
WATCHED = pd.DataFrame({"viewer": RNG.integers(0, 60, 400) * 3, "item": RNG.zipf(1.3, 400) % 12})
SETTINGS = RuleSettings(least_support=0.05, least_viewers=2, least_confidence=0.3, least_lift=1.1, longest_history=6)


def brute_force():
    sets = [items for items in WATCHED.groupby("viewer")["item"].agg(set) if len(items) <= 6]

    def count(*items):
        return sum(set(items) <= one for one in sets)

    for left in [*combinations(range(12), 1), *combinations(range(12), 2)]:
        for item in set(range(12)) - set(left):
            if (both := count(*left, item)) >= 0.05 * len(sets):
                confidence, lift = both / count(*left), both * len(sets) / (count(*left) * count(item))
                if confidence >= 0.3 and lift >= 1.1:
                    yield *(*left, -1)[:2], item, both / len(sets), confidence, lift, both


def mined(shards=1, **changes):
    parts = [baskets(WATCHED[WATCHED["viewer"] % shards == number], 12, 6) for number in range(shards)]
    return mine_rules(in_memory(parts), SETTINGS.model_copy(update=changes))


@pytest.mark.parametrize(("shards", "block"), [(1, 10_000), (4, 10_000), (6, 50)])
def test_rules_are_those_of_brute_force(monkeypatch, shards, block):
    monkeypatch.setattr("matinee.titles.rules.PAIRS_PER_BLOCK", block)
    monkeypatch.setattr("matinee.titles.rules.VIEWERS_PER_BLOCK", block)
    expected = sorted(brute_force())
    assert {rule[1] == -1 for rule in expected} == {True, False}
    np.testing.assert_allclose(sorted(mined(shards).to_numpy().tolist()), expected)


def test_each_antecedent_keeps_the_rule_furthest_above_the_usual_share():
    def best(rules):
        gain = rules["confidence"] * (1 - 1 / rules["lift"])
        return gain.groupby([rules["antecedent_item"], rules["second_antecedent_item"]]).max()

    kept = mined(per_antecedent=1)
    assert len(kept) == len(best(kept)) < len(mined())
    pd.testing.assert_series_equal(best(kept), best(mined()))


def test_a_crawler_changes_nothing():
    crawled = pd.concat([WATCHED, pd.DataFrame({"viewer": 1, "item": np.arange(100_000)})])
    expected = mined(longest_antecedent=1).drop(columns="second_antecedent_item")
    pd.testing.assert_frame_equal(one_title_rules(crawled, 100_000, SETTINGS), expected)


def test_support_of_zero_is_refused():
    with pytest.raises(ValidationError, match="least_support"):
        RuleSettings(least_support=0)
