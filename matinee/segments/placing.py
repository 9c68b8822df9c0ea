"""Placing the viewers of another log with a published model."""

import numpy as np
import pandas as pd

from matinee.segments.model import SegmentModel

_DETAILS = ["genres", "release_date"]


def as_published(titles: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    """Each title's details as the run settled them, which a few rows cannot tell; its own, if the run never met it."""
    row = pd.Series(np.nan, titles.index)
    for column in [name for name in ("movie_id", "title") if name in titles and name in published]:
        known = published[column].dropna().drop_duplicates()
        row = row.fillna(titles[column].map(pd.Series(known.index, known)))
    return published[_DETAILS].reindex(row).set_axis(titles.index).where(row.notna(), titles[_DETAILS], axis="index")


def place_viewers(
    model: SegmentModel, titles: pd.DataFrame, viewers: pd.DataFrame, clicks: pd.DataFrame
) -> pd.DataFrame:
    return viewers[["user_id"]].join(model.place(model.yardstick.habits(titles, clicks)))
