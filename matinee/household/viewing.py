"""The same description of the whole household and of each profile."""

import numpy as np
import pandas as pd

from matinee.household.findings import Favourite, HouseholdFindings, Viewing
from matinee.household.sittings import describe_sittings, find_binges, number_sittings
from matinee.segments.log_facts import has_time_of_day

FAVOURITES = 10


def describe_household(plays: pd.DataFrame, follow_through_seconds: float) -> HouseholdFindings:
    """`plays` has `user_id`, `title`, `is_series`, `time`, and perhaps `duration`."""
    plays = plays.assign(
        profile=pd.factorize(plays["user_id"], sort=True)[0],
        day=plays["time"].dt.normalize(),
        duration=plays.get("duration", np.nan),
    ).sort_values(["profile", "time", "title", "duration"], ignore_index=True)
    in_hours = bool(plays["duration"].sum() > 0)
    has_clock = bool(has_time_of_day(plays).mean() >= 0.5)
    plays = plays.assign(
        amount=plays["duration"].fillna(0) / 3600 if in_hours else 1.0,
        followed=plays["duration"] >= follow_through_seconds if in_hours else True,
        sitting=number_sittings(plays) if in_hours and has_clock else plays.groupby(["profile", "day"]).ngroup(),
    )
    return HouseholdFindings(
        in_hours=in_hours,
        follow_through_seconds=follow_through_seconds,
        together=_viewing(plays, in_hours, has_clock),
        profiles=[_viewing(own, in_hours, has_clock) for _, own in plays.groupby("profile")],
    )


def _viewing(plays: pd.DataFrame, in_hours: bool, has_clock: bool) -> Viewing:
    when, amount = plays["time"].dt, plays["amount"]
    week = np.bincount(when.day_of_week * 24 + when.hour, amount, 7 * 24).astype(float).reshape(7, 24)
    years, year = np.unique(when.year, return_inverse=True)
    months = np.bincount(year * 12 + when.month - 1, amount, len(years) * 12).astype(float).reshape(-1, 12)
    episodes, timed = plays[plays["is_series"]], plays[plays["duration"].notna()]
    return Viewing(
        amount=amount.sum(),
        plays=len(plays),
        days=plays["day"].nunique(),
        series_amount=episodes["amount"].sum(),
        series=_favourites(episodes),
        films=_favourites(plays[~plays["is_series"]]),
        by_weekday=week.sum(axis=1).tolist(),
        by_weekday_and_hour=week.tolist() if has_clock else None,
        by_month=dict(zip(years.tolist(), months.tolist(), strict=True)),
        follow_through=timed["followed"].mean() if in_hours and len(timed) else None,
        sittings=describe_sittings(plays) if in_hours and has_clock else None,
        binges=find_binges(episodes[episodes["followed"]]),
    )


def _favourites(plays: pd.DataFrame) -> list[Favourite]:
    totals = plays.groupby("title", as_index=False).agg(amount=("amount", "sum"), plays=("amount", "size"))
    top = totals[totals["amount"] > 0].sort_values("amount", ascending=False, kind="stable").head(FAVOURITES)
    return [Favourite.model_validate(title) for title in top.to_dict("records")]
