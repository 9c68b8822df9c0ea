"""The 15 features of each viewer, from one shard's clicks."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from pydantic import Field, model_validator

from matinee.grouping import pair_codes, spans, starts_run
from matinee.segments.log_facts import LogFacts, day_numbers
from matinee.segments.strongest import strongest
from matinee.settings import Section

Hour = Annotated[int, Field(ge=0, le=23)]
Weekday = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
DAYS_FROM_EPOCH = ("Thursday", "Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday")
TIMES_OF_DAY = ("Morning", "Afternoon", "Night")
CLICK_LENGTHS = ("Short", "Medium", "Long")
SEASONS = ("Winter", "Spring", "Summer", "Autumn")


class FeatureSettings(Section):
    """What the features count as night, a weekend, an old film or a long click."""

    morning_from: Hour = 4
    """The hour at which Morning starts."""
    afternoon_from: Hour = 12
    """The hour at which Afternoon starts."""
    night_from: Hour = 20
    """The hour at which Night starts."""
    daytime_hours: tuple[Hour, Hour] = (6, 17)
    """The first and last hour of Daytime."""
    peak_hours: tuple[Hour, Hour] = (18, 22)
    """The first and last peak hour; they may span midnight."""
    weekend: tuple[Weekday, ...] = ("Friday", "Saturday", "Sunday")
    """The days of the Weekend."""
    hemisphere: Literal["north", "south"] = "north"
    """Where the audience lives: December to February is Winter in the north and Summer in the south."""
    old_until_year: int = 2010
    """A title released in this year or before is old."""
    follow_through_seconds: float = Field(default=600, ge=0)
    """A click of at least this length is followed through."""
    short_under_seconds: float = Field(default=600, ge=0)
    """A click under this length is Short."""
    long_over_seconds: float = Field(default=3600, ge=0)
    """A click over this length is Long."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.morning_from < self.afternoon_from < self.night_from:
            raise ValueError("morning_from, afternoon_from and night_from must rise")
        if self.short_under_seconds > self.long_over_seconds:
            raise ValueError("short_under_seconds must not be above long_over_seconds")
        return self


class _PerViewer:
    """Reductions from a value for each click to one for each viewer."""

    def __init__(self, viewer: np.ndarray) -> None:
        self.viewer = viewer
        self.starts = np.flatnonzero(starts_run(viewer))

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts, dtype=float)

    def mean(self, values: np.ndarray, where: np.ndarray) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return self.total(np.where(where, values, 0)) / self.total(where)

    def top(self, names: Sequence[str], code: np.ndarray, weight: np.ndarray) -> ExtensionArray:
        """The strongest of `names`, which `code` indexes; -1 is none of them."""
        in_order = sorted(names)
        rank = np.array([*map(in_order.index, names), -1], dtype=np.int32)
        return _named(in_order, strongest(self.viewer, rank[code], weight, len(self.starts)).label)


def features(clicks: pd.DataFrame, facts: LogFacts, settings: FeatureSettings) -> pd.DataFrame:
    """One row for each viewer of `clicks`, which are sorted by viewer and time."""
    viewer, item = clicks["viewer"].to_numpy(), clicks["item"].to_numpy()
    each = _PerViewer(np.cumsum(starts_run(viewer), dtype=np.int32) - 1)
    day, hour = day_numbers(clicks), clicks["time"].to_numpy().astype("datetime64[h]").view(np.int64) % 24
    weight = clicks["duration"].fillna(0).to_numpy() if facts.has_durations else np.ones(len(clicks))
    active_days = each.total(starts_run(viewer, day))
    distinct_titles = each.total(starts_run(np.sort(pair_codes(viewer, item))))
    columns = {
        "viewer": viewer[each.starts],
        **_when(each, day, hour, weight, settings),
        **_what(each, item, weight, facts, settings.old_until_year),
        **(_how_long(each, clicks["duration"].to_numpy(), hour, active_days, settings) if facts.has_durations else {}),
        "consistency_ratio": active_days / facts.days,
        "avg_click_per_movie": np.diff(each.starts, append=len(clicks)) / distinct_titles,
    }
    return pd.DataFrame(columns).drop(columns=list(facts.left_out()), errors="ignore")


def _when(
    each: _PerViewer, day: np.ndarray, hour: np.ndarray, weight: np.ndarray, settings: FeatureSettings
) -> dict[str, ExtensionArray]:
    time_of_day = (
        np.digitize(range(24), [settings.morning_from, settings.afternoon_from, settings.night_from]) - 1
    ) % 3
    daytime = _hours_between(*settings.daytime_hours).astype(int)
    weekend = np.isin(DAYS_FROM_EPOCH, settings.weekend).astype(int)
    day_code, days = pd.factorize(day)
    month = days.astype("datetime64[D]").astype("datetime64[M]").view(np.int64) + 1
    season = (month + (6 if settings.hemisphere == "south" else 0)) % 12 // 3
    return {
        "most_active_time_day": each.top(TIMES_OF_DAY, time_of_day[hour], weight),
        "most_active_daytime": each.top(("Nighttime", "Daytime"), daytime[hour], weight),
        "most_active_time_week": each.top(("Weekday", "Weekend"), weekend[days % 7][day_code], weight),
        "most_active_season": each.top(SEASONS, season[day_code], weight),
    }


def _what(
    each: _PerViewer, item: np.ndarray, weight: np.ndarray, facts: LogFacts, old_until_year: int
) -> dict[str, ExtensionArray | np.ndarray]:
    viewers, counts = len(each.starts), facts.genre_counts[item]
    codes = facts.genre_codes[spans((np.cumsum(facts.genre_counts) - facts.genre_counts)[item], counts)]
    genre = strongest(np.repeat(each.viewer, counts), codes, np.repeat(weight, counts), viewers)
    is_old = np.where(np.isnan(facts.release_years), -1, facts.release_years <= old_until_year)
    old = strongest(each.viewer, is_old[item], weight, viewers).label
    return {
        "favourite_genre": _named(facts.genres, genre.label),
        "genre_diversity": np.where(genre.distinct > 0, genre.distinct, np.nan) / facts.genre_total,
        "is_old_movie_lover": pd.arrays.BooleanArray(old == 1, mask=old < 0),
    }


def _how_long(
    each: _PerViewer, duration: np.ndarray, hour: np.ndarray, active_days: np.ndarray, settings: FeatureSettings
) -> dict[str, ExtensionArray | np.ndarray]:
    """A click of unknown length is neither short nor long, so it is left out of every one of these."""
    known = ~np.isnan(duration)
    total = np.where(each.total(known) > 0, each.total(np.where(known, duration, 0)), np.nan)
    length = (duration >= settings.short_under_seconds).astype(int) + (duration > settings.long_over_seconds)
    return {
        "total_time_spent": total,
        "avg_click_duration": each.mean(duration, known),
        "avg_time_per_day": total / active_days,
        "mean_duration_peak_hour": each.mean(duration, known & _hours_between(*settings.peak_hours)[hour]),
        "ft_probability": each.mean(duration >= settings.follow_through_seconds, known),
        "most_common_click_length": each.top(CLICK_LENGTHS, np.where(known, length, -1), np.ones(len(length))),
    }


def _hours_between(first: int, last: int) -> np.ndarray:
    return (np.arange(24) - first) % 24 <= (last - first) % 24


def _named(names: Sequence[str], codes: np.ndarray) -> ExtensionArray:
    return pd.array(names, dtype="str").take(codes, allow_fill=True)
