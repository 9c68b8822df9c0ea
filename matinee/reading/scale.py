"""Whether durations that were taken for seconds are in another unit.

Size alone cannot tell minutes of film from seconds of clips, or milliseconds from long gaps between clicks. The time
until the same viewer's next click can.
"""

import numpy as np
import pandas as pd

FEWEST_DURATIONS = 50
SHORT_SECONDS, LONG_SECONDS = 240, 6 * 3600


def count_sizes(rows: pd.DataFrame) -> pd.DataFrame:
    """For each file, how many durations are of each size. Counts of several shards can be added."""
    duration = rows["duration"].where(rows["reason"].isna())
    sizes = {
        "positive": duration > 0,
        "short": (duration > 0) & (duration <= SHORT_SECONDS),
        "over_a_minute": duration > 60,
        "long": duration > LONG_SECONDS,
    }
    return pd.DataFrame(sizes).groupby(rows["file"]).sum()


def is_odd(sizes: pd.Series) -> bool:
    return sizes["positive"] >= FEWEST_DURATIONS and 2 * max(sizes["short"], sizes["long"]) > sizes["positive"]


def count_gaps(rows: pd.DataFrame) -> pd.DataFrame:
    """For each file, how its durations compare with the wait for the viewer's next click."""
    rows = rows[rows["reason"].isna()].drop_duplicates(["user_id", "time", "duration"])
    rows = rows.sort_values(["time", "duration"])
    gap = (rows.groupby("user_id")["time"].shift(-1) - rows["time"]).dt.total_seconds()
    ratio = (gap / rows["duration"]).where((rows["duration"] > 0) & (gap > 0), np.nan)
    kinds = {
        "followed": ratio.notna(),
        "as_seconds": ratio.between(0.9, 1.1),
        "as_minutes": ratio.between(57, 70),
        "too_soon_for_minutes": ratio < 10,
    }
    return pd.DataFrame(kinds).groupby(rows["file"]).sum()


def likely_unit(sizes: pd.Series, gaps: pd.Series) -> str | None:
    """The unit of a file that `is_odd`, unless seconds are believable."""
    share = gaps / max(gaps["followed"], 1)
    if sizes["long"] > sizes["short"]:
        return "milliseconds" if share["as_seconds"] < 0.25 else None
    if share["too_soon_for_minutes"] > 0.15:
        return None
    back_to_back = share["as_minutes"] > 0.15 and gaps["as_minutes"] >= 10
    return "minutes" if back_to_back or sizes["over_a_minute"] > 0.1 * sizes["positive"] else None
