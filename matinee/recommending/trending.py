"""What is being watched now."""

from datetime import datetime

import numpy as np
import pandas as pd


def recent_viewers(clicks: pd.DataFrame, titles: int, now: datetime, half_life_days: float) -> np.ndarray:
    """For each title, its viewers: decayed by age; those of the last week; and all. Shards add up."""
    last = clicks.drop_duplicates(["viewer", "item"], keep="last")
    age = (now - last["time"]) / pd.Timedelta(days=1)
    return np.array(
        [np.bincount(last["item"], weight, titles) for weight in (0.5 ** (age / half_life_days), age < 7, None)]
    )


def trending_list(viewers: np.ndarray) -> pd.DataFrame:
    decayed, this_week, ever = viewers
    order = np.lexsort([-ever, -decayed.round(9)])
    reason = np.select(
        [this_week > 0, ever > 0], ["Trending this week", "Watched by other viewers"], "In the catalogue"
    )
    table = pd.DataFrame({"item": order.astype(np.int32), "score": decayed[order], "reason": reason[order]})
    return table.assign(rank=np.arange(1, len(order) + 1, dtype=np.int32), reason=table["reason"].astype("category"))
