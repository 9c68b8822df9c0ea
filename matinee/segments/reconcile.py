"""Which model is published, the last one or the new fit; and which of its segments are the same as before."""

from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Field, StringConstraints

from matinee.errors import InputError
from matinee.segments.findings import UNSEGMENTED, UNSEGMENTED_NAME, ModelChoice
from matinee.segments.model import SegmentModel
from matinee.segments.portraits.names import name_segments
from matinee.settings import Section

LEAST_OVERLAP = 1 / 3
"""An old and a new segment are the same only if this share of the viewers in either are in both."""


class ReconcileSettings(Section):
    names: dict[int, Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)]] = Field(default={})
    """Your own name for a segment, by its id: `reconcile.names.3="Night owls"`. It sticks in later runs, without
    the setting; an empty name gives the segment its own back."""
    keep_model: bool = True
    """With false, this run's fit is published even if it is no better than the last."""
    tighter_by: float = Field(default=0.25, ge=0)
    """A new fit replaces the last model only if its Calinski–Harabasz score is higher by this share…"""
    explains_more_by: float = Field(default=0.05, ge=0)
    """…and it explains this much more of the features' variance."""
    lapsed_days: int = Field(default=90, ge=1, le=36500)
    """A viewer with no click in this many days before the log's last is flagged as lapsed."""


def choose_model(
    old: SegmentModel, new: SegmentModel, old_labels: np.ndarray, habits: pd.DataFrame, settings: ReconcileSettings
) -> ModelChoice:
    """`habits` is a sample by the new yardstick, and `old_labels` is where the old model puts the same viewers."""
    if old.recipe != new.recipe or not settings.keep_model:
        return "settings changed"
    if old.yardstick.left_out != new.yardstick.left_out:
        return "columns changed"
    points, labels = new.labels(habits)
    # The first test alone would pass a fit whose axes had merely turned, and the second one with a needless segment.
    tighter = _tightness(points, labels) > (1 + settings.tighter_by) * _tightness(points, old_labels)
    explains_more = _explained(habits, labels) > (1 + settings.explains_more_by) * _explained(habits, old_labels)
    return "better fit" if tighter and explains_more else "kept"


def numbered(
    new: SegmentModel, habits: pd.DataFrame, old: SegmentModel | None, old_labels: np.ndarray | None
) -> SegmentModel:
    """The new fit with ids and names: an old segment's where it lasts, and fresh ones, largest first, elsewhere."""
    labels, count = new.labels(habits)[1], new.clustering.count
    ids = {}
    if old and old_labels is not None:
        ids = {label: old.ids[was] for label, was in _matches(labels, old_labels).items()}
    lasting, first = set(ids.values()), old.next_id if old else 1
    by_size = np.argsort(-np.bincount(labels[labels >= 0], minlength=count), kind="stable").tolist()
    fresh = {label: first + place for place, label in enumerate(label for label in by_size if label not in ids)}
    in_order = [(ids | fresh)[label] for label in range(count)]

    names, own_names = (
        {segment: name for segment, name in given.items() if segment in lasting}
        for given in ((old.names, old.own_names) if old else ({}, {}))
    )
    taken = {UNSEGMENTED_NAME, *names.values(), *own_names.values()}
    names |= name_segments(habits, np.array([*in_order, UNSEGMENTED])[labels], list(fresh.values()), taken)
    return new.model_copy(
        update={"ids": in_order, "names": names, "own_names": own_names, "next_id": first + len(fresh)}
    )


def renamed(model: SegmentModel, wishes: dict[int, str]) -> SegmentModel:
    """A name for a segment that has ended is passed over, so that it cannot stop a scheduled run."""
    if unknown := [segment for segment in wishes if not 0 < segment < model.next_id]:
        ids = ", ".join(map(str, sorted(model.ids)))
        raise InputError(f"Setting reconcile.names.{unknown[0]}: there is no such segment.\nThe ids are {ids}.")
    own = {segment: name for segment, name in (model.own_names | wishes).items() if name and segment in model.ids}
    model = model.model_copy(update={"own_names": own})
    names = pd.Series([model.name_of(segment) for segment in (UNSEGMENTED, *model.ids)])
    if len(twice := names[names.str.casefold().duplicated()]):
        raise InputError(f"Setting reconcile.names: two segments would be called {twice.iloc[0]!r}.\nChange one.")
    return model


def _matches(labels: np.ndarray, old_labels: np.ndarray) -> dict[int, int]:
    from scipy.optimize import linear_sum_assignment

    both = pd.crosstab(labels, old_labels)
    either = both.sum(axis="columns").to_numpy()[:, None] + both.sum().to_numpy() - both
    overlap = (both / either).drop(index=-1, columns=-1, errors="ignore")
    overlap = overlap.where(overlap >= LEAST_OVERLAP, 0)
    pairs = zip(*linear_sum_assignment(overlap, maximize=True), strict=True)
    return {int(overlap.index[row]): int(overlap.columns[col]) for row, col in pairs if overlap.iat[row, col]}


def _tightness(points: pd.DataFrame, labels: np.ndarray) -> float:
    """Calinski–Harabasz, but for a factor that is the same on both sides."""
    share = _share_between(points, labels)
    return share / max(1 - share, 1e-9) / max(len(np.unique(labels)) - 1, 1)


def _explained(habits: pd.DataFrame, labels: np.ndarray) -> float:
    """Numbers count by rank, so that no single account can sway it."""
    numbers = habits.select_dtypes("float")
    coded = [numbers[[name]].rank(pct=True).fillna(0.5) for name in numbers]
    coded += [pd.get_dummies(habits[name], dtype=float) for name in habits if name not in numbers]
    return sum(_share_between(columns, labels) for columns in coded)


def _share_between(values: pd.DataFrame, labels: np.ndarray) -> float:
    total = values.var(ddof=0).sum()
    return values.groupby(labels).transform("mean").var(ddof=0).sum() / total if total > 1e-12 else 0.0
