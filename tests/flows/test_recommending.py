from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

from flows.offerable import offerable_titles
from flows.reading import read_log
from flows.recommending import recommend
from flows.similar import similar_viewers
from matinee import shards
from matinee.backtest.findings import BacktestFindings
from matinee.recommending import ranker
from matinee.recommending.sources.table import SOURCES
from matinee.recommending.trending import REASONS, THIS_WEEK, UNWATCHED
from matinee.simulate import simulate
from schemas.settings_file import load_settings
from tasks.sources import find_sources, find_title_lists
from tasks.spelling import spell_out
from tasks.step import Inline, scheduled_by
from tasks.work import Work
from tests.support.runs import FEW_PERIODS

SIMULATED, TRUTH = simulate(600, days=112, titles=200)
ONE_CLICK = SIMULATED.iloc[::300].assign(user_id=lambda rows: "once " + rows.index.astype(str))
ROWS = pd.concat([SIMULATED, ONE_CLICK], ignore_index=True).drop(columns="duration")
ROWS["rating"] = np.random.default_rng(0).choice([1, 2, 4, 5], len(ROWS))
TITLES = sorted(set(ROWS["title"]))


@dataclass
class Run:
    rows: pd.DataFrame
    lists: pd.DataFrame
    lsh_lists: pd.DataFrame
    trending: pd.DataFrame
    findings: BacktestFindings
    shards: int

    def by_viewer(self):
        return self.lists.groupby("user_id")["title"].agg(list).to_dict()

    def seen(self):
        return self.rows.groupby("user_id")["title"].agg(set).to_dict()


def run(folder, rows, *overrides, **title_lists):
    rows.to_csv(folder / "log.csv", index=False)
    for name, titles in title_lists.items():
        (folder / name).write_text("\n".join(titles))
    settings = load_settings(None, [*overrides, *(f"catalogue.{name}={folder / name}" for name in title_lists)])
    with scheduled_by(Inline(Work(folder))):
        log = read_log(*find_sources([str(folder / "log.csv")], None), settings).clean
        offerable = offerable_titles(log, find_title_lists(dict(settings.catalogue)), settings).titles
        lsh = similar_viewers(log, offerable, settings).lists
        made = recommend(log, offerable, lsh, settings)
        coded = {"recommendations": made.lists, "lsh_recommendations": lsh, "trending": made.trending}
        lists, lsh, trending = (table.read() for table in spell_out(coded, log.viewers, log.titles).tables.values())
    lists = lists.sort_values("user_id", kind="stable", ignore_index=True)
    return Run(rows, lists, lsh, trending, made.backtest.findings, len(made.lists.parts))


def assert_everyone_is_served(made, length=10, offerable=None):
    offerable, lists = set(offerable or made.rows["title"]), made.by_viewer()
    for viewer, seen in made.seen().items():
        listed, unseen = lists.get(viewer, []), offerable - seen
        assert len(listed) == len(set(listed) & unseen) == min(length, len(unseen)), viewer
    by_viewer = made.lists.groupby("user_id")
    assert (made.lists["rank"] == by_viewer.cumcount() + 1).all()
    assert np.isfinite(made.lists["score"]).all() and not (by_viewer["score"].diff() > 0).any()
    assert set(made.trending["title"]) == offerable


def assert_trending_is_published(made):
    order = made.trending["title"].tolist()
    unseen = {viewer: [title for title in order if title not in seen][:10] for viewer, seen in made.seen().items()}
    assert made.by_viewer() == {viewer: titles for viewer, titles in unseen.items() if titles}
    assert made.lists["reason"].isin(REASONS).all()
    assert made.findings.headline().startswith("Trending is published")


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    return run(tmp_path_factory.mktemp("default"), ROWS)


@pytest.fixture
def ranker_always(monkeypatch):
    """Publishes the ranker's lists whatever the verdict, to reach them on logs where it would not win."""
    monkeypatch.setattr(BacktestFindings, "uses_ranker", True)
    monkeypatch.delattr("matinee.recommending.lists.trending_lists")


def test_planted_tastes_beat_trending_and_every_rival_is_scored(default):
    assert default.findings.verdict == "proved"
    assert default.findings.measured.overall.lift.low > 1.1
    sources = {f"source:{name}" for name in load_settings().ranker.sources}
    methods = {one.method for one in default.findings.measured.methods}
    assert methods >= {"ranker", "trending", "popular", "lsh_recipe"} | sources


def test_the_published_lists_follow_the_planted_tastes(default):
    tastes = TRUTH.set_index("user_id")["taste"]
    main_genre = ROWS.groupby("title")["genres"].first().str.split(", ").str[0]
    by_chance = 1 / tastes.nunique()
    assert (default.lists["title"].map(main_genre) == default.lists["user_id"].map(tastes)).mean() > 2 * by_chance


@pytest.mark.parametrize("seed", [0, 1])
def test_with_titles_shuffled_among_the_rows_no_lift_is_claimed(tmp_path, seed):
    shuffled = ROWS[["title", "movie_id", "genres", "release_date"]].sample(frac=1, random_state=seed)
    findings = run(tmp_path, ROWS.assign(**shuffled.reset_index(drop=True))).findings
    assert findings.verdict in ("loses", "ahead")


def test_a_ranker_that_loses_is_not_published(tmp_path, monkeypatch):
    scores = ranker.Network.scores
    monkeypatch.setattr(ranker.Network, "scores", lambda *arguments: -scores(*arguments))
    made = run(tmp_path, ROWS, *FEW_PERIODS)
    assert made.findings.verdict == "loses"
    assert_trending_is_published(made)


