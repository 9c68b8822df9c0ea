"""The lift over trending, and how far chance could move it."""

import numpy as np
import pandas as pd
from pydantic import BaseModel

from matinee.grouping import starts_run

RESAMPLES = 1000
MOST_POOLS = 1000
HISTORY_BANDS = {"1": 1, "2–4": 2, "5–19": 5, "20+": 20}


class Lift(BaseModel):
    """One total score over another, with a 95% interval. `high` is None where it is unbounded."""

    lift: float
    low: float
    high: float | None

    def times(self) -> str:
        return f"{_written(self.lift)}×"

    def interval(self) -> str:
        return f"{_written(self.low)} " + ("or more" if self.high is None else f"to {_written(self.high)}")


class GroupLift(BaseModel):
    group: str
    lists: int
    viewers: int
    ndcg: float
    trending_ndcg: float
    lift: Lift | None


def lift_interval(keys: np.ndarray, ours: np.ndarray, theirs: np.ndarray, seed: int) -> Lift | None:
    """None where `theirs` is all 0. Viewers are resampled, not lists: one viewer's lists rise and fall together."""
    if not theirs.any():
        return None
    our_pools, their_pools = _pooled(keys, ours, theirs)
    drawn = np.random.default_rng(seed).integers(len(our_pools), size=(RESAMPLES, len(our_pools)))
    our_totals, their_totals = our_pools[drawn].sum(axis=1), their_pools[drawn].sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        lifts = np.where(our_totals == their_totals, 1, our_totals / their_totals)
    low, high = np.quantile(lifts, [0.025, 0.975], method="nearest")
    return Lift(lift=our_pools.sum() / their_pools.sum(), low=low, high=high if np.isfinite(high) else None)


def lift_of(group: str, scores: pd.DataFrame, seed: int) -> GroupLift:
    """`scores` has `key`, `ndcg` and `trending_ndcg` for each list."""
    keys, ours, theirs = (scores[name].to_numpy() for name in ("key", "ndcg", "trending_ndcg"))
    return GroupLift(
        group=group,
        lists=len(scores),
        viewers=scores["key"].nunique(),
        ndcg=np.sort(ours).mean(),
        trending_ndcg=np.sort(theirs).mean(),
        lift=lift_interval(keys, ours, theirs, seed),
    )


def lift_by(scores: pd.DataFrame, groups: pd.Series, seed: int) -> list[GroupLift]:
    """The lift in each group that has a list, in the groups' sort order. Rows with no group are left out."""
    return [lift_of(str(group), rows, seed) for group, rows in scores.groupby(groups, observed=True)]


def history_bands(history: pd.Series) -> pd.Series:
    return pd.cut(history, [*HISTORY_BANDS.values(), np.inf], right=False, labels=list(HISTORY_BANDS))


def _pooled(keys: np.ndarray, ours: np.ndarray, theirs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Totals for each viewer or, past `MOST_POOLS` viewers, for each pool of viewers dealt in the order of their hash.

    Random pools are as independent as their viewers, so the interval is as wide, and its cost stops growing.
    """
    order = np.lexsort([theirs, ours, keys])
    pool = (np.cumsum(starts_run(keys[order])) - 1) % MOST_POOLS
    return np.bincount(pool, ours[order]), np.bincount(pool, theirs[order])


def _written(lift: float) -> str:
    """Two decimals, or as many more as it takes to show on which side of 1 the lift lies."""
    digits = next((digits for digits in range(2, 7) if round(lift, digits) != 1), 2)
    return f"{lift:.{digits}f}"
