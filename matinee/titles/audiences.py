"""How many watched each title, and whether that is rising."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd

from matinee.grouping import distinct_pairs

SMOOTHING_VIEWERS = 10


def trend_period(first_click: datetime, last_click: datetime, days: float) -> timedelta:
    """At most half the log, or every title would seem to rise from the days before the log began."""
    return min(timedelta(days=days), (last_click - first_click) / 2)


def count_audiences(clicks: pd.DataFrame, titles: int, now: datetime, period: timedelta) -> pd.DataFrame:
    """One row for each title. Shards add up."""

    def viewers(rows: pd.DataFrame) -> np.ndarray:
        return np.bincount(distinct_pairs(rows["viewer"], rows["item"])[1], minlength=titles)

    age = now - clicks["time"]
    return pd.DataFrame(
        {
            "viewers": viewers(clicks),
            "clicks": np.bincount(clicks["item"], minlength=titles),
            "recent_viewers": viewers(clicks[age < period]),
            "earlier_viewers": viewers(clicks[age.between(period, 2 * period, inclusive="left")]),
        }
    )


def with_trend(counts: pd.DataFrame) -> pd.DataFrame:
    """Smoothed, so that going from 1 viewer to 3 does not outrank going from 100 to 200."""
    trend = (counts["recent_viewers"] + SMOOTHING_VIEWERS) / (counts["earlier_viewers"] + SMOOTHING_VIEWERS)
    return counts.assign(item=np.arange(len(counts), dtype=np.int32), trend=trend)
