"""Whether the segments are real: do two halves of a viewer's days put them in the same one more than chance would?

A silhouette cannot tell. The features are correlated by construction, so clicks dealt at random score as well.
"""

import numpy as np
import pandas as pd

from matinee.grouping import starts_run
from matinee.segments.findings import Agreement
from matinee.segments.habits import last_rows, viewer_places
from matinee.segments.log_facts import day_numbers
from matinee.segments.model import SegmentModel

FEWEST_VIEWERS = 30
LEAST_LEAD, STRONG_LEAD, STANDARD_ERRORS = 0.05, 0.4, 2.5


def agreement(model: SegmentModel, titles: pd.DataFrame, clicks: pd.DataFrame, seed: int) -> Agreement:
    real = _of_returning_viewers(model.yardstick.in_window(clicks))
    dealt = real.assign(viewer=np.random.default_rng(seed).permutation(real["viewer"].to_numpy(copy=True)))
    dealt = _of_returning_viewers(dealt.sort_values(["viewer", "time"], kind="stable"))
    viewers = real["viewer"].nunique()
    if min(viewers, dealt["viewer"].nunique()) < FEWEST_VIEWERS:
        return Agreement(verdict="too_few", viewers=viewers, kappa=None, dealt_kappa=None)
    (ours, our_error), (chance, its_error) = (kappa(*_placed_twice(model, titles, log)) for log in (real, dealt))
    lead, doubt = ours - chance, STANDARD_ERRORS * np.hypot(our_error, its_error)
    found = Agreement(verdict="structure", viewers=viewers, kappa=ours, dealt_kappa=chance)
    if lead > max(LEAST_LEAD, doubt):
        return found
    return found.model_copy(update={"verdict": "too_few" if lead + doubt > STRONG_LEAD else "no_structure"})


def kappa(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    """Cohen's kappa and its standard error. With everyone in one segment, agreement shows nothing: 0."""
    shares = [pd.Series(labels).value_counts(normalize=True) for labels in (first, second)]
    seen, expected = np.mean(first == second), (shares[0] * shares[1]).sum()
    if expected == 1:
        return 0.0, 0.0
    return (seen - expected) / (1 - expected), np.sqrt(seen * (1 - seen) / len(first)) / (1 - expected)


def _active_day(clicks: pd.DataFrame) -> np.ndarray:
    """Which of the viewer's active days each click is on, from 0."""
    viewer = clicks["viewer"].to_numpy()
    day = np.cumsum(starts_run(viewer, day_numbers(clicks)))
    return day - day[starts_run(viewer)][viewer_places(clicks)]


def _of_returning_viewers(clicks: pd.DataFrame) -> pd.DataFrame:
    return clicks[_active_day(clicks)[last_rows(clicks)][viewer_places(clicks)] > 0]


def _placed_twice(model: SegmentModel, titles: pd.DataFrame, clicks: pd.DataFrame) -> list[np.ndarray]:
    odd = _active_day(clicks) % 2 == 1
    return [model.labels(model.yardstick.measure(titles, half))[1] for half in (clicks[~odd], clicks[odd])]
