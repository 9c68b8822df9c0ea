"""Sittings: one profile's plays with no long pause between them."""

import numpy as np
import pandas as pd

from matinee.household.findings import Binges, Sittings

PAUSE_MINUTES = 30
SHORTEST_MINUTES = 1
LENGTH_EDGES_MINUTES = (SHORTEST_MINUTES, 30, 60, 120, 180, np.inf)
BINGE_PLAYS = 3


def number_sittings(plays: pd.DataFrame) -> pd.Series:
    """`plays` are sorted by profile and time. A pause counts from the latest end so far, as plays can overlap."""
    start = (plays["time"] - plays["time"].min()).dt.total_seconds()
    latest_end = (start + plays["duration"].fillna(0)).groupby(plays["profile"]).cummax()
    pause = start - latest_end.groupby(plays["profile"]).shift()
    return (pause.isna() | (pause > PAUSE_MINUTES * 60)).cumsum()


def describe_sittings(plays: pd.DataFrame) -> Sittings | None:
    minutes = plays.groupby("sitting")["duration"].sum() / 60
    minutes = minutes[minutes >= SHORTEST_MINUTES]
    if minutes.empty:
        return None
    by_length = np.histogram(minutes, LENGTH_EDGES_MINUTES)[0].tolist()
    return Sittings(
        count=len(minutes), median_minutes=minutes.median(), longest_minutes=minutes.max(), by_length=by_length
    )


def find_binges(episodes: pd.DataFrame) -> Binges | None:
    runs = episodes.groupby(["sitting", "title"]).size()
    runs = runs[runs >= BINGE_PLAYS]
    if runs.empty:
        return None
    return Binges(
        count=len(runs), longest_title=runs.index.get_level_values("title")[runs.argmax()], longest_plays=runs.max()
    )
