"""Compares the variants, and turns the best one's centres into numbered segments."""

import numpy as np
import pandas as pd

from matinee.segments.findings import Segment, VariantScores
from matinee.segments.kmeans import Clustering, nearest, tally
from matinee.segments.projection import coordinates
from matinee.segments.scores import score
from matinee.segments.variants import VARIANTS
from matinee.shards import OverShards


def compare(over: OverShards[np.ndarray], sample: np.ndarray, fits: dict[str, Clustering]) -> list[VariantScores]:
    return [
        VariantScores(variant=name, label=VARIANTS[name].label, iterations=fit.iterations, **scores.model_dump())
        for (name, fit), scores in zip(fits.items(), score(over, sample, list(fits.values())), strict=True)
    ]


def best_variant(variants: list[VariantScores]) -> VariantScores:
    """By Calinski–Harabasz, or by inertia where that is undefined. Of those equal but for rounding, the first."""
    merits = np.array([variant.calinski_harabasz for variant in variants], dtype=float)
    if np.isnan(merits).any():
        merits = -np.array([variant.inertia for variant in variants])
    return variants[np.isclose(merits, merits.max(), rtol=1e-9).argmax()]


def numbered_segments(over: OverShards[np.ndarray], clustering: Clustering) -> list[Segment]:
    """Largest first. A centre that is nearest to nobody is no segment."""
    centres = np.array(clustering.centres)
    counts = tally(over, centres).counts
    centres = centres[np.lexsort((*centres.T, -counts))[: np.count_nonzero(counts)]]
    # Counted again, since a viewer midway between two centres goes to whichever is now first.
    return [
        Segment(segment=number, name=f"Segment {number}", viewers=viewers, centre=centre.tolist())
        for number, (centre, viewers) in enumerate(zip(centres, tally(over, centres).counts, strict=True), start=1)
    ]


def assign(points: pd.DataFrame, segments: list[Segment]) -> pd.DataFrame:
    """`points` with each one's `segment` and `name`; no rows when there are no segments."""
    points = points if segments else points.iloc[:0]
    labels, _ = nearest(coordinates(points), np.array([segment.centre for segment in segments]))
    return pd.DataFrame(
        {
            "segment": np.array([segment.segment for segment in segments], dtype=np.int32)[labels],
            "name": pd.array([segment.name for segment in segments], dtype="str").take(labels),
        },
        index=points.index,
    ).join(points)
