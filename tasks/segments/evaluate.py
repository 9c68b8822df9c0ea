"""The `evaluate` step."""

from functools import partial

import pandas as pd

from matinee.segments.evaluate import assign, best_variant, compare, numbered_segments
from matinee.segments.findings import Axis, Segment, Segmentation, SegmentFindings
from matinee.segments.pivots import add_pivots, count_pivots
from matinee.segments.projection import coordinates
from matinee.segments.segment_map import add_cells, cell_size, count_cells
from schemas.segments import SEGMENTS
from tasks.segments.sampling import sample_points
from tasks.segments.select_k import Selection
from tasks.segments.variants import Fit
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Evaluation(Outcome):
    segments: Table
    findings: SegmentFindings

    def artifacts(self) -> Artifacts:
        if (found := self.findings.segmentation) is None:
            return {"variant-comparison": [{"no segments": self.findings.why_none}]}
        variants = [variant.model_dump() | {"published": variant == found.best} for variant in found.variants]
        return {"variant-comparison": variants} | {
            f"pivot-{pivot.title.lower().replace(' ', '-')}": [
                {"segment": segment.name} | dict(zip(pivot.columns, counts, strict=True))
                for segment, counts in zip(found.segments, pivot.counts, strict=True)
            ]
            for pivot in found.pivots
        }


@step
def evaluate(
    work: Work,
    features: Table,
    points: Table,
    axes: list[Axis],
    left_out: list[dict[str, str]],
    selection: Selection,
    fits: dict[str, Fit],
    follow_through: tuple[float, float],
    silhouette_sample: int,
    seed: int,
) -> Evaluation:
    reasons = {feature: reason for some in left_out for feature, reason in some.items()}
    if selection.choice is None:
        findings = SegmentFindings(left_out=reasons, why_none=selection.why_none)
        return Evaluation(segments=work.map(partial(_assign, []), points, into=SEGMENTS), findings=findings)
    over, sample = work.hold(coordinates, points), sample_points(work, silhouette_sample, seed, points)
    clusterings = {name: fit.clustering for name, fit in fits.items() if fit.clustering}
    variants = compare(over, sample, clusterings)
    best = best_variant(variants)
    segments = numbered_segments(over, clusterings[best.variant])
    assigned, size = work.map(partial(_assign, segments), points, into=SEGMENTS), cell_size(sample)
    count = partial(count_pivots, segments=len(segments), follow_through=follow_through)
    found = Segmentation(
        choice=selection.choice,
        variants=variants,
        best=best,
        segments=segments,
        axes=axes,
        map=add_cells(work.gather(partial(count_cells, size=size), assigned), size),
        pivots=add_pivots(work.gather(count, features, assigned.only("segment"))),
    )
    return Evaluation(segments=assigned, findings=SegmentFindings(left_out=reasons, segmentation=found))


def _assign(segments: list[Segment], points: pd.DataFrame) -> pd.DataFrame:
    return assign(points.drop(columns="key"), segments)
