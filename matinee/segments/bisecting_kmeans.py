"""Bisecting k-means, which splits the cluster with most inertia in two until there are k.

scikit-learn's BisectingKMeans does not report its iterations, so the splits are made here, by its KMeans.
"""

import numpy as np

from matinee.segments.kmeans import Clustering, KMeansSettings, nearest
from matinee.segments.kmeans_plus_plus import fit_in_memory
from matinee.shards import OverShards


def fit(over: OverShards[np.ndarray], sample: np.ndarray, k: int, settings: KMeansSettings, seed: int) -> Clustering:
    """The splits are made on the sample alone: rounds over every shard would make this plain k-means."""
    clusters, iterations = [sample], 0
    while len(clusters) < k:
        widest = clusters.pop(int(np.argmax([_inertia(cluster) for cluster in clusters])))
        halves = fit_in_memory(widest, 2, settings, seed)
        side, _ = nearest(widest, np.array(halves.centres))
        clusters += [widest[side == 0], widest[side == 1]]
        iterations += halves.iterations
    return Clustering(centres=[cluster.mean(axis=0).tolist() for cluster in clusters], iterations=iterations)


def _inertia(points: np.ndarray) -> float:
    return len(points) * float((points - points[0]).var(axis=0).sum())
