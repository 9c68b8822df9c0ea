"""The k-means loop. Map: each shard's counts and sums by nearest centre. Reduce: the new centres."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from pydantic import BaseModel, Field

from matinee.settings import Section
from matinee.shards import OverShards


class KMeansSettings(Section):
    """How each k-means starts and stops."""

    starts: int = Field(default=10, ge=1)
    """How many seeded starts each variant tries on the sample; the one with least inertia goes on."""
    sample_size: int = Field(default=10_000, ge=100)
    """The most viewers on which starts are tried, splits are made and the k curve is fitted."""
    max_iterations: int = Field(default=300, ge=1)
    """The most rounds of one k-means."""
    tolerance: float = Field(default=1e-4, ge=0)
    """Stop when the centres' squared movement is at most this share of the mean variance."""


class Centres(BaseModel):
    """Where a k-means ended, and after how many rounds. A weighted one also has its `factors`."""

    centres: list[list[float]]
    iterations: int
    factors: list[float] | None = None


@dataclass(frozen=True)
class Tally:
    """The count and the sum of the points nearest each centre, and all their squared distances."""

    counts: np.ndarray
    sums: np.ndarray
    inertia: float


def nearest(
    points: np.ndarray, centres: np.ndarray, factors: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Each point's nearest centre (the first, of equals) and squared distance, whatever points come with it.

    `factors` multiply each axis's squared difference.
    """
    if factors is not None:
        points, centres = points * np.sqrt(factors), centres * np.sqrt(factors)
    labels, least = np.zeros(len(points), dtype=np.intp), np.full(len(points), np.inf)
    for label, centre in enumerate(centres):
        squared = np.square(points[:, 0] - centre[0])
        for axis in range(1, len(centre)):
            squared += np.square(points[:, axis] - centre[axis])
        np.maximum(labels, label * (squared < least), out=labels)
        np.minimum(least, squared, out=least)
    return labels, least


def tally(over: OverShards[np.ndarray], centres: np.ndarray, factors: np.ndarray | None = None) -> Tally:
    parts = over(partial(_tally_shard, centres=centres, factors=factors))
    return Tally(
        np.sum([part.counts for part in parts], axis=0),
        np.sum([part.sums for part in parts], axis=0),
        sum(part.inertia for part in parts),
    )


def lloyd(
    over: OverShards[np.ndarray],
    start: np.ndarray,
    settings: KMeansSettings,
    iterations: int = 0,
    factors: np.ndarray | None = None,
    reweigh: Callable[[Tally], np.ndarray] | None = None,
) -> Centres:
    """Runs from `start` until the centres settle. `iterations` are those already spent on finding `start`.

    `reweigh` makes the next round's `factors` from this round's tally.
    """
    centres, settled = start, settings.tolerance * _mean_variance(over, start.shape[1])
    for _ in range(settings.max_iterations):
        total = tally(over, centres, factors)
        previous, centres = centres, _new_centres(over, centres, total, factors)
        factors = reweigh(total) if reweigh else factors
        iterations += 1
        if np.square(centres - previous).sum() <= settled:
            break
    return Centres(
        centres=centres.tolist(), iterations=iterations, factors=None if factors is None else factors.tolist()
    )


def _tally_shard(points: np.ndarray, centres: np.ndarray, factors: np.ndarray | None) -> Tally:
    labels, squared = nearest(points, centres, factors)
    sums = np.column_stack([np.bincount(labels, axis, len(centres)) for axis in points.T]).astype(float)
    return Tally(np.bincount(labels, minlength=len(centres)), sums, float(squared.sum()))


def _mean_variance(over: OverShards[np.ndarray], axes: int) -> float:
    whole = tally(over, np.zeros((1, axes)))
    return max(whole.inertia / whole.counts[0] - np.square(whole.sums / whole.counts[0]).sum(), 0) / axes


def _new_centres(
    over: OverShards[np.ndarray], centres: np.ndarray, total: Tally, factors: np.ndarray | None
) -> np.ndarray:
    """A centre that no point chose takes over the point that is worst served."""
    counts, sums = total.counts.copy(), total.sums.copy()
    if len(empty := np.flatnonzero(counts == 0)):
        farthest = partial(_farthest, centres=centres, factors=factors, count=len(empty))
        taken = farthest(np.concatenate(over(farthest)))
        for label, point, owner in zip(empty, taken, nearest(taken, centres, factors)[0], strict=False):
            counts[owner], sums[owner] = counts[owner] - 1, sums[owner] - point
            counts[label], sums[label] = 1, point
    return np.divide(sums, counts[:, None], out=centres.astype(float), where=counts[:, None] > 0)


def _farthest(points: np.ndarray, centres: np.ndarray, factors: np.ndarray | None, count: int) -> np.ndarray:
    return points[np.lexsort((*points.T, -nearest(points, centres, factors)[1]))[:count]]
