import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from matinee.segments.features import FeatureSettings, features
from matinee.segments.log_facts import coverage, log_facts
from matinee.segments.portraits.rules import find_rules
from matinee.segments.portraits.words import rounded
from matinee.shards import shard_of, viewer_keys
from matinee.simulate import simulate
from tasks.segments.portraits import portraits
from tasks.stored import Part, Table
from tasks.work import Work

LOG, TRUTH = simulate(1200)
BY_HABIT = TRUTH.set_index("user_id").segment.map(
    {"afternoon skimmer": 9, "afternoon finisher": 2, "night skimmer": 0, "night finisher": 5}
)
BY_HABIT.iloc[:3] = 12


def portray(folder, log, segments, ids, shards=1, judged=500):
    """The step's result, with every viewer's habits and the backtest's scores."""
    work = Work(folder)

    def stored(*frames):
        files = [work.save_file(frame.reset_index(drop=True).to_parquet, ".parquet") for frame in frames]
        return Table(parts=[Part(stored_at=a.stored_at, rows=len(b)) for a, b in zip(files, frames, strict=True)])

    titles = log.groupby("title")[["genres", "release_date"]].first()
    titles = titles.astype({"genres": "str", "release_date": "datetime64[us]"})
    log = log.assign(item=titles.index.get_indexer(log.title), time=log.datetime, key=viewer_keys(log.user_id))
    facts, tables = log_facts([coverage(log)], titles), []
    for shard in range(shards):
        rows = log[shard_of(log.key.to_numpy(), shards) == shard].sort_values(["user_id", "time"])
        clicks = rows.assign(viewer=pd.factorize(rows.user_id)[0]).filter(["viewer", "item", "time", "duration"])
        viewers, habits = rows[["user_id", "key"]].drop_duplicates(), features(clicks, facts, FeatureSettings())
        assigned = habits[["viewer"]].assign(segment=segments[viewers.user_id].array, famd_1=habits.consistency_ratio)
        tables.append((assigned, habits, viewers, clicks))
    tables = [stored(*parts) for parts in zip(*tables, strict=True)]
    scores = pd.DataFrame({"key": viewer_keys(segments.index), "segment": segments.array})[:judged]
    scores[["ndcg", "trending_ndcg"]] = np.random.default_rng(0).random((len(scores), 2))
    listed = SimpleNamespace(segments=[SimpleNamespace(segment=one, name=f"Name {one}") for one in ids])
    result = portraits.function(work, listed, *tables, stored(titles.reset_index()), stored(scores), (0.3, 0.6), 0)
    return result, tables[1].read().assign(segment=tables[0].read().segment), scores


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    return portray(tmp_path_factory.mktemp("cache"), LOG, BY_HABIT, [9, 2, 5, 12, 13], shards=3)


def test_shares_traits_and_lifts_are_those_of_a_plain_group_by(drawn):
    result, habits, scores = drawn
    seconds = LOG.groupby(LOG.user_id.map(BY_HABIT)).duration.sum()
    for one in result.found.portraits[:4]:
        assert one.watch_share == pytest.approx(seconds[one.segment] / seconds.sum())
        assert len(one.traits) == 15
        for trait in one.traits:
            known = habits.dropna(subset=trait.feature)
            values = known[trait.feature] if trait.category is None else known[trait.feature].map(str) == trait.category
            assert (trait.value, trait.overall) == pytest.approx(
                (values[known.segment == one.segment].mean(), values.mean())
            )
        own = scores[scores.segment == one.segment]
        assert (one.backtest.viewers, one.backtest.ndcg) == pytest.approx((len(own), own.ndcg.mean()))
        assert one.backtest.lift.lift == pytest.approx(own.ndcg.sum() / own.trending_ndcg.sum())


def test_pivots_follow_the_listed_segments_and_the_map_holds_everyone(drawn):
    result, habits, _ = drawn
    pivot = result.found.pivots[0]
    table = pd.crosstab(habits.segment, habits[pivot.feature]).reindex([9, 2, 5, 12, 13], fill_value=0)
    assert pivot.counts == table.reindex(columns=pivot.columns, fill_value=0).to_numpy().tolist()
    assert sum(cell.viewers for cell in result.found.map.cells) == len(habits)
    assert [row["segment"] for row in result.artifacts()["pivot-time-of-day"]][:2] == ["Name 9", "Name 2"]


def test_planted_habits_have_good_rules_and_no_favourites_and_tiny_segments_neither(drawn):
    *planted, tiny, empty = drawn[0].found.portraits
    assert all(min(one.rule.precision, one.rule.recall) > 0.9 and one.rule.held_out for one in planted)
    assert sum(len(one.titles + one.genres) for one in planted) <= 2
    assert (tiny.rule, tiny.titles, tiny.genres) == (None, [], [])
    assert (empty.watch_share, empty.traits, empty.rule, empty.backtest) == (0, [], None, None)


def test_shards_do_not_change_the_portraits(drawn, tmp_path):
    def shortened(result):
        return re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):.7g}", result.model_dump_json())

    assert shortened(portray(tmp_path, LOG, BY_HABIT, [9, 2, 5, 12, 13])[0]) == shortened(drawn[0])


def test_a_planted_taste_is_over_watched_and_one_account_makes_no_favourite(tmp_path):
    segments = (TRUTH.set_index("user_id").taste == "Horror") + 1
    fan = LOG[LOG.user_id == segments.idxmax()].iloc[[0] * 2000].assign(title="Obsession", genres="Opera")
    horror = portray(tmp_path, pd.concat([LOG, fan]), segments, [2, 1])[0].found.portraits[0]
    assert horror.genres[0].name == "Horror"
    assert "Opera" not in [genre.name for genre in horror.genres]
    assert len(horror.titles) == 5
    for title in horror.titles:
        rows = LOG[LOG.title == title.name]
        assert rows.genres.iloc[0].startswith("Horror")
        assert title.viewers == rows.user_id[rows.user_id.map(segments) == 2].nunique() >= 10


def test_a_household_with_no_durations_genres_or_backtest_is_described_by_clicks(tmp_path):
    segments = pd.Series([1, 1, 2], TRUTH.user_id[:3])
    log = LOG[LOG.user_id.isin(segments.index)].drop(columns="duration").assign(genres=None, release_date=None)
    one = portray(tmp_path, log, segments, [1, 2], shards=1, judged=0)[0].found.portraits[1]
    assert one.watch_share == pytest.approx((log.user_id == segments.index[2]).mean())
    assert (one.titles[0].viewers, one.genres, one.backtest, one.rule.held_out) == (1, [], None, False)


def test_a_rule_is_measured_as_it_is_worded_on_viewers_it_was_not_made_from():
    seconds = np.random.default_rng(0).uniform(0, 3000, 2000)
    inside = seconds > 1234
    rule = find_rules(pd.DataFrame({"avg_click_duration": seconds}), inside * 4, [4], 10, 0)[4]
    assert rule.conditions == ["Average time per play: over 21 minutes"]
    assert (rule.precision, rule.recall) == (1, (seconds[1::2] > 1260).sum() / inside[1::2].sum())


@pytest.mark.parametrize(
    ("feature", "value", "expected"),
    [
        ("ft_probability", 0.2934, (0.29, "29%")),
        ("total_time_spent", 4_444_444, (4_320_000, "1,200 hours")),
        ("avg_click_duration", 61, (60, "1 minute")),
        ("avg_click_per_movie", 1.26, (1.3, "1.3")),
    ],
)
def test_thresholds_are_rounded_in_the_unit_that_is_shown(feature, value, expected):
    assert rounded(feature, value) == expected
