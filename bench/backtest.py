"""Scores the published lists from outside: `python bench/backtest.py LOG [--titles FILE] [--days 7]`.

For each of the last periods, `matinee run` is given the clicks before it and nothing else. Its rival is the list of
titles with most viewers in a window, and the window is chosen in hindsight.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from flows.inline import inline
from flows.reading import read_log
from matinee.backtest.lift import lift_of
from matinee.backtest.metrics import case_scores
from matinee.backtest.trial import LIST_LENGTH
from matinee.shards import viewer_keys
from schemas.settings import Settings
from tasks.sources import find_sources

WINDOW_DAYS = (1, 2, 3, 7, 14, 30, 90, 365, 36500)
COMMAND = Path(sys.executable).with_name("matinee")


def clean_clicks(log: str, titles: str | None) -> pd.DataFrame:
    def with_ids(clicks: pd.DataFrame, viewers: pd.DataFrame) -> pd.DataFrame:
        return clicks.assign(user_id=viewers["user_id"].array[clicks["viewer"]])

    with inline() as work:
        clean = read_log(*find_sources([log], titles), Settings()).clean
        clicks = pd.concat(work.gather(with_ids, clean.clicks, clean.viewers))
        clicks = clicks.join(clean.titles.read(["title", "genres", "release_date"]), on="item")
    return clicks.drop(columns="viewer").rename(columns={"time": "datetime"})


def published(past: pd.DataFrame) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        past.drop(columns="item").dropna(axis="columns", how="all").to_csv(f"{folder}/past.csv", index=False)
        subprocess.run([COMMAND, "run", "past.csv"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        lists = pd.read_parquet(f"{folder}/results/latest/recommendations.parquet")
    return lists.merge(past[["title", "item"]].drop_duplicates())


def most_watched(past: pd.DataFrame, since: pd.Timestamp, viewers: pd.Index) -> pd.DataFrame:
    audiences = [rows.groupby("item")["user_id"].nunique() for rows in (past[past["datetime"] >= since], past)]
    order = pd.concat(audiences, axis="columns", keys=[0, 1]).fillna(0).sort_values([0, 1], ascending=False).index
    seen = past.loc[past["user_id"].isin(viewers), ["user_id", "item"]].drop_duplicates()
    enough = order[: LIST_LENGTH + seen["user_id"].value_counts().max()]
    lists = without(pd.MultiIndex.from_product([viewers, enough]).to_frame(index=False), seen)
    return lists.assign(rank=lists.groupby("user_id").cumcount() + 1)


def without(pairs: pd.DataFrame, seen: pd.DataFrame) -> pd.DataFrame:
    return pairs[~pd.MultiIndex.from_frame(pairs).isin(pd.MultiIndex.from_frame(seen[["user_id", "item"]]))]


def score_period(clicks: pd.DataFrame, start: pd.Timestamp, days: int) -> pd.DataFrame:
    """NDCG for each viewer who came back to a new title, by method."""
    past = clicks[clicks["datetime"] < start]
    later = clicks[(clicks["datetime"] >= start) & (clicks["datetime"] < start + pd.Timedelta(days=days))]
    wanted = without(later.loc[later["user_id"].isin(past["user_id"]), ["user_id", "item"]], past)
    if wanted.empty:
        return pd.DataFrame()
    case, viewers = pd.factorize(wanted["user_id"])
    viewers = viewers.rename("user_id")

    def ndcg(lists: pd.DataFrame) -> np.ndarray:
        rows = lists.pivot(index="user_id", columns="rank", values="item")
        rows = rows.reindex(index=viewers, columns=range(1, LIST_LENGTH + 1)).fillna(-1)
        return case_scores(rows.to_numpy(int), wanted.assign(case=case))["ndcg"].to_numpy()

    rivals = {window: ndcg(most_watched(past, start - pd.Timedelta(days=window), viewers)) for window in WINDOW_DAYS}
    return pd.DataFrame({"key": viewer_keys(viewers), "ndcg": ndcg(published(past)), **rivals})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log")
    parser.add_argument("--titles")
    parser.add_argument("--days", type=int, default=7)
    parser.add_argument("--periods", type=int, default=8)
    given = parser.parse_args()
    clicks = clean_clicks(given.log, given.titles)
    starts = pd.date_range(end=clicks["datetime"].max().ceil("D"), periods=given.periods + 1, freq=f"{given.days}D")
    scores = pd.concat([score_period(clicks, start, given.days) for start in starts[:-1]])
    window = scores[list(WINDOW_DAYS)].mean().idxmax()
    found = lift_of("all", scores.assign(trending_ndcg=scores[window]), seed=0)
    print(f"{found.lists:,} lists. NDCG@10: matinee {found.ndcg:.4f}, {window}-day trending {found.trending_ndcg:.4f}")
    if found.lift:
        print(f"Lift {found.lift.times()} (95% interval {found.lift.interval()})")


if __name__ == "__main__":
    main()
