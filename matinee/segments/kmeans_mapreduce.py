"""MapReduce k-means, from viewers picked at random."""

import numpy as np

from matinee.segments.kmeans import Clustering, KMeansSettings, lloyd, tally
from matinee.shards import OverShards, in_memory


def fit(over: OverShards[np.ndarray], sample: np.ndarray, k: int, settings: KMeansSettings, seed: int) -> Clustering:
    rng, on_sample = np.random.default_rng(seed), in_memory([sample])
    distinct, viewers = np.unique(sample, axis=0, return_counts=True)
    starts = (rng.choice(distinct, k, replace=False, p=viewers / len(sample)) for _ in range(settings.starts))
    tries = (lloyd(on_sample, start, settings) for start in starts)
    best = min(tries, key=lambda tried: tally(on_sample, np.array(tried.centres)).inertia)
    return lloyd(over, np.array(best.centres), settings, best.iterations)
