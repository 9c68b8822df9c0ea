"""What is kept up to date from cut to cut equals what the clicks give directly."""

import numpy as np
import pandas as pd
import pytest

from matinee.recommending.graph import Graph, Linking
from matinee.recommending.popularity import era_of
from matinee.recommending.tallies import DECAYED, HALF_LIVES, TITLES_AT_FULL_WEIGHT, add_up, tally
from tests.support.cuts import NOW, PERIODS, CodedLog


def firsts_before(log, cut):
    time = PERIODS.time_of(cut)
    firsts = log.clicks[log.clicks["time"] <= time].drop_duplicates(["viewer", "item"])
    return firsts.assign(age=(time - firsts["time"]) / pd.Timedelta(weeks=1))


def direct_links(log, cut, linking):
    links = np.zeros((len(log.titles), len(log.titles)))
    for _, own in firsts_before(log, cut).groupby("viewer"):
        items = own["item"].tolist()
        for place, age in enumerate(own["age"]):
            earlier = items[:place][::-1][: linking.reach]
            for gap, item in enumerate(earlier):
                fading = 0.5 ** (age / linking.half_life) / (1 + gap / linking.half_reach)
                links[item, items[place]] += fading / len(earlier) ** 0.5
    return links + links.T * linking.both_ways


@pytest.mark.parametrize("linking", [Linking(20, 6, 30, both_ways=True), Linking(3, 2, 2.5, both_ways=False)])
def test_the_graph_equals_a_loop_over_each_viewers_titles(log, linking):
    graph = Graph(log.firsts, len(log.titles), linking)
    for cut in (8, 7, 3, 0):
        graph.advance(cut)
        expected = direct_links(log, cut, linking)
        np.testing.assert_allclose(graph.links.toarray(), expected, rtol=1e-4)
        np.testing.assert_allclose(graph.by_period.sum(axis=1), expected.sum(axis=1), rtol=1e-4)


def test_popularity_equals_decayed_counts_of_first_clicks(log):
    for past in log.pasts():
        firsts, found, titles = firsts_before(log, past.cut), past.popularity, len(log.titles)
        decayed = [np.bincount(firsts["item"], 0.5 ** (firsts["age"] / life), titles) for life in HALF_LIVES]
        np.testing.assert_allclose(found.viewers, decayed, rtol=1e-4, atol=1e-4)
        oldest = firsts.groupby("item")["age"].max()
        np.testing.assert_allclose(found.age[oldest.index], oldest, atol=1e-5)
        assert sorted(past.trending) == oldest.index.tolist()
        shares = pd.crosstab(firsts["item"], era_of(firsts["age"].to_numpy()), normalize="columns")
        np.testing.assert_allclose(found.share_by_era[np.ix_(shares.index, shares.columns)], shares, atol=1e-5)


def test_the_tallies_of_shards_add_up_to_exactly_those_of_the_whole(log):
    shards = [CodedLog(log.titles, rows) for _, rows in log.clicks.groupby(log.clicks["viewer"] % 3)]
    added = add_up([tally(shard.firsts) for shard in reversed(shards)])
    pd.testing.assert_frame_equal(added, tally(log.firsts), check_exact=True)


def test_a_crawler_weighs_no_more_than_a_keen_viewer(log):
    crawl = pd.DataFrame({"viewer": 0, "item": range(10 * TITLES_AT_FULL_WEIGHT), "time": NOW})
    assert tally(CodedLog(log.titles, crawl).firsts)[DECAYED[-1]].sum() == pytest.approx(TITLES_AT_FULL_WEIGHT, 1e-4)
