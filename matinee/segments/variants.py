"""The ways to cluster that every run compares, by the name of their step."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from matinee.segments import bisecting_kmeans, kmeans_mapreduce, kmeans_plus_plus
from matinee.segments.kmeans import Clustering, KMeansSettings
from matinee.shards import OverShards


@dataclass(frozen=True)
class Variant:
    """`fit` takes every shard's points, a sample of them with at least k distinct, k, the settings and a seed."""

    label: str
    fit: Callable[[OverShards[np.ndarray], np.ndarray, int, KMeansSettings, int], Clustering]


VARIANTS = {
    "kmeans_mapreduce": Variant("MapReduce k-means", kmeans_mapreduce.fit),
    "kmeans_plus_plus": Variant("k-means++", kmeans_plus_plus.fit),
    "bisecting_kmeans": Variant("Bisecting k-means", bisecting_kmeans.fit),
}
