"""Step: the log cut into periods, and the sample of viewers that the ranker learns from and is judged on."""

from datetime import datetime
from functools import partial

import pandas as pd

from matinee.recommending.first_clicks import FirstClicks, first_rows
from matinee.recommending.periods import Periods, choose_periods
from matinee.recommending.settings import BacktestSettings
from matinee.recommending.tallies import add_up, tally
from schemas.log import CLICKS, VIEWERS
from schemas.recommending import TALLIES
from tasks.sampling import sample_clicks
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class CutLog(Outcome):
    periods: Periods
    tallies: Table
    viewers: Table
    clicks: Table

    def first_clicks(self) -> FirstClicks:
        return FirstClicks.of(self.clicks.read(), self.periods)


@step
def periods(work: Work, clicks: Table, viewers: Table, now: datetime, settings: BacktestSettings, seed: int) -> CutLog:
    """Chooses the horizon, and counts each title's new viewers in each period."""
    sampled, theirs = sample_clicks(work, settings.sample_clicks, seed, viewers, clicks)
    chosen = choose_periods(first_rows(theirs), now, settings)
    return CutLog(
        periods=chosen,
        tallies=work.save(add_up(work.gather(partial(_tally, chosen), clicks)), TALLIES),
        viewers=work.save(sampled, VIEWERS),
        clicks=work.save(theirs.drop(columns="duration", errors="ignore"), CLICKS),
    )


def _tally(chosen: Periods, clicks: pd.DataFrame) -> pd.DataFrame:
    return tally(FirstClicks.of(clicks, chosen))
