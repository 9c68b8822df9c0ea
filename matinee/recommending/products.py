"""Products of viewers' and titles' tables, at each viewer's own candidates."""

import numpy as np
from scipy import sparse

from matinee.recommending import kernels

Paths = tuple[sparse.csr_array, sparse.csr_array]
"""Viewers by something, and that something by titles. Their product scores the titles."""


def along(paths: Paths, candidates: np.ndarray) -> np.ndarray:
    products = np.empty(candidates.shape, np.float32)
    totals = np.zeros(paths[1].shape[1] + 1, np.float32)
    kernels.sparse_products(_codes(candidates), *_arrays(paths[0]), *_arrays(paths[1]), totals, products)
    return products


def dots(viewers: np.ndarray, titles: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    products = np.empty(candidates.shape, np.float32)
    kernels.dense_products(_codes(candidates), _floats(viewers), _floats(titles), products)
    return products


class Shortlists:
    """Rows of distinct unseen titles, built up in turns and padded with -1."""

    def __init__(self, seen: sparse.csr_array, order: np.ndarray, width: int) -> None:
        """Only the titles of `order` are ever listed."""
        self.titles = np.full((seen.shape[0], width), -1, np.int32)
        self._seen, self._order = _arrays(seen)[:2], _codes(order)
        self._filled = np.zeros(seen.shape[0], np.int64)
        self._totals = np.full(seen.shape[1], -1e30, np.float32)
        self._totals[order] = 0
        self._nowhere = (sparse.csr_array((seen.shape[0], 1)), sparse.csr_array((1, seen.shape[1])))

    def add(self, count: int, paths: Paths | None = None) -> "Shortlists":
        """The best titles along `paths`; and where there are too few, the first of the order."""
        left, right = paths or self._nowhere
        touched = np.empty(len(self._totals) + 1, np.int32)
        kernels.extend(
            self.titles, self._filled, count, *self._seen, *_arrays(left), *_arrays(right), self._order, self._totals,
            touched,
        )  # fmt: skip
        return self


def first_unseen(seen: sparse.csr_array, order: np.ndarray, length: int) -> np.ndarray:
    return Shortlists(seen, order, length).add(length).titles


def _arrays(table: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return _codes(table.indptr), _codes(table.indices), _floats(table.data)


# Numba compiles a kernel afresh for every other type, layout or read-only flag of an argument.
def _codes(values: np.ndarray) -> np.ndarray:
    return np.require(values, np.int32, ["C", "W"])


def _floats(values: np.ndarray) -> np.ndarray:
    return np.require(values, np.float32, ["C", "W"])
