"""What a backtest is scored on: each method's lists at each cut, and what the viewers went on to click."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

RANKER, TRENDING, POPULAR, LSH_RECIPE = "ranker", "trending", "popular", "lsh_recipe"
SOURCE = "source:"
"""With a source's name after it, the key of that source's own lists."""
LIST_LENGTH = 10


@dataclass(frozen=True)
class Trial:
    cases: pd.DataFrame
    """One viewer in one period: `period` from 0, the viewer's `key`, and `history`, their titles before the cut."""
    wanted: pd.DataFrame
    """`case`, a position in `cases`, and `item`, first clicked in that period. Every case has one or more."""
    lists: dict[str, np.ndarray]
    """For each method, cases by `LIST_LENGTH` titles, padded with -1. `RANKER` and `TRENDING` are needed."""
    reach: np.ndarray
    """Periods by titles: the share of the audience that had clicked the title before that cut."""
    starts: list[datetime]
    """Each period's cut."""
    horizon_days: float
    trending_label: str
    """The kind of trending that did best on earlier periods, as in "half-life of 3 days"."""
    training_periods: int
