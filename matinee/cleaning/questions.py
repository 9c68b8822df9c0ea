"""Three questions about the log, asked before cleaning."""

from dataclasses import dataclass

import pandas as pd

from matinee.reading.values import LONGEST_DURATION_SECONDS


@dataclass(frozen=True)
class ShardTally:
    editions: pd.DataFrame
    duration_sum: float
    duration_count: int
    top_viewer: pd.Series


def tally(rows: pd.DataFrame) -> ShardTally:
    durations = rows["duration"].where(rows["duration"].abs() <= LONGEST_DURATION_SECONDS)
    totals = durations.groupby(rows["user_id"]).sum(min_count=1).dropna()
    editions = rows.groupby(["title", "movie_id"], dropna=False, observed=True).size().reset_index(name="rows")
    return ShardTally(editions, durations.sum(), durations.count(), totals.nlargest(1))


def answer(tallies: list[ShardTally], catalogue: pd.DataFrame | None) -> dict[str, str | float | None]:
    """Ties go to the first in sort order."""
    editions = pd.concat([shard.editions.astype({"title": "str", "movie_id": "str"}) for shard in tallies])
    names = editions["title"]
    if catalogue is not None:
        names = names.fillna(editions["movie_id"].map(catalogue.groupby("movie_id")["title"].min()).astype("str"))
    rows = editions["rows"].groupby(names.fillna(editions["movie_id"]).array).sum()
    count = sum(shard.duration_count for shard in tallies)
    viewers = pd.concat([shard.top_viewer for shard in tallies]).sort_index()
    return {
        "most_watched": str(rows.idxmax()) if len(rows) else None,
        "mean_gap_seconds": sum(shard.duration_sum for shard in tallies) / count if count else None,
        "top_viewer": str(viewers.idxmax()) if len(viewers) else None,
    }
