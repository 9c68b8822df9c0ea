"""The few times that lie far from the rest of the log, as a mistyped year does."""

import numpy as np
import pandas as pd

STRAY = "datetime far from the rest"
LEAST_DAYS_AFTER, LEAST_DAYS_BEFORE = 60, 365
TIMES_THE_LONG_GAP = 10


def usual_days(clicks_by_day: pd.Series) -> tuple[int, int]:
    """The first and last day that are not strays. The index is day numbers, sorted."""
    days, clicks = clicks_by_day.index.to_numpy(), clicks_by_day.to_numpy()
    total = int(clicks.sum())
    most = min(total // 20, max(3, total // 200))
    through = np.cumsum(clicks)
    body = days[(through > most) & (through - clicks < total - most)]
    far = TIMES_THE_LONG_GAP * np.quantile(np.diff(body), 0.99, method="lower") if len(body) > 1 else 0
    early = _stray_days(np.diff(days) > max(far, LEAST_DAYS_BEFORE), clicks, most)
    late = _stray_days(np.diff(days)[::-1] > max(far, LEAST_DAYS_AFTER), clicks[::-1], most)
    return days[early], days[-1 - late]


def _stray_days(far_gap: np.ndarray, clicks: np.ndarray, most: int) -> int:
    """How many days, from this end, are in small groups cut off by far gaps. A large group is a service at work."""
    few = np.clip(clicks.sum() // 1000, 3, 20)
    ends = np.flatnonzero(far_gap) + 1
    so_far = np.cumsum(clicks)[ends - 1]
    stray = np.logical_and.accumulate((np.diff(so_far, prepend=0) <= few) & (so_far <= most))
    return int(ends[stray].max(initial=0))
