"""Editions: the distinct ways in which the log's rows describe a title. Titles are settled on these, not on rows."""

import numpy as np
import pandas as pd

from matinee.reading.columns import TITLE_COLUMNS
from matinee.reading.text import as_plain_text

DETAILS = list(TITLE_COLUMNS)


def find_editions(rows: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
    """Each row's edition, and the editions."""
    combined, size = np.zeros(len(rows), dtype=np.int64), 1
    for column in DETAILS:
        values = len(rows[column].cat.categories) + 1
        if size * values >= 2**63:
            combined, size = pd.factorize(combined)[0], len(rows)
        combined, size = combined * values + rows[column].array.codes + 1, size * values
    combined = pd.factorize(combined, size_hint=1024)[0]
    example = np.zeros(combined.max(initial=-1) + 1, dtype=np.int64)
    example[combined] = np.arange(len(rows))
    return combined, pd.DataFrame({column: as_plain_text(rows[column].array[example]) for column in DETAILS})


def count_editions(rows: pd.DataFrame) -> pd.DataFrame:
    """One shard's editions, each with its number of valid `rows`."""
    edition, editions = find_editions(rows)
    return editions.assign(rows=np.bincount(edition[rows["reason"].isna()], minlength=len(editions)))


def merge_editions(counted: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(counted).groupby(DETAILS, dropna=False, as_index=False)["rows"].sum()
