"""How good partitions are: squared errors over every viewer, the silhouette and the Dunn index over a sample."""

from dataclasses import dataclass

import numpy as np

from matinee.segments.clustering import NO_LABEL
from matinee.segments.dunn import dunn_index
from matinee.segments.fitting import Scores
from matinee.segments.silhouette import silhouettes
from matinee.shards import OverShards

ROUNDING = 1e-12

Labelled = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Spread:
    """The size and the mean of each cluster that has members, and their squared error about those means."""

    labels: np.ndarray
    counts: np.ndarray
    means: np.ndarray
    within: float


def score_partition(over: OverShards[Labelled], sample: Labelled) -> Scores:
    """Each shard, and the sample, is points and their labels. Unsegmented viewers are left out."""
    return score_partitions([add_spreads(over(spread))], sample[0], [sample[1]])[0]


def score_partitions(spreads: list[Spread], sample: np.ndarray, labelings: list[np.ndarray]) -> list[Scores]:
    """Those that label the whole sample share one pass over its distances."""
    whole = [labels for labels in labelings if NO_LABEL not in labels]
    shared = iter(silhouettes(sample, whole))
    scores = []
    for total, labels in zip(spreads, labelings, strict=True):
        points, kept = _segmented((sample, labels))
        width = next(shared) if len(kept) == len(labels) else silhouettes(points, [kept])[0]
        scores.append(_scores(total, width, dunn_index(points, kept)))
    return scores


def spread(shard: Labelled) -> Spread:
    points, labels = _segmented(shard)
    return _pooled(points, labels, np.ones(len(labels)), 0)


def add_spreads(parts: list[Spread]) -> Spread:
    return _pooled(
        np.concatenate([part.means for part in parts]),
        np.concatenate([part.labels for part in parts]),
        np.concatenate([part.counts for part in parts]),
        sum(part.within for part in parts),
    )


def _segmented(shard: Labelled) -> Labelled:
    points, labels = shard
    return (points[labels != NO_LABEL], labels[labels != NO_LABEL]) if NO_LABEL in labels else shard


def _pooled(points: np.ndarray, labels: np.ndarray, weights: np.ndarray, within: float) -> Spread:
    counts = np.bincount(labels, weights)
    means = [np.bincount(labels, weights * axis) / np.maximum(counts, 1) for axis in points.T]
    within += sum(weights @ np.square(axis - mean[labels]) for axis, mean in zip(points.T, means, strict=True))
    used = np.flatnonzero(counts)
    return Spread(used, counts[used], np.column_stack(means)[used], float(within))


def _scores(total: Spread, silhouette: float | None, dunn: float | None) -> Scores:
    clusters, viewers, within = len(total.counts), total.counts.sum(), total.within
    if clusters < 2:
        return Scores(inertia=within, silhouette=None, calinski_harabasz=None)
    between = _pooled(total.means, np.zeros(clusters, dtype=np.intp), total.counts, 0).within
    has_spread = within > ROUNDING * between
    return Scores(
        inertia=within,
        silhouette=silhouette,
        calinski_harabasz=between / (clusters - 1) / (within / (viewers - clusters)) if has_spread else None,
        dunn=dunn if has_spread else None,
        share_between=between / (between + within) if between + within else None,
    )
