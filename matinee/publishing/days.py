"""Whether the log's newest day is unusually thin."""

from datetime import date, datetime, time, timedelta
from statistics import median

import numpy as np
from pydantic import BaseModel

DAYS = 30
FEWEST_DAYS = 7
FEWEST_USUAL_CLICKS = 20
NOON = time(12)


class Day(BaseModel):
    day: date
    clicks: int
    clicks_so_far: int
    """Those up to the time of day of the log's last click."""


def count_days(times: np.ndarray, last: datetime) -> np.ndarray:
    """Two rows, `clicks` and `clicks_so_far`, with a column for each day, newest first. Shards add up."""
    one_day, today = np.timedelta64(1, "D"), np.datetime64(last.date())
    recent = times[times >= today - (DAYS - 1) * one_day]
    age = (today - recent.astype("datetime64[D]")) // one_day
    so_far = recent + age * one_day <= np.datetime64(last)
    return np.array([np.bincount(age, minlength=DAYS), np.bincount(age[so_far], minlength=DAYS)])


def as_days(counts: np.ndarray, first: datetime, last: datetime) -> list[Day]:
    """The log's first day is left out, since it may be partial."""
    return [
        Day(day=last.date() - timedelta(age), clicks=clicks, clicks_so_far=so_far)
        for age, (clicks, so_far) in enumerate(counts.T.tolist()[: (last.date() - first.date()).days])
    ]


def thin_days(days: list[Day], last: datetime, share: float) -> list[str]:
    """The newest day is set against the same hours of earlier days. If it ends before noon, the day before counts."""
    judged = [(days, [day.clicks_so_far for day in days], f" up to {last:%H:%M}" if last.time() != time() else "")]
    if last.time() != time() and last.time() < NOON:
        judged.append((days[1:], [day.clicks for day in days[1:]], ""))
    return [
        f"The log is unusually thin on {since[0].day}: {clicks[0]:,} clicks{hours}, where {usual:,.0f} are usual."
        for since, clicks, hours in judged
        if (usual := _usual(clicks)) >= FEWEST_USUAL_CLICKS and clicks[0] < min(share * usual, *clicks[1:])
    ]


def _usual(clicks: list[int]) -> float:
    """A weekday that is always quiet is judged by its own kind."""
    return min(median(clicks[1:]), median(clicks[7::7])) if len(clicks) > FEWEST_DAYS else 0
