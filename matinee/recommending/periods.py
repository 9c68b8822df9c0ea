"""The log as periods of equal length, counted back from now. Cut `k` lies `k` periods ago; cut 0 is now."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd
from pydantic import BaseModel

from matinee.grouping import distinct_pairs, starts_run
from matinee.recommending.settings import BacktestSettings

WEEK = 7.0
SHORTER, LONGER = (3.0, 1.0, 0.25), (14.0, 30.0, 90.0, 180.0, 365.0)
FEWEST_PERIODS = 9
ENOUGH_LISTS = 500


class Periods(BaseModel):
    now: datetime
    horizon_days: float
    training: int
    judged: int

    @classmethod
    def of(cls, first: datetime, now: datetime, horizon_days: float, settings: BacktestSettings) -> "Periods":
        # The oldest cut still has a whole period before it.
        cuts = max(0, (now - first) // timedelta(days=horizon_days) - 1)
        judged = min(settings.judged_periods, (cuts + 1) // 3)
        training = min(settings.training_periods, cuts - judged) if judged else 0
        return cls(now=now, horizon_days=horizon_days, training=training, judged=judged)

    @property
    def oldest_cut(self) -> int:
        return self.training + self.judged

    def time_of(self, cut: int) -> datetime:
        return self.now - cut * timedelta(days=self.horizon_days)

    def ages(self, times: pd.Series) -> np.ndarray:
        """Periods before now. The past of cut `k` is every age of `k` or more, so equal times stay together."""
        period = np.timedelta64(timedelta(days=self.horizon_days))
        return ((np.datetime64(self.now) - times.to_numpy()) / period).clip(0)


def choose_periods(firsts: pd.DataFrame, now: datetime, settings: BacktestSettings) -> Periods:
    """`firsts` holds each viewer's first click on each title, by viewer and time."""
    first = firsts["time"].min()

    def of(days: float) -> Periods:
        return Periods.of(first, now, days, settings)

    if settings.horizon_days:
        return of(settings.horizon_days)
    longest = (now - first) / timedelta(days=FEWEST_PERIODS)
    if longest < WEEK:
        return of(next((days for days in SHORTER if days <= longest), SHORTER[-1]))
    lists = {WEEK: len(returns(firsts, of(WEEK)))}
    if lists[WEEK] < ENOUGH_LISTS:
        lists |= {days: len(returns(firsts, of(days))) for days in LONGER if days <= longest}
    # A longer horizon blurs what is trending, so it has to bring many more lists.
    enough = min(ENOUGH_LISTS, 0.7 * max(lists.values()))
    return of(next(days for days, count in lists.items() if count >= enough))


def returns(firsts: pd.DataFrame, periods: Periods) -> np.ndarray:
    """For each time that a known viewer took up a new title in a judged period, the viewer."""
    period, viewer = periods.ages(firsts["time"]).astype(np.int32), firsts["viewer"].to_numpy()
    arrival = period[starts_run(viewer)][np.cumsum(starts_run(viewer)) - 1]
    returned = (period < periods.judged) & (period < arrival)
    return distinct_pairs(viewer[returned], period[returned])[0]
