"""Group-wise operations on integer codes, which are many times quicker than a group-by on text."""

import numpy as np
import pandas as pd


def starts_run(*columns: np.ndarray) -> np.ndarray:
    """Whether each row differs from the one before it."""
    starts = np.zeros(len(columns[0]), dtype=bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def place_in_run(*columns: np.ndarray) -> np.ndarray:
    """Each row's place, from 0, within its run of equal rows."""
    rows = np.arange(len(columns[0]))
    return rows - np.maximum.accumulate(np.where(starts_run(*columns), rows, 0))


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges `start … start + length`, end to end."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def pair_codes(left: np.ndarray | pd.Series, right: np.ndarray | pd.Series) -> np.ndarray:
    """One int64 for each pair of non-negative 32-bit codes, which sorts as the pair does."""
    return np.asarray(left, dtype=np.int64) << 32 | np.asarray(right, dtype=np.int64)


def distinct_pairs(left: np.ndarray | pd.Series, right: np.ndarray | pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Each pair of codes once, sorted."""
    codes = np.sort(pair_codes(left, right))
    codes = codes[starts_run(codes)]
    return (codes >> 32).astype(np.int32), codes.astype(np.int32)
