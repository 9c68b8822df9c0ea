"""The judged periods of a sample of viewers, as a trial of any methods' lists."""

from datetime import datetime

import numpy as np
import pandas as pd

from matinee.backtest.trial import LIST_LENGTH, Trial
from matinee.recommending.cases import Cases
from matinee.recommending.first_clicks import FirstClicks
from matinee.recommending.periods import Periods
from matinee.similar.settings import SimilarSettings


def judged_cases(firsts: FirstClicks, periods: Periods) -> dict[int, Cases]:
    """By cut, oldest first."""
    return {cut: Cases.after(firsts, cut) for cut in range(periods.judged, 0, -1)}


def trial_of(
    lists: dict[str, np.ndarray],
    firsts: FirstClicks,
    keys: np.ndarray,
    titles: int,
    periods: Periods,
    trending_label: str,
) -> Trial:
    cases, wanted, reach, earlier = [], [], [], 0
    judged = judged_cases(firsts, periods)
    for period, (cut, own) in enumerate(judged.items()):
        before = firsts.period >= cut
        history = np.bincount(firsts.viewer[before], minlength=len(keys))
        cases.append(pd.DataFrame({"period": period, "key": keys[own.viewers], "history": history[own.viewers]}))
        wanted.append(own.wanted.assign(case=own.wanted["case"] + earlier))
        reach.append(np.bincount(firsts.item[before], minlength=titles) / np.count_nonzero(history))
        earlier += len(own.viewers)
    starts = [periods.time_of(cut) for cut in judged]
    return Trial(
        pd.concat(cases),
        pd.concat(wanted),
        lists,
        np.array(reach),
        starts,
        periods.horizon_days,
        trending_label,
        periods.training,
    )


def lsh_lists_at(
    cut: datetime,
    chosen: np.ndarray,
    titles: pd.DataFrame,
    viewers: pd.DataFrame,
    clicks: pd.DataFrame,
    settings: SimilarSettings,
    seed: int,
) -> pd.DataFrame:
    """The LSH recipe's lists for the `chosen` viewers, from the clicks up to the cut."""
    from matinee.similar.recipe import lsh_lists

    return lsh_lists(titles, viewers, clicks, {cut: chosen}, settings, seed)[cut]


def as_rows(lists: pd.DataFrame, viewers: np.ndarray) -> np.ndarray:
    """A table of `viewer`, `rank` and `item` as a padded row for each of the sorted `viewers`."""
    lists = lists[lists["rank"] <= LIST_LENGTH]
    rows = np.full((len(viewers), LIST_LENGTH), -1, np.int32)
    rows[np.searchsorted(viewers, lists["viewer"]), lists["rank"] - 1] = lists["item"]
    return rows
