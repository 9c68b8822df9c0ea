"""The ways to cluster, by the name of their step."""

from collections.abc import Callable
from dataclasses import dataclass

from matinee.segments import bisecting_kmeans, kmeans_mapreduce, kmeans_plus_plus
from matinee.segments.clustering import Found


@dataclass(frozen=True)
class Variant:
    """`fit` takes the audience, k, a seed, and then the `sections` of the settings, which have dotted names."""

    label: str
    fit: Callable[..., Found]
    sections: tuple[str, ...] = ("segments.kmeans",)


VARIANTS = {
    "kmeans_mapreduce": Variant("MapReduce k-means", kmeans_mapreduce.fit),
    "kmeans_plus_plus": Variant("k-means++", kmeans_plus_plus.fit),
    "bisecting_kmeans": Variant("Bisecting k-means", bisecting_kmeans.fit),
}
ALWAYS = ("kmeans_mapreduce", "kmeans_plus_plus", "bisecting_kmeans")
