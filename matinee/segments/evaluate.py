"""Compares the variants by their labels on the same axes, and chooses one."""

from functools import partial

import numpy as np
import pandas as pd

from matinee.segments.clustering import Found
from matinee.segments.fitting import Fitting, KChoice, VariantScores
from matinee.segments.scores import Spread, add_spreads, score_partitions, spread
from matinee.segments.variants import ALWAYS, VARIANTS
from matinee.shards import OverShards

Placed = tuple[pd.DataFrame, np.ndarray]


def compare(over: OverShards[Placed], sample: Placed, viewers: int, fits: dict[str, Found]) -> list[VariantScores]:
    """Each shard, and the sample, is viewers' habits and their points."""
    spreads = [add_spreads(over(partial(_spread, fit))) for fit in fits.values()]
    scores = score_partitions(spreads, sample[1], [fit.clustering.assign(*sample) for fit in fits.values()])
    return [
        VariantScores(
            variant=name,
            label=VARIANTS[name].label,
            iterations=fit.iterations,
            segments=len(total.counts),
            unsegmented=viewers - int(total.counts.sum()),
            **found.model_dump(),
        )
        for (name, fit), total, found in zip(fits.items(), spreads, scores, strict=True)
    ]


def conclude(choice: KChoice, variants: list[VariantScores], fits: dict[str, Found], method: str | None) -> Fitting:
    eligible = [method] if method else ALWAYS
    return Fitting(
        choice=choice,
        variants=variants,
        best=best_variant([variant for variant in variants if variant.variant in eligible]),
        feature_weights=next((fit.feature_weights for fit in fits.values() if fit.feature_weights), None),
        dendrogram=next((fit.dendrogram for fit in fits.values() if fit.dendrogram), None),
    )


def best_variant(variants: list[VariantScores]) -> VariantScores:
    """By Calinski–Harabasz, or by inertia where that is undefined. Of those equal but for rounding, the first."""
    merits = np.array([variant.calinski_harabasz for variant in variants], dtype=float)
    if np.isnan(merits).any():
        merits = -np.array([variant.inertia for variant in variants])
    return variants[np.isclose(merits, merits.max(), rtol=1e-9).argmax()]


def _spread(fit: Found, shard: Placed) -> Spread:
    return spread((shard[1], fit.clustering.assign(*shard)))
