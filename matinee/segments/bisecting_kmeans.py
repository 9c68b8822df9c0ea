"""Bisecting k-means, which splits the cluster with most inertia in two until there are k.

scikit-learn's BisectingKMeans does not report its iterations, so the splits are made here, by its KMeans.
"""

import numpy as np

from matinee.segments.audience import Audience
from matinee.segments.clustering import Found, around
from matinee.segments.kmeans import Centres, KMeansSettings, nearest
from matinee.segments.kmeans_plus_plus import fit_in_memory


def fit(audience: Audience, k: int, seed: int, settings: KMeansSettings) -> Found:
    """The splits are made on the sample alone: rounds over every shard would make this plain k-means."""
    clusters, iterations = [audience.sample_points(settings.sample_size)], 0
    while len(clusters) < k:
        widest = clusters.pop(int(np.argmax([_inertia(cluster) for cluster in clusters])))
        halves = fit_in_memory(widest, 2, settings, seed)
        side, _ = nearest(widest, np.array(halves.centres))
        clusters += [widest[side == 0], widest[side == 1]]
        iterations += halves.iterations
    return around(Centres(centres=[cluster.mean(axis=0).tolist() for cluster in clusters], iterations=iterations))


def _inertia(points: np.ndarray) -> float:
    return len(points) * float((points - points[0]).var(axis=0).sum())
