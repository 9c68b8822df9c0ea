import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.segments.features import FeatureSettings, features
from matinee.segments.log_facts import coverage, log_facts
from matinee.segments.strongest import strongest

TITLES = pd.DataFrame(
    {
        "genres": ["Drama, War", "Comedy", None, "Never Clicked"],
        "release_date": pd.to_datetime(["2010-12-31", "2011-01-01", None, None]),
    }
)
CLICKS = pd.DataFrame(
    [
        (0, 0, "2024-02-29 19:59", 3600.0),
        (0, 1, "2024-03-01 03:59", 600.0),
        (0, 1, "2024-03-01 22:59", 3000.0),
        (0, 2, "2024-03-01 23:00", np.nan),
        (1, 2, "2024-07-01 04:00", 599.0),
    ],
    columns=["viewer", "item", "time", "duration"],
).astype({"time": "datetime64[us]"})


def viewer(number, **settings):
    return features(CLICKS, log_facts([coverage(CLICKS)], TITLES), FeatureSettings(**settings)).iloc[number]


def test_a_worked_example_in_which_time_ties_and_rows_decide():
    assert viewer(0).to_dict() == {
        "viewer": 0,
        "favourite_genre": "Comedy",
        "avg_click_duration": 2400,
        "most_active_time_day": "Night",
        "is_old_movie_lover": False,
        "avg_time_per_day": 3600,
        "most_active_time_week": "Weekend",
        "most_active_season": "Spring",
        "genre_diversity": 1,
        "ft_probability": 1,
        "most_common_click_length": "Medium",
        "mean_duration_peak_hour": 3300,
        "most_active_daytime": "Nighttime",
        "total_time_spent": 7200,
        "consistency_ratio": pytest.approx(2 / 3),
        "avg_click_per_movie": pytest.approx(4 / 3),
    }


def test_what_is_unknown_of_a_viewer_stays_missing():
    missing = {"favourite_genre", "genre_diversity", "is_old_movie_lover", "mean_duration_peak_hour"}
    assert set(viewer(1).index[viewer(1).isna()]) == missing


def test_settings_move_the_boundaries():
    moved = viewer(1, hemisphere="south", morning_from=5, peak_hours=(23, 4), weekend=["Monday"])
    names = ["most_active_season", "most_active_time_day", "mean_duration_peak_hour", "most_active_time_week"]
    assert list(viewer(1)[names].fillna(0)) == ["Summer", "Morning", 0, "Weekday"]
    assert list(moved[names]) == ["Winter", "Night", 599, "Weekend"]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-1, 3), st.integers(0, 2)), max_size=40), st.booleans())
def test_strongest_equals_brute_force(rows, far_apart):
    who, label, weight = np.array(sorted(rows), dtype=int).reshape(-1, 3).T
    label = np.where(far_apart & (label > 0), label * 100, label)
    for number, found in enumerate(strongest(who, label, weight.astype(float), 4).label):
        own = {code: weight[(who == number) & (label == code)] for code in set(label[who == number]) - {-1}}
        assert found == min(own, key=lambda code: (-own[code].sum(), -len(own[code]), code), default=-1)
