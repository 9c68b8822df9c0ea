"""The baseline: the mean rating, plus an offset for the viewer and one for the title."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from matinee.shards import OverShards

ROUNDS = 10


@dataclass(frozen=True)
class Scale:
    lowest: float
    highest: float
    mean: float
    spread: float

    def standard(self, ratings: pd.Series) -> np.ndarray:
        return (ratings.to_numpy() - self.mean) / self.spread

    def rating(self, standard: np.ndarray) -> np.ndarray:
        return np.clip(self.mean + self.spread * standard, self.lowest, self.highest)


@dataclass(frozen=True)
class Baseline:
    """Offsets are in standard deviations of the ratings."""

    scale: Scale
    title_offsets: np.ndarray
    damping: float

    def viewer_offsets(self, ratings: pd.DataFrame, viewers: int = 0) -> np.ndarray:
        viewer = ratings["viewer"].to_numpy()
        left = self.scale.standard(ratings["rating"]) - self.title_offsets[ratings["item"].to_numpy()]
        return np.bincount(viewer, left, viewers) / (np.bincount(viewer, minlength=viewers) + self.damping)

    def expected(self, ratings: pd.DataFrame, pairs: pd.DataFrame) -> np.ndarray:
        """The standardised rating for each `viewer` and `item` of `pairs`, given those viewers' ratings."""
        viewer = pairs["viewer"].to_numpy()
        offsets = self.viewer_offsets(ratings, viewer.max(initial=-1) + 1)
        return offsets[viewer] + self.title_offsets[pairs["item"].to_numpy()]

    def departures(self, ratings: pd.DataFrame) -> pd.DataFrame:
        """The ratings with `standard`, and its `departure` from the baseline."""
        standard = self.scale.standard(ratings["rating"])
        return ratings.assign(standard=standard, departure=standard - self.expected(ratings, ratings))


def fit_baseline(shards: OverShards[pd.DataFrame], titles: int, damping: float) -> Baseline:
    """Ridge regression, solved for viewers and titles in turn. Only totals for each title leave a shard."""
    baseline = Baseline(_scale(shards), np.zeros(titles), damping)
    for _ in range(ROUNDS):
        totals, counts = np.sum(shards(partial(_title_totals, baseline)), axis=0)
        baseline = Baseline(baseline.scale, totals / (counts + damping), damping)
    return baseline


def _title_totals(baseline: Baseline, ratings: pd.DataFrame) -> np.ndarray:
    item, titles = ratings["item"].to_numpy(), len(baseline.title_offsets)
    left = baseline.scale.standard(ratings["rating"]) - baseline.viewer_offsets(ratings)[ratings["viewer"].to_numpy()]
    return np.array([np.bincount(item, left, titles), np.bincount(item, minlength=titles)])


def _scale(shards: OverShards[pd.DataFrame]) -> Scale:
    each = pd.DataFrame(shards(_moments))
    mean = each["total"].sum() / each["count"].sum()
    spread = np.sqrt(max(each["squares"].sum() / each["count"].sum() - mean**2, 0))
    return Scale(float(each["lowest"].min()), float(each["highest"].max()), float(mean), float(spread) or 1.0)


def _moments(ratings: pd.DataFrame) -> dict[str, float]:
    rating = ratings["rating"]
    sums = {"count": len(rating), "total": rating.sum(), "squares": (rating**2).sum()}
    return sums | {"lowest": rating.min(), "highest": rating.max()}
