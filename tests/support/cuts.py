"""Logs in memory, as the ranker's own functions take them."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

from matinee.recommending.first_clicks import FirstClicks
from matinee.recommending.learning import learn
from matinee.recommending.past import pasts
from matinee.recommending.periods import Periods
from matinee.recommending.settings import RankerSettings
from matinee.recommending.sources.neighbours import with_lsh_lists
from matinee.recommending.sources.table import SOURCES
from matinee.recommending.tallies import tally
from matinee.simulate import simulate

NOW = datetime(2024, 3, 25)
PERIODS = Periods(now=NOW, horizon_days=7, training=6, judged=3)
EVERY_SOURCE = RankerSettings(sources=list(SOURCES))


@dataclass
class CodedLog:
    titles: pd.DataFrame
    clicks: pd.DataFrame

    def __post_init__(self):
        clicks = self.clicks.astype({"viewer": "int32", "item": "int32", "time": "datetime64[us]"})
        self.clicks = clicks.sort_values(["viewer", "time", "item"], ignore_index=True)
        self.firsts = FirstClicks.of(self.clicks, PERIODS)

    def pasts(self):
        return pasts(self.firsts, tally(self.firsts), self.titles, PERIODS, 0)

    def learn(self):
        return learn(self.firsts, tally(self.firsts), self.titles, PERIODS, EVERY_SOURCE, 0, made_up_lsh_lists)

    def viewers_before(self, cut):
        return np.unique(self.clicks["viewer"][self.clicks["time"] <= PERIODS.time_of(cut)])

    def histories(self, past):
        viewers = self.viewers_before(past.cut)
        return with_lsh_lists(past.histories(viewers), viewers, made_up_lsh_lists(past.cut, viewers))


def made_up_lsh_lists(cut, viewers):
    return pd.DataFrame({"viewer": viewers, "rank": 1, "item": viewers % 50})


def simulated_log():
    """Twelve weeks up to `NOW`, with ratings. Times are whole days, so that many clicks lie exactly on a cut."""
    rows, _ = simulate(250, days=84, titles=150)
    titles = rows.drop_duplicates("title").sort_values("title", ignore_index=True)
    clicks = {
        "viewer": pd.factorize(rows["user_id"])[0],
        "item": pd.Index(titles["title"]).get_indexer(rows["title"]),
        "time": rows["datetime"].dt.ceil("D"),
        "rating": np.random.default_rng(0).integers(1, 6, len(rows)).astype(float),
    }
    titles = titles[["title", "movie_id", "genres", "release_date"]].astype({"release_date": "datetime64[us]"})
    return CodedLog(titles, pd.DataFrame(clicks))
