"""Counting pairs of titles a block of titles at a time, so that the counts in memory are bounded."""

import numpy as np
from scipy import sparse


def pairs_by_title(watched: sparse.csr_array | sparse.csc_array) -> np.ndarray:
    """For each title (column), the total length of the rows that hold it."""
    return watched.T @ watched.sum(axis=1, dtype=np.int64)


def blocks_of(costs: np.ndarray, size: int) -> list[np.ndarray]:
    """Ranges of positions, each of which costs about `size`."""
    return np.split(np.arange(len(costs)), np.flatnonzero(np.diff(np.cumsum(costs) // size)) + 1)
