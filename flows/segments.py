"""The segments branch: features, FAMD, the choice of k, the variants side by side, and their evaluation."""

from dataclasses import dataclass

from matinee.segments.findings import SegmentFindings
from matinee.segments.projection import Projection
from matinee.segments.variants import VARIANTS
from schemas.settings import Settings
from tasks.cleaning import CleanLog
from tasks.segments.evaluate import evaluate
from tasks.segments.famd import famd
from tasks.segments.features import features
from tasks.segments.select_k import select_k
from tasks.segments.variants import cluster
from tasks.stored import Table


@dataclass(frozen=True)
class SegmentedViewers:
    features: Table
    segments: Table
    findings: SegmentFindings
    projection: Projection


def segment_viewers(log: CleanLog, settings: Settings) -> SegmentedViewers:
    chosen, seed = settings.segments, settings.seed
    habits = features(log.clicks, log.titles, settings.features)
    space = famd(habits.table, log.viewers, settings.famd, seed)
    selection = select_k(
        space.points,
        k=chosen.k,
        k_range=(chosen.k_min, chosen.k_max),
        min_viewers=chosen.min_viewers,
        silhouette_sample=chosen.silhouette_sample,
        kmeans=chosen.kmeans.model_copy(update={"starts": chosen.curve_starts}),
        seed=seed,
    )
    fits = {name: cluster.named(name)(name, space.points, selection.k, chosen.kmeans, seed) for name in VARIANTS}
    evaluation = evaluate(
        habits.table,
        space.points,
        axes=space.projection.axes,
        left_out=[habits.left_out, space.left_out],
        selection=selection,
        fits=fits,
        follow_through=(chosen.medium_follow_through, chosen.high_follow_through),
        silhouette_sample=chosen.silhouette_sample,
        seed=seed,
    )
    return SegmentedViewers(habits.table, evaluation.segments, evaluation.findings, space.projection)
