"""The `select_k` step."""

from matinee.segments.fitting import KChoice
from matinee.segments.kmeans import KMeansSettings
from matinee.segments.projection import coordinates
from matinee.segments.select_k import choose_k, distinct_points, k_curve, why_no_segments
from tasks.segments.sampling import sample_points
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Selection(Outcome):
    """Either a `choice` and its `k`, or `why_none`."""

    k: int | None = None
    choice: KChoice | None = None
    why_none: str | None = None

    def artifacts(self) -> Artifacts:
        if self.choice is None:
            return {}
        return {"k-curves": [point.model_dump() | {"chosen": point.k == self.k} for point in self.choice.curve]}


@step
def select_k(
    work: Work,
    points: Table,
    k: int | None,
    k_range: tuple[int, int],
    min_viewers: int,
    silhouette_sample: int,
    kmeans: KMeansSettings,
    seed: int,
) -> Selection:
    drawn = sample_points(work, max(kmeans.sample_size, silhouette_sample), seed, points)
    sample = drawn[: kmeans.sample_size]
    if reason := why_no_segments(points.rows, sample, min_viewers):
        return Selection(why_none=reason)
    ks = range(k_range[0], k_range[1] + 1)
    curve = k_curve(work.hold(coordinates, points), sample, drawn[:silhouette_sample], ks, kmeans, seed)
    choice = choose_k(curve, k, distinct_points(sample))
    return Selection(k=choice.k, choice=choice)
