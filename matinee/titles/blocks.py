"""Counting pairs of titles a block of titles at a time, so that the counts in memory are bounded."""

import numpy as np
from scipy import sparse


def pairs_by_title(watched: sparse.csr_array | sparse.csc_array) -> np.ndarray:
    """For each title (column), the total length of the rows that hold it."""
    return watched.T @ watched.sum(axis=1, dtype=np.int64)


def blocks_of(pairs: np.ndarray, size: int) -> list[np.ndarray]:
    """Ranges of titles, each with about `size` pairs."""
    return np.split(np.arange(len(pairs)), np.flatnonzero(np.diff(np.cumsum(pairs) // size)) + 1)
