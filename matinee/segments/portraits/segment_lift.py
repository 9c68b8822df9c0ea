"""The backtest's accuracy and lift within each segment."""

import numpy as np
import pandas as pd

from matinee.backtest.lift import GroupLift, lift_by


def judged_segments(keys: np.ndarray, assigned: pd.DataFrame, viewers: pd.DataFrame) -> pd.Series:
    """The segment, by key, of those of a shard's viewers whom the backtest judged."""
    segments = assigned["segment"].set_axis(viewers["key"])
    return segments[segments.index.isin(keys)]


def segment_lifts(
    scores: pd.DataFrame, shards: list[pd.Series], names: dict[int, str], seed: int
) -> dict[int, GroupLift]:
    segment = scores["key"].map(pd.concat(shards).groupby(level=0).min())
    listed = segment.where(segment.isin(list(names))).astype("Int64")
    lifts = {int(lift.group): lift for lift in lift_by(scores, listed, seed)}
    return {segment: lift.model_copy(update={"group": names[segment]}) for segment, lift in lifts.items()}
