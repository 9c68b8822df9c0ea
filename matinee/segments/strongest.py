"""Each viewer's strongest label: the most weight, then the most rows, then the first in sort order."""

from dataclasses import dataclass

import numpy as np

from matinee.grouping import starts_run

MOST_CELLS_PER_ROW = 4


@dataclass(frozen=True)
class Strongest:
    """For each viewer: the `label` (-1 with none), and how many `distinct` labels they have."""

    label: np.ndarray
    distinct: np.ndarray


def strongest(viewer: np.ndarray, label: np.ndarray, weight: np.ndarray, viewers: int) -> Strongest:
    """Rows are sorted by `viewer`. Labels are codes in sort order, and -1 is a missing one. No weight is negative."""
    known = label >= 0
    if not known.all():
        viewer, label, weight = viewer[known], label[known], weight[known]
    labels = int(label.max(initial=0)) + 1
    add_up = _in_a_grid if viewers * labels <= MOST_CELLS_PER_ROW * len(label) else _in_a_sparse_grid
    return add_up(viewer, label, weight, (viewers, labels))


def _in_a_grid(viewer: np.ndarray, label: np.ndarray, weight: np.ndarray, shape: tuple[int, int]) -> Strongest:
    viewers, labels = shape
    cell = label.astype(np.int64) * viewers + viewer
    rows, total = (np.bincount(cell, add, labels * viewers).reshape(labels, viewers) for add in (None, weight))
    distinct = np.count_nonzero(rows, axis=0)
    rows *= total == total.max(axis=0)
    # `argmax` across rows would copy the grid, so the label is carried in the score.
    rows *= labels
    rows -= np.arange(labels)[:, None]
    return Strongest(np.where(distinct > 0, -rows.max(axis=0) % labels, -1), distinct)


def _in_a_sparse_grid(viewer: np.ndarray, label: np.ndarray, weight: np.ndarray, shape: tuple[int, int]) -> Strongest:
    from scipy import sparse

    viewers = shape[0]
    starts = np.searchsorted(viewer, np.arange(viewers + 1, dtype=viewer.dtype))
    # Complex numbers add up the weight and the rows in one pass, and NumPy orders them by weight, then rows.
    totals = sparse.csr_array((weight + 1j, label.astype(np.int32), starts), shape=shape)
    totals.sum_duplicates()
    distinct = np.diff(totals.indptr)
    present = np.flatnonzero(distinct)
    most = np.maximum.reduceat(totals.data, totals.indptr[present])
    tied = np.flatnonzero(totals.data == np.repeat(most, distinct[present]))
    first = tied[starts_run(np.repeat(present, distinct[present])[tied])]
    winner = np.full(viewers, -1)
    winner[present] = totals.indices[first]
    return Strongest(winner, distinct)
