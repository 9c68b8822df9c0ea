"""What one viewer's features need to know of the whole log: a small reduction over the shards."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

NEED_DURATIONS = (
    "avg_click_duration", "avg_time_per_day", "ft_probability",
    "most_common_click_length", "mean_duration_peak_hour", "total_time_spent",
)  # fmt: skip
NEED_HOURS = ("mean_duration_peak_hour", "most_active_time_day", "most_active_daytime")
NEED_GENRES = ("favourite_genre", "genre_diversity")
NEED_RELEASE_DATES = ("is_old_movie_lover",)


@dataclass(frozen=True)
class Coverage:
    """The days and titles that one shard's clicks touch."""

    days: np.ndarray
    items: np.ndarray
    has_durations: bool
    clicks: int
    timed_clicks: int


@dataclass(frozen=True)
class LogFacts:
    """`genres` are those of clicked titles, sorted. `genre_codes` holds `genre_counts[item]` of them for each item."""

    days: int
    span_days: int
    genre_total: int
    has_durations: bool
    has_hours: bool
    genres: list[str]
    genre_counts: np.ndarray
    genre_codes: np.ndarray
    release_years: np.ndarray

    def left_out(self) -> dict[str, str]:
        """The features that this log cannot give, each with the reason."""
        needs = (
            (NEED_HOURS, self.has_hours, "times of day"),
            (NEED_DURATIONS, self.has_durations, "durations"),
            (NEED_GENRES, bool(self.genres), "genres"),
            (NEED_RELEASE_DATES, not np.isnan(self.release_years).all(), "release dates"),
        )
        return {name: f"The log has no {what}." for names, met, what in needs if not met for name in names}


def day_numbers(clicks: pd.DataFrame) -> np.ndarray:
    """Days since 1 January 1970, a Thursday."""
    return clicks["time"].to_numpy().astype("datetime64[D]").view(np.int64)


def has_time_of_day(clicks: pd.DataFrame) -> np.ndarray:
    """A date with no time is stored as midnight."""
    return clicks["time"].to_numpy() != clicks["time"].to_numpy().astype("datetime64[D]")


def coverage(clicks: pd.DataFrame) -> Coverage:
    has_durations = "duration" in clicks and bool(clicks["duration"].notna().any())
    days, items = pd.unique(day_numbers(clicks)), pd.unique(clicks["item"].to_numpy())
    return Coverage(days, items, has_durations, len(clicks), int(has_time_of_day(clicks).sum()))


def log_facts(shards: list[Coverage], titles: pd.DataFrame) -> LogFacts:
    items = np.unique(np.concatenate([shard.items for shard in shards]))
    clicked = titles.reset_index(drop=True).iloc[items]
    genre = clicked["genres"].dropna().str.split(", ").explode()
    codes, names = pd.factorize(genre, sort=True)
    days = np.unique(np.concatenate([shard.days for shard in shards]))
    return LogFacts(
        days=len(days),
        span_days=int(np.ptp(days)) + 1 if len(days) else 0,
        genre_total=len(names),
        has_durations=any(shard.has_durations for shard in shards),
        has_hours=2 * sum(shard.timed_clicks for shard in shards) >= sum(shard.clicks for shard in shards),
        genres=list(names),
        genre_counts=np.bincount(genre.index.to_numpy(dtype=np.int64), minlength=len(titles)),
        genre_codes=codes.astype(np.int32),
        release_years=clicked["release_date"].dt.year.reindex(range(len(titles))).to_numpy(dtype=float),
    )
