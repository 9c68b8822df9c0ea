"""One step for each entry in the table of clustering variants, named as the entry is."""

from typing import Any

from matinee.segments.kmeans import Clustering, KMeansSettings
from matinee.segments.projection import coordinates
from matinee.segments.variants import VARIANTS
from tasks.segments.sampling import sample_points
from tasks.step import Step, step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Fit(Outcome):
    clustering: Clustering | None


def _variant_step(name: str) -> Step[Any, Fit]:
    def fit(work: Work, points: Table, k: int | None, settings: KMeansSettings, seed: int) -> Fit:
        if k is None:
            return Fit(clustering=None)
        sample = sample_points(work, settings.sample_size, seed, points)
        return Fit(clustering=VARIANTS[name].fit(work.hold(coordinates, points), sample, k, settings, seed))

    fit.__name__ = name
    return step(fit)


VARIANT_STEPS = {name: _variant_step(name) for name in VARIANTS}
# A step is pickled as its module and name.
globals().update(VARIANT_STEPS)
