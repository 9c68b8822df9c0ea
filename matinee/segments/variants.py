"""The ways to cluster, by the name of their step."""

from collections.abc import Callable
from dataclasses import dataclass

from matinee.segments import (
    agglomerative,
    bisecting_kmeans,
    dbscan,
    kmeans_mapreduce,
    kmeans_plus_plus,
    weighted_kmeans,
)
from matinee.segments.clustering import Found
from matinee.segments.famd import FamdSettings
from matinee.segments.kmeans import KMeansSettings
from matinee.settings import Section


@dataclass(frozen=True)
class Variant:
    """`fit` takes the audience, k, a seed, and then the `sections` of the settings, given here by dotted name."""

    label: str
    fit: Callable[..., Found]
    sections: dict[str, type[Section]]


KMEANS: dict[str, type[Section]] = {"segments.kmeans": KMeansSettings}
VARIANTS = {
    "kmeans_mapreduce": Variant("MapReduce k-means", kmeans_mapreduce.fit, KMEANS),
    "kmeans_plus_plus": Variant("k-means++", kmeans_plus_plus.fit, KMEANS),
    "bisecting_kmeans": Variant("Bisecting k-means", bisecting_kmeans.fit, KMEANS),
    "weighted_kmeans": Variant(
        "Weighted k-means",
        weighted_kmeans.fit,
        KMEANS | {"segments.weighted_kmeans": weighted_kmeans.WeightedSettings, "famd": FamdSettings},
    ),
    "agglomerative": Variant(
        "Agglomerative", agglomerative.fit, {"segments.agglomerative": agglomerative.AgglomerativeSettings}
    ),
    "dbscan": Variant("DBSCAN", dbscan.fit, {"segments.dbscan": dbscan.DbscanSettings}),
}
ALWAYS = ("kmeans_mapreduce", "kmeans_plus_plus", "bisecting_kmeans")
