"""Looking up what viewers have seen."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes


def has_seen(seen: pd.DataFrame, viewer: np.ndarray, item: np.ndarray) -> np.ndarray:
    """`seen` must be sorted by viewer and item."""
    known = np.append(pair_codes(seen["viewer"], seen["item"]), np.iinfo(np.int64).max)
    asked = pair_codes(viewer, item)
    return known[np.searchsorted(known, asked)] == asked
