import numpy as np
import pandas as pd
import pytest

from matinee.segments.features import FeatureSettings, features
from matinee.segments.log_facts import coverage, log_facts
from matinee.segments.portraits.names import name_segments
from matinee.simulate import simulate

PLANTED = {
    "afternoon skimmer": (2, "Afternoon skimmers"),
    "afternoon finisher": (3, "Afternoon finishers"),
    "night skimmer": (7, "Night-time skimmers"),
    "night finisher": (11, "Night-time finishers"),
}


def simulated(seed=0, **size):
    log, truth = simulate(seed=seed, **size)
    titles = log.groupby("title")[["genres", "release_date"]].first().astype({"release_date": "datetime64[us]"})
    log = log.sort_values(["user_id", "datetime"])
    clicks = log.assign(
        viewer=pd.factorize(log.user_id)[0], item=titles.index.get_indexer(log.title), time=log.datetime
    )
    habits = features(clicks, log_facts([coverage(clicks)], titles), FeatureSettings()).drop(columns="viewer")
    return habits, np.array([PLANTED[segment][0] for segment in truth.segment])


@pytest.mark.parametrize(("seed", "viewers", "days"), [(0, 2000, 182), (1, 200, 182), (2, 1000, 60)])
def test_planted_segments_are_named_as_they_were_planted(seed, viewers, days):
    habits, labels = simulated(seed, viewers=viewers, days=days)
    assert name_segments(habits, labels, [2, 3, 7, 11], set()) == dict(PLANTED.values())


def test_a_taken_name_gains_a_further_true_word():
    habits, labels = simulated(viewers=500)
    assert name_segments(habits, labels, [11], {"NIGHT-TIME finishers"}) == {11: "Weekend night-time finishers"}


def test_twenty_segments_are_told_apart_by_true_words_and_no_numbers():
    habits, planted = simulated()
    genres = ["Action", "Comedy", "Crime", "Horror", "Romance"]
    genre = pd.Index(genres).get_indexer(habits.favourite_genre)
    labels = np.where(genre < 0, 0, planted * 10 + genre)
    names = name_segments(habits, labels, sorted(set(labels.tolist()) - {0}), set())
    assert len(set(names.values())) == 20
    for segment, name in names.items():
        when, how = dict(PLANTED.values())[segment // 10].split()
        week = "weekend" if when == "Night-time" else "weekday"
        assert {how} < set(name.lower().split()) <= {when.lower(), week, genres[segment % 10].lower(), how}


def test_words_that_hold_for_a_minority_are_not_used():
    habits = pd.DataFrame(
        {
            "most_active_time_day": ["Morning"] * 4 + ["Night"] * 3 + ["Afternoon"] * 3 + ["Night"] * 10,
            "avg_click_per_movie": [3.0] * 10 + [1.0] * 10,
        }
    )
    assert name_segments(habits, np.repeat([1, 2], 10), [1, 2], set()) == {1: "Rewatchers", 2: "Night-time viewers"}


def test_segments_with_no_row_still_get_distinct_names():
    habits = pd.DataFrame({"consistency_ratio": [1.0] * 4})
    names = name_segments(habits, np.array([1, 1, 0, 0]), [1, 5, 6], {"other viewers"})
    assert names == {1: "Other viewers 2", 5: "Other viewers 3", 6: "Other viewers 4"}
