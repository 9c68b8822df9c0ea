"""How many segments: the elbow of the inertia curve, or else the best silhouette."""

from functools import partial
from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from matinee.segments.agglomerative import AgglomerativeSettings
from matinee.segments.dbscan import DbscanSettings
from matinee.segments.fitting import KChoice, KScores
from matinee.segments.kmeans import KMeansSettings, nearest
from matinee.segments.kmeans_plus_plus import fit_in_memory
from matinee.segments.scores import Spread, add_spreads, score_partitions, spread
from matinee.segments.variants import ALWAYS, VARIANTS
from matinee.segments.weighted_kmeans import WeightedSettings
from matinee.settings import Section
from matinee.shards import OverShards

Method = Literal[*VARIANTS]  # type: ignore[valid-type]


class SegmentSettings(Section):
    """How many segments there are, and how they are found and described."""

    k: int | None = Field(default=None, ge=1, le=100)
    """The number of segments. Unset, it is the elbow of the inertia curve, or else the best silhouette."""
    method: Method | None = None
    """The variant that is published. Unset, it is the best of the three k-means by Calinski–Harabasz."""
    compare: tuple[Method, ...] = ()
    """More variants for the comparison: weighted_kmeans, agglomerative or dbscan."""
    k_min: int = Field(default=2, ge=2)
    """The least k on the curve."""
    k_max: int = Field(default=10, ge=2, le=100)
    """The greatest k on the curve."""
    curve_starts: int = Field(default=3, ge=1)
    """How many k-means++ starts are tried for each k on the curve."""
    silhouette_sample: int = Field(default=10_000, ge=100)
    """The most viewers on which a silhouette is measured; its time grows with the square of this."""
    min_viewers: int = Field(default=30, ge=2)
    """A log with fewer viewers gets no segments."""
    medium_follow_through: float = Field(default=0.3, ge=0, le=1)
    """In the pivot table, follow-through is Low under this share."""
    high_follow_through: float = Field(default=0.6, ge=0, le=1)
    """In the pivot table, follow-through is High from this share."""
    kmeans: KMeansSettings = KMeansSettings()
    """How each k-means starts and stops."""
    weighted_kmeans: WeightedSettings = WeightedSettings()
    agglomerative: AgglomerativeSettings = AgglomerativeSettings()
    dbscan: DbscanSettings = DbscanSettings()

    def variants(self) -> list[str]:
        return [name for name in VARIANTS if name in (*ALWAYS, *self.compare, self.method)]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.k_min > self.k_max:
            raise ValueError("k_min must not be above k_max")
        if self.medium_follow_through > self.high_follow_through:
            raise ValueError("medium_follow_through must not be above high_follow_through")
        return self


def why_no_segments(viewers: int, sample: np.ndarray, min_viewers: int) -> str | None:
    if viewers < min_viewers:
        return f"Segments need at least {min_viewers:,} viewers (segments.min_viewers), and the log has {viewers:,}."
    if distinct_points(sample) < 2:
        return "The viewers' habits are all alike, so there is nothing to tell them apart by."
    return None


def distinct_points(sample: np.ndarray) -> int:
    """Points that differ only by rounding are one: k-means could not part them."""
    return len(np.unique(sample.round(6), axis=0))


def k_curve(
    over: OverShards[np.ndarray],
    sample: np.ndarray,
    silhouette_sample: np.ndarray,
    ks: range,
    settings: KMeansSettings,
    seed: int,
) -> list[KScores]:
    """Fitted on `sample` and scored on every viewer. The curve stops at the number of distinct viewers."""
    distinct = distinct_points(sample)
    ks = range(min(ks.start, distinct), min(ks.stop, distinct + 1))
    fits = [np.array(fit_in_memory(sample, k, settings, seed).centres) for k in ks]
    spreads = [add_spreads(over(partial(_spread, centres))) for centres in fits]
    scores = score_partitions(spreads, silhouette_sample, [nearest(silhouette_sample, centres)[0] for centres in fits])
    return [KScores(k=k, **found.model_dump()) for k, found in zip(ks, scores, strict=True)]


def choose_k(curve: list[KScores], wanted: int | None, distinct: int) -> KChoice:
    widths = {point.k: point.silhouette for point in curve if point.silhouette is not None}
    elbow, widest = _elbow(curve), max(widths, key=widths.__getitem__, default=None)
    rules = {"setting": wanted, "elbow": elbow, "silhouette": widest, "smallest k": curve[0].k}
    rule, k = next((rule, k) for rule, k in rules.items() if k is not None)
    if k > distinct:
        rule, k = "distinct viewers", distinct
    return KChoice.model_validate(
        {"k": k, "chosen_by": rule, "elbow": elbow, "best_silhouette": widest, "curve": curve}
    )


def _spread(centres: np.ndarray, points: np.ndarray) -> Spread:
    return spread((points, nearest(points, centres)[0]))


def _elbow(curve: list[KScores]) -> int | None:
    """An end of the curve is no elbow, though kneed can offer one."""
    from kneed import KneeLocator

    ks, inertias = [point.k for point in curve], [point.inertia for point in curve]
    if len(set(inertias)) < 3:
        return None
    knee = KneeLocator(ks, inertias, curve="convex", direction="decreasing").knee
    return int(knee) if knee in ks[1:-1] else None
