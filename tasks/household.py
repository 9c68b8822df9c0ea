"""Step: what, when and how a household watches."""

from functools import partial

import pandas as pd

from matinee.household.findings import HouseholdFindings
from matinee.household.viewing import describe_household
from matinee.report.privacy import is_household
from tasks.cleaning import CleanLog
from tasks.step import step
from tasks.stored import Outcome
from tasks.validate import TypedLog
from tasks.work import Work


class Household(Outcome):
    findings: HouseholdFindings | None = None
    """None for a larger audience."""


@step
def household_viewing(work: Work, log: CleanLog, typed: TypedLog, follow_through_seconds: float) -> Household:
    """Describes a household-sized log. Of a larger one it reads nothing."""
    if not is_household(log.findings.viewers):
        return Household()
    # Cleaning turns a series into a title like any other, so only the rows before it tell series from films.
    named = [typed.shards.only("series"), *([typed.catalogue] if typed.catalogue else [])]
    series = pd.concat([table.read(["series"])["series"].astype("str") for table in named]).dropna().unique()
    plays = pd.concat(work.gather(partial(_plays, log.titles.read()["title"]), log.clicks, log.viewers))
    plays = plays.reset_index(drop=True).assign(is_series=lambda rows: rows["title"].isin(series))
    return Household(findings=describe_household(plays, follow_through_seconds))


def _plays(titles: pd.Series, clicks: pd.DataFrame, viewers: pd.DataFrame) -> pd.DataFrame:
    return clicks.assign(user_id=viewers["user_id"].array[clicks["viewer"]], title=titles.array[clicks["item"]])
