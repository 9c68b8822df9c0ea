"""Which of a new model's segments are the same as before, and so keep their ids and names."""

from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Field, StringConstraints

from matinee.errors import InputError
from matinee.segments.findings import UNSEGMENTED, UNSEGMENTED_NAME
from matinee.segments.model import SegmentModel
from matinee.segments.portraits.names import name_segments
from matinee.settings import Section

LEAST_OVERLAP = 1 / 4
"""An old and a new segment are the same only if this share of the viewers in either are in both."""
HALLMARK_SHARE, LASTING_SHARE = 0.8, 0.6


class ReconcileSettings(Section):
    names: dict[int, Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)]] = Field(default={})
    """Your own name for a segment, by its id: `reconcile.names.3="Night owls"`. It sticks in later runs, without
    the setting; an empty name gives the segment its own back."""
    keep_model: bool = True
    """With false, this run's fit is published even if it is no better than the last."""
    lost_share: float = Field(default=0.1, ge=0)
    """The audience has moved away from a model when its segments explain this much less of some feature's variance
    than when it was fitted, beyond chance."""
    times_tighter: float = Field(default=2, ge=1)
    """A fit is far better than the model when its Calinski–Harabasz score is this many times as high."""
    explains_more_by: float = Field(default=0.03, ge=0)
    """In either case, a fit replaces the model if it explains this much more of the features' variance."""
    lapsed_days: int = Field(default=90, ge=1, le=36500)
    """A viewer with no click in this many days before the log's last is flagged as lapsed."""


def numbered(
    new: SegmentModel, habits: pd.DataFrame, old: SegmentModel | None, old_labels: np.ndarray | None
) -> SegmentModel:
    """The new fit with ids and names: an old segment's where it lasts, and fresh ones, largest first, elsewhere."""
    labels, count = new.labels(habits)[1], new.clustering.count
    ids, categories = {}, habits.select_dtypes(exclude="float").astype("str")
    if old and old_labels is not None:
        # Otherwise a crowd of newcomers would take over the id and the name of whichever segment they are nearest.
        alike = pd.DataFrame([_bears(categories, labels, marks) for marks in old.hallmarks]).T
        ids = {label: old.ids[was] for label, was in _matches(labels, old_labels, alike).items()}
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
    hallmarks = [_hallmarks(categories[labels == label]) for label in range(count)]
    changes = {"ids": in_order, "hallmarks": hallmarks, "names": names, "own_names": own_names}
    return new.model_copy(update=changes | {"next_id": first + len(fresh)})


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


def _hallmarks(categories: pd.DataFrame) -> dict[str, str]:
    shares = {name: values.value_counts(normalize=True) for name, values in categories.items()}
    return {name: share.idxmax() for name, share in shares.items() if share.max() >= HALLMARK_SHARE}


def _bears(categories: pd.DataFrame, labels: np.ndarray, hallmarks: dict[str, str]) -> pd.Series:
    """By label: whether most of its viewers still have each of the hallmarks that can be told."""
    marks = pd.Series(hallmarks, dtype="str")
    told = categories[categories.columns.intersection(marks.index)]
    shares = (told == marks[told.columns]).where(told.notna()).astype(float).groupby(labels).mean()
    return ~(shares < LASTING_SHARE).any(axis="columns")


def _matches(labels: np.ndarray, old_labels: np.ndarray, alike: pd.DataFrame) -> dict[int, int]:
    from scipy.optimize import linear_sum_assignment

    both = pd.crosstab(labels, old_labels)
    either = both.sum(axis="columns").to_numpy()[:, None] + both.sum().to_numpy() - both
    overlap = (both / either).drop(index=-1, columns=-1, errors="ignore")
    overlap = overlap.where((overlap >= LEAST_OVERLAP) & alike.reindex_like(overlap), 0)
    pairs = zip(*linear_sum_assignment(overlap, maximize=True), strict=True)
    return {int(overlap.index[row]): int(overlap.columns[col]) for row, col in pairs if overlap.iat[row, col]}
