"""The `reconcile` step."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from matinee.segments.clustering import Clustering
from matinee.segments.findings import UNSEGMENTED, ModelChoice, Movement, Segment, Segmentation
from matinee.segments.fitting import Fitting
from matinee.segments.habits import last_rows
from matinee.segments.model import MODEL_FILE, SegmentModel
from matinee.segments.projection import Projection, axis_names, coordinates
from matinee.segments.reconcile import ReconcileSettings, numbered, renamed
from matinee.segments.refit import choose_model, explained
from matinee.segments.scores import score_partition
from schemas.segments import SEGMENTS
from tasks.sampling import sample_rows
from tasks.segments.habits import Habits, measured
from tasks.segments.history import History
from tasks.segments.moves import find_moves
from tasks.segments.sampling import sample_habits
from tasks.step import step
from tasks.stored import Artifacts, File, Outcome, Table
from tasks.work import Work

COMPARED_VIEWERS = 20_000


class Reconciled(Outcome):
    segments: Table
    moves: Table
    habits: Table
    """By the published model's yardstick."""
    model: SegmentModel | None = None
    files: dict[str, File] = Field(default_factory=dict)
    found: Segmentation | None = None

    def artifacts(self) -> Artifacts:
        if self.found is None:
            return {}
        return {"segment-model": [self.found.model_dump(mode="json", include={"model", "fitted_until", "variant"})]}


@step
def reconcile(
    work: Work,
    habits: Habits,
    projection: Projection,
    clustering: Clustering | None,
    fitting: Fitting | None,
    recipe: dict[str, Any],
    history: History,
    viewers: Table,
    clicks: Table,
    titles: Table,
    now: datetime,
    settings: ReconcileSettings,
    silhouette_sample: int,
    seed: int,
) -> Reconciled:
    """Keeps the last published model unless the new fit is clearly better, and gives every viewer their segment."""
    if clustering is None or fitting is None:
        nobody = work.map(partial(_nobody, len(projection.axes)), viewers, into=SEGMENTS)
        return Reconciled(segments=nobody, moves=find_moves(work, (), viewers, nobody)[0], habits=habits.table)

    def sample(of: Habits) -> pd.DataFrame:
        return sample_habits(work, COMPARED_VIEWERS, seed, of.table, viewers)

    model = SegmentModel(
        yardstick=habits.yardstick,
        projection=projection,
        clustering=clustering,
        variant=fitting.best.variant,
        fitted_until=now,
        recipe=recipe,
    )
    choice: ModelChoice = "first"
    old, as_of_old, old_labels, some = history.model, habits, None, sample(habits)
    if old:
        if old.yardstick != habits.yardstick:
            as_of_old = measured(work, old.yardstick, clicks, titles)
        same = sample(as_of_old)
        (choice, model), old_labels = choose_model(old, same, model, some, settings, seed), old.labels(same)[1]
    if choice == "kept":
        habits = as_of_old
    else:
        model.explained = explained(some, model.labels(some)[1]).to_dict()
        model = numbered(model, some, old, old_labels)
    model = renamed(model, settings.names)

    place = partial(_place, model, now - timedelta(days=settings.lapsed_days))
    placed = work.map(place, habits.table, clicks.only("viewer", "time"), into=SEGMENTS)
    moves, movement = find_moves(work, history.earlier, viewers, placed)
    totals = pd.concat(work.gather(_totals, placed)).groupby("segment").sum()
    scored = _labelled(model, sample_rows(work, silhouette_sample, seed, placed, viewers.only("key")))
    found = Segmentation(
        model=choice,
        fitted_until=model.fitted_until,
        variant=model.variant,
        scores=score_partition(work.hold(partial(_labelled, model), placed), scored),
        projection=model.projection.method,
        axes=model.projection.axes,
        window_days=model.yardstick.window_days,
        lapsed_days=settings.lapsed_days,
        segments=_segments(model, totals),
        unsegmented=totals["viewers"].get(UNSEGMENTED, 0),
        movement=Movement(since=history.since, **movement) if history.since else None,
    )
    files = {MODEL_FILE: work.save_text(model.model_dump_json(indent=1), ".json")}
    return Reconciled(segments=placed, moves=moves, habits=habits.table, model=model, files=files, found=found)


def _nobody(axes: int, _viewers: pd.DataFrame) -> pd.DataFrame:
    types = {"viewer": "int32", "segment": "int32", "name": "str", "lapsed": "bool"}
    types |= dict.fromkeys(axis_names(axes), "float64")
    return pd.DataFrame(columns=list(types)).astype(types)


def _place(model: SegmentModel, lapsed_until: datetime, habits: pd.DataFrame, clicks: pd.DataFrame) -> pd.DataFrame:
    lapsed = (clicks["time"] <= lapsed_until).to_numpy()[last_rows(clicks)]
    return habits[["viewer"]].join(model.place(habits)).assign(lapsed=lapsed)


def _labelled(model: SegmentModel, placed: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    return coordinates(placed), pd.Index(model.ids).get_indexer(placed["segment"])


def _totals(placed: pd.DataFrame) -> pd.DataFrame:
    return placed.drop(columns=["viewer", "name"]).assign(viewers=1).groupby("segment").sum()


def _segments(model: SegmentModel, totals: pd.DataFrame) -> list[Segment]:
    totals = totals.drop(index=UNSEGMENTED, errors="ignore").sort_values("viewers", ascending=False, kind="stable")
    centres = coordinates(totals) / totals[["viewers"]].to_numpy()
    return [
        Segment(segment=segment, name=model.name_of(segment), viewers=viewers, lapsed=lapsed, centre=centre.tolist())
        for (segment, viewers, lapsed), centre in zip(totals[["viewers", "lapsed"]].itertuples(), centres, strict=True)
    ]
