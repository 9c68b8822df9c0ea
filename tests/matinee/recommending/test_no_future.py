"""Nothing after a cut may reach that cut's features or lists."""

import numpy as np
import pandas as pd
import pytest

from matinee.backtest.cuts import judged_cases, lsh_lists_at
from matinee.recommending.evidence import Evidence
from matinee.shards import viewer_keys
from matinee.similar.settings import SimilarSettings
from tests.support.cuts import EVERY_SOURCE, NOW, PERIODS, CodedLog


def with_another_future(log, cut):
    """Other viewers, some of them new, click other titles at other times, and rate on another scale."""
    rng, count = np.random.default_rng(1), 600 * cut
    future = {
        "viewer": rng.integers(log.clicks["viewer"].max() + 40, size=count),
        "item": rng.integers(len(log.titles), size=count),
        "time": NOW - pd.to_timedelta(rng.integers(cut * 7 * 24, size=count), "h"),
        "rating": rng.integers(6, 11, count).astype(float),
    }
    return CodedLog(
        log.titles, pd.concat([log.clicks[log.clicks["time"] <= PERIODS.time_of(cut)], pd.DataFrame(future)])
    )


def with_another_last_day(log, cut):
    """The clicks at the very time of the cut, which are the last of its past, go to one title."""
    return CodedLog(
        log.titles, log.clicks.assign(item=log.clicks["item"].mask(log.clicks["time"] == PERIODS.time_of(cut), 0))
    )


def features_at(log, cut):
    evidence = None
    for past in log.pasts():
        evidence = Evidence.fit(past, EVERY_SOURCE.sources, evidence)
        if past.cut == cut:
            break
    viewers = log.histories(past)
    candidates = evidence.candidates(viewers, EVERY_SOURCE)
    features = evidence.features(viewers, candidates)
    return {"candidates": candidates, "pairs": features.pairs[:, candidates >= 0], "context": features.context}


def lists_at(log, learned, cut):
    """Each method's lists, by viewer."""
    cases = [(at, viewer) for at, own in judged_cases(log.firsts, PERIODS).items() for viewer in own.viewers]
    index = pd.MultiIndex.from_tuples(cases)
    return {method: pd.DataFrame(lists, index).loc[cut] for method, lists in learned.lists.items()}


def changed_methods(one, other):
    both = one["ranker"].index.intersection(other["ranker"].index)
    assert len(both) > 50
    return {method for method in one | other if not one[method].loc[both].equals(other[method].loc[both])}


@pytest.mark.parametrize("cut", [PERIODS.oldest_cut, PERIODS.judged, 1])
def test_features_follow_the_past_alone(log, cut):
    original = features_at(log, cut)
    rewritten, edited = (features_at(edit(log, cut), cut) for edit in (with_another_future, with_another_last_day))
    for name, values in original.items():
        np.testing.assert_array_equal(rewritten[name], values, err_msg=name)
        assert not np.array_equal(edited[name], values)


@pytest.mark.parametrize("cut", [PERIODS.judged, 1])
def test_rewriting_the_future_changes_no_list_and_no_choice(log, learned, cut):
    other = with_another_future(log, cut)
    again = other.learn()
    assert changed_methods(lists_at(log, learned, cut), lists_at(other, again, cut)) == set()
    assert again.half_life == learned.half_life


def test_rewriting_the_past_changes_the_lists(log, learned):
    other = with_another_last_day(log, 2)
    changed = changed_methods(lists_at(log, learned, 2), lists_at(other, other.learn(), 2))
    assert changed >= {"ranker", "trending", "source:cowatch"}


def test_the_lsh_recipe_follows_the_past_alone(log):
    def lists(log):
        ids = pd.Series(range(log.clicks["viewer"].max() + 1)).map("{:04}".format)
        viewers = pd.DataFrame({"user_id": ids, "key": viewer_keys(ids)})
        return lsh_lists_at(
            PERIODS.time_of(2), log.viewers_before(2), log.titles, viewers, log.clicks, SimilarSettings(), 0
        )

    original = lists(log)
    pd.testing.assert_frame_equal(lists(with_another_future(log, 2)), original)
    assert not lists(with_another_last_day(log, 2)).equals(original)
