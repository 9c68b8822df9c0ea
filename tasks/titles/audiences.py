"""The step that counts each title's viewers, and its trend."""

from datetime import datetime, timedelta
from functools import partial

from matinee.titles.audiences import count_audiences, trend_period, with_trend
from schemas.titles import AUDIENCES
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Audiences(Outcome):
    table: Table
    trend_days: float


@step
def audiences(
    work: Work, clicks: Table, titles: Table, first_click: datetime, last_click: datetime, trend_days: float
) -> Audiences:
    period = trend_period(first_click, last_click, trend_days)
    count = partial(count_audiences, titles=titles.rows, now=last_click, period=period)
    first, *others = work.gather(count, clicks.only("viewer", "item", "time"))
    return Audiences(table=work.save(with_trend(sum(others, first)), AUDIENCES), trend_days=period / timedelta(days=1))
