"""Tables of ratings: `viewer`, `item`, `time` and `rating`, sorted by viewer, time and title as clicks are."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes, place_in_run


def rated(clicks: pd.DataFrame) -> pd.DataFrame:
    return clicks.loc[clicks["rating"].notna(), ["viewer", "item", "time", "rating"]]


def standing(clicks: pd.DataFrame) -> pd.DataFrame:
    """Each viewer's latest rating of each title. A later click with no rating withdraws nothing."""
    ratings = rated(clicks)
    return ratings[~pd.Index(pair_codes(ratings["viewer"], ratings["item"])).duplicated(keep="last")]


def latest(ratings: pd.DataFrame, count: int) -> pd.DataFrame:
    """Each viewer's last `count` rows."""
    return ratings[place_in_run(ratings["viewer"].to_numpy()[::-1])[::-1] < count]


def split_in_time(ratings: pd.DataFrame, later_share: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ratings as they stood at a cut, and those of titles that their viewers first rated after it."""
    times = ratings["time"].to_numpy()
    is_later = times > np.sort(times)[int((len(times) - 1) * (1 - later_share))]
    earlier, later = standing(ratings[~is_later]), standing(ratings[is_later])
    known = pair_codes(earlier["viewer"], earlier["item"])
    return earlier, later[~pd.Index(pair_codes(later["viewer"], later["item"])).isin(known)]
