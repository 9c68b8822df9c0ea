"""The list for a viewer of whom nothing is known, and what can truly be said of each title in it."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd

from matinee.grouping import distinct_pairs
from matinee.reason_words import UNWATCHED, WATCHED

TRENDING_TITLES = 50
THIS_WEEK, LATELY = "Trending this week", "Popular with viewers"
REASONS = THIS_WEEK, LATELY, WATCHED, UNWATCHED


def viewers_this_week(clicks: pd.DataFrame, titles: int, now: datetime) -> np.ndarray:
    """Shards add up."""
    recent = clicks[clicks["time"] > now - timedelta(days=7)]
    return np.bincount(distinct_pairs(recent["viewer"], recent["item"])[1], minlength=titles)


def trending_list(decayed: np.ndarray, ever: np.ndarray, this_week: np.ndarray, offerable: np.ndarray) -> pd.DataFrame:
    """The offerable titles by their decayed viewers, then by their viewers ever."""
    order = offerable[np.lexsort([-ever[offerable], -decayed[offerable]])]

    def leading(viewers: np.ndarray) -> np.ndarray:
        return (viewers > 0) & (viewers >= np.sort(viewers)[-TRENDING_TITLES:][0])

    several = ever > 1
    claims = [leading(this_week) & (this_week > 1), (leading(decayed) | leading(ever)) & several, ever > 0]
    reason = pd.Categorical.from_codes(np.select(claims, range(len(claims)), len(claims))[order], list(REASONS))
    rank = np.arange(1, len(order) + 1, dtype=np.int32)
    return pd.DataFrame({"rank": rank, "item": order, "score": decayed[order], "reason": reason})


def half_life_words(days: float) -> str:
    if days == np.inf:
        return "all time"
    amount, unit = (days, "day") if days >= 1 else (days * 24, "hour")
    return f"half-life of {amount:.3g} {unit}{'s' * (f'{amount:.3g}' != '1')}"
