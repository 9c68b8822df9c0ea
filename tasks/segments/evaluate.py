"""The `evaluate` step."""

import pandas as pd

from matinee.segments.clustering import Clustering
from matinee.segments.evaluate import Placed, compare, conclude
from matinee.segments.fitting import Fitting
from matinee.segments.projection import coordinates
from tasks.segments.sampling import sample_habits, sample_points
from tasks.segments.select_k import Selection
from tasks.segments.variants import Fit
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Evaluation(Outcome):
    """Either the chosen `clustering` and the `fitting` that led to it, or `why_none`."""

    clustering: Clustering | None = None
    fitting: Fitting | None = None
    why_none: str | None = None

    def artifacts(self) -> Artifacts:
        if (found := self.fitting) is None:
            return {"variant-comparison": [{"no segments": self.why_none}]}
        return {"variant-comparison": [row.model_dump() | {"chosen": row == found.best} for row in found.variants]}


@step
def evaluate(
    work: Work,
    habits: Table,
    points: Table,
    selection: Selection,
    fits: dict[str, Fit],
    method: str | None,
    sample_size: int,
    seed: int,
) -> Evaluation:
    if selection.choice is None:
        return Evaluation(why_none=selection.why_none)
    found = {name: fit.found for name, fit in fits.items() if fit.found}
    if not any(fit.clustering.space for fit in found.values()):
        habits = habits.only("viewer")
    sample = sample_habits(work, sample_size, seed, habits, points), sample_points(work, sample_size, seed, points)
    variants = compare(work.hold(_placed, habits, points), sample, points.rows, found)
    fitting = conclude(selection.choice, variants, found, method)
    if not fitting.best.segments:
        return Evaluation(why_none=f"{fitting.best.label} (segments.method) left every viewer unsegmented.")
    return Evaluation(clustering=found[fitting.best.variant].clustering, fitting=fitting)


def _placed(habits: pd.DataFrame, points: pd.DataFrame) -> Placed:
    return habits, coordinates(points)
