"""The step that fits one clustering variant; the flow runs it once for each, under the variant's name."""

from matinee.segments.clustering import Found
from matinee.segments.variants import VARIANTS
from matinee.settings import Section
from tasks.segments.sampling import StoredAudience
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Fit(Outcome):
    found: Found | None


@step
def cluster(
    work: Work, variant: str, habits: Table, points: Table, k: int | None, settings: list[Section], seed: int
) -> Fit:
    if k is None:
        return Fit(found=None)
    return Fit(found=VARIANTS[variant].fit(StoredAudience(work, habits, points, seed), k, seed, *settings))