@pytest.mark.parametrize(
    "rows",
    [
        ROWS[:1],
        ROWS[:40],
        ROWS[:200].assign(datetime="2024-01-01 10:00"),
        ROWS[ROWS["user_id"] < "v006"],
        ROWS.drop_duplicates("user_id", keep="last"),
        ROWS[ROWS["title"] == ROWS["title"].mode()[0]],
    ],
    ids=["one click", "one day", "one moment", "few regulars", "nobody returns", "one title"],
)
def test_a_log_too_small_to_tell_gets_trending(tmp_path, rows):
    made = run(tmp_path, rows)
    assert made.findings.verdict == "too_small"
    assert_trending_is_published(made)
    assert_everyone_is_served(made)


def test_everyone_is_served_one_click_viewers_included(default):
    assert_everyone_is_served(default)


@pytest.mark.usefixtures("ranker_always")
@pytest.mark.parametrize(("titles", "length"), [(6, 10), (12, 1), (110, 100)])
def test_everyone_is_served_from_a_small_and_bare_catalogue(tmp_path, titles, length):
    rows = ROWS[["user_id", "datetime"]].assign(title=(pd.factorize(ROWS["title"])[0] % titles).astype(str))
    assert_everyone_is_served(run(tmp_path, rows, f"lists.length={length}"), length)


@pytest.mark.usefixtures("ranker_always")
@pytest.mark.parametrize("sources", [[], ["rules"], ["neighbours"], list(SOURCES)], ids=str)
def test_any_choice_of_sources_is_judged_and_serves_everyone(tmp_path, sources):
    made = run(tmp_path, ROWS, f"ranker.sources={sources}", *FEW_PERIODS)
    assert_everyone_is_served(made)
    judged = {one.method for one in made.findings.measured.methods}
    assert {name for name in SOURCES if f"source:{name}" in judged} == set(sources)
    assert made.lists["reason"].isin(REASONS).all() == (not sources)
    theirs = made.lists[made.lists["reason"].str.contains("similar tastes")]
    assert len(theirs.merge(made.lsh_lists, on=["user_id", "title"])) == len(theirs)


@pytest.mark.parametrize(("available", "min_lists"), [(TITLES[:60], 50), (TITLES[:12], 50), (TITLES[:60], 10**6)])
def test_available_and_excluded_titles_are_obeyed(tmp_path, available, min_lists):
    made = run(
        tmp_path, ROWS, f"backtest.min_lists={min_lists}", *FEW_PERIODS, available=available, excluded=TITLES[::3]
    )
    assert made.findings.uses_ranker == (min_lists == 50)
    offerable = set(available) - set(TITLES[::3])
    assert_everyone_is_served(made, offerable=offerable)
    assert set(made.lsh_lists["title"]) <= offerable


def test_a_reason_names_a_title_that_the_viewer_watched_and_did_not_rate_low(default):
    named = default.lists.dropna(subset="because_title")
    lowest = ROWS.groupby(["user_id", "title"])["rating"].min()
    assert (lowest.reindex(pd.MultiIndex.from_frame(named[["user_id", "because_title"]])) >= 4).all()
    watched = named[~named["reason"].str.startswith("Like ")]
    assert len(watched) > 100
    assert (watched["reason"] == "Because you watched " + watched["because_title"]).all()
    assert default.lists["reason"].drop(named.index).isin(REASONS).all()


def test_a_likeness_names_genres_that_both_titles_have(default):
    genres = ROWS.groupby("title")["genres"].first().str.split(", ").map(set)
    alike = default.lists[default.lists["reason"].str.startswith("Like ")]
    assert alike["reason"].str.contains(": ").any()
    for title, because, reason in alike[["title", "because_title", "reason"]].itertuples(index=False):
        opening, _, named = reason.partition(": ")
        assert opening == f"Like {because}"
        if named:
            assert set(named.split(", ")) <= genres[title] & genres[because]
        else:
            assert set(title.split()[1:]) & set(because.split()[1:])


def test_what_is_called_trending_is_among_the_most_watched_of_the_week(default):
    week = ROWS[ROWS["datetime"] > ROWS["datetime"].max() - pd.Timedelta(days=7)]
    leaders = week.groupby("title")["user_id"].nunique().nlargest(50, keep="all").index
    called = set(default.lists["title"][default.lists["reason"] == THIS_WEEK])
    assert called and called <= set(leaders)
    assert UNWATCHED not in set(default.lists["reason"])


@pytest.mark.parametrize("sampling", [(), ("backtest.sample_clicks=4000", *FEW_PERIODS)], ids=["whole", "sampled"])
def test_row_order_and_shards_change_nothing(default, tmp_path, monkeypatch, sampling):
    one = run(tmp_path, ROWS, *sampling) if sampling else default
    monkeypatch.setattr(shards, "ROWS_WORTH_SPLITTING", 1)
    monkeypatch.setattr(shards, "ROWS_PER_SHARD", 2500)
    many = run(tmp_path, ROWS.sample(frac=1, random_state=0), *sampling)
    assert (one.shards, many.shards, one.findings.uses_ranker) == (1, 4, True)
    assert many.findings == one.findings
    pd.testing.assert_frame_equal(many.trending, one.trending, check_exact=True)
    pd.testing.assert_frame_equal(many.lists, one.lists, rtol=1e-4)
