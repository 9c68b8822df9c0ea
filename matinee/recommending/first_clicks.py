"""Each viewer's first click on each title: the event that a recommendation tries to foresee."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes, place_in_run
from matinee.recommending.periods import Periods


def first_rows(clicks: pd.DataFrame) -> pd.DataFrame:
    """`clicks` must be sorted by viewer and time."""
    return clicks[~pd.Index(pair_codes(clicks["viewer"], clicks["item"])).duplicated()]


@dataclass(frozen=True)
class FirstClicks:
    """Sorted by viewer and time."""

    viewer: np.ndarray
    item: np.ndarray
    age: np.ndarray
    """In periods before now."""
    period: np.ndarray
    """The whole part of `age`."""
    place: np.ndarray
    """How many titles the viewer had clicked before."""
    rating: np.ndarray

    @classmethod
    def of(cls, clicks: pd.DataFrame, periods: Periods) -> "FirstClicks":
        firsts = first_rows(clicks)
        viewer, age = firsts["viewer"].to_numpy(), periods.ages(firsts["time"])
        rating = firsts["rating"].to_numpy() if "rating" in firsts else np.full(len(firsts), np.nan)
        return cls(viewer, firsts["item"].to_numpy(), age, age.astype(np.int32), place_in_run(viewer), rating)
