"""Looking up what viewers have seen."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes
from matinee.similar.runs import Runs


def has_seen(seen: pd.DataFrame, viewer: np.ndarray, item: np.ndarray) -> np.ndarray:
    """`seen` must be sorted by viewer and item."""
    # Each viewer has 64 bits, one set for each title of theirs. Most titles fail this test, and need no search.
    bits = np.zeros(max(seen["viewer"].to_numpy().max(initial=0), viewer.max(initial=0)) + 1, dtype=np.int64)
    viewers = Runs.of(seen["viewer"])
    bits[viewers.values] = np.bitwise_or.reduceat(np.int64(1) << (seen["item"].to_numpy() & 63), viewers.starts)
    found = (bits[viewer] >> (item & 63) & 1).astype(bool)
    maybe = np.flatnonzero(found)
    known = np.append(pair_codes(seen["viewer"], seen["item"]), np.iinfo(np.int64).max)
    asked = pair_codes(viewer[maybe], item[maybe])
    found[maybe] = known[np.searchsorted(known, asked)] == asked
    return found
