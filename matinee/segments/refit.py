"""Whether the last published model is kept, and if not, which fit replaces it.

A better score alone is no reason: in an unchanged audience the elbow flips from week to week, and one more segment
always scores better. So a model is replaced when the audience has moved away from it, or when a fit is far better.
"""

import numpy as np
import pandas as pd

from matinee.segments.clustering import around
from matinee.segments.famd import MOST_AXES, FamdSettings, fit_projection
from matinee.segments.findings import ModelChoice
from matinee.segments.kmeans import KMeansSettings
from matinee.segments.kmeans_plus_plus import fit_in_memory
from matinee.segments.model import SegmentModel
from matinee.segments.projection import coordinates
from matinee.segments.reconcile import ReconcileSettings
from matinee.segments.select_k import distinct_points

_SHAPE_SETTINGS = {"famd": {"components"}, "segments": {"k", "k_max", "method"}}


def choose_model(
    old: SegmentModel,
    old_habits: pd.DataFrame,
    new: SegmentModel,
    habits: pd.DataFrame,
    settings: ReconcileSettings,
    seed: int,
) -> tuple[ModelChoice, SegmentModel]:
    """The two frames hold one sample of viewers, measured by each model's yardstick."""
    if old.recipe != new.recipe or not settings.keep_model:
        return "settings changed", new
    if old.yardstick.left_out != new.yardstick.left_out:
        return "columns changed", new
    old_labels, (points, labels) = old.labels(old_habits)[1], new.labels(habits)
    lost = (pd.Series(old.explained) - explained(old_habits, old_labels)).max()
    has_moved = lost > settings.lost_share + 2 / np.sqrt(len(habits))
    is_far_better = _tightness(points, labels) > settings.times_tighter * _tightness(points, old_labels)
    if not has_moved and not is_far_better:
        return "kept", old

    best, to_beat = old, explained(habits, old_labels).sum()
    for fit in (new, *(_wider(old, new, habits, more, seed) for more in (1, 2))):
        if (merit := explained(habits, fit.labels(habits)[1]).sum()) > (1 + settings.explains_more_by) * to_beat:
            best, to_beat = fit, merit
    return "kept" if best is old else "better fit", best


def explained(habits: pd.DataFrame, labels: np.ndarray) -> pd.Series:
    """The share of each feature's variance that lies between segments. Numbers are clipped, against outliers."""
    numbers = habits.select_dtypes("float")
    numbers = numbers.clip(upper=numbers.quantile(0.99, interpolation="lower"), axis="columns")
    numbers = numbers.fillna(numbers.mean())
    coded = {name: numbers[[name]] if name in numbers else pd.get_dummies(habits[name], dtype=float) for name in habits}
    return pd.Series({name: _share_between(columns, labels) for name, columns in coded.items()})


def _wider(old: SegmentModel, new: SegmentModel, habits: pd.DataFrame, more_axes: int, seed: int) -> SegmentModel:
    """One more segment, on more axes: a new kind of viewer often differs in a way that the old axes do not show."""
    if any(names & set(new.recipe.get(section, {})) for section, names in _SHAPE_SETTINGS.items()):
        return new
    axes = min(len(old.projection.axes) + more_axes, MOST_AXES)
    projection = fit_projection(habits, FamdSettings(**new.recipe.get("famd", {}), components=axes), seed)
    points = coordinates(projection.place(habits))
    centres = fit_in_memory(points, min(old.clustering.count + 1, distinct_points(points)), KMeansSettings(), seed)
    changes = {"projection": projection, "clustering": around(centres).clustering, "variant": "kmeans_plus_plus"}
    return new.model_copy(update=changes)


def _tightness(points: pd.DataFrame, labels: np.ndarray) -> float:
    """Calinski–Harabasz, but for a factor that is the same on both sides."""
    share = _share_between(points, labels)
    return share / max(1 - share, 1e-9) / max(len(np.unique(labels)) - 1, 1)


def _share_between(values: pd.DataFrame, labels: np.ndarray) -> float:
    total = values.var(ddof=0).sum()
    return values.groupby(labels).transform("mean").var(ddof=0).sum() / total if total > 1e-12 else 0.0
