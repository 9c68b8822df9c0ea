"""The step that fits one clustering variant; the flow runs it once for each, under the variant's name."""

from matinee.segments.kmeans import Clustering, KMeansSettings
from matinee.segments.projection import coordinates
from matinee.segments.variants import VARIANTS
from tasks.segments.sampling import sample_points
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Fit(Outcome):
    clustering: Clustering | None


@step
def cluster(work: Work, variant: str, points: Table, k: int | None, settings: KMeansSettings, seed: int) -> Fit:
    if k is None:
        return Fit(clustering=None)
    sample = sample_points(work, settings.sample_size, seed, points)
    return Fit(clustering=VARIANTS[variant].fit(work.hold(coordinates, points), sample, k, settings, seed))
