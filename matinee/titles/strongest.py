"""The largest entries in each row of a sparse table."""

import numpy as np

from matinee.grouping import pair_codes, place_in_run


def strongest(row: np.ndarray, value: np.ndarray, count: int) -> np.ndarray:
    """The positions of each row's `count` largest values, by row and then largest first. Ties keep their order.

    Values are compared as float32, whose bits sort as they do, so that one integer sort is enough.
    """
    bits = value.astype(np.float32).view(np.int32).astype(np.int64)
    falling = np.where(bits < 0, bits & 0xFFFFFFFF, 0x7FFFFFFF - bits)
    order = np.argsort(pair_codes(row, falling), kind="stable")
    return order[place_in_run(row[order]) < count]
