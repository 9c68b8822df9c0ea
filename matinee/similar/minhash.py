"""MinHash signatures of the distinct sets."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes
from matinee.shards import scramble
from matinee.similar.runs import Runs

SETS_PER_BLOCK = 2048  # Small enough for a block of signatures to stay in the processor's cache.


def signatures(sets: pd.DataFrame, hashes: int, seed: int) -> pd.DataFrame:
    """One row per set and one column per hash function: the least hash among the set's shingles."""
    runs = Runs.of(sets["set_key"])
    shingle, distinct = pd.factorize(sets["shingle"].to_numpy())
    # Fully mixed 64-bit hashes: a linear function over a few dozen genres would bias the estimate.
    hashed = (scramble(pair_codes(distinct[:, None], np.arange(hashes)).ravel(), seed) >> 32).astype(np.uint32)
    hashed = hashed.reshape(-1, hashes)
    least = np.empty((len(runs.starts), hashes), dtype=np.uint32, order="F")
    by_size = np.argsort(runs.lengths)
    for start in range(0, len(by_size), SETS_PER_BLOCK):
        block = by_size[start : start + SETS_PER_BLOCK]
        # A shorter set repeats its last shingle, which leaves its minimum as it is.
        places = np.minimum(np.arange(runs.lengths[block[-1]])[:, None], runs.lengths[block] - 1)
        least[block] = hashed[shingle[runs.starts[block] + places]].min(axis=0)
    return pd.DataFrame(least, columns=[f"hash_{i + 1}" for i in range(hashes)], copy=False)
