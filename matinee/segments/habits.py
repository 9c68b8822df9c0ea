"""Habits: the features over a window of fixed length that ends at each viewer's own last click.

Totals over the whole log grow with it, and would carry viewers from one segment to the next with no change in habit.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field

from matinee.grouping import starts_run
from matinee.segments.features import FeatureSettings, features
from matinee.segments.log_facts import LogFacts, coverage, day_numbers, log_facts
from matinee.settings import Section

_MOST_OF_LOG = 0.75
"""Few viewers' last click is on the log's last day, so a window as long as the log would be part empty for most."""


class HabitSettings(Section):
    window_days: int = Field(default=90, ge=0, le=36500)
    """Viewers are segmented on this many days up to their last click, and at most three quarters of the log. With 0,
    on the whole log: the features as they are published."""


class Yardstick(BaseModel):
    """All that habits depend on besides the viewer's own clicks. It is fixed when a model is fitted."""

    features: FeatureSettings
    window_days: int | None
    days: int
    genres: int
    has_durations: bool
    left_out: list[str]

    @classmethod
    def of_log(cls, facts: LogFacts, features: FeatureSettings, settings: HabitSettings) -> "Yardstick":
        window = min(settings.window_days, max(1, int(facts.span_days * _MOST_OF_LOG)))
        return cls(
            features=features,
            window_days=window or None,
            days=window or facts.days,
            genres=facts.genre_total,
            has_durations=facts.has_durations,
            # Within a window, the season tells when the viewer was last here, and nothing of their habits.
            left_out=[*facts.left_out(), *["most_active_season"] * bool(window)],
        )

    def in_window(self, clicks: pd.DataFrame) -> pd.DataFrame:
        if self.window_days is None:
            return clicks
        day = day_numbers(clicks)
        return clicks[day > day[last_rows(clicks)][viewer_places(clicks)] - self.window_days]

    def habits(self, titles: pd.DataFrame, clicks: pd.DataFrame) -> pd.DataFrame:
        """A row for each viewer of `clicks`, which are sorted by viewer and time."""
        return self.measure(titles, self.in_window(clicks))

    def measure(self, titles: pd.DataFrame, clicks: pd.DataFrame) -> pd.DataFrame:
        clicks = clicks.reindex(columns=["viewer", "item", "time", "duration"])
        facts = log_facts([coverage(clicks)], titles)
        facts = replace(
            facts, days=self.days, genre_total=self.genres, has_durations=self.has_durations, has_hours=True
        )
        return features(clicks, facts, self.features).drop(columns=self.left_out, errors="ignore")


def viewer_places(clicks: pd.DataFrame) -> np.ndarray:
    return np.cumsum(starts_run(clicks["viewer"].to_numpy())) - 1


def last_rows(clicks: pd.DataFrame) -> np.ndarray:
    return np.roll(starts_run(clicks["viewer"].to_numpy()), -1)
