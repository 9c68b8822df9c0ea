"""Each segment's share of all watching."""

import numpy as np
import pandas as pd


def sum_watching(clicks: pd.DataFrame, row: np.ndarray, rows: int) -> np.ndarray:
    """Clicks, and then seconds, for each of the rows; `row` is each viewer's."""
    seconds = clicks["duration"].fillna(0) if "duration" in clicks else np.zeros(len(clicks))
    of_click = row[clicks["viewer"]]
    return np.stack([np.bincount(of_click, minlength=rows), np.bincount(of_click, seconds, minlength=rows)])


def watch_shares(shards: list[np.ndarray]) -> np.ndarray:
    clicks, seconds = np.sum(shards, axis=0)
    return seconds / seconds.sum() if seconds.any() else clicks / clicks.sum()
