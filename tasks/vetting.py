"""Step: what the publish checks need to know of the outputs and the log."""

from collections import Counter
from datetime import datetime
from functools import partial

import numpy as np
import pandas as pd

from matinee.publishing.days import Day, as_days, count_days
from matinee.publishing.invariants import list_faults, segment_faults, trending_faults
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Inspection(Outcome):
    broken: list[str]
    """A sentence for each invariant that does not hold."""
    days: list[Day]
    """The log's last days, newest first."""

    def artifacts(self) -> Artifacts:
        rows = [{"day": str(day.day), "clicks": day.clicks} for day in self.days]
        return {"last-days": rows} if rows else {}


@step
def inspect_outputs(
    work: Work,
    recommendations: Table,
    trending: Table,
    segments: Table,
    viewers: Table,
    seen: Table,
    clicks: Table,
    length: int,
    offerable: Table,
) -> Inspection:
    """Checks every list and segment against its invariants, and counts the clicks of the last days."""
    items, everyone = offerable.read()["item"].to_numpy(), viewers.only("key")
    lists = recommendations.only("viewer", "rank", "item", "score")
    found = work.gather(partial(_list_faults, items, length), lists, seen, everyone)
    found.append(trending_faults(trending.read(), items))
    if segments.rows:
        found += work.gather(_segment_faults, segments.only("viewer"), everyone)
    faults = sum(map(Counter[str], found), Counter[str]())
    broken = [f"{fault}: {count:,}." for fault, count in sorted(faults.items())]
    return Inspection(broken=broken, days=_last_days(work, clicks.only("time")))


def _list_faults(
    offerable: np.ndarray, length: int, lists: pd.DataFrame, seen: pd.DataFrame, viewers: pd.DataFrame
) -> dict[str, int]:
    return list_faults(lists, seen, len(viewers), offerable, length)


def _segment_faults(segments: pd.DataFrame, viewers: pd.DataFrame) -> dict[str, int]:
    return segment_faults(segments, len(viewers))


def _last_days(work: Work, times: Table) -> list[Day]:
    ends = pd.concat(work.gather(_ends, times)).dropna()
    first, last = ends.min().to_pydatetime(), ends.max().to_pydatetime()
    return as_days(np.sum(work.gather(partial(_count_days, last), times), axis=0), first, last)


def _ends(clicks: pd.DataFrame) -> pd.Series:
    return clicks["time"].agg(["min", "max"])


def _count_days(last: datetime, clicks: pd.DataFrame) -> np.ndarray:
    return count_days(clicks["time"].to_numpy(), last)
