"""Editions: the distinct ways in which the log's rows describe a title. Titles are settled on these, not on rows."""

import numpy as np
import pandas as pd

from matinee.reading.columns import TITLE_COLUMNS

DETAILS = list(TITLE_COLUMNS)


def find_editions(rows: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
    """Each row's edition, and the editions."""
    combined = np.zeros(len(rows), dtype=np.int64)
    for column in DETAILS:
        codes = rows[column].cat.codes.to_numpy()
        combined = pd.factorize(combined * (len(rows[column].cat.categories) + 1) + codes + 1)[0]
    example = np.zeros(combined.max(initial=-1) + 1, dtype=np.int64)
    example[combined] = np.arange(len(rows))
    return combined, rows[DETAILS].iloc[example].astype("str").reset_index(drop=True)


def count_editions(rows: pd.DataFrame) -> pd.DataFrame:
    """One shard's editions, each with its number of valid `rows`."""
    edition, editions = find_editions(rows)
    return editions.assign(rows=np.bincount(edition[rows["reason"].isna()], minlength=len(editions)))


def merge_editions(counted: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(counted).groupby(DETAILS, dropna=False, as_index=False)["rows"].sum()
