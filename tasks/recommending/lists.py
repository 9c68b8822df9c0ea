"""Steps: what is trending, and each viewer's list."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from matinee.backtest.findings import BacktestFindings
from matinee.recommending.periods import Periods
from matinee.recommending.settings import RankerSettings
from matinee.recommending.trending import trending_list, viewers_this_week
from schemas.recommending import RECOMMENDATIONS, TRENDING
from tasks.step import step
from tasks.stored import Artifacts, File, Outcome, Table
from tasks.work import Work

SAMPLE_ROWS = 30


class Lists(Outcome):
    lists: Table
    samples: list[dict[str, Any]]

    def artifacts(self) -> Artifacts:
        return {"sample-lists": self.samples}


@step
def trending(work: Work, title_viewers: Table, clicks: Table, offerable: Table, periods: Periods) -> Table:
    """Ranks the titles by their recent viewers."""
    counts = title_viewers.read()
    this_week = work.gather(
        partial(viewers_this_week, titles=len(counts), now=periods.now), clicks.only("viewer", "item", "time")
    )
    decayed, ever = counts["decayed"].to_numpy(), counts["ever"].to_numpy()
    return work.save(
        trending_list(decayed, ever, np.sum(this_week, axis=0), offerable.read()["item"].to_numpy()), TRENDING
    )


@step
def recommendations(
    work: Work,
    ranker: File | None,
    backtest: BacktestFindings,
    trending: Table,
    periods: Periods,
    titles: Table,
    viewers: Table,
    clicks: Table,
    seen: Table,
    lsh: Table | None,
    settings: RankerSettings,
    length: int,
) -> Lists:
    """The ranker's lists, with reasons; or trending, unless the ranker beat it."""
    if ranker and backtest.uses_ranker:
        options = {"settings": settings, "length": length, "low_rating": _low_rating(work, clicks)}
        ranking = partial(_ranked, ranker, periods, titles, trending, options)
        lists = work.map(ranking, clicks, seen, *filter(None, [lsh]), into=RECOMMENDATIONS)
    else:
        lists = work.map(
            partial(_trending, trending, titles.rows, length), seen, viewers.only("key"), into=RECOMMENDATIONS
        )
    some = lists.parts[0].arrow(["rank", "item", "score"])[:SAMPLE_ROWS].to_pandas()
    some.insert(1, "title", titles.read(["title"])["title"].array[some.pop("item")])
    return Lists(lists=lists, samples=some.round(4).to_dict("records"))


def _ranked(
    ranker: File,
    periods: Periods,
    titles: Table,
    trending: Table,
    options: dict[str, Any],
    clicks: pd.DataFrame,
    seen: pd.DataFrame,
    lsh: pd.DataFrame | None = None,
) -> pd.DataFrame:
    from matinee.recommending.lists import ranked_lists
    from matinee.recommending.storage import read_ranker

    return ranked_lists(
        read_ranker(ranker.stored_at), periods, titles.read(), trending.read(), clicks, seen, lsh, **options
    )


def _trending(trending: Table, titles: int, length: int, seen: pd.DataFrame, viewers: pd.DataFrame) -> pd.DataFrame:
    from matinee.recommending.lists import trending_lists

    return trending_lists(trending.read(), seen, len(viewers), titles, length)


def _low_rating(work: Work, clicks: Table) -> float:
    """The middle of the log's scale. Where all ratings are the same, none is low."""
    ends = pd.concat(work.gather(_rating_ends, clicks))
    return (ends.min() + ends.max()) / 2 if ends.min() < ends.max() else -np.inf


def _rating_ends(clicks: pd.DataFrame) -> pd.Series:
    return clicks.get("rating", pd.Series(dtype=float)).agg(["min", "max"])
