"""The step that fits one clustering variant; the flow runs it once for each, under the variant's name."""

from typing import Any

from matinee.segments.clustering import Found
from matinee.segments.variants import VARIANTS
from tasks.segments.sampling import StoredAudience
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Fit(Outcome):
    found: Found | None


@step
def cluster(
    work: Work, variant: str, habits: Table, points: Table, k: int | None, settings: dict[str, Any], seed: int
) -> Fit:
    if k is None:
        return Fit(found=None)
    sections = [kind.model_validate(settings[name]) for name, kind in VARIANTS[variant].sections.items()]
    return Fit(found=VARIANTS[variant].fit(StoredAudience(work, habits, points, seed), k, seed, *sections))
