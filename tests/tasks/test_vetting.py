from datetime import datetime

import numpy as np
import pandas as pd
import pytest

from matinee.publishing.days import thin_days
from tasks.stored import Part, Table
from tasks.vetting import inspect_outputs
from tasks.work import Work


def sound():
    """Titles 0 to 2 may be offered. Viewer 0 has seen one of them, and viewer 1 two."""
    return {
        "recommendations": pd.DataFrame({"viewer": [0, 0, 1], "rank": [1, 2, 1], "item": [1, 2, 0], "score": 1.0}),
        "trending": pd.DataFrame({"rank": [1, 2, 3], "item": [2, 0, 1], "score": 1.0}),
        "segments": pd.DataFrame({"viewer": [0, 1]}),
        "viewers": pd.DataFrame({"key": [7, 8]}),
        "seen": pd.DataFrame({"viewer": [0, 0, 1, 1], "item": [0, 3, 1, 2]}),
        "clicks": pd.DataFrame({"time": [datetime(2024, 1, 1)]}),
        "offerable": pd.DataFrame({"item": [0, 1, 2]}),
    }


def inspect(folder, frames):
    for name, frame in frames.items():
        frame.to_parquet(folder / name)
    tables = {name: Table(parts=(Part(stored_at=folder / name, rows=len(frames[name])),)) for name in frames}
    return inspect_outputs.function(Work(folder), length=2, **tables)


def test_sound_outputs_pass_with_or_without_segments(tmp_path):
    assert inspect(tmp_path, sound()).broken == []
    assert inspect(tmp_path, sound() | {"segments": sound()["segments"][:0]}).broken == []


@pytest.mark.parametrize(
    ("name", "column", "value", "fault"),
    [
        ("recommendations", "item", 0, "Listed titles that the viewer has seen: 1."),
        ("recommendations", "item", 1, "Titles repeated within a list: 1."),
        ("recommendations", "item", 4, "Listed titles that may not be offered: 1."),
        ("recommendations", "rank", 3, "List rows whose rank is out of sequence: 1."),
        ("recommendations", "score", np.inf, "List rows whose score is not a finite number: 1."),
        ("recommendations", "viewer", 1, "Viewers whose list is too short or too long: 2."),
        ("recommendations", "viewer", 2, "List rows of no known viewer: 1."),
        ("trending", "item", 2, "Offerable titles missing from trending: 1."),
        ("trending", "item", 3, "Trending titles that are repeated or may not be offered: 1."),
        ("trending", "score", np.nan, "Trending rows whose score is not a finite number: 1."),
        ("segments", "viewer", 0, "Viewers without exactly one segment: 2."),
    ],
)
def test_one_wrong_value_is_found(tmp_path, name, column, value, fault):
    frames = sound()
    frames[name].loc[1, column] = value
    assert fault in inspect(tmp_path, frames).broken


def steady(until, every="5min"):
    return pd.Series(pd.date_range("2024-01-01", until, freq=every))


def thinned(times, day):
    return times[(times.dt.day != day) | (times.index % 12 == 0)]


def quiet_weekends(times):
    return times[(times.dt.day_of_week < 5) | (times.index % 12 == 0)]


@pytest.mark.parametrize(
    ("times", "warning"),
    [
        (steady("2024-01-20 23:59"), None),
        (steady("2024-01-20 03:00"), None),
        (quiet_weekends(steady("2024-01-20 23:59")), None),
        (steady("2024-01-20 23:59", every="5h"), None),
        (thinned(steady("2024-01-04 23:59"), 4), None),
        (thinned(steady("2024-01-20 23:59"), 20), "2024-01-20: 24 clicks up to 23:00, where 277 are usual."),
        (thinned(steady("2024-01-20 03:00"), 19), "2024-01-19: 24 clicks, where 288 are usual."),
        (thinned(steady("2024-01-20 23:59"), 20).dt.floor("D"), "2024-01-20: 24 clicks, where 288 are usual."),
    ],
)
def test_only_a_day_that_is_thin_for_its_hours_and_weekday_warns(tmp_path, times, warning):
    days = inspect(tmp_path, sound() | {"clicks": times.to_frame("time")}).days
    assert thin_days(days, times.max(), 0.25) == ([f"The log is unusually thin on {warning}"] if warning else [])
