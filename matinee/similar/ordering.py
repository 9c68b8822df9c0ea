"""Ranking rows within groups, on integer codes."""

import numpy as np

from matinee.grouping import pair_codes, place_in_run


def best_of_each(groups: np.ndarray, count: int, *merits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows of each group's `count` best, in order, and their ranks from 1.

    The first merit decides first, higher is better, and rows that tie on every merit keep their order.
    Rows that are already grouped sort in near linear time this way, several times quicker than by `np.lexsort`.
    """
    order = np.arange(len(groups))
    for merit in reversed(merits):
        order = order[np.argsort(pair_codes(groups, merit.max(initial=0) - merit)[order], kind="stable")]
    place = place_in_run(groups[order])
    return order[place < count], (place[place < count] + 1).astype(np.int32)
