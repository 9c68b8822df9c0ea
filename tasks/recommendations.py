"""Steps: what is trending, and each viewer's list."""

from datetime import datetime
from functools import partial

import numpy as np
import pandas as pd

from matinee.recommending.fill import fill_lists
from matinee.recommending.trending import recent_viewers, trending_list
from schemas.recommending import RECOMMENDATIONS, TRENDING
from tasks.step import step
from tasks.stored import Table
from tasks.work import Work


@step
def trending(work: Work, clicks: Table, titles: Table, now: datetime, half_life_days: float) -> Table:
    """Ranks the titles by their recent viewers."""
    counts = work.gather(partial(recent_viewers, titles=titles.rows, now=now, half_life_days=half_life_days), clicks)
    return work.save(trending_list(np.sum(counts, axis=0)), TRENDING)


@step
def recommendations(work: Work, lsh: Table, trending: Table, seen: Table, viewers: Table, length: int) -> Table:
    """Fills each LSH list up from what is trending."""
    return work.map(partial(_lists, trending.read(), length), lsh, seen, viewers.only("key"), into=RECOMMENDATIONS)


def _lists(
    trending: pd.DataFrame, length: int, lsh: pd.DataFrame, seen: pd.DataFrame, viewers: pd.DataFrame
) -> pd.DataFrame:
    lists = fill_lists(lsh.assign(similar=1.0), seen, len(viewers), trending["item"].to_numpy(), length)
    reason = trending.set_index("item")["reason"].reindex(lists["item"]).set_axis(lists.index)
    similar = "Watched by viewers with similar tastes"
    reason = reason.cat.add_categories([similar]).mask(lists.pop("similar").notna(), similar)
    return lists.assign(score=1 / lists["rank"], reason=reason)
