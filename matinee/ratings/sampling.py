"""A bounded sample of viewers' ratings, the same however the viewers are sharded."""

import numpy as np
import pandas as pd

from matinee.ratings.history import latest, rated
from matinee.shards import scramble

# No viewer may fill more than one part in this many of the sample.
FEWEST_VIEWERS = 200


def eligible(clicks: pd.DataFrame, size: int) -> pd.DataFrame:
    """The ratings that a sample of this size may draw on."""
    return latest(rated(clicks), size // FEWEST_VIEWERS)


def draw(clicks: pd.DataFrame, viewers: pd.DataFrame, size: int, share: float, seed: int) -> pd.DataFrame:
    """The eligible ratings of a `share` of one shard's viewers, with a hash of the viewer's id for `viewer`."""
    ratings = eligible(clicks, size)
    keys = scramble(viewers["key"].to_numpy(), seed)[ratings["viewer"].to_numpy()]
    return ratings.assign(viewer=keys)[keys / 2.0**64 <= share]


def merge(drawn: list[pd.DataFrame]) -> pd.DataFrame:
    ratings = pd.concat(drawn).sort_values("viewer", kind="stable", ignore_index=True)
    return ratings.assign(viewer=pd.factorize(ratings["viewer"])[0].astype(np.int32))
